from codemem.indexer.schemas.answers import SCHEMA_NAMING

NAMING = SCHEMA_NAMING
