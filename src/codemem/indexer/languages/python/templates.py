"""Reads what a template of Django's or Jinja's uses. Each use becomes a call with a string."""

import re
from collections.abc import Iterator

from tree_sitter import Tree

from codemem.indexer.inference.builder import Builder
from codemem.indexer.languages.python import syntax
from codemem.indexer.languages.python.reading import Python
from codemem.schema.code import FileFacts

# The names of those calls, which no Python can spell.
TEMPLATE, URL, HELPER, ATTRIBUTE = "{% include %}", "{% url %}", "{% tag %}", "{{ a.b }}"

_TAG = re.compile(r"\{([{%])[-+]?([^{}%]{1,2000}+(?:%(?!\})[^{}%]{0,2000}+)*+)")
_STRING = r"""["']([^"'\n]*+)["']"""
_USES = (
    (TEMPLATE, re.compile(rf"^\s*+(?:extends|include|import|from)\s++{_STRING}")),
    (URL, re.compile(rf"(?:^\s*+url\s++|\burl_for\(\s*+){_STRING}")),
    (HELPER, re.compile(r"\|\s*+(\w++)")),
    (HELPER, re.compile(r"(?<![\w.])(\w++)\(")),
    (ATTRIBUTE, re.compile(r"(?<!\w)(?=([^\W\d]\w*+\.[^\W\d]\w*+))")),
)
_TAG_NAME = re.compile(r"\s*+(?!end|if\b|el(?:if|se)\b|for\b|block\b|load\b)(\w++)")


class Templates(Python):
    """They are resolved with the Python that renders them."""

    def parse(self, source: bytes) -> Tree:
        return syntax.parse(b"")

    def extract(self, source: bytes) -> FileFacts:
        code = Builder()
        for kind, name, line in _uses(source.decode(errors="replace")):
            code.call(code.name("", kind), (code.text(name),), (), line)
        return FileFacts([], [], "", "", code.finish())


def _uses(text: str) -> Iterator[tuple[str, str, int]]:
    line, counted = 1, 0
    for tag in _TAG.finditer(text):
        line, counted = line + text.count("\n", counted, tag.start()), tag.start()
        unquoted = re.sub(_STRING, "", tag[2])
        if tag[1] == "%" and (named := _TAG_NAME.match(tag[2])):
            yield HELPER, named[1], line
        for kind, pattern in _USES:
            searched = tag[2] if kind in (TEMPLATE, URL) else unquoted
            yield from ((kind, name, line) for name in pattern.findall(searched))


LANGUAGE = Templates()
