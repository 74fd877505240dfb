"""A file that spells a path depends on what is there."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from posixpath import splitext
from typing import NamedTuple

from codemem.indexer.facets.testing import matches
from codemem.indexer.generic.paths import folder_of, folders_above, join

_STRING = r"\"([^\"\n]*)\"|'([^'\n]*)'|`([^`\n]*)`|^\W*\w+:embed (.*)"
_FILLED_IN = r"[$#]\{[^{}]*\}|\{[^{},]*\}|%[sdv]|\$\w+"
_PATH = r"[\w@~.*{},/:+\[\]-]*\w[\w.*{},/\[\]-]*"
_SURELY_A_PATH = r"^\.\.?/|[\w*}]\.[A-Za-z{]"
_ABOUT_FILES = (
    r"(?i)path|dir|file|folder|join|import|require|load|glob|exec|spawn|fork|embed|read|open"
    r"|resolve|include|mock|apps|plugins|-m\b|^\s*['\"]\w+['\"],?\s*$"
)
_LONGEST_LINE = 500


class Speller(NamedTuple):
    path: str
    line: int


_Table = dict[str, list[Speller]]


def paths_in(text: str) -> Iterator[tuple[str, int]]:
    """Yield what may be a path, or the dotted name of a module, in some code's strings.

    Each comes with its line, and has `*` for whatever is filled in as the code runs.
    """
    for number, line in enumerate(text.split("\n"), 1):
        strings = re.findall(_STRING, line) if len(line) <= _LONGEST_LINE else ()
        for *quoted, listed in strings:
            words = re.sub(_FILLED_IN, "*", "".join(quoted) or listed).split()
            may_be_bare = (listed or len(words) == 1) and re.search(_ABOUT_FILES, line)
            for word in (each.partition("?")[0].removeprefix("all:") for each in words):
                if (may_be_bare or re.search(_SURELY_A_PATH, word)) and re.fullmatch(_PATH, word):
                    yield word, number


class SpelledPaths:
    """Finds who spells a file. A spelling is kept under the end of a path that it stands for."""

    def __init__(self, spellings: Iterable[tuple[str, Speller]]) -> None:
        self._from_root: _Table = defaultdict(list)
        self._anywhere: _Table = defaultdict(list)
        self._nearby: _Table = defaultdict(list)  # What says too little to be taken from afar.
        self._modules: _Table = defaultdict(list)
        self._members: _Table = defaultdict(list)
        # By the last folder that is spelled out in them.
        self._globs: dict[str, _Table] = defaultdict(lambda: defaultdict(list))
        for text, speller in spellings:
            self._add(text, speller)
        self._of_folder = cache(self._spelling)

    def of_file(self, path: str) -> list[Speller]:
        """Return who spells its path, its dotted name, or a glob that matches it."""
        stem = splitext(path)[0]
        found = [*self._spelling(path), *self._spelling(stem, needs_slash=True)]
        for folder in {"", *path.split("/")[:-1]} & self._globs.keys():
            for glob, spellers in self._globs[folder].items():
                found += spellers if _may_match(glob, path) and matches(path, "", [glob]) else ()
        return found

    def of_folders_around(self, path: str) -> list[Speller]:
        return [each for folder in folders_above(path) for each in self._of_folder(folder)]

    def of_members(self, path: str) -> list[Speller]:
        """Return who spells the dotted name of something in a file."""
        return [each for _, end in _ends(splitext(path)[0]) for each in self._members.get(end, ())]

    def _spelling(self, path: str, *, needs_slash: bool = False) -> list[Speller]:
        found = list(self._from_root.get(path, ())) if path else []
        for start, end in _ends(path):
            found += (*self._anywhere.get(end, ()), *self._modules.get(end, ()))
            nearby = self._nearby.get(end, ()) if "/" in end or not needs_slash else ()
            found += (each for each in nearby if each.path.startswith(start))
        return found

    def _add(self, text: str, speller: Speller) -> None:
        # What stands for a folder that is not spelled, such as `@/` or `${root}/`, is dropped.
        tail, here = re.sub(r"^(?:[.@~*]*/)+", "", text).rstrip("/"), folder_of(speller.path)
        is_relative, has_suffix = text.startswith(("./", "../")), bool(splitext(tail)[1])
        if not re.search(r"\w", tail):
            return
        if is_relative:  # From the file, or from where the program is started.
            places = {join(here, text), join("", text)}
        elif not _is_glob(tail):
            places = set()
            (self._anywhere if has_suffix else self._nearby)[tail].append(speller)
            self._add_dotted(text, speller)
        elif has_suffix:
            places = {f"**/{tail}" if "/" in tail else join(here, tail)}
        else:
            places = {join(above, tail) for above in folders_above(speller.path)}
        for place in places:
            if _is_glob(tail):
                fixed = [part for part in place.split("/")[:-1] if not _is_glob(part)]
                self._globs[fixed[-1] if fixed else ""][place].append(speller)
            else:
                for each in {place, splitext(place)[0]}:  # `./job.js` may be built from `job.ts`.
                    self._from_root[each].append(speller)

    def _add_dotted(self, text: str, speller: Speller) -> None:
        """`a.b` is a module, and `a.b.c` or `a:c` may be a name in one."""
        if re.fullmatch(r"\w+(?:[.:]\w+)+", text):
            module = re.sub(r"[.:]", "/", text)
            self._modules[module].append(speller)
            for holder in folders_above(module):
                if "/" in holder or (holder and ":" in text):
                    self._members[holder].append(speller)


def _ends(path: str) -> Iterator[tuple[str, str]]:
    """Yield each way to cut a path after a slash, or not at all."""
    parts = path.split("/")
    for cut in range(len(parts)):
        end = "/".join(parts[cut:])
        yield path.removesuffix(end), end


def _is_glob(text: str) -> bool:
    return "*" in text or "{" in text


def _may_match(glob: str, path: str) -> bool:
    """A quick look, which saves compiling most globs."""
    return all(part in path for part in _fixed_parts(glob))


@lru_cache(maxsize=4096)
def _fixed_parts(glob: str) -> list[str]:
    return re.split(r"[*/]+|\{.*\}|\[.*\]", glob)
