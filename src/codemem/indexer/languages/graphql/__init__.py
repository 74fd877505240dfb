"""GraphQL's schemas, and the operations that stand in files of their own."""

from codemem.indexer.family import Dialect, schema_family

FAMILY = schema_family(
    __name__, Dialect("graphql", "reading:LANGUAGE", (".graphql", ".graphqls", ".gql"))
)
