"""Records how code looks, and finds it again."""

from collections.abc import Collection

from codemem.code.view import CodeView
from codemem.linker.anchor_text import read_anchor
from codemem.linker.kinds import is_known, kind_named
from codemem.linker.targets import candidates
from codemem.schema.memory import MISSING, UNVERIFIED, Place, ResolvedLink, StoredLink
from codemem.schema.targets import Target
from codemem.store.catalog_tables.link_rows import ANY_CHANGE

_COMMIT_LENGTH = 10
_MOST_OFFERED = 5


def anchor_for(place: Place, code: CodeView) -> str:
    """Return the one line of text that a memory file keeps about a place."""
    anchor = kind_named(place.kind).describe(place, code)
    return str(anchor._replace(commit=code.workspace.head()[:_COMMIT_LENGTH]))


def is_outdated(link: ResolvedLink, code: CodeView) -> bool:
    """Say whether unchanged code would now be anchored by other rules, which see more."""
    old, new = (
        read_anchor(link.stored.anchor),
        kind_named(link.place.kind).describe(link.place, code),
    )
    return bool(old and (old.whole_hash, old.reading) != (new.whole_hash, new.reading))


def locate(stored: StoredLink, code: CodeView) -> ResolvedLink:
    """Find a stored link's code as it is now."""
    anchor, link, target = read_anchor(stored.anchor), None, Target.parse(stored.at)
    if code.is_hidden(target.path) and not code.at_path(target.path):
        code.watch(ANY_CHANGE)
        return ResolvedLink(stored, Place(*target), UNVERIFIED)
    if anchor and is_known(anchor.kind):
        link = kind_named(anchor.kind).locate(stored, anchor, code)
    return link or _locate_by_name(stored, code)


def may_lead_to(stored: StoredLink, paths: Collection[str], code: CodeView) -> bool:
    """Say whether a link is worth locating, to find all that are on some files."""
    anchor, target = read_anchor(stored.anchor), Target.parse(stored.at)
    if target.path in paths or not (anchor and is_known(anchor.kind)):
        return True
    return kind_named(anchor.kind).may_have_moved_to(paths, target, anchor, code)


def _locate_by_name(stored: StoredLink, code: CodeView) -> ResolvedLink:
    target = Target.parse(stored.at)
    exact = code.definition(*target) if target.symbol else None
    places = [exact] if exact else candidates(stored.at, code, from_root=True)
    if len(places) == 1:
        return ResolvedLink(stored, places[0], UNVERIFIED)
    code.await_scan(ask_for_one=True)
    places = places or (code.named(target.name) if target.symbol else [])
    offered = tuple(place.target for place in places[:_MOST_OFFERED])
    last_seen = Place(target.path, target.key if target.line is None else "")
    return ResolvedLink(stored, last_seen, MISSING, offered)
