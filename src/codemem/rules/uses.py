"""Never-use and only-from. Both forbid the uses of some code in some part of the project."""

import re
from collections.abc import Callable, Iterator

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.doubts import doubts_of
from codemem.graph.unseen.files import SearchedFile, SearchedFiles, names_in
from codemem.rules.names import Names
from codemem.rules.outside import outside_uses
from codemem.rules.rule import Rule, Use, Violation
from codemem.schema import code
from codemem.schema.code import Edge, symbol_of
from codemem.schema.memory import Place
from codemem.schema.rules import NEVER_USE, ONLY_FROM

USING = (code.CALLS, code.USES, code.REFERENCES, code.INHERITS)
ACROSS_THE_NETWORK = (code.REQUEST, code.REDIRECT, code.LINK)
_MOST_EXAMINED = 30


def never_use(rule: Rule) -> Iterator[Violation]:
    used = rule.names(NEVER_USE)

    def is_forbidden(place: Place) -> bool:
        return rule.at.holds(place.path, place.key) and not used.holds(place.path, place.key)

    return _violations(NEVER_USE, rule.reader, used, rule.at.paths, is_forbidden, "")


def only_from(rule: Rule) -> Iterator[Violation]:
    reader, allowed = rule.reader, rule.names(ONLY_FROM)

    def is_forbidden(place: Place) -> bool:
        is_inside = allowed.holds(place.path, place.key) or rule.at.holds(place.path, place.key)
        is_its_import = not place.key and place.path in allowed.paths
        return not (is_inside or is_its_import or _is_test(reader, place))

    remark = f", which is only for {allowed.label}"
    return _violations(ONLY_FROM, reader, rule.at, None, is_forbidden, remark)


def _is_test(reader: GraphReader, place: Place) -> bool:
    definition = reader.shared(SearchedFiles)[place.path].by_key.get(place.key)
    is_case = definition and reader.is_test_case(place.path, place.key, definition.flags)
    return reader.is_in_tests(place) or bool(is_case)


def _violations(
    kind: str,
    reader: GraphReader,
    used: Names,
    paths: list[str] | None,
    is_forbidden: Callable[[Place], bool],
    remark: str,
) -> Iterator[Violation]:
    files = reader.shared(SearchedFiles)
    uses = [
        *_by_edges(reader, used, None if paths is None else set(paths)),
        *outside_uses(reader, used.outside, paths),
        *_unresolved(reader, used),
    ]
    homes = set(used.paths)
    with_more = {(use.path, use.name) for use in uses if use.is_sure and not use.is_import}
    sure_lines = {use[:2] for use in uses if use.is_sure}
    for use in sorted(uses):
        is_said = (use.is_import and (use.path, use.name) in with_more) or (
            not use.is_sure and use[:2] in sure_lines
        )
        holder = files[use.path].holder(use.line)
        if not is_said and is_forbidden(holder):
            verb = "imports" if use.is_import else "uses" if use.is_sure else "may use"
            doubt = "" if use.is_sure else ": the graph cannot tell"
            reason = f"`{holder.name}` {verb} `{use.name}`{remark}{doubt}"
            shown_at = holder._replace(line=use.line)
            # A file between the two, such as one that exports it again, may be what changed.
            near = files[use.path].paths_used
            between = (path for path in near if not files[path].paths_used.isdisjoint(homes))
            paths_involved = frozenset([use.path, *between, *near.intersection(homes)])
            yield Violation(kind, holder, reason, shown_at, use.is_sure, paths_involved)


def _by_edges(reader: GraphReader, used: Names, paths: set[str] | None) -> list[Use]:
    """A line counts once for each top-level definition that it uses.

    An import counts unless its file is seen to use what it brings.
    """
    files = reader.shared(SearchedFiles)
    entering = reader.catalog.edges.entering(used.paths)
    edges = [(path, edge) for path, edge in entering if paths is None or path in paths]
    found: dict[tuple[object, ...], Use] = {}
    seen: set[tuple[str, str]] = set()
    for path, edge in edges:
        if _is_use(reader, files[path], edge, used):
            name = symbol_of(edge.target) or edge.path
            top_name = name.partition(".")[0]
            is_by_name = edge.label == "template" and bool(edge.target)
            is_sure = edge.label not in code.UNSURE_CALLS and not is_by_name
            if is_sure:
                seen.update((path, each) for each in (top_name, edge.path, _folder(edge.path)))
            source = files[path].by_key.get(edge.source)
            for line in edge.lines or [source.line if source else 1]:
                use, same = (
                    Use(path, line, name, is_sure),
                    (path, line, edge.path, top_name, is_sure),
                )
                found[same] = max(use, found.get(same, use))
    for path, edge in edges:
        # With no names it may bring a whole package, and has an edge to each of its files.
        brought = (edge.path, *(edge.names or [_folder(edge.path)]))
        if edge.kind == code.IMPORTS and not any((path, each) in seen for each in brought):
            for use in _imports(files[path], edge, used):
                found.setdefault(use[:2], use)
    return list(found.values())


def _folder(path: str) -> str:
    return path.rpartition("/")[0] + "/"


def is_called_back(file: SearchedFile, caller: str, label: str, callee: str) -> bool:
    """Say whether a function only runs what it was handed, as a decorator's wrapper does.

    The graph joins it to all that anyone hands it. That use is theirs, and has an edge of its own.
    """
    if label != "inferred":
        return False
    definition, names = file.by_key.get(caller), names_in(callee)
    if not definition or names[-1].startswith("__"):
        return False
    text = file.text(definition.start_byte, definition.end_byte)
    written = (name for name in names[-2:] if name and name in text)  # It saves compiling.
    return not any(re.search(rf"\b{name}\b", text) for name in written)


def _is_use(reader: GraphReader, file: SearchedFile, edge: Edge, used: Names) -> bool:
    if edge.kind not in USING or not used.holds(edge.path, edge.target):
        return False
    is_named = any(place[:2] == (edge.path, edge.target) for place in used.places)
    if edge.label in ACROSS_THE_NETWORK:
        return is_named
    if edge.label == "middleware":  # A router far away may add it.
        return False
    if is_called_back(file, edge.source, edge.label, edge.target):
        return False
    return is_named or not _is_through_a_base(reader, file, edge)


def _is_through_a_base(reader: GraphReader, file: SearchedFile, edge: Edge) -> bool:
    """To call a method that some other layer overrides is no use of that layer."""
    if edge.label != "inferred":
        return edge.label == "dispatch"
    method = reader.catalog.files.definition(edge.path, edge.target)
    knows_the_class = names_in(edge.target)[0].encode() in file.source
    overridden = reader.steps([method], [code.OVERRIDES], backward=False) if method else []
    return bool(overridden) and not knows_the_class


def _imports(file: SearchedFile, edge: Edge, used: Names) -> Iterator[Use]:
    """An edge of this kind has no line, so the first that spells what it brings stands for it."""
    names = [name for name in edge.names if used.holds(edge.path, name)]
    if names or used.holds(edge.path):
        *_, folder, stem = f"/{edge.path}".rpartition(".")[0].split("/")
        offsets = (file.source.find(word.encode()) for word in (*names, stem, folder))
        line = file.line_at(next((offset for offset in offsets if offset >= 0), 0))
        name = edge.path if used.holds(edge.path) else names[0]
        yield Use(file.path, line, name, is_sure=True, is_import=True)


def _unresolved(reader: GraphReader, used: Names) -> Iterator[Use]:
    """Nothing gets at a whole file or folder without importing it, so only names are examined."""
    for place in [place for place in used.places if place.key][:_MOST_EXAMINED]:
        for spelling in doubts_of(reader, place).spellings:
            if spelling.is_likely and reader.view.code.dialect(spelling.place.path):
                yield Use(spelling.place.path, spelling.line, place.name, is_sure=False)
