"""Adds other repositories to the answers about code. What is outside is always a leaf."""

from collections.abc import Iterable

from codemem.graph.reach import walk
from codemem.graph.reader import GraphReader
from codemem.hub.asking import ask
from codemem.hub.crossings import Crossing, Key
from codemem.hub.edges import entering, leaving
from codemem.hub.joining import MADE
from codemem.schema import code, trails
from codemem.schema.answers import Affected, Branch, Calls, Dependencies, Impact
from codemem.schema.frozen import replace
from codemem.schema.memory import Place
from codemem.schema.results import Memory
from codemem.schema.trails import REQUESTED

_MOST_WAYS_IN = 2_000
_RELATIONS = {
    trails.CALLED: "inferred",
    trails.READ: "usage",
    trails.ANNOTATED: "type_annotation",
    trails.INHERITED: "inherits",
}


def with_callers(
    reader: GraphReader, found: Calls, targets: list[Place], depth: int, limit: int
) -> Calls:
    is_function = targets[0].kind == code.FUNCTION
    starts = targets if is_function else [p for target in targets for p in reader.within(target)]
    holders = _holders(reader, found.calls, starts, depth)
    abstract = _overridden(reader, holders)
    places = (Place(*key) for key in (*holders, *abstract))
    reply = ask(reader.view, entering(reader.view, places))
    (crossings,) = reply.answers
    crossings += [
        each._replace(here=override, how="dispatch")
        for each in crossings
        for override in abstract.get(each.here, ())
        if each.how == trails.CALLED
    ]
    is_named_only = targets[0].kind in (code.CLASS, code.CONSTANT, code.FIELD, code.TYPE_ALIAS)
    calls = [
        each
        for each in crossings
        if each.how in (trails.CALLED, trails.READ, REQUESTED, "dispatch")
        or (is_named_only and each.how != trails.IMPORTED and holders.get(each.here) is found.calls)
    ]
    return _grown(found, holders, calls, reply.gaps, limit, merges_lines=True)


def with_callees(
    reader: GraphReader, found: Calls, targets: list[Place], depth: int, limit: int
) -> Calls:
    starts = [place for target in targets for place in reader.within(target)]
    holders = _holders(reader, found.calls, starts, depth)
    places = (Place(*key) for key in holders)
    question = leaving(reader.view, places, lambda use: use.how in (trails.CALLED, trails.READ))
    reply = ask(reader.view, question)
    (crossings,) = reply.answers
    run = [
        each
        for each in crossings
        if each.how in (trails.CALLED, REQUESTED)
        and each.there.code.kind in (code.FUNCTION, code.ROUTE)
    ]
    # A class stands for itself only where it has no constructor.
    constructed = {(each.here, each.lines) for each in run}
    made = [e for e in crossings if e.how == MADE and (e.here, e.lines) not in constructed]
    return _grown(found, holders, run + made, reply.gaps, limit, merges_lines=False)


def with_dependencies(
    reader: GraphReader, found: Dependencies, target: Place, depth: int, limit: int
) -> Dependencies:
    files = [Place(row.path) for row in reader.sources_in(target)]
    trees = found.imports, found.imported_by
    all_holders = [_holders(reader, tree, files, depth) for tree in trees]
    outward, inward = (
        [place for path, _ in holders for place in reader.within(Place(path))]
        for holders in all_holders
    )
    view = reader.view
    reply = ask(view, leaving(view, outward, as_files=True), entering(view, inward, as_files=True))
    omitted, memories = found.omitted, found.memories
    for tree, holders, crossings in zip(trees, all_holders, reply.answers, strict=True):
        shown, rest = _graft(tree, holders, [_as_import(each) for each in crossings], limit)
        omitted, memories = omitted + rest, _with_notes(memories, shown)
    return replace(found, omitted=omitted, memories=memories)


def with_impact(
    reader: GraphReader, found: Impact, changed: list[Place], depth: int, limit: int
) -> Impact:
    """Tests of other repositories count as affected: no runner here can be given them."""
    reach = walk(reader, changed, depth - 1, _MOST_WAYS_IN)
    ways_in = {s.place: distance for s, distance in reach.steps if s.place.key and not s.in_tests}
    distances = ways_in | dict.fromkeys(changed, 0)
    near = {(place.path, place.key): place for place in distances}
    nearest: dict[tuple[object, ...], tuple[Affected, Crossing]] = {}
    reply = ask(reader.view, entering(reader.view, distances))
    for each in reply.answers[0]:
        origin = near[each.here]
        distance = distances[origin] + 1
        if distance == 1 or each.how in (trails.CALLED, trails.INHERITED, REQUESTED):
            verb = each._replace(is_sure=each.is_sure and origin not in reach.unsure).verb
            affected = Affected(
                **each.there.fields(), distance=distance, why=f"{verb} {origin.name}"
            )
            known = nearest.get(_identity(each))
            if not known or distance < known[0].distance:
                nearest[_identity(each)] = affected, each
    ranked = sorted(nearest.values(), key=lambda p: (p[1].there.is_test, p[0].distance))
    shown = _one_of_each_first(ranked)[:limit]
    return replace(
        found,
        affected=[*found.affected, *(affected for affected, _ in shown)],
        affected_count=found.affected_count + len(ranked),
        complete=found.complete and not reply.gaps,
        blind_spots=[*found.blind_spots, *reply.gaps],
        memories=_with_notes(found.memories, [crossing for _, crossing in shown]),
    )


def _one_of_each_first(ranked: list[tuple[Affected, Crossing]]) -> list[tuple[Affected, Crossing]]:
    """A limit should leave out a repository's further uses before it leaves out a repository."""
    first = {id(pair) for pair in {p[0].repository: p for p in reversed(ranked)}.values()}
    return sorted(ranked, key=lambda pair: id(pair) not in first)


def _holders(
    reader: GraphReader, tree: list[Branch], starts: Iterable[Place], depth: int
) -> dict[Key, list[Branch]]:
    """Return the list of branches that each place of a tree would put its own in."""
    holders = {(place.path, place.key): tree for place in starts}
    level = tree
    for _ in range(depth - 1):
        for branch in level:
            defined = reader.within(Place(branch.path)) if branch.symbol else []
            at = (d.key for d in defined if (d.name, d.line) == (branch.symbol, branch.line))
            holders.setdefault((branch.path, next(at, "")), branch.children)
        level = [child for branch in level for child in branch.children]
    return holders


def _overridden(reader: GraphReader, keys: Iterable[Key]) -> dict[Key, list[Key]]:
    """Return the abstract methods that these implement: a call to one may run them."""
    methods = [Place(*key, code.FUNCTION) for key in keys if "." in key[1]]
    steps = reader.steps(methods, [code.OVERRIDES], backward=False)
    flags = reader.catalog.files.flags_of((step.place.path, step.place.key) for step in steps)
    found: dict[Key, list[Key]] = {}
    for step in steps:
        if flags.get(step.place, 0) & code.ABSTRACT:
            found.setdefault(step.place[:2], []).append(step.origin[:2])
    return found


def _grown(
    found: Calls,
    holders: dict[Key, list[Branch]],
    crossings: list[Crossing],
    gaps: list[str],
    limit: int,
    *,
    merges_lines: bool,
) -> Calls:
    shown, rest = _graft(found.calls, holders, crossings, limit, merges_lines=merges_lines)
    return replace(
        found,
        omitted=found.omitted + rest,
        memories=_with_notes(found.memories, shown),
        blind_spots=[*found.blind_spots, *gaps],
    )


def _graft(
    tree: list[Branch],
    holders: dict[Key, list[Branch]],
    crossings: list[Crossing],
    limit: int,
    *,
    merges_lines: bool = False,
) -> tuple[list[Crossing], int]:
    """Add up to `limit` branches. Return their crossings, and how many did not fit."""
    placed: dict[tuple[object, ...], tuple[Branch, Crossing]] = {}
    for each in sorted(crossings, key=lambda each: holders.get(each.here) is not tree):
        if (siblings := holders.get(each.here)) is None:
            continue
        relation = _RELATIONS.get(each.how, each.how) if each.is_sure else "guess"
        branch = Branch(
            **each.there.fields(), relation=relation, lines=[], is_test=each.there.is_test
        )
        branch, first = placed.setdefault((id(siblings), *_identity(each)), (branch, each))
        if merges_lines or first.here[0] == each.here[0]:  # Only lines of one file can be merged.
            branch.lines[:] = sorted({*branch.lines, *each.lines})
    kept = list(placed.values())[:limit]
    for branch, each in kept:
        holders[each.here].append(branch)
    return [each for _, each in kept], len(placed) - len(kept)


def _as_import(crossing: Crossing) -> Crossing:
    return crossing._replace(here=(crossing.here[0], ""), how="module", is_sure=True, lines=())


def _identity(crossing: Crossing) -> tuple[object, ...]:
    far = crossing.there.code
    return far.repository, far.commit, far.path, far.symbol, far.line


def _with_notes(own: list[Memory], crossings: Iterable[Crossing]) -> list[Memory]:
    notes = (note for each in crossings for note in each.there.notes)
    return list({(each.repository, each.id): each for each in (*own, *notes)}.values())
