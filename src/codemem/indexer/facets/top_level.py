"""What stands between a file's definitions, and can be edited without changing what it does."""

from typing import NamedTuple

from codemem.indexer.facets import Facet

# `//go:build`, `/// <reference>`, `/** @jsx h */` and `// @vitest-environment` speak to a tool.
SLASH_REMARKS = (
    r"^[ \t]*(?://(?!\w+:|/ <|\s*[@+]).*"
    r"|/\*(?![\s*]*@(?:jsx|\w+-environment))(?s:.*?)\*/)"
)
HASH_REMARKS = r"^[ \t]*#(?!!|.*(?:coding|frozen_string_literal)[:=]).*"


class TopLevel(NamedTuple):
    """Regular expressions, in which `^` and `$` match at each line."""

    remarks: str  # A comment that starts its line, and is there for people alone.
    # Statements that only bind or export names. The group `items` lists them, with commas or line
    # breaks between them, and `source`, if there is one, says where they are from.
    imports: tuple[str, ...]


TOP_LEVEL = Facet[TopLevel]("top_level")
