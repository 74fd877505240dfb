"""Lowers import statements. `rules.PythonRules.imported` reads the specifiers made here."""

from tree_sitter import Node

from codemem.indexer.languages.python.lowering.walk import TreeWalk
from codemem.indexer.languages.python.syntax import text


def import_(walk: TreeWalk, node: Node) -> None:
    code = walk.code
    for module, alias in _imported_names(node):
        code.note_import(module, "module")
        first, *rest = module.split(".")
        if alias:
            code.bind(alias, code.imported(module))
        elif rest:
            # `import a.b` binds `a`, and tells which of several packages called `a` is meant.
            code.bind_also(first, code.imported(f"{module}:"))
        else:
            code.bind(first, code.imported(first))


def import_from(walk: TreeWalk, node: Node) -> None:
    code = walk.code
    specifier = "".join(text(node.child_by_field_name("module_name")).split())
    names = _imported_names(node)
    for name, alias in names:
        code.bind(alias or name, code.imported(f"{specifier}:{name}"))
    if not names:
        code.wildcards.append(code.imported(specifier))
    label = "relative" if specifier.startswith(".") else "from_import"
    code.note_import(specifier, label, tuple(name for name, _ in names) or ("*",))


def _imported_names(node: Node) -> list[tuple[str, str]]:
    """Return each name of an import statement with its alias, or ""."""
    return [
        (text(name.child_by_field_name("name") or name), text(name.child_by_field_name("alias")))
        for name in node.children_by_field_name("name")
    ]
