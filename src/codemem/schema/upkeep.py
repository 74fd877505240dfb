"""What `set_up`, `doctor` and `update` return."""

from codemem.schema.results import Result


class SetupChange(Result):
    """What happened to one file of a client, or would have in a dry run."""

    client: str
    path: str | None
    action: str  # created, edited, removed, unchanged or failed
    diff: str | None = None
    backup: str | None = None
    problem: str | None = None


class Diagnosis(Result):
    """The outcome of one check. `fix` says what to do about a problem."""

    subject: str
    status: str  # ok, problem or fixed
    message: str
    fix: str | None = None


class UpdateReport(Result):
    """Whether the place that codemem was installed from had something newer."""

    source: str
    installer: str  # pip, uv, uv tool or pipx
    available: bool
    updated: bool
    detail: str
