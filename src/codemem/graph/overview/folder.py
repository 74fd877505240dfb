"""Divides a folder into its parts, and finds the definitions that most of it depends on."""

from collections import Counter
from collections.abc import Mapping

from codemem.code.view import ROOT_FOLDER
from codemem.graph.overview.entry_points import entry_points
from codemem.graph.overview.purposes import purpose_of
from codemem.graph.reader import GraphReader
from codemem.schema.answers import Code, Landmark, Outline, Part
from codemem.schema.code import CLASS, FUNCTION
from codemem.schema.memory import FILE, FOLDER, Place
from codemem.text.display import plural

_MOST_PARTS, _MOST_USED, _MOST_NAMES = 14, 10, 3
_LARGEST_PART = 0.4  # Of the lines. A larger one is shown as its own parts.


def outline_folder(reader: GraphReader, folder: Place) -> Outline:
    code, files = reader.view.code, reader.sources_in(folder)
    roles = reader.view.roles(files)
    # A folder of nothing but tests is outlined as what it is.
    own = {file.path: file.lines for file in files if not roles[file.path]}
    lines = own or {file.path: file.lines for file in files}
    users = _users(reader, lines, whole_project=bool(own))
    ranked = sorted(users, key=lambda place: (-users[place], place))
    parts = _parts(folder.path.removeprefix(ROOT_FOLDER), lines)
    shown = sorted(parts, key=lambda path: -sum(parts[path].values()))[:_MOST_PARTS]
    left_out = Counter(role for path, role in roles.items() if path not in lines)
    left_out["smaller"] = sum(len(parts[path]) for path in parts.keys() - shown)
    return Outline(
        target=Code(**reader.describe(folder)),
        definitions=[],
        purpose=purpose_of(folder.path, code),
        parts=[
            Part(
                **reader.describe(Place(path, kind=FOLDER if path.endswith("/") else FILE)),
                files=len(parts[path]),
                lines=sum(parts[path].values()),
                purpose=purpose_of(path, code),
                names=[place.name for place in ranked if place.path in parts[path]][:_MOST_NAMES],
            )
            for path in sorted(shown)
        ],
        entry_points=[
            Landmark(**reader.describe(place), why=why)
            for place, why in entry_points(lines.keys(), code)
        ],
        most_used=[
            Landmark(**reader.describe(place), why=f"used by {plural(users[place], 'file')}")
            for place in ranked[:_MOST_USED]
        ],
        left_out=dict(+left_out),
        memories=reader.met(),
    )


def _parts(folder: str, lines: Mapping[str, int]) -> dict[str, dict[str, int]]:
    """Return the lines of each file, by part. `src/` and its like are looked into."""
    parts = _children(folder, lines)
    most = _LARGEST_PART * sum(lines.values())
    while large := [p for p in parts if p.endswith("/") and sum(parts[p].values()) > most]:
        parts |= _children(large[0], parts.pop(large[0]))
    return parts


def _children(folder: str, lines: Mapping[str, int]) -> dict[str, dict[str, int]]:
    children: dict[str, dict[str, int]] = {}
    for path, count in lines.items():
        children.setdefault(path[: path.find("/", len(folder)) + 1] or path, {})[path] = count
    return children


def _users(reader: GraphReader, paths: Mapping[str, int], *, whole_project: bool) -> Counter[Place]:
    """Count the other files that use each top-level definition or its members, tests aside."""
    uses = {
        (source, edge.path, name.partition(".")[0])
        for source, edge in reader.catalog.edges.entering(paths)
        if source != edge.path
        for name in (edge.target, *edge.names)
    }
    are_tests = reader.catalog.files.are_tests({source for source, _, _ in uses})
    counted = (use[1:] for use in uses if not (whole_project and are_tests.get(use[0])))
    counts = Counter(counted)
    places = reader.catalog.files.flags_of(counts)
    return Counter({p: counts[p.path, p.key] for p in places if p.kind in (CLASS, FUNCTION)})
