"""What the questions about code return. Each answer ends with the written memories that it met."""

from typing import Any

from codemem.schema.results import MaybeOutside, Memory, Result

# A branch with any other relation is shown with it, since it is not just what its heading says.
PLAIN_RELATIONS = (
    *("exact", "inferred", "instantiation", "inherits", "overrides"),
    *("module", "from_import", "relative"),
)
# It starts the one of `blind_spots` that sums up `unresolved`.
NO_EDGE_LEADS = "Possible uses (unresolved)"


class Code(MaybeOutside):
    """A definition, or a file or folder: then `symbol` and `line` are None."""

    path: str
    symbol: str | None
    kind: str  # function, class, constant, type_alias, file or folder
    line: int | None
    memory_ids: list[str]


class OutlineEntry(Code):
    end_line: int
    depth: int
    signature: str | None
    complexity: int | None


class Part(Code):
    """A folder or file of the folder that is outlined."""

    files: int
    lines: int
    purpose: str | None  # The first sentence of its docstring, README or manifest.
    names: list[str]  # Its most used definitions.


class Landmark(Code):
    """Code to read first."""

    why: str


class Outline(Result):
    """A file or class has `definitions`. A folder has the other lists."""

    target: Code
    definitions: list[OutlineEntry]
    memories: list[Memory]
    purpose: str | None = None
    parts: list[Part] = []
    entry_points: list[Landmark] = []
    most_used: list[Landmark] = []
    left_out: dict[str, int] = {}  # Files, by what they are.
    blind_spots: list[str] = []


class Branch(Code):
    """Code that an edge leads to. What is met twice has children only the first time."""

    relation: str  # A call's resolution, an import's type, `inherits`, `overrides`, and so on.
    lines: list[int]  # Of the calls or references, in the file that makes them.
    is_test: bool
    children: "list[Branch]" = []


class Unresolved(Code):
    """Where a name stands and no edge leads. `line` is that line, in the definition `symbol`."""

    text: str
    may_mean: str  # The symbol whose name it is.


class Remnant(Code):
    """A line, in the definition `symbol`, that names what is gone or that no longer fits it."""

    text: str
    name: str
    reason: str  # What became of it, in words that follow the name.
    is_unsure: bool


class Calls(Result):
    """Callers or callees. `omitted` counts the edges past the limit."""

    target: Code
    calls: list[Branch]
    omitted: int
    memories: list[Memory]
    blind_spots: list[str] = []  # Ways of being called that are not seen.
    unresolved: list[Unresolved] = []  # The likeliest.
    unresolved_count: int = 0


class Hierarchy(Result):
    """For a class, its bases and subclasses. For a method, what it overrides and its overrides."""

    target: Code
    up: list[Branch]
    down: list[Branch]
    omitted: int
    memories: list[Memory]
    blind_spots: list[str] = []


class Dependencies(Result):
    """A cycle lists files, each of which imports the next; the last imports the first."""

    target: Code
    imports: list[Branch]
    imported_by: list[Branch]
    cycles: list[list[str]]
    omitted: int
    memories: list[Memory]
    blind_spots: list[str] = []


class Affected(Code):
    distance: int
    why: str
    is_unsure: bool = False  # Edges alone do not lead to it.


class Covered(Code):
    coverage: float  # The share of its lines that ran, in the last report that was imported.
    coverage_is_old: bool  # It has changed since.


class Impact(Result):
    """`affected` and `tests` hold the nearest. The counts are lower bounds unless `complete`."""

    changed: list[Code]
    affected: list[Affected]
    affected_count: int
    tests: list[Affected]
    test_count: int
    test_files: list[str]
    complete: bool
    memories: list[Memory]
    blind_spots: list[str] = []
    coverage: list[Covered] = []  # Of the changed functions.
    unresolved: list[Unresolved] = []  # The likeliest.
    unresolved_count: int = 0
    docs: list[Remnant] = []  # They name what the diff removed.


class Unused(Result):
    unused: list[Code]
    only_tests: list[Code]  # What tests use, and nothing else does.
    memories: list[Memory]
    blind_spots: list[str] = []


class Hotspot(Code):
    score: float
    complexity: int
    rank: str  # radon's, from A to F
    callers: int
    changes: int  # Recent commits that changed it.
    maintainability: float | None  # radon's index of its file, for Python.
    coverage: float | None = None
    coverage_is_old: bool | None = None


class Hotspots(Result):
    hotspots: list[Hotspot]
    memories: list[Memory]


class MatchedLine(Result):
    line: int
    text: str


class Found(Code):
    """A result of a search. A file stands for the code at its top level."""

    end_line: int
    score: float  # It compares the results of one search only.
    why: str
    matches: list[MatchedLine]
    source: str | None = None
    source_line: int | None = None  # Where `source` starts: at a decorator, if there is one.

    def to_dict(self) -> dict[str, Any]:
        fields = super().to_dict()
        if self.source is None:
            del fields["source"], fields["source_line"]
        return fields


class SearchResults(Result):
    results: list[Found]
    memories: list[Memory]


class Commit(Result):
    """`path` and `symbol` are those that the commit left the code with."""

    hash: str
    author: str
    date: str
    subject: str
    path: str
    symbol: str | None
    change: str  # added, changed, renamed or moved


class Author(Result):
    name: str
    email: str
    commits: int
    share: float  # Of the work on this code. Recent and larger changes count most.
    last_date: str


class Companion(Code):
    """Code that changed in `commits` of the target's commits, which is `share` of those read."""

    commits: int
    share: float


class History(Result):
    """Commits come newest first. `cut_off_at` is the one at which a shallow clone ends them."""

    target: Code
    commits: list[Commit]
    omitted: int
    authors: list[Author]
    changes_with: list[Companion]
    cut_off_at: str | None
    memories: list[Memory]
