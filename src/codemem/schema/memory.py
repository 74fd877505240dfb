"""What a memory is: as stored in its file, and as joined to today's code."""

from typing import Any, NamedTuple

from codemem.schema.code import symbol_of
from codemem.schema.targets import Target

EPISODIC = "episodic"
SEMANTIC = "semantic"
PROCEDURAL = "procedural"
PROSPECTIVE = "prospective"
WORKING = "working"
TYPES = (EPISODIC, SEMANTIC, PROCEDURAL, PROSPECTIVE, WORKING)
# Accepted wherever a type is, and stored as a category of that type.
CATEGORY_TYPES = {"preference": SEMANTIC, "sensory": WORKING}

TEAM = "team"
PRIVATE = "private"
USER = "user"
DERIVED = "derived"
WRITTEN_SCOPES = (TEAM, PRIVATE, USER)
SCOPES = (*WRITTEN_SCOPES, DERIVED)

FRESH = "fresh"
MOVED = "moved"
UNVERIFIED = "unverified"
CHANGED = "changed"
MISSING = "missing"
STATUSES = (FRESH, MOVED, UNVERIFIED, CHANGED, MISSING)  # From best to worst.
STALE = (CHANGED, MISSING)

FILE = "file"
FOLDER = "folder"

TEXT = "text/plain"  # The type of each attachment that is no picture.

MENTION_RELEVANCE = 0.6
COMMIT = "commit"  # The category of the memory of one.
COMMIT_IMPORTANCE, CHORE_IMPORTANCE = 0.35, 0.2
IMPORTED_FROM = "imported_from"  # The metadata key for the guide that a memory was split from.
ATTACHMENTS = "attachments"
LINEAGE = ("supersedes", "derives_from", "builds_on")  # The fields that name other memories.


class Place(NamedTuple):
    """A file, something in one, or a folder (whose path ends with a slash)."""

    path: str
    key: str = ""
    kind: str = FILE  # One of those in `linker.kinds`.
    line: int = 0

    @property
    def is_file(self) -> bool:
        return self.kind == FILE

    @property
    def target(self) -> str:
        """The text that names this place and no other."""
        return str(Target(self.path, self.key))

    @property
    def name(self) -> str:
        return self.target if self.key.startswith(":") else symbol_of(self.key) or self.path


class StoredLink(NamedTuple):
    """A link as its memory file holds it."""

    at: str  # The target when the link was made, or whatever was typed by hand.
    anchor: str = ""  # How the code looked then. Only the linker reads it.
    mention: str = ""  # The words of the text that it came from; empty for an explicit link.
    relevance: float | None = None
    why: str = ""
    files: tuple[str, ...] = ()  # Patterns that narrow a folder to some of what it holds.
    unknown: dict[str, Any] = {}  # noqa: RUF012 - records are never mutated


class Grade(NamedTuple):
    """Whether a change to code bears on what a memory says."""

    bears: bool
    reason: str
    lines: tuple[str, ...] = ()  # Those of the diff that matter most.
    cause: str = ""  # The path of what changed, if that is something that the linked code uses.
    cause_key: str = ""  # Its key there.
    since: str = ""  # A commit that holds the cause as it was.
    fingerprint: str = ""  # Of the code that was graded. Any further change gives another.


class ResolvedLink(NamedTuple):
    """A link joined to the code as it is now. A missing link keeps its last known place."""

    stored: StoredLink
    place: Place
    status: str
    candidates: tuple[str, ...] = ()  # Targets to which missing code may have gone.
    grade: Grade | None = None

    @property
    def explicit(self) -> bool:
        return not self.stored.mention

    @property
    def doubtful(self) -> bool:
        """Whether the memory may no longer hold. Its status alone does not tell."""
        return self.grade.bears if self.grade else self.status in STALE

    @property
    def fingerprint(self) -> str:
        return self.grade.fingerprint if self.grade else ""

    @property
    def relevance(self) -> float:
        if self.stored.relevance is not None:
            return self.stored.relevance
        return 1.0 if self.explicit else MENTION_RELEVANCE

    @property
    def why(self) -> str:
        usual = "linked on purpose" if self.explicit else f"the text mentions {self.stored.mention}"
        return self.stored.why or usual


class Attached(NamedTuple):
    """What an attachment holds."""

    name: str
    type: str  # A media type, such as `image/png`.
    data: bytes

    @property
    def text(self) -> str:
        """It is empty for a picture."""
        return self.data.decode() if self.type == TEXT else ""


class Record(NamedTuple):
    """A memory as stored. Times are UTC, as `2026-01-31T09:30:00Z`, so they sort as text."""

    id: str
    content: str
    scope: str = TEAM
    type: str = SEMANTIC
    category: str | None = None
    title: str | None = None
    key: str | None = None
    tags: tuple[str, ...] = ()
    importance: float = 0.5
    context: dict[str, str] = {}  # noqa: RUF012
    metadata: dict[str, Any] = {}  # noqa: RUF012
    author: str | None = None
    agent: str | None = None  # The coding agent that wrote it for the author.
    created_at: str = ""
    updated_at: str | None = None
    version: int = 1
    confirmed_at: str | None = None
    confirmed_by: str | None = None
    due_at: str | None = None
    expires_at: str | None = None
    done: bool = False
    captured: bool = False  # Picked up by a rule, and nobody has confirmed or shared it yet.
    supersedes: tuple[str, ...] = ()
    derives_from: tuple[str, ...] = ()
    builds_on: tuple[str, ...] = ()
    relation: tuple[str, ...] = ()  # A subject, a verb and an object, as given to `relate`.
    project: str | None = None  # The root of the project that a user memory's links are in.
    project_id: str | None = None  # What that project is known by, wherever it is now.
    project_signs: tuple[str, ...] = ()  # Its name, commit, address and packages.
    imported_as: str | None = None  # A hash of the text as a guide had it.
    links: tuple[StoredLink, ...] = ()
    unlinked: tuple[str, ...] = ()  # Mentions that someone said are not links.
    rule: dict[str, Any] = {}  # noqa: RUF012 - as `memory.rule_field` leaves it
    attachments: dict[str, str] = {}  # noqa: RUF012 - by its name, the file that holds each
    attached_in: str = ""  # The folder of those files, which follows from where it was read.
    source: str | None = None  # Where a derived memory comes from.

    @property
    def titled_text(self) -> str:
        return f"{self.title or ''}\n{self.content}"

    @property
    def touched_at(self) -> str:
        """When it was last written or confirmed."""
        return max(self.created_at, self.updated_at or "", self.confirmed_at or "")


class Use(NamedTuple):
    """What this machine knows of a memory's use. Times are Unix times, and 0 for never."""

    times: int = 0
    used_at: float = 0
    successes: int = 0  # This and what follows are a procedure's runs.
    failures: int = 0
    run_at: float = 0


class Filters(NamedTuple):
    """Which memories a reader wants. A memory needs every tag, and one of each other tuple."""

    types: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    scopes: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    key: str | None = None
    entity: str | None = None
    context: dict[str, str] = {}  # noqa: RUF012
    since: str | None = None  # The first and last time of writing.
    until: str | None = None
    captured: bool = False  # Only those that await review.
    current_at: str | None = None  # Leaves out what is expired, done or superseded at this time.
