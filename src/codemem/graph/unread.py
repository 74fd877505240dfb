"""The files that hold code of a kind that codemem does not read, and so may hide a caller."""

from collections import Counter
from posixpath import splitext

from codemem.store.catalog import Catalog

_LANGUAGES = """
    asm bash bat clj cljc cljs cob coffee cr d dart el elm erl ex exs f f90 fs fsx gd gleam gradle
    groovy hrl hs jl lisp lua m ml mli mm nim pas pl pm ps1 purs pxd pyx r res rkt s scala sc scm
    sh sol sql swift tcl v vb zig zsh
"""
_TEMPLATES = """
    astro cshtml ejs erb ftl gohtml haml hbs heex htm html j2 jinja jinja2 jsp liquid mako marko
    mdx mustache njk pug razor slim tmpl tpl twig xaml
"""
_SUFFIXES = tuple(f".{suffix}" for suffix in (_LANGUAGES + _TEMPLATES).split())


def unread_paths(catalog: Catalog) -> list[str]:
    """Return the project's files in other languages, and its templates, in order."""
    return [path for path in catalog.files.paths_not_read() if path.lower().endswith(_SUFFIXES)]


def count_unread(catalog: Catalog) -> dict[str, int]:
    """Count them by suffix, the commonest first."""
    return dict(Counter(map(_suffix, unread_paths(catalog))).most_common())


def _suffix(path: str) -> str:
    return splitext(path)[1].lower()
