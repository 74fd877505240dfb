"""The functions that are hard, much used and often changed, all at once."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache

from radon.complexity import cc_rank

from codemem.code.view import place_of
from codemem.git.running import GitError
from codemem.graph.reader import GraphReader
from codemem.indexer.facets.conventions import CONVENTIONS
from codemem.indexer.registry import dialect_of
from codemem.indexer.source import UnreadableSourceError, normalise
from codemem.schema.answers import Hotspot, Hotspots
from codemem.schema.code import CALLS, FUNCTION
from codemem.schema.memory import FOLDER, Place
from codemem.text.words import is_part_of
from codemem.workspace.generated import GENERATED, VENDORED
from codemem.workspace.root import Workspace

_RECENT_COMMITS = 500  # As many as `index` has read.


def hotspots(reader: GraphReader, within: Place, limit: int) -> Hotspots:
    workspace, functions = reader.view.workspace, dict(_branching_functions(reader, within))
    callers = Counter(step.origin for step in reader.steps(functions, [CALLS], backward=True))

    def score(place: Place, changes: int) -> float:
        return _score(functions[place], callers[place], changes)

    def riskiest_of(changes: dict[Place, int], most: int) -> list[Place]:
        return sorted(changes, key=lambda p: (-score(p, changes[p]), p.path, p.line))[:most]

    try:
        # To trace every function would take minutes, so a guess chooses which are worth it.
        guess = reader.view.past.estimated_changes(_RECENT_COMMITS)
        likely = riskiest_of({p: guess[p.path, p.name] for p in functions}, 2 * limit)
        changes = reader.view.past.changes(likely, _RECENT_COMMITS)
    except GitError as error:
        workspace.warn(f"How often functions change is left out, because {error}.")
        changes = dict.fromkeys(functions, 0)
    maintainability = cache(lambda path: _maintainability(workspace, path))
    riskiest = riskiest_of(changes, limit)
    coverage = reader.view.coverage({place.path for place in riskiest})
    found = [
        Hotspot(
            **reader.describe(place),
            score=round(score(place, changes[place]), 1),
            complexity=functions[place],
            rank=cc_rank(functions[place]),
            callers=callers[place],
            changes=changes[place],
            maintainability=maintainability(place.path),
            coverage=measured.share if measured else None,
            coverage_is_old=measured.is_old if measured else None,
        )
        for place, measured in ((p, coverage.get((p.path, p.key))) for p in riskiest)
    ]
    return Hotspots(hotspots=found, memories=reader.met())


def _branching_functions(reader: GraphReader, within: Place) -> Iterator[tuple[Place, int]]:
    """Tests are left out, and so is generated or vendored code unless its file is asked about."""
    files = [file for file in reader.sources_in(within) if not file.is_test]
    roles = reader.view.roles(files if within.kind == FOLDER else [])
    foreign = {path for path, role in roles.items() if role in (GENERATED, VENDORED)}
    for file in files:
        for each in () if file.path in foreign else reader.view.code.outline(file.path):
            is_branching = each.kind == FUNCTION and each.complexity > 1
            if is_branching and not reader.is_test_case(file.path, each.key, each.flags):
                place = place_of(file.path, each)
                if not within.key or is_part_of(place.name, within.name):
                    yield place, each.complexity


def _score(complexity: float, callers: int, changes: int) -> float:
    """Callers and changes count by their order of size, so that a trivial hub does not lead."""
    return complexity * math.log(math.e + callers) * math.log(math.e + changes)


def _maintainability(workspace: Workspace, path: str) -> float | None:
    dialect = dialect_of(path)
    measure = CONVENTIONS.of_language(dialect.language).maintainability if dialect else None
    try:
        return measure(normalise(workspace.read(path), dialect).decode()) if measure else None
    except (OSError, UnreadableSourceError):
        return None
