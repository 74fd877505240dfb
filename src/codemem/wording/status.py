"""What `status` says."""

import math
from collections.abc import Iterator

from codemem.schema.reports import Status
from codemem.text.display import counted, first_few, plural
from codemem.wording.lines import MOST_LISTED, Line, line, styled


def status_lines(status: Status) -> Iterator[Line]:
    no_project = styled(
        "none here; `codemem index .` makes one",
        for_model="none, so only user memories work (`codemem -C DIR mcp` names one)",
    )
    code = (
        f"{plural(status.files, 'file')}, {plural(status.classes, 'class', 'classes')}, "
        f"{plural(status.functions, 'function')}"
    )
    skipped = first_few([f"{each.path} ({each.reason})" for each in status.skipped], MOST_LISTED)
    graph = "current" if status.graph_is_current else "will be rebuilt when it is next needed"
    facts: dict[str, Line | str] = {
        "Project": status.root or no_project,
        "Code": code,
        "Languages": counted(status.languages),
        "Calls resolved": ", ".join(
            f"{share:.0%} in {name}" for name, share in status.resolved.items()
        ),
        "Routes": _routes(status),
        "Not read": counted(status.unread),
        "Skipped": skipped and styled(plural(len(status.skipped), "file"), for_model=skipped),
        "Memories": counted(status.by_scope) or "none",
        "Types": counted(status.by_type),
        "Links": counted(status.by_status),
        "To review": _to_do(status.awaiting_review, "codemem list --captured"),
        "To prune": _to_do(status.prunable, "codemem prune --dry-run"),
        "Unreadable": plural(len(status.unreadable), "memory file") if status.unreadable else "",
        "Graph": graph,
    }
    for name, folder in status.folders.items():
        facts[f"{name.title()} folder"] = f"{folder} ({_size(status.folder_bytes[name])})"
    for heading, fact in facts.items():
        if fact:
            yield line(styled(f"{heading:<16}", "dim", for_model=f"{heading}: "), fact)


def _routes(status: Status) -> str:
    if not status.routes:
        return ""
    return f"{status.routes:,}, of which {status.routes_without_handler:,} lack a handler"


def _to_do(count: int, command: str) -> str:
    return f"{plural(count, 'memory', 'memories')}; see `{command}`" if count else ""


def _size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{math.ceil(size / 1000)} kB"
