from codemem.indexer.schemas.answers import SCHEMA_TOP_LEVEL

TOP_LEVEL = SCHEMA_TOP_LEVEL
