from codemem.indexer.schemas.answers import SCHEMA_CONVENTIONS

CONVENTIONS = {"protobuf": SCHEMA_CONVENTIONS}
