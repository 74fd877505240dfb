"""Says why a definition may be run with no spelling of its name."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.computed import computed_lookups
from codemem.graph.unseen.files import SearchedFile, SearchedFiles
from codemem.graph.unseen.sought import Sought
from codemem.indexer.facets.naming import NEVER
from codemem.schema import code
from codemem.schema.memory import FILE, Place

# Each cause starts a sentence, which lists what it applies to.
COMPUTED = "May be reached by a name that is computed"
DECORATED = "May be called by what decorates it"
INHERITED = "May be called by a base from outside the project"
HANDED_OVER = "Handed to code that may call it"
BY_LANGUAGE = "Called by the language itself"
ON_LOADING = "Run by whatever loads its package"
CONVENTION = "Exported by a file that nothing here uses, so a tool may load it"
SETTING = "A setting that no code here reads, and a library may"
UNMATCHED = "No request was matched to the route, and some were matched to no route"
UNNAMED = "May be used without its name"
PARTLY_READ = "Only partly read"

# A use of one of these kinds says which framework runs the code, and when.
_EXPLAINING = ("handler", "middleware", "template", "dependency", "signal", "task", code.HOOK)
_HANDING = ("passed", "registered", "stored")
_TO_BASE = re.compile(r"\b(?:override|super)\b|\bparent::")
_LINES_AFTER_MAKING = 20


class Reason(NamedTuple):
    origin: Place
    cause: str
    detail: str = ""
    through: Place | None = None  # What runs it, or is used wherever it may be run.


def reasons_for(reader: GraphReader, sought: Sought) -> Iterator[Reason]:
    place = sought.place
    yield from _partly_read(reader, sought)
    if sought.schema:
        if not sought.schema.is_amendment(sought.definition):
            yield Reason(place, f"{UNNAMED}, by {sought.schema.unseen_users}")
        return
    for file, line in computed_lookups(reader, sought):
        yield Reason(place, COMPUTED, f"{file.path}:{line}", file.holder(line))
    if any(step.relation in _EXPLAINING for step in sought.uses):
        return
    yield from _by_language(sought)
    yield from _by_decorators(reader, sought)
    yield from _handed_over(reader, sought)
    if sought.owner and not sought.function_around:
        yield from _as_member(reader, sought, sought.owner)
    elif _is_taken_by_convention(reader, sought):
        yield Reason(place, CONVENTION, place.path, Place(place.path))
    if place.kind == code.CONSTANT and sought.is_idle and is_setting(place.path):
        yield Reason(place, SETTING)


def reasons_for_route(reader: GraphReader, route: Place) -> Iterator[Reason]:
    """One line can declare a route under many prefixes, and a request to any shows the way in."""
    routes = reader.catalog.routes
    twins = [other for other in routes.places(route.path) if other.line == route.line]
    same = [other for other in twins if other.key.split()[0] == route.key.split()[0]]
    if not reader.steps(same, [code.USES], backward=True) and routes.unjoined():
        yield Reason(route, UNMATCHED)


def is_setting(path: str) -> bool:
    return bool(re.search(r"(?:^|[/_.])(?:settings|conf|config)(?:[/_.])", path))


def _is_taken_by_convention(reader: GraphReader, sought: Sought) -> bool:
    """Only a project that depends on others can have such a tool."""
    path = sought.place.path
    if sought.uses or sought.function_around or not sought.is_exported or sought.name == "main":
        return False
    is_function = sought.place.kind == code.FUNCTION
    return (
        is_function
        and reader.catalog.edges.paths_using(path) <= {path}
        and reader.shared(_has_dependencies)
    )


def _has_dependencies(reader: GraphReader) -> bool:
    from codemem.code.manifests import manifests_in
    from codemem.indexer.manifests import BROKEN

    found = manifests_in(reader.view.workspace, reader.catalog.files.paths_matching)
    try:
        return any(not is_dev for _, manifest in found for _, _, is_dev in manifest.needs())
    except BROKEN:
        return True


def _partly_read(reader: GraphReader, sought: Sought) -> Iterator[Reason]:
    """Names are found in spite of an error, but a definition in or after it may have been lost."""
    file, definition = sought.file, sought.definition
    syntax = file.surroundings if file.problem else None
    has_error = syntax and syntax.has_error(definition.start_byte, definition.end_byte)
    damaged = [file] if has_error or file.is_schema else []
    files = reader.shared(SearchedFiles)
    damaged += (files[step.place.path] for step in sought.uses if step.place.kind == FILE)
    return (Reason(Place(each.path), PARTLY_READ, each.problem) for each in damaged if each.problem)


def _by_language(sought: Sought) -> Iterator[Reason]:
    name, naming = sought.definition.name, sought.naming
    runs_on_loading = any(re.fullmatch(naming.run_on_loading, it) for it in (name, sought.heading))
    if runs_on_loading and not sought.is_member:
        yield Reason(sought.place, ON_LOADING, sought.place.path, Place(sought.place.path))
    elif re.fullmatch(naming.run_by_language, name) and (sought.is_member or not name.isalpha()):
        yield Reason(sought.place, BY_LANGUAGE, through=sought.owner)


def _by_decorators(reader: GraphReader, sought: Sought) -> Iterator[Reason]:
    """One of the project's own is taken to be a mere wrapper, if the code has other callers."""
    is_in_doubt = sought.is_idle or sought.place.kind == code.FUNCTION
    for name in reader.decorators(sought.place, own=sought.is_idle)[:1] if is_in_doubt else ():
        yield Reason(sought.place, DECORATED, name, sought.owner if sought.is_member else None)


def _handed_over(reader: GraphReader, sought: Sought) -> Iterator[Reason]:
    """In a definition, the walk goes on to whatever uses that. A file's top level has no users."""
    for step in sought.uses if sought.place.kind == code.FUNCTION else ():
        if step.place.kind == FILE and step.relation in _HANDING and not step.in_tests:
            file = reader.shared(SearchedFiles)[step.place.path]
            for line in (line for line in step.lines if _hands_over(file, line)):
                yield Reason(sought.place, HANDED_OVER, f"{file.path}:{line}")


def _as_member(reader: GraphReader, sought: Sought, owner: Place) -> Iterator[Reason]:
    if re.search(r"\bprivate\b", sought.heading) or sought.definition.name.startswith("#"):
        return
    if inherited := _inherited(reader, sought, owner):
        yield inherited
    elif sought.is_idle and (decorators := reader.decorators(owner, own=False)):
        yield Reason(sought.place, DECORATED, f"{decorators[0]} on {owner.name}", owner)
    elif sought.is_idle or sought.is_constructor:
        for where in islice(_handings(reader, owner, of_objects=not sought.is_constructor), 1):
            yield Reason(sought.place, HANDED_OVER, f"with {owner.name}, at {where}", owner)


def _inherited(reader: GraphReader, sought: Sought, owner: Place) -> Reason | None:
    """Where overrides are not marked, any method may be one of a base that we cannot see."""
    definition, mark = sought.definition, sought.naming.override_mark
    classes = sought.relatives if sought.is_idle else sought.ancestors
    base = next((name for each in classes for name in reader.outside_bases(each)), "")
    is_method = definition.kind == code.FUNCTION and not sought.is_constructor
    if mark and is_method and re.search(mark, f"{definition.access} {sought.heading}"):
        is_declaration = definition.flags & code.ABSTRACT
        is_foreign = base or not (sought.overridden or is_declaration)
        return Reason(sought.place, INHERITED, base, owner) if is_foreign else None
    if base and sought.is_idle:
        return Reason(sought.place, INHERITED, base, owner)
    if base and is_method and not mark and definition.access == "public":
        body = sought.file.text(definition.start_byte, definition.end_byte)
        return Reason(sought.place, INHERITED, base, owner if _TO_BASE.search(body) else None)
    return None


def _handings(reader: GraphReader, owner: Place, *, of_objects: bool) -> Iterator[str]:
    """Yield where a class or a constant is given away, or a library gets one of its objects."""
    handing = _HANDING if owner.kind == code.CLASS else (*_HANDING, "read")
    for step in reader.steps([owner], [code.USES, code.REFERENCES], backward=True):
        file = reader.shared(SearchedFiles)[step.place.path]
        if step.in_tests:
            continue
        if step.relation in handing:
            yield from (f"{file.path}:{n}" for n in step.lines if _hands_over(file, n))
        elif of_objects and step.relation in ("instantiation", code.RUNS_WHEN_LOADED):
            for made_at in step.lines:
                yield from (f"{file.path}:{n}" for n in _given_to_library(reader, file, made_at))


def _hands_over(file: SearchedFile, line: int) -> bool:
    """A list of exports or of base classes does not."""
    lists_bases = any(edge.kind == code.INHERITS for edge in file.edges_by_line.get(line, ()))
    return not (lists_bases or file.is_import_line(line))


def _given_to_library(reader: GraphReader, file: SearchedFile, made_at: int) -> Iterator[int]:
    """Yield the lines soon after an object is made on which a library's function takes it."""
    variable = re.search(r"(\w+)\s*:?=", file.text(*file.span_of(made_at)))
    as_argument = rf"[(,=&]\s*{variable[1]}\s*[,)]" if variable else NEVER
    for name, lines in reader.resolved(file.path).outside.items():
        for line in lines if not name.startswith(code.OF_CONTAINER) else ():
            is_near = made_at < line <= made_at + _LINES_AFTER_MAKING
            if line == made_at or (
                is_near and re.search(as_argument, file.text(*file.span_of(line)))
            ):
                yield line
