from codemem.indexer.schemas.answers import SCHEMA_CONVENTIONS

CONVENTIONS = {"terraform": SCHEMA_CONVENTIONS}
