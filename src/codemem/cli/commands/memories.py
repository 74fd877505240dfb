from typing import Annotated

import typer

from codemem.cli import options
from codemem.cli.cards import print_memories, print_memory
from codemem.cli.findings import print_with_changes
from codemem.cli.options import Id, Json, Target, open_project, pairs
from codemem.cli.terminal import print_json, print_lines, say, style
from codemem.schema.memory import STALE


def list_command(
    type: options.OfType = None,
    category: options.OfCategory = None,
    tags: options.WithTags = None,
    scope: options.InScope = None,
    status: options.WithStatus = None,
    key: options.WithKey = None,
    entity: options.WithEntity = None,
    context: options.WithContext = None,
    since: options.Since = None,
    until: options.Until = None,
    captured: Annotated[
        bool, typer.Option("--captured", help="Only what was learned and awaits review.")
    ] = False,
    limit: Annotated[int | None, typer.Option(metavar="N", help="At most this many.")] = None,
    as_json: Json = False,
) -> None:
    """List the memories that people and agents wrote, newest first.

    --scope derived lists those made from commits, comments and docs.

    Example: codemem list --type procedural --tag release
    """
    with open_project() as project:
        memories = project.memories.list(
            type=type,
            category=category,
            tags=tags,
            scope=scope,
            status=status,
            key=key,
            entity=entity,
            context=pairs("--context", context),
            since=since,
            until=until,
            captured=captured,
            limit=limit,
        )
    if any((type, category, tags, scope, status, key, entity, context, since, until, captured)):
        print_memories(memories, as_json, "No memories match.")
    else:
        print_memories(memories, as_json, "No memories. Add one with `codemem remember`.")


def show_command(id: Id, as_json: Json = False) -> None:
    """Show one memory in full, and what has changed in its code.

    Example: codemem show k7m2
    """
    with open_project() as project:
        memory = project.memories.show(id)
        if as_json and project.lacks:
            print_json(memory.to_dict() | {"lacks": project.lacks})
        elif as_json or not any(link.status in STALE or link.doubtful for link in memory.links):
            print_memory(memory, as_json)
        else:
            print_with_changes(memory, project.memories.changes(id))
        if memory.attachments and not as_json:
            from codemem.wording.attachments import log_lines

            print_lines(log_lines(memory, project.memories.attachment), indent="  ")


def link_command(
    id: Id,
    target: Target,
    relevance: Annotated[
        float | None,
        typer.Option(metavar="0..1", help="How much it matters there; 1 unless given."),
    ] = None,
    why: Annotated[str, typer.Option(metavar="TEXT", help="Why it belongs there.")] = "",
    instead_of: Annotated[
        str, typer.Option(metavar="OLD", help="The link that this one replaces.")
    ] = "",
    as_json: Json = False,
) -> None:
    """Link a memory to more code.

    Example: codemem link k7m2 src/shop/tax.py::vat --why "rounds the same way"
    """
    with open_project() as project:
        memory = project.memories.link(
            id, target, relevance=relevance, why=why, instead_of=instead_of
        )
    print_memory(memory, as_json, "Linked.")


def unlink_command(id: Id, target: Target, as_json: Json = False) -> None:
    """Remove a link, even to code that is gone.

    Example: codemem unlink k7m2 Cart.total
    """
    with open_project() as project:
        print_memory(project.memories.unlink(id, target), as_json, "Unlinked.")


def share_command(
    id: Id, allow_secrets: options.AllowSecrets = False, as_json: Json = False
) -> None:
    """Move a private or user memory to the team.

    Example: codemem share k7m2
    """
    with open_project() as project:
        memory = project.memories.share(id, allow_secrets=allow_secrets)
    print_memory(memory, as_json, "Shared. Commit .codemem/memories/ to pass it on.")


def forget_command(id: Id, as_json: Json = False) -> None:
    """Remove a memory. A private copy is kept for `restore`.

    Example: codemem forget k7m2
    """
    with open_project() as project:
        memory = project.memories.forget(id)
    print_memory(memory, as_json, f"Forgotten. `codemem restore {memory.id}` brings it back.")


def restore_command(
    id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Without it, list what can be restored.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Bring back a removed memory, or undo the last change to one.

    Example: codemem restore k7m2
    """
    with open_project() as project:
        if id:
            print_memory(project.memories.restore(id), as_json, "Restored.")
            return
        memories = project.memories.restorable()
    print_memories(memories, as_json, "Nothing is gone.")
    if memories and not as_json:
        say("\n", style("These are gone. `codemem restore ID` brings one back.", "dim"))
