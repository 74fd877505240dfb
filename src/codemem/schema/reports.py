"""What `index`, `import` and `status` return."""

from codemem.schema.results import Memory, Result


class FileProblem(Result):
    """A file that could not be read, or not in full."""

    path: str
    reason: str


class IndexReport(Result):
    """What the index holds. `parsed` counts the source files parsed in this run."""

    files: int
    parsed: int
    classes: int
    functions: int
    memories: int  # Written ones.
    derived: int  # Memories from commits, comments and docs.
    skipped: list[FileProblem]
    partly_read: list[FileProblem]


class GraphImportReport(Result):
    """How much of an outside graph was mapped, and in words what was not."""

    entities: int
    edges: int
    unmapped: list[str]


class CoverageReport(Result):
    """What a report gave. `old` counts the functions of files that are newer than it is."""

    files: int
    functions: int
    old: int
    tests: int
    unmapped: list[str]  # Its files that the project does not have.
    ran: int = 0  # Lines, or statements where the report counts those.
    runnable: int = 0


class GraphExportReport(Result):
    folder: str
    nodes: int
    edges: int


class ImportReport(Result):
    """The memories that an import added, and how many more of them were known already."""

    memories: list[Memory]
    known: int
    retired: list[Memory] = []  # Rules that their guide no longer has.


class Status(Result):
    """The state of a project. `root` is None outside one."""

    root: str | None
    files: int
    classes: int
    functions: int
    languages: dict[str, int]
    resolved: dict[str, float]  # By language, the share of calls whose target is known.
    routes: int
    routes_without_handler: int
    unread: dict[str, int]  # Files that may hold code and are only searched for names, by suffix.
    skipped: list[FileProblem]
    memories: int  # Written ones, as are `by_type` and `by_status`.
    by_scope: dict[str, int]
    by_type: dict[str, int]
    by_status: dict[str, int]
    awaiting_review: int
    prunable: int
    unreadable: list[FileProblem]
    graph_is_current: bool
    folders: dict[str, str]
    folder_bytes: dict[str, int]
    cache_bytes: int


class PublishReport(Result):
    """What the hub now has of one project, and how much of that was sent or removed."""

    hub: str  # Without any password.
    repository: str
    commit: str | None
    packages: list[str] = []
    files: int = 0
    memories: int = 0
    files_changed: int
    memories_changed: int
