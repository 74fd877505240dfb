from codemem.cli.options import Json, open_project
from codemem.cli.terminal import print_json, say, style
from codemem.text.display import counted, plural


def status_command(as_json: Json = False) -> None:
    """Show what is indexed and remembered, and where it is kept.

    Example: codemem status
    """
    with open_project() as project:
        status = project.status()
    if as_json:
        print_json(status)
        return
    code = (
        f"{plural(status.files, 'file')}, {plural(status.classes, 'class', 'classes')}, "
        f"{plural(status.functions, 'function')}"
    )
    graph = "current" if status.graph_is_current else "will be rebuilt when it is next needed"
    lines = {
        "Project": status.root or "none here; `codemem index .` makes one",
        "Code": code,
        "Languages": counted(status.languages),
        "Not read": counted(status.unread),
        "Skipped": plural(len(status.skipped), "file") if status.skipped else "",
        "Memories": counted(status.by_scope) or "none",
        "Types": counted(status.by_type),
        "Links": counted(status.by_status),
        "To review": _to_do(status.awaiting_review, "codemem list --captured"),
        "To prune": _to_do(status.prunable, "codemem prune --dry-run"),
        "Unreadable": plural(len(status.unreadable), "memory file") if status.unreadable else "",
        "Graph": graph,
        **{
            f"{name.title()} folder": f"{folder} ({_size(status.folder_bytes[name])})"
            for name, folder in status.folders.items()
        },
    }
    for label, value in lines.items():
        if value:
            say(style(f"{label:<16}", "dim"), value)


def _to_do(count: int, command: str) -> str:
    return f"{plural(count, 'memory', 'memories')}; see `{command}`" if count else ""


def _size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{-(-size // 1000)} kB"
