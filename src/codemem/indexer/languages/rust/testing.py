"""`cargo test`. Tests may stand in any file, beside the code that they test."""

import re

from codemem.indexer.facets.testing import NEVER, Runner

_DOCS = r"(?m)^[ \t]*+//[/!].*|/\*[*!](?s:.*?)(?:\*/|\Z)"
_RUN_TAGS = r"(?:rust|should_panic|no_run|compile_fail|edition\d++|E\d++|[`, ])*+"


class RustRunner(Runner):
    needs_imports = False
    configuration = r"(?:^|/)build\.rs$"
    starts_programs = r"\b(?:CARGO_BIN_EXE|assert_cmd|trycmd|Command::new|cargo_bin)"
    starts_application = NEVER
    loads_by_computed_name = NEVER

    def is_test(self, path: str) -> bool:
        """Each file directly in `tests` is a program of tests, which macros may write."""
        is_program = re.search(r"(?:^|/)tests/[^/]+$", path)
        return self.files.has_test_case(path) or bool(is_program or self.examples(path))

    def examples(self, path: str) -> str:
        text = self.files.text(path)
        docs = re.findall(_DOCS, text) if "```" in text else []
        blocks = (block.partition("\n") for block in "\n".join(docs).split("```")[1::2])
        return "".join(code for tags, _, code in blocks if re.fullmatch(_RUN_TAGS, tags))


TESTING = RustRunner
