import sys
from typing import Annotated

import typer

from codemem.cli import options
from codemem.cli.cards import print_memories
from codemem.cli.options import open_project, pairs
from codemem.cli.terminal import print_json
from codemem.recall.render import markdown
from codemem.schema.memory import DERIVED, TEAM
from codemem.text.display import choose


def recall_command(
    query: Annotated[str | None, typer.Argument(metavar="[QUERY]", help="A question.")] = None,
    file: Annotated[str | None, typer.Option(metavar="PATH", help="A file to ask about.")] = None,
    line: Annotated[int | None, typer.Option(metavar="N", help="A line of that file.")] = None,
    at: options.At = None,
    diff: Annotated[
        str | None,
        typer.Option(metavar="REV", help="The code that changed since this branch left REV."),
    ] = None,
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
    limit: Annotated[int, typer.Option(metavar="N", help="At most this many.")] = 10,
    budget: Annotated[
        int | None, typer.Option(metavar="TOKENS", help="Only what fits in this many tokens.")
    ] = None,
    format: Annotated[
        str,
        typer.Option(
            metavar="F",
            help="text, json or markdown. Markdown shows private ones only with --scope.",
        ),
    ] = "text",
    everywhere: options.Everywhere = None,
    as_json: options.Json = False,
) -> None:
    """Show the memories about a question, some code, or both.

    With neither, show those of importance 0.9 or more, those that are due, and working memory.

    Example: codemem recall --file src/shop/cart.py
    """
    format = "json" if as_json else choose("format", format, ("text", "json", "markdown"))
    if format == "markdown":  # It is made to be pasted where others read it.
        scope, everywhere = scope or [TEAM, DERIVED], bool(everywhere)
    with open_project() as project:
        memories = project.recall(
            query,
            file=file,
            line=line,
            at=at,
            diff=diff,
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
            limit=limit,
            budget=budget,
            everywhere=everywhere,
        )
        lacks = project.lacks
        has_derived = bool(memories or lacks or project.memories.list(scope=DERIVED, limit=1))
    if format == "markdown":
        sys.stdout.write(markdown(memories))
    elif format == "json" and lacks:
        print_json({"memories": memories, "lacks": lacks})
    else:
        nothing = f"fits in {budget:,} tokens" if budget else "is remembered"
        advice = " `codemem search` looks in the code itself." if query and not budget else ""
        if not has_derived:
            advice += " `codemem index` adds what commits, comments and docs say."
        print_memories(memories, format == "json", f"Nothing relevant {nothing}.{advice}")
