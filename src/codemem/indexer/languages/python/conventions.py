from codemem.indexer.facets.conventions import PLAIN


def _maintainability(text: str) -> float | None:
    import warnings

    from radon.metrics import mi_visit

    try:
        with warnings.catch_warnings(action="ignore"):  # About the user's escape sequences.
            return round(float(mi_visit(text, multi=True)), 1)
    except (SyntaxError, ValueError, RecursionError):
        return None  # radon reads only the syntax that this Python does.


_PYTHON = PLAIN._replace(
    entry_files={
        "__main__.py": "runs with python -m",
        "manage.py": "runs Django's commands",
        "wsgi.py": "the WSGI application",
        "asgi.py": "the ASGI application",
        "main.py": "named as one",
    },
    module_files=("__init__.py",),
    describing_files=("__init__.py",),
    file_doc=r'''\A(?:#.*+\n|\n)*+[ru]?"""((?s:.*?))"""''',
    modules_are_paths=True,
    constructors=("__init__", "__new__"),
    declared_by="keyword",
    indentation_matters=True,
    maintainability=_maintainability,
    frames="innermost last",
)
CONVENTIONS = {
    "python": _PYTHON,
    "template": _PYTHON._replace(
        modules_are_paths=False,
        indentation_matters=False,
        maintainability=None,
        frames="innermost first",
    ),
}
