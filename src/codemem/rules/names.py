"""What a list of names in a rule stands for today: places in the project, and outside names."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from codemem.code.view import ROOT_FOLDER
from codemem.graph.reader import GraphReader
from codemem.indexer.registry import dialect_of
from codemem.linker.anchors import locate
from codemem.linker.kinds import traits
from codemem.linker.names import dotted
from codemem.schema import code
from codemem.schema.code import symbol_of
from codemem.schema.memory import FOLDER, MISSING, Place, ResolvedLink, StoredLink
from codemem.schema.rules import OUTSIDE
from codemem.schema.targets import Target
from codemem.text.display import first_few
from codemem.text.words import is_part_of

_MOST_NAMED = 3


class Names:
    def __init__(
        self,
        reader: GraphReader,
        entries: Iterable[Mapping[str, Any]] = (),
        links: Iterable[ResolvedLink] = (),
    ) -> None:
        self._reader = reader
        self.places: list[Place] = []
        self.outside: list[str] = []
        self.patterns: list[str] = []
        self.located = list(links)  # All but the patterns that match, and the outside names.
        self._labels = [link.place.name for link in self.located]
        for entry in entries:
            self._add(entry)
        self.places += (link.place for link in self.located if link.status != MISSING)

    def _add(self, entry: Mapping[str, Any]) -> None:
        label = entry.get("at") or entry[OUTSIDE]
        if OUTSIDE in entry:
            self.outside.append(label)
        elif not is_pattern(entry):
            self.located.append(located(entry, self._reader))
            label = self.located[-1].place.name
        elif found := matching(label, self._reader):
            self.places += found
            self.patterns.append(label)
        else:
            self.located.append(ResolvedLink(StoredLink(label), Place(label), MISSING))
        self._labels.append(label)

    @property
    def lost(self) -> list[ResolvedLink]:
        return [link for link in self.located if link.status == MISSING]

    @property
    def label(self) -> str:
        quoted = [f"`{label}`" for label in self._labels]
        return " or ".join(quoted) if len(quoted) <= _MOST_NAMED else first_few(quoted, _MOST_NAMED)

    def holds(self, path: str, key: str = "") -> bool:
        """Say whether a file, or something in one, is named or is inside what is."""
        if path.startswith(self._folders):
            return True
        symbol = symbol_of(key)
        return any(not own or is_part_of(symbol, own) for own in self._symbols.get(path, ()))

    @cached_property
    def paths(self) -> list[str]:
        """The files that hold any of it."""
        files = self._reader.catalog.files
        inside = (path for folder in self._folders for path in files.paths_under(folder))
        return sorted({*inside, *self._symbols})

    @cached_property
    def everything(self) -> list[Place]:
        """Each place with what is in it."""
        inside = (one for path in self.paths for one in self._reader.within(Place(path)))
        held = [one for one in inside if self.holds(one.path, one.key)]
        return list(dict.fromkeys([*(one for one in self.places if one.key), *held]))

    @cached_property
    def _folders(self) -> tuple[str, ...]:
        folders = (place.path for place in self.places if place.kind == FOLDER)
        return tuple(folder.removeprefix(ROOT_FOLDER) for folder in folders)

    @cached_property
    def _symbols(self) -> dict[str, set[str]]:
        """By path. A class brings the methods that are declared away from it."""
        classes = [place for place in self.places if place.kind == code.CLASS]
        methods = [s.place for s in self._reader.steps(classes, [code.METHOD_OF], backward=True)]
        found: dict[str, set[str]] = {}
        for place in (*self.places, *methods):
            if place.kind != FOLDER and not traits(place.kind).is_text:
                found.setdefault(place.path, set()).add(symbol_of(place.key))
        return found


def is_pattern(entry: Mapping[str, Any]) -> bool:
    """A route's own path may have a star in it. What has an anchor is one place."""
    return "*" in entry["at"] and "anchor" not in entry


def located(entry: Mapping[str, Any], reader: GraphReader) -> ResolvedLink:
    return locate(StoredLink(entry["at"], entry.get("anchor", "")), reader.view.code)


def name_pattern(pattern: str) -> re.Pattern[str]:
    """To search a dotted name with. A star stands within one name, unless it is the whole last."""
    spelled = re.escape(dotted(pattern)).replace(r"\*", "[^.]*")
    return re.compile(r"(?:^|\.)" + re.sub(r"\\\.\[\^\.\]\*$", r"\\..*", spelled) + "$")


def matching(pattern: str, reader: GraphReader) -> list[Place]:
    return list(_matching(re.sub(r"\*+", "*", pattern), reader))


def _matching(pattern: str, reader: GraphReader) -> Iterator[Place]:
    files, target = reader.catalog.files, Target.parse(pattern)
    if re.match(r"[A-Z*]+ [/*]", pattern):
        yield from (one for one in reader.catalog.routes.places() if _fits(pattern, one.key))
    elif "/" in target.path or dialect_of(target.path) or files.paths_matching(target.path):
        paths = [path for path in files.paths_under("") if _path_fits(target.path, path)]
        if not target.key:
            yield from map(Place, paths)
            return
        name = name_pattern(target.key)
        yield from (
            one for path in paths for one in files.defined_in(path) if name.search(one.name)
        )
    else:
        name = name_pattern(pattern)
        yield from (one for one in files.containing("") if one.key and name.search(_full_name(one)))


def held_before(pattern: str, path: str, symbol: str) -> bool:
    """Say whether a pattern of paths took in a definition at a place where it no longer is."""
    target = Target.parse(pattern)
    is_named = not target.key or name_pattern(target.key).search(symbol)
    return bool(is_named) and _path_fits(target.path, path)


def _path_fits(pattern: str, path: str) -> bool:
    wanted = pattern.removeprefix(ROOT_FOLDER) + ("*" if pattern.endswith("/") else "")
    return _fits(wanted, path) or _fits(f"*/{wanted}", path)


def _fits(pattern: str, text: str) -> bool:
    """Only a star is special: brackets are common in the names of folders."""
    from fnmatch import fnmatchcase

    return fnmatchcase(text, re.sub(r"[\[?]", r"[\g<0>]", pattern))


def _full_name(place: Place) -> str:
    return f"{place.path.rpartition('.')[0].replace('/', '.')}.{place.name}"
