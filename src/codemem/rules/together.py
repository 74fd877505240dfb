"""Changes-with. Comments and layout are no change, and neither is a move or a new name."""

from collections.abc import Iterator

from codemem.code import fingerprints
from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.linker.kinds import kind_named
from codemem.rules.branch import Branch
from codemem.rules.names import Names
from codemem.rules.routes import handlers_of
from codemem.rules.rule import Rule, Violation
from codemem.schema.code import ROUTE
from codemem.schema.memory import FILE, FOLDER, MISSING, Place
from codemem.schema.rules import CHANGES_WITH, IN_STEP
from codemem.schema.targets import Target


def changes_with(rule: Rule, branch: Branch) -> Iterator[Violation]:
    own = _Side(rule, rule.at, branch)
    for entry in rule.stored[CHANGES_WITH]:
        other = _Side(rule, Names(rule.reader, [entry]), branch)
        changed, idle = (own, other) if own.changed else (other, own)
        if changed.changed and not idle.changed and not idle.is_new:
            if rule.stored.get(IN_STEP) == fingerprint(rule):
                return
            place = changed.changed[0]
            reason = f"`{place.name}` changed, and {idle.names.label} did not"
            paths = frozenset(each.path for each in changed.changed)
            yield Violation(CHANGES_WITH, place, reason, paths=paths)


def fingerprint(rule: Rule) -> str:
    """Return a digest of all that changes together, as it is now."""
    code = rule.reader.view.code
    hashes = [
        each
        for names in (rule.at, rule.names(CHANGES_WITH))
        for place in _parts(rule, names)
        for each in _hashes(place, code.content(place.path), code)
    ]
    return fingerprints.of_content(" ".join(sorted(hashes)).encode())


class _Side:
    def __init__(self, rule: Rule, names: Names, branch: Branch) -> None:
        self.names = names
        code = rule.reader.view.code
        was_at = {link.place: Target.parse(link.stored.at) for link in names.located}
        self.changed: list[Place] = []
        self.is_new = bool(names.lost)  # The base has nothing to compare it with.
        for place in _parts(rule, names):
            if place.key and place.path in branch.paths:
                old_places = [place, Place(*was_at.get(place, place[:2]), place.kind)]
                contents = branch.before({each.path for each in old_places})
                old = {h for each in old_places for h in _hashes(each, contents[each.path], code)}
                self.is_new |= not old
                if old and old.isdisjoint(_hashes(place, code.content(place.path), code)):
                    self.changed.append(place)
        whole = [link.stored.at for link in names.located if link.status != MISSING]
        self.changed += _changed_files(names, tuple(whole), branch, code)


def _changed_files(
    names: Names, was: tuple[str, ...], branch: Branch, code: CodeView
) -> list[Place]:
    """A file that has only moved has content that one of them had before."""
    folders = tuple(each for each in was if each.endswith("/"))
    paths = sorted(p for p in branch.paths if names.holds(p) or p in was or p.startswith(folders))
    old = {path: _hashes(Place(path), raw, code) for path, raw in branch.before(paths).items()}
    new = {path: _hashes(Place(path), code.content(path), code) for path in paths}
    differing = [path for path in paths if new[path] and new[path] not in old.values()]
    differing += [path for path in paths if not new[path] and old[path] not in new.values()]
    return [Place(path) for path in differing]


def _parts(rule: Rule, names: Names) -> Iterator[Place]:
    """A route changes when its handler does, and a folder when a file in it does."""
    for place in names.places:
        if place.kind == ROUTE:
            yield from handlers_of(rule.reader, place)
        elif place.kind not in (FILE, FOLDER):
            yield place
    yield from (Place(path) for path in names.paths if names.holds(path))


def _hashes(place: Place, raw: bytes | None, code: CodeView) -> list[str]:
    if raw is None:
        return []
    file = SourceFile.of(place.path, raw, code.memos)
    if file and not place.key:
        from codemem.code.own_text import OwnText

        own = OwnText(file)
        parts = [own.statements, repr(sorted(own.bindings))]
        parts += sorted(file.whole_hashes(definition)[0] for definition in file.definitions)
        return [fingerprints.of_content(" ".join(parts).encode())]
    excerpts = kind_named(place.kind).excerpts(Target(place.path, place.key), None, raw, code)
    inner = [d for d in file.definitions if d.symbol.startswith(f"{place.name}.")] if file else []
    members = "".join(sorted(file.whole_hashes(each)[0] for each in inner)) if file else ""
    return [excerpt.hash + members for excerpt in excerpts[:1]]
