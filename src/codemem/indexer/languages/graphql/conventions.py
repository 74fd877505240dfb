from codemem.indexer.schemas.answers import SCHEMA_CONVENTIONS

CONVENTIONS = {"graphql": SCHEMA_CONVENTIONS}
