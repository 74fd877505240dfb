"""`go test`, which takes packages."""

import ast
import re
import sys

from codemem.indexer.facets.testing import NEVER, Runner
from codemem.indexer.generic.paths import folder_of, join

_PASSED_OVER = r"(?:^|/)(?:testdata/|vendor/|[._])"
_SYSTEMS = "aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris"
_FOR_A_SYSTEM = rf"_({_SYSTEMS.replace(' ', '|')}|wasip1|windows)(?:_\w+)?_test\.go$"
_SYSTEM = "windows" if sys.platform == "win32" else sys.platform.rstrip("0123456789")
_ALWAYS_SET = r"go1_\d+|cgo|gc|amd64|arm64" + ("" if _SYSTEM == "windows" else "|unix")


class GoRunner(Runner):
    needs_imports = True
    configuration = loads_by_computed_name = NEVER
    starts_programs = r"\"os/exec\"|/testscript\""
    starts_application = NEVER

    def is_test(self, path: str) -> bool:
        return path.endswith("_test.go") and not re.search(_PASSED_OVER, path)

    def is_left_out(self, path: str) -> bool:
        system = re.search(_FOR_A_SYSTEM, path)
        constraint = re.search(
            r"(?m)^//go:build (.*)", self.files.text(path).partition("\npackage ")[0]
        )
        return (
            self._is_of_another_module(path)
            or bool(system and system[1] != _SYSTEM)
            or bool(constraint and not _is_met(constraint[1]))
        )

    def unit_of(self, path: str) -> str:
        return folder_of(path)

    def loaders_of(self, path: str) -> list[str]:
        """A package is loaded as a whole, and `testdata` is for the tests beside it."""
        package, is_data, _ = f"/{path}".partition("/testdata/")
        if not (is_data or path.endswith(".go")):
            return []
        folder = package.lstrip("/") if is_data else folder_of(path)
        ending = "_test.go" if is_data or path.endswith("_test.go") else ".go"
        return [
            p for p in self.files.under(folder) if folder_of(p) == folder and p.endswith(ending)
        ]

    def _is_of_another_module(self, path: str) -> bool:
        here = join(self.start, "go.mod")
        module = next(self.nearest(here, "go.mod"), None)
        is_workspace = any(self.nearest(here, "go.work"))
        return (
            bool(module) and not is_workspace and module != next(self.nearest(path, "go.mod"), None)
        )


def _is_met(constraint: str) -> bool:
    """Say whether a build constraint holds without `-tags`. But for its signs, it is Python."""
    for sign, word in (("&&", " and "), ("||", " or "), ("!", " not "), (".", "_"), ("386", "x86")):
        constraint = constraint.replace(sign, word)
    try:
        return _holds(ast.parse(constraint.strip(), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True


def _holds(term: ast.expr) -> bool:
    if isinstance(term, ast.BoolOp):
        return (all if isinstance(term.op, ast.And) else any)(map(_holds, term.values))
    if isinstance(term, ast.UnaryOp):
        return not _holds(term.operand)
    return isinstance(term, ast.Name) and bool(re.fullmatch(f"{_ALWAYS_SET}|{_SYSTEM}", term.id))


TESTING = GoRunner
