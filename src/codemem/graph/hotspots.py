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
from codemem.workspace.generated import generated_or_vendored
from codemem.workspace.root import Workspace

_RECENT_COMMITS = 500  # As many as `index` has read.


def hotspots(reader: GraphReader, within: Place, limit: int) -> Hotspots:
    workspace, changes = reader.view.workspace, _change_counts(reader)
    functions = dict(_branching_functions(reader, within))
    steps = reader.steps(functions, [CALLS], backward=True)
    callers = Counter(step.origin for step in steps)
    scores = {
        place: _score(complexity, callers[place], changes[place.path, place.name])
        for place, complexity in functions.items()
    }
    maintainability = cache(lambda path: _maintainability(workspace, path))
    riskiest = sorted(scores, key=lambda p: (-scores[p], p.path, p.line))[:limit]
    coverage = reader.view.coverage({place.path for place in riskiest})
    found = [
        Hotspot(
            **reader.describe(place),
            score=round(scores[place], 1),
            complexity=functions[place],
            rank=cc_rank(functions[place]),
            callers=callers[place],
            changes=changes[place.path, place.name],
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
    paths = [file.path for file in files if within.kind == FOLDER]
    foreign = generated_or_vendored(reader.view.workspace, paths)
    for file in files:
        for each in () if file.path in foreign else reader.view.code.outline(file.path):
            is_branching = each.kind == FUNCTION and each.complexity > 1
            if is_branching and not reader.is_test_case(file.path, each.key, each.flags):
                place = place_of(file.path, each)
                if not within.key or is_part_of(place.name, within.name):
                    yield place, each.complexity


def _change_counts(reader: GraphReader) -> Counter[tuple[str, str]]:
    try:
        return reader.view.past.change_counts(_RECENT_COMMITS)
    except GitError as error:
        reader.view.workspace.warn(f"How often functions change is left out, because {error}.")
        return Counter()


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
