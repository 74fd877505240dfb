BEGIN TRANSACTION;
CREATE TABLE coverage (
    path TEXT, key TEXT, version TEXT, ran INTEGER, runnable INTEGER, tests TEXT,
    PRIMARY KEY (path, key)
);
INSERT INTO "coverage" VALUES('parcels.py','Parcel.is_allowed','553836f57c7c6f90',1,1,'[]');
INSERT INTO "coverage" VALUES('parcels.py','show','ad4ff1e8e7152a23',0,1,'[]');
CREATE TABLE versions (name TEXT PRIMARY KEY, token TEXT) WITHOUT ROWID;
INSERT INTO "versions" VALUES('graph','4cca87e08e2a5273');
COMMIT;
PRAGMA user_version = 1;
