"""Protocol Buffers."""

from codemem.indexer.family import Dialect, schema_family

FAMILY = schema_family(__name__, Dialect("protobuf", "reading:LANGUAGE", (".proto",)))
