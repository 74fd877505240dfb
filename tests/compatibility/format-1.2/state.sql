BEGIN TRANSACTION;
CREATE TABLE conversation_context (
    conversation TEXT, listener TEXT, memory TEXT, was_stale INTEGER, tokens INTEGER,
    PRIMARY KEY (conversation, listener, memory)
) WITHOUT ROWID
;
INSERT INTO "conversation_context" VALUES('stored','','d9bhy4przc',0,44);
INSERT INTO "conversation_context" VALUES('stored','','mar0p46qbd',0,39);
CREATE TABLE conversation_edits (
    conversation TEXT, path TEXT, UNIQUE (conversation, path)
);
INSERT INTO "conversation_edits" VALUES('stored','rates.py');
CREATE TABLE conversation_memories (
    conversation TEXT, memory TEXT, role TEXT, at TEXT, UNIQUE (conversation, memory, role)
);
CREATE TABLE conversation_prompts (conversation TEXT, text TEXT);
CREATE TABLE conversations (
    id TEXT PRIMARY KEY, agent TEXT, worktree TEXT, started_at TEXT, active_at TEXT,
    ended_at TEXT, task TEXT, last_words TEXT
);
INSERT INTO "conversations" VALUES('stored','claude','main','2027-01-01T08:43:19Z','2027-01-01T08:43:19Z',NULL,'','');
CREATE TABLE coverage (
    path TEXT, key TEXT, version TEXT, ran INTEGER, runnable INTEGER, tests TEXT,
    PRIMARY KEY (path, key)
);
INSERT INTO "coverage" VALUES('rates.py','','cb6fbab8acdfb7fc',3,4,'[]');
INSERT INTO "coverage" VALUES('rates.py','for_postgres','3c101b708379f0d2',1,1,'[]');
INSERT INTO "coverage" VALUES('rates.py','for_sqlite','7c12c17e8db0826f',0,1,'[]');
CREATE TABLE covered_lines (path TEXT PRIMARY KEY, ran TEXT, missed TEXT);
INSERT INTO "covered_lines" VALUES('rates.py','[1, 2, 5]','[6]');
CREATE TABLE index_choices (name TEXT PRIMARY KEY, value TEXT);
INSERT INTO "index_choices" VALUES('history','null');
CREATE TABLE lesson_traces (conversation TEXT, kind TEXT, text TEXT, digest INTEGER);
INSERT INTO "lesson_traces" VALUES('stored','version','rates.py',3761572327);
INSERT INTO "lesson_traces" VALUES('stored','replacement','rates.py',367556721);
INSERT INTO "lesson_traces" VALUES('stored','sign','an edit to rates.py was taken back',0);
INSERT INTO "lesson_traces" VALUES('stored','replacement','rates.py',2393347986);
CREATE TABLE rejections (id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "rejections" VALUES('nmvzdb3095');
CREATE TABLE uses (
    id TEXT PRIMARY KEY, times INTEGER DEFAULT 0, used_at REAL DEFAULT 0,
    successes INTEGER DEFAULT 0, failures INTEGER DEFAULT 0, run_at REAL DEFAULT 0
) WITHOUT ROWID
;
INSERT INTO "uses" VALUES('d9bhy4przc',1,1.79879300042474555968e+09,0,0,0.0);
INSERT INTO "uses" VALUES('mar0p46qbd',1,1.79879300042474555968e+09,0,0,0.0);
CREATE TABLE versions (name TEXT PRIMARY KEY, token TEXT) WITHOUT ROWID;
INSERT INTO "versions" VALUES('context','4d4dd602b3893dbf');
INSERT INTO "versions" VALUES('graph','5edb8058d957d873');
CREATE INDEX lesson_traces_by_text ON lesson_traces (conversation, kind, text)
;
COMMIT;
PRAGMA user_version = 1;
