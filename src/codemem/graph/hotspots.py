"""The functions that are hard, much used and often changed, all at once."""

import math
import warnings
from functools import cache

from radon.complexity import cc_rank
from radon.metrics import mi_visit

from codemem.graph.reader import GraphNode, GraphReader
from codemem.indexer.source import UnreadableSourceError, normalise
from codemem.linker.code_view import ROOT_FOLDER
from codemem.schema.answers import Hotspot, Hotspots
from codemem.schema.memory import FOLDER, Place
from codemem.workspace.diffs import change_counts
from codemem.workspace.root import Workspace

_RECENT_COMMITS = 1_000
_FUNCTIONS = """
MATCH (f:Function)-[:DEFINED_IN]->(file:CodeFile)
WHERE NOT file.is_test AND NOT f.metadata CONTAINS 'is_test' AND f.complexity_score > 1
    AND file.file_path {match} $path
OPTIONAL MATCH (caller)-[:CALLS]->(f)
RETURN f.function_id, file.file_path, file.language, f.line_start, f.complexity_score,
    count(caller)
"""


def hotspots(reader: GraphReader, workspace: Workspace, within: Place, limit: int) -> Hotspots:
    changes = change_counts(workspace, _RECENT_COMMITS)
    match = "STARTS WITH" if within.kind == FOLDER else "="
    rows = reader.ask(_FUNCTIONS.format(match=match), path=within.path.removeprefix(ROOT_FOLDER))
    scored = [(_score(row[4], row[5], changes.get(row[1], 0)), row) for row in rows]
    scored.sort(key=lambda item: (-item[0], item[1][1], item[1][3]))
    maintainability = cache(lambda path: _maintainability(workspace, path))
    found = [
        Hotspot(
            **reader.describe(reader.place(GraphNode("Function", function_id), path, line)),
            score=round(score, 1),
            complexity=int(complexity),
            rank=cc_rank(complexity),
            callers=callers,
            changes=changes.get(path, 0),
            maintainability=maintainability(path) if language == "python" else None,
        )
        for score, (function_id, path, language, line, complexity, callers) in scored[:limit]
    ]
    return Hotspots(hotspots=found, memories=reader.met())


def _score(complexity: float, callers: int, changes: int) -> float:
    """Callers and changes count by their order of size, so that a trivial hub does not lead."""
    return complexity * math.log(math.e + callers) * math.log(math.e + changes)


def _maintainability(workspace: Workspace, path: str) -> float | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # About the user's escape sequences.
            return round(float(mi_visit(normalise(workspace.read(path)).decode(), multi=True)), 1)
    except (OSError, UnreadableSourceError, SyntaxError, ValueError, RecursionError):
        return None  # radon reads only the syntax that this Python does.
