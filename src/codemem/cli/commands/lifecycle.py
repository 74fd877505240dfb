from typing import Annotated

import typer

from codemem.cli import options
from codemem.cli.cards import print_memories, print_memory
from codemem.cli.options import Id, Json, open_project
from codemem.cli.terminal import say, style
from codemem.text.display import plural


def done_command(
    id: Id,
    failed: Annotated[bool, typer.Option("--failed", help="The procedure did not work.")] = False,
    as_json: Json = False,
) -> None:
    """Close a to-do or a working memory, or record a run of a procedure.

    Example: codemem done k7m2
    """
    with open_project() as project:
        memory = project.memories.done(id, failed=failed)
    print_memory(memory, as_json, "Done." if memory.done else "Recorded.")


def relate_command(
    subject: Annotated[str, typer.Argument(metavar="A", help="A person, place or thing.")],
    relation: Annotated[
        str, typer.Argument(metavar="RELATION", help="works_at, owns, depends_on, or your own.")
    ],
    object: Annotated[str, typer.Argument(metavar="B", help="A second person, place or thing.")],
    scope: options.Scope = None,
    allow_secrets: options.AllowSecrets = False,
    as_json: Json = False,
) -> None:
    """Record how two people, places or things are related.

    `recall --entity` then finds it by either name.

    Example: codemem relate Alice works_at Acme
    """
    with open_project() as project:
        memory = project.memories.relate(
            subject, relation, object, scope=scope, allow_secrets=allow_secrets
        )
    print_memory(memory, as_json, "Related.")


def prune_command(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would go.")] = False,
    as_json: Json = False,
) -> None:
    """Remove private memories that have expired or long gone unused.

    `restore` can bring one back.

    Example: codemem prune --dry-run
    """
    with open_project() as project:
        memories = project.memories.prune(dry_run=dry_run)
    print_memories(memories, as_json, "Nothing has expired or faded.")
    if memories and not as_json:
        count = plural(len(memories), "memory", "memories")
        removed = f"Removed {count}. `codemem restore ID` brings one back."
        say("\n", style(f"Would remove {count}." if dry_run else removed, "green"))
