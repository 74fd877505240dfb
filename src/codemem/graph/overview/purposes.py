"""Finds the sentence in which a file or folder says what it is for."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from codemem.code.view import ROOT_FOLDER, CodeView
from codemem.text.decoding import decode
from codemem.text.display import shortened

_HEAD_BYTES, _LONGEST_MANIFEST = 4000, 100_000
_LONGEST_PURPOSE = 140
_FEWEST_WORDS = 3
_SOURCES = (
    "__init__.py",
    "doc.go",
    "mod.rs",
    "lib.rs",
    "package-info.java",
    "index.ts",
    "index.js",
)
_MANIFESTS = ("pyproject.toml", "Cargo.toml", "package.json", "composer.json")
_READMES = ("README.md", "README.rst", "README.txt", "README")
_DOC_COMMENT = (
    r'''\A(?:#.*+\n|\n)*+[ru]?"""((?s:.*?))"""|^((?://!.*+\n)++)|^(// Package .*+\n(?://.*+\n)*+)'''
    r"|\A\s*+/\*\*((?s:.*?))\*/\s*?\n(?:\n|import|package)"
)
_DESCRIPTION = r"""(?m)^\s{0,4}"?description"?\s?[=:]\s?("(?:[^"\\\n]|\\.)*+")"""
_NOT_PURPOSE = r"(?i)copyright|licen[cs]ed? |^[#<\[!|=:.>`*-]|\n[=~-]{3}"


def purpose_of(path: str, code: CodeView) -> str | None:
    paragraphs = (p.strip() for text in _descriptions(path, code) for p in text.split("\n\n"))
    for paragraph in paragraphs:
        if len(paragraph.split()) >= _FEWEST_WORDS and not re.search(_NOT_PURPOSE, paragraph):
            plain = re.sub(r"\]\([^()]*+\)|[\[\]*`]", "", " ".join(paragraph.split()))
            return shortened(re.split(r"(?<=[^.\s]{2}\.) ", plain)[0], _LONGEST_PURPOSE)
    return None


def _descriptions(path: str, code: CodeView) -> Iterator[str]:
    if not path.endswith("/"):
        yield _doc_comment(path, code)
        return
    folder = path.removeprefix(ROOT_FOLDER)
    for name in _MANIFESTS:
        if found := re.search(_DESCRIPTION, _text(folder + name, code, _LONGEST_MANIFEST)):
            with suppress(ValueError):
                yield json.loads(found[1])
    package = folder.rstrip("/").rpartition("/")[2]
    yield from (_doc_comment(folder + name, code) for name in (*_SOURCES, f"{package}.go"))
    yield from (_text(folder + name, code) for name in _READMES)


def _doc_comment(path: str, code: CodeView) -> str:
    found = re.search(_DOC_COMMENT, _text(path, code), re.MULTILINE)
    return re.sub(r"(?m)^[ \t]*+(?://!?|\*) ?", "", found[found.lastindex or 0]) if found else ""


def _text(path: str, code: CodeView, limit: int = _HEAD_BYTES) -> str:
    is_listed = code.catalog.files.get(path)
    return decode(code.content(path, limit) or b"").replace("\r", "") if is_listed else ""
