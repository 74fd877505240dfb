"""What the library returns. `to_dict` gives what the same command prints with `--json`."""

from typing import Any

from codemem.schema.frozen import Frozen


class Result(Frozen):
    """The base of every returned record."""

    def to_dict(self) -> dict[str, Any]:
        """Return the record in JSON's types."""
        return {name: plain(value) for name, value in vars(self).items()}


def plain(value: Any) -> Any:
    """Turn results, however they are nested, into JSON's types."""
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


class MaybeOutside(Result):
    """What may come from another repository, by way of the hub. Only then are these set."""

    repository: str | None = None
    commit: str | None = None
    version_note: str | None = None  # Says that the version depended on is not the one published.

    def to_dict(self) -> dict[str, Any]:
        fields = super().to_dict()
        origin = {name: fields.pop(name) for name in ("repository", "commit", "version_note")}
        return fields if self.repository is None else fields | origin


class Link(Result):
    """Where a memory's code is now. `symbol` and `line` are None for a file or folder."""

    path: str
    symbol: str | None
    line: int | None
    status: str
    explicit: bool
    relevance: float
    why: str
    stored_as: str  # The target that the memory file holds.
    candidates: list[str]  # Targets to which missing code may have gone.
    doubtful: bool = False  # Its code is gone, or it or what it uses changed in a way that matters.
    reason: str | None = None  # Why that is, or why a change does not seem to matter.
    fingerprint: str | None = None  # Of changed code as it is shown, for `confirm ID@FINGERPRINT`.


class Attachment(Result):
    """A picture or a log. `size` and `path` are None if its file is missing."""

    name: str
    type: str  # A media type: `text/plain`, `image/png` and so on.
    size: int | None  # In bytes.
    path: str | None  # Absolute.


class Memory(MaybeOutside):
    """One memory. `score` and `why` are set by recall alone."""

    id: str
    type: str
    category: str | None
    content: str
    tags: list[str]
    importance: float
    title: str | None
    key: str | None
    context: dict[str, str]
    metadata: dict[str, Any]
    scope: str
    source: str | None
    author: str | None
    agent: str | None
    done: bool
    captured: bool
    version: int
    supersedes: list[str]
    derives_from: list[str]
    builds_on: list[str]
    created_at: str
    updated_at: str | None
    confirmed_at: str | None
    confirmed_by: str | None
    due_at: str | None
    expires_at: str | None
    status: str
    links: list[Link]
    attachments: list[Attachment] = []  # noqa: RUF012
    rule: dict[str, Any] | None = None  # What it demands of code, as its file has it.
    successes: int | None = None  # A procedure's runs here, as `show`, `list` and `done` tell.
    failures: int | None = None
    score: float | None = None
    why: str | None = None

    def to_dict(self) -> dict[str, Any]:
        fields = super().to_dict()
        if self.score is None:
            del fields["score"], fields["why"]
        if self.rule is None:
            del fields["rule"]
        if self.successes is None:
            del fields["successes"], fields["failures"]
        return fields


class Enhancement(Result):
    """A prompt with memories in front of it. When none is relevant, the two prompts are equal."""

    original_prompt: str
    enhanced_prompt: str
    memories: list[Memory]
