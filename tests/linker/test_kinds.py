import ast
from pathlib import Path

import codemem

SOURCE = Path(codemem.__file__).parent
# Functions and classes differ as code does, which is no matter of targets.
KINDS = {"file", "folder", "route", "field", "key", "section", "lines"}


def names_a_kind(comparison):
    for node in ast.walk(comparison):
        name = getattr(node, "id", None) or getattr(node, "attr", "")
        is_spelled = isinstance(node, ast.Constant) and "kind" in ast.unparse(comparison)
        if (name.isupper() and name.lower() in KINDS) or (is_spelled and node.value in KINDS):
            return True
    return False


def test_views_and_the_linker_ask_for_traits_and_never_for_a_kind_by_name():
    assert names_a_kind(ast.parse("place.kind in (code.ROUTE, other)"))
    assert [
        f"{file.relative_to(SOURCE)}:{node.lineno}"
        for package in ("views", "linker")
        for file in (SOURCE / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Compare | ast.match_case) and names_a_kind(node)
    ] == []
