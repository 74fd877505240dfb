"""A file that spells a path depends on what is there."""

import re
from collections.abc import Iterator
from posixpath import splitext
from typing import NamedTuple

from codemem.indexer.facets.testing import is_inside, matches
from codemem.indexer.generic.paths import folder_of, folders_above, join

# How a spelling leads to a file: by its path or a glob, by a folder around it, or by a name in it.
WHOLE, FOLDER, MEMBER = "whole", "folder", "member"

_STRING = r"\"([^\"\n]*)\"|'([^'\n]*)'|`([^`\n]*)`|^\W*\w+:embed (.*)"
_FILLED_IN = r"[$#]\{[^{}]*\}|\{[^{},]*\}|%[sdv]|\$\w+"
_PATH = r"[\w@~.*{},/:+\[\]-]*\w[\w.*{},/\[\]-]*"
_SURELY_A_PATH = r"^\.\.?/|[\w*}]\.[A-Za-z{]"
_ABOUT_FILES = (
    r"(?i)path|dir|file|folder|join|import|require|load|glob|exec|spawn|fork|embed|read|open"
    r"|resolve|include|mock|apps|plugins|-m\b|^\s*['\"]\w+['\"],?\s*$"
)
_LONGEST_LINE = 500


class Spelled(NamedTuple):
    text: str  # With `*` for whatever is filled in as the code runs.
    line: int


def paths_in(text: str) -> Iterator[Spelled]:
    """Yield what may be a path, or the dotted name of a module, in the strings of some code."""
    for number, line in enumerate(text.split("\n"), 1):
        strings = re.findall(_STRING, line) if len(line) <= _LONGEST_LINE else ()
        for *quoted, listed in strings:
            words = re.sub(_FILLED_IN, "*", "".join(quoted) or listed).split()
            may_be_bare = (listed or len(words) == 1) and re.search(_ABOUT_FILES, line)
            for word in (each.partition("?")[0].removeprefix("all:") for each in words):
                if (may_be_bare or re.search(_SURELY_A_PATH, word)) and re.fullmatch(_PATH, word):
                    yield Spelled(word, number)


def keys_of_spelling(text: str) -> set[str]:
    """Return words, of which `keys_of_path` has one for each file that the spelling leads to."""
    literal = [part for part in _tail(text).split("/") if not re.search(r"[*{]", part)]
    return set(re.split(r"[.:]", literal[-1])) - {""} if literal else {_plain_suffix(text)}


def _plain_suffix(text: str) -> str:
    suffix = splitext(text)[1]
    return suffix if suffix[1:].isalnum() else "*"


def keys_of_path(path: str) -> set[str]:
    *folders, name = path.split("/")
    return {
        "*",
        splitext(name)[1],
        *(part.lstrip(".").partition(".")[0] for part in (*folders, name)),
    }


def how_it_leads(text: str, speller: str, path: str) -> str:
    """Say how a spelling in one file leads to another, or return ""."""
    tail = _tail(text)
    if not tail:
        return ""
    is_glob = bool(re.search(r"[*{]", tail))
    if text.startswith(("./", "../")):  # From the file, or from where the program is started.
        bases = [join(folder_of(speller), text), join("", text)]
    elif splitext(tail)[1] and is_glob:
        bases = [f"**/{tail}" if "/" in tail else join(folder_of(speller), tail)]
    elif splitext(tail)[1]:
        bases = [join(above, tail) for above in folders_above(path)]
    else:  # It says little, so it must be near.
        bases = [join(above, tail) for above in folders_above(speller)]
    if is_glob:
        return WHOLE if matches(path, "", bases) else ""
    stem = splitext(path)[0]
    if path in bases or any(stem == splitext(base)[0] and "/" in text for base in bases):
        return WHOLE
    if any(is_inside(path, base) for base in bases if base):
        return FOLDER
    return _as_module(text, stem)


def _as_module(text: str, stem: str) -> str:
    """`a.b` is a module, and `a.b.c` or `a.b:c` may be a name in it."""
    if not re.fullmatch(r"\w+(?:[.:]\w+)+", text):
        return ""
    module, dotted = "/" + re.sub(r"[.:]", "/", text), f"/{stem}"
    if dotted.endswith(module):
        return WHOLE
    if f"{module}/" in dotted:
        return FOLDER
    holders = (above for above in folders_above(module) if above.count("/") > 1 or ":" in text)
    return MEMBER if any(above and dotted.endswith(above) for above in holders) else ""


def _tail(text: str) -> str:
    """Drop what stands for a folder that is not spelled, such as `../`, `@/` or `${root}/`."""
    tail = re.sub(r"^(?:[.@~*]*/)+", "", text).rstrip("/")
    return tail if re.search(r"\w", tail) else ""
