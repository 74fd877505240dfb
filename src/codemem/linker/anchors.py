"""Records how code looks, and finds it again."""

from codemem.linker.anchor_text import Anchor, read_anchor
from codemem.linker.code_view import CodeView, place_of
from codemem.linker.describing import content_hash, describe
from codemem.linker.following.sought import Sought
from codemem.linker.targets import candidates, split
from codemem.schema.memory import (
    CHANGED,
    FILE,
    FOLDER,
    FRESH,
    MISSING,
    MOVED,
    UNVERIFIED,
    Place,
    ResolvedLink,
    StoredLink,
)


def anchor_for(place: Place, code: CodeView) -> str:
    """Return the one line of text that a memory file keeps about a place."""
    return str(describe(place, code))


def locate(stored: StoredLink, code: CodeView) -> ResolvedLink:
    """Find a stored link's code as it is now."""
    anchor = read_anchor(stored.anchor)
    path, line, key = split(stored.at)
    if anchor and anchor.kind in (FILE, FOLDER) and not key and line is None:
        return _locate_path(stored, anchor, code)
    if anchor and anchor.hash and key and anchor.kind not in (FILE, FOLDER):
        return _locate_definition(stored, Sought(path, key, anchor), code)
    return _locate_by_name(stored, code)


def _locate_by_name(stored: StoredLink, code: CodeView) -> ResolvedLink:
    path, _, key = split(stored.at)
    exact = code.definition(path, key) if key else None
    places = [exact] if exact else candidates(stored.at, code, from_root=True)
    if len(places) == 1:
        return ResolvedLink(stored, places[0], UNVERIFIED)
    code.await_scan(ask_for_one=True)
    places = places or (code.named(key.rpartition(".")[2]) if key else [])
    return ResolvedLink(stored, Place(path, key), MISSING, tuple(p.target for p in places[:5]))


def _locate_path(stored: StoredLink, anchor: Anchor, code: CodeView) -> ResolvedLink:
    status, place = FRESH, code.at_path(stored.at)
    if not place:
        from codemem.linker.following.paths import follow

        verdict = follow(stored.at, anchor, code)
        status, place = MOVED, code.at_path(verdict.path) if verdict.is_found else None
        if not place:
            last_seen = Place(verdict.path, kind=anchor.kind)
            return ResolvedLink(stored, last_seen, MISSING, verdict.candidates)
    is_same = content_hash(place.path, code) in (anchor.hash, "")
    return ResolvedLink(stored, place, status if is_same else CHANGED)


def _locate_definition(stored: StoredLink, sought: Sought, code: CodeView) -> ResolvedLink:
    file = code.source_file(sought.path) if code.listed_at(sought.path) else None
    holder = sought.holder_in(file)
    if file and holder and sought.is_unchanged_as(file, holder):
        return ResolvedLink(stored, place_of(file.path, holder), FRESH)

    from codemem.linker.following.definitions import follow

    verdict = follow(sought, file, holder, code)
    file = code.source_file(verdict.path) if verdict.is_found else None
    if not file or not (found := file.definition(verdict.key)):
        return ResolvedLink(stored, Place(verdict.path, verdict.key), MISSING, verdict.candidates)
    status = MOVED if sought.is_unchanged_as(file, found) else CHANGED
    return ResolvedLink(stored, place_of(file.path, found), status)
