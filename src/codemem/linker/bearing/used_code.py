"""The constants, fields and helpers that a definition uses, as far as names tell beyond doubt.

The call graph would know more. But `check` does not wait for it, and there is none for old code.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from codemem.code.source_file import UNMODIFIED, SourceFile
from codemem.code.view import CodeView, place_of
from codemem.indexer.facets.conventions import CONVENTIONS, Conventions
from codemem.indexer.facets.normal_form import NORMAL_FORM
from codemem.indexer.registry import dialect_of
from codemem.linker.kinds import traits
from codemem.linker.nearness import stem_of
from codemem.schema.code import CLASS, FUNCTION, TYPE_ALIAS, Definition, symbol_of
from codemem.schema.memory import Place
from codemem.store.catalog import NAMES, Catalog

MOST_USED = 24
_FARTHEST = 2
_MOST_NAMES = 150
_FEW_NAMESAKES = 8
_STRING = rb"""(?<![fF$])"(?:\\.|[^"\\\n$#])*"|(?<![fF])'(?:\\.|[^'\\\n])*'"""
_NAME = re.compile(_STRING + rb"|(?:((?<!\w)\w++|)(\.|->|::)\s*+)?\b([A-Za-z_]\w*)")
_OWN_INSTANCE = ("self", "this", "cls", "static")

# The names of the project that a definition spells, and the path and key of each that it means.
_Meanings = tuple[list[str], list[tuple[str, str]]]


class Used(NamedTuple):
    file: SourceFile
    definition: Definition
    through: tuple[str, ...]  # The helpers between the pinned code and this.
    is_amendment: bool = False  # It is no use, but a statement that changes the pinned code.

    @property
    def hashes(self) -> list[str]:
        """What stands around a constant or a field may give it its value."""
        file, definition = self.file, self.definition
        if definition.kind == FUNCTION or file.modifiers_mark(definition) == UNMODIFIED:
            return file.hashes(definition)
        return file.whole_hashes(definition)


class Reference(NamedTuple):
    name: str
    receiver: str | None  # What stands before the dot, if there is one.


def definition_at(place: Place, code: CodeView) -> tuple[SourceFile, Definition] | None:
    file = code.source_file(place.path) if place.key else None
    definition = file.named(place.key) if file else None
    return (file, definition) if file and definition else None


def used_at(place: Place, code: CodeView) -> list[Used]:
    pinned = definition_at(place, code)
    return used_by(*pinned, code) if pinned else []


def used_by(file: SourceFile, definition: Definition, code: CodeView) -> list[Used]:
    """Return what a definition uses and what that uses, the nearest first."""
    found = [Used(file, definition, ())]
    seen = {(file.path, definition.key)}
    for user in found:
        through = () if user is found[0] else (*user.through, user.definition.name)
        if len(through) >= _FARTHEST or len(found) > MOST_USED:
            break
        for other_file, other in code.reused(user[:2], _directly_used, user.file, user.definition):
            if (other_file.path, other.key) not in seen:
                seen.add((other_file.path, other.key))
                found.append(Used(other_file, other, through))
    used = found[1 : MOST_USED + 1]
    if file.dialect.is_schema:
        from codemem.linker.bearing.amendments import amendments_of

        used += (Used(*each, (), True) for each in amendments_of(file, definition, code))
    return used


def _directly_used(
    file: SourceFile, user: Definition, code: CodeView
) -> list[tuple[SourceFile, Definition]]:
    if user.kind == CLASS:  # The bodies of its methods are no part of it.
        return []
    names, places = _kept_meanings(file, user, code)
    code.watch(*names)
    found = filter(None, (definition_at(Place(*place), code) for place in places))
    return [(its, other) for its, other in found if not (its is file and _is_inside(other, user))]


def _kept_meanings(file: SourceFile, user: Definition, code: CodeView) -> _Meanings:
    """They outlast the process, until the file changes or a name comes or goes anywhere."""
    if not code.knows_every_name:
        return _meanings(file, user, code)
    version = code.lasting(NAMES, lambda catalog: catalog.version(NAMES))
    memo = f"meanings {file.digest} {file.path}"
    kept_for, by_key = code.memos.get(memo) or ("", {})
    known: dict[str, _Meanings] = by_key if kept_for == version else {}
    if user.key not in known:
        known[user.key] = _meanings(file, user, code)
        code.memos.put(memo, (version, known))
    return known[user.key]


def _meanings(file: SourceFile, user: Definition, code: CodeView) -> _Meanings:
    names, places = [], []
    for reference in _references(file, user):
        name, family, place = reference.name, file.dialect.family, None
        namesakes = code.lasting((name, family), _Namesakes, name, family)
        # Most names are those of locals and libraries, and are not worth watching.
        if namesakes.is_defined:
            names.append(name)
            place = _meant(reference, namesakes, file, user)
        if not place and code.knows_every_name:  # Or else a file that is not parsed may define it.
            place = _own_field(reference, file, user)
        if place:
            places.append((place.path, place.key))
    return names, places


def _own_field(reference: Reference, file: SourceFile, user: Definition) -> Place | None:
    is_own = reference.receiver in _OWN_INSTANCE or (
        reference.receiver is None and "members" in _conventions(file).bare_names
    )
    field = file.named(f"{_owner(user.key)}.{reference.name}") if is_own else None
    field = field or (file.named(reference.name) if reference.receiver is None else None)
    return place_of(file.path, field) if field and traits(field.kind).is_member else None


def _conventions(file: SourceFile) -> Conventions:
    return CONVENTIONS.of_language(file.dialect.language)


def _references(file: SourceFile, user: Definition) -> list[Reference]:
    text = NORMAL_FORM.of_language(file.dialect.language).without_comments(file.text(user))
    found = (
        Reference(name.decode(), receiver.decode() if dot else None)
        for receiver, dot, name in _NAME.findall(text)
        if name
    )
    return list(dict.fromkeys(found))[:_MOST_NAMES]


class _Namesakes:
    """A family's functions of one name. There may be thousands, so few are read at a time."""

    def __init__(self, name: str, family: str, catalog: Catalog) -> None:
        self._name, self._family, self._files = name, family, catalog.files
        first = self._files.named(name, limit=_FEW_NAMESAKES)
        self.is_defined = bool(first)
        self._few = self._own(first) if len(first) < _FEW_NAMESAKES else None
        self._read: dict[tuple[str, str], list[Place]] = {}

    def some(self, under: str = "", holding: str = "") -> list[Place]:
        """Return at least those that `FileRows.named` would."""
        if self._few is not None:
            return self._few
        if (under, holding) not in self._read:
            self._read[under, holding] = self._own(self._files.named(self._name, under, holding))
        return self._read[under, holding]

    @property
    def all(self) -> list[Place]:
        return self.some()

    @cached_property
    def by_owner(self) -> dict[str, list[Place]]:
        found: dict[str, list[Place]] = {}
        for place in self.all:
            found.setdefault(_owner(place.key), []).append(place)
        return found

    def qualified_by(self, word: str) -> list[Place]:
        likely = (p for p in self.some(holding=word) if word in p.key or word in p.path)
        return [place for place in likely if word in _qualifiers(place)]

    def _own(self, places: list[Place]) -> list[Place]:
        others = (place for place in places if place.kind not in (CLASS, TYPE_ALIAS))
        return [place for place in others if _family(place.path) == self._family]


@lru_cache(maxsize=2**14)
def _family(path: str) -> str:
    dialect = dialect_of(path)
    return dialect.family if dialect else ""


def _meant(
    reference: Reference, named: _Namesakes, file: SourceFile, user: Definition
) -> Place | None:
    """Return the one place that a name can mean. Of overloads, the last is the one with a body."""
    places = next(filter(None, _scopes(reference, named, file, user)), [])
    return places[-1] if len({(p.path, symbol_of(p.key)) for p in places}) == 1 else None


def _scopes(
    reference: Reference, named: _Namesakes, file: SourceFile, user: Definition
) -> Iterator[list[Place]]:
    """Yield the places where a name is looked for, the nearest first."""
    owner, bare_names, folder = _owner(user.key), _conventions(file).bare_names, _folder(file.path)

    def here() -> Iterator[Place]:
        return (p for p in named.some(under=file.path) if p.path == file.path)

    def beside(owner: str) -> list[Place]:
        near = named.some(under=folder)
        return [p for p in near if _folder(p.path) == folder and _owner(p.key) == owner]

    if reference.receiver is None:
        sees_members = "members" in bare_names
        yield [p for p in here() if not _owner(p.key) or (sees_members and _is_under(user, p))]
        if "folder" in bare_names:
            yield beside("")
        yield _imported(reference.name, named, file)
        return
    is_own = reference.receiver in _OWN_INSTANCE or _is_receiver(reference, file, user)
    if is_own:
        yield [p for p in here() if _is_under(user, p)]
        yield beside(owner) if owner else []
    yield named.qualified_by(reference.receiver)
    if is_own:
        owners = (each for each in named.by_owner if each and _is_named_in(each, file))
        yield [p for each in islice(owners, 2) for p in named.by_owner[each]]  # Two are too many.
    if _is_distinctive(reference.name) and len(named.all) == 1:
        yield named.all


def _is_under(user: Definition, member: Place) -> bool:
    return user.symbol.startswith(_owner(member.key) + ".")


def _is_inside(inner: Definition, outer: Definition) -> bool:
    return outer.start_byte <= inner.start_byte < outer.end_byte


def _is_receiver(reference: Reference, file: SourceFile, user: Definition) -> bool:
    pattern = _conventions(file).named_receiver
    found = re.match(pattern.encode(), file.text(user)) if pattern else None
    return bool(found and found[1].decode() == reference.receiver)


def _imported(name: str, named: _Namesakes, file: SourceFile) -> list[Place]:
    """Return what a file names above its first definition. C gets names from headers unnamed."""
    if "included" in _conventions(file).bare_names:
        return [p for p in named.by_owner.get("", ()) if p.kind == FUNCTION or not p.key.islower()]
    head = file.source[: file.first_definition_byte]
    top_level = named.by_owner.get("", ()) if name.encode() in head else ()
    return [p for p in top_level if re.search(rb"\b%b\b" % re.escape(p.key.encode()), head)]


def _is_named_in(name: str, file: SourceFile) -> bool:
    return name.rpartition(".")[2].encode() in file.source


def _is_distinctive(name: str) -> bool:
    """`get` may be any library's method, but a name of several words is the project's own."""
    return bool(re.search("[a-z][A-Z]|[^_]_[^_]", name))


def _qualifiers(place: Place) -> tuple[str, ...]:
    """Return what code may write before its name: its class, or its module or package."""
    if owner := _owner(place.key):
        return (owner.rpartition(".")[2],)
    return stem_of(place.path), _folder(place.path).rpartition("/")[2] or "."


def _owner(key: str) -> str:
    return symbol_of(key).rpartition(".")[0]


def _folder(path: str) -> str:
    return path.rpartition("/")[0]
