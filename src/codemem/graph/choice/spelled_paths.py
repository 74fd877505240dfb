"""A file that spells a path depends on what is there."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import chain
from posixpath import splitext
from typing import NamedTuple

from codemem.indexer.facets.testing import matches
from codemem.indexer.generic.paths import folder_of, folders_above, join

_STRING = re.compile(r"\"([^\"\n]*)\"|'([^'\n]*)'|`([^`\n]*)`|^\W*\w+:embed (.*)")
_FILLED_IN = re.compile(r"[$#]\{[^{}]*\}|\{[^{},]*\}|%[sdv]|\$\w+")
_PATH = re.compile(r"[\w@~.*{},/:+\[\]-]*\w[\w.*{},/\[\]-]*")
_SURELY_A_PATH = re.compile(r"^\.\.?/|[\w*}]\.[A-Za-z{]")
_ABOUT_FILES = re.compile(
    r"path|dir|file|folder|join|import|require|load|glob|exec|spawn|fork|embed|read|open"
    r"|resolve|include|mock|apps|plugins|-m\b|^\s*['\"]\w+['\"],?\s*$"
)
_LONGEST_LINE = 500


class Speller(NamedTuple):
    path: str
    line: int


# A spelling is filed on one of these shelves, under the end of a path that it stands for.
_FROM_ROOT, _ANYWHERE, _MODULE, _MEMBER, _GLOB = "from root", "anywhere", "module", "member", "glob"
_NEARBY = "nearby"  # What says too little to be taken from afar.
Filed = tuple[str, str, int]  # A shelf, that end, and the line.


def filed_paths(path: str, text: str) -> list[Filed]:
    """Return what a file spells, as `SpelledPaths` takes it."""
    return [(*where, line) for word, line in paths_in(text) for where in _shelves(word, path)]


def paths_in(text: str) -> Iterator[tuple[str, int]]:
    """Yield what may be a path, or the dotted name of a module, in some code's strings.

    Each comes with its line, and has `*` for whatever is filled in as the code runs.
    """
    for number, line in enumerate(text.split("\n"), 1):
        is_quoting = '"' in line or "'" in line or "`" in line or ":embed " in line
        if not is_quoting or len(line) > _LONGEST_LINE:
            continue
        is_about_files = _ABOUT_FILES.search(line.lower())
        for *quoted, listed in _STRING.findall(line):
            words = _FILLED_IN.sub("*", "".join(quoted) or listed).split()
            may_be_bare = (listed or len(words) == 1) and is_about_files
            for each in words:
                word = each.partition("?")[0].removeprefix("all:")
                if "://" in word:  # It names no file here, and may hold a password.
                    continue
                if (may_be_bare or _SURELY_A_PATH.search(word)) and _PATH.fullmatch(word):
                    yield word, number


class SpelledPaths:
    """Finds who spells a file."""

    def __init__(self, by_path: Iterable[tuple[str, list[Filed]]]) -> None:
        self._shelves: dict[str, dict[str, list[tuple[str, int]]]] = defaultdict(dict)
        for path, filed in by_path:
            for shelf, end, line in filed:
                self._shelves[shelf].setdefault(end, []).append((path, line))
        # By the last folder that is spelled out in them, and by their longest fixed part.
        self._globs: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for glob in self._shelves[_GLOB]:
            fixed = ["", *(part for part in glob.split("/")[:-1] if not _is_glob(part))]
            self._globs[fixed[-1]].setdefault(max(_fixed_parts(glob), key=len), []).append(glob)
        self._of_folder = cache(self._spelling)
        self._on_glob = cache(partial(self._on, _GLOB))

    def of_file(self, path: str) -> list[Speller]:
        """Return who spells its path, its dotted name, or a glob that matches it."""
        stem = splitext(path)[0]
        found = [*self._spelling(path), *self._spelling(stem, needs_slash=True)]
        for folder in dict.fromkeys(["", *path.split("/")[:-1]]):
            near = [globs for part, globs in self._globs[folder].items() if part in path]
            for glob in chain.from_iterable(near):
                found += self._on_glob(glob) if _is_match(glob, path) else ()
        return found

    def of_folders_around(self, path: str) -> list[Speller]:
        return [each for folder in folders_above(path) for each in self._of_folder(folder)]

    def of_members(self, path: str) -> list[Speller]:
        """Return who spells the dotted name of something in a file."""
        return [each for _, end in _ends(splitext(path)[0]) for each in self._on(_MEMBER, end)]

    def _spelling(self, path: str, *, needs_slash: bool = False) -> list[Speller]:
        found = self._on(_FROM_ROOT, path) if path else []
        for start, end in _ends(path):
            found += (*self._on(_ANYWHERE, end), *self._on(_MODULE, end))
            nearby = self._on(_NEARBY, end) if "/" in end or not needs_slash else ()
            found += (each for each in nearby if each.path.startswith(start))
        return found

    def _on(self, shelf: str, end: str) -> list[Speller]:
        found = self._shelves[shelf].get(end)
        return list(map(Speller._make, found)) if found else []


def _shelves(text: str, speller: str) -> Iterator[tuple[str, str]]:
    # What stands for a folder that is not spelled, such as `@/` or `${root}/`, is dropped.
    tail, here = re.sub(r"^(?:[.@~*]*/)+", "", text).rstrip("/"), folder_of(speller)
    is_relative, has_suffix = text.startswith(("./", "../")), bool(splitext(tail)[1])
    if not re.search(r"\w", tail):
        return
    if is_relative:  # From the file, or from where the program is started.
        places = {join(here, text), join("", text)}
    elif not _is_glob(tail):
        places = set()
        yield _ANYWHERE if has_suffix else _NEARBY, tail
        yield from _dotted_shelves(text)
    elif has_suffix:
        places = {f"**/{tail}" if "/" in tail else join(here, tail)}
    else:
        places = {join(above, tail) for above in folders_above(speller)}
    for place in sorted(places):
        if _is_glob(tail):
            yield _GLOB, place
        else:  # `./job.js` may be built from `job.ts`.
            yield from ((_FROM_ROOT, each) for each in {place, splitext(place)[0]})


def _dotted_shelves(text: str) -> Iterator[tuple[str, str]]:
    """`a.b` is a module, and `a.b.c` or `a:c` may be a name in one."""
    if re.fullmatch(r"\w+(?:[.:]\w+)+", text):
        module = re.sub(r"[.:]", "/", text)
        yield _MODULE, module
        for holder in folders_above(module):
            if "/" in holder or (holder and ":" in text):
                yield _MEMBER, holder


def _ends(path: str) -> Iterator[tuple[str, str]]:
    """Yield each way to cut a path after a slash, or not at all."""
    parts = path.split("/")
    for cut in range(len(parts)):
        end = "/".join(parts[cut:])
        yield path.removesuffix(end), end


def _is_glob(text: str) -> bool:
    return "*" in text or "{" in text


def _is_match(glob: str, path: str) -> bool:
    """A quick look saves compiling most globs."""
    return all(part in path for part in _fixed_parts(glob)) and matches(path, "", [glob])


@lru_cache(maxsize=4096)
def _fixed_parts(glob: str) -> list[str]:
    return re.split(r"[*/]+|\{.*\}|\[.*\]", glob)
