"""Shell scripts."""

import re
from collections.abc import Iterator

import tree_sitter_bash

from codemem.indexer.generic.habits import ImportedName
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.spelling import APART
from codemem.indexer.generic.syntax import QueryMatch, Syntax
from codemem.indexer.languages.shell.rules import ShellRules

# What follows the last variable or command in `"$(dirname "$0")/lib/log.sh"`.
_SPELLED_END = re.compile(r"(?:\A|(?<=/))(?:[\w.+-]++/)*+[\w.+-]++\Z")
_LONGEST_PATH = 300


class Shell(GenericLanguage):
    rules = ShellRules
    test_paths = r"\.bats$|[_.]test\.(?:ba)?sh$"

    def member_name(self, name: str, match: QueryMatch) -> str:
        return name.replace(".", APART)  # A dot qualifies nothing.

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        written = re.sub("[\"']", "", syntax.text(match.get("source")))
        if spelled := _SPELLED_END.search(written[-_LONGEST_PATH:]):
            yield ImportedName(spelled[0])


LANGUAGE = Shell(tree_sitter_bash.language, "shell")
