from codemem.indexer.schemas.answers import SCHEMA_CONVENTIONS

CONVENTIONS = {"sql": SCHEMA_CONVENTIONS}
