from typing import Annotated

import typer

from codemem.cli import options
from codemem.cli.cards import print_memory
from codemem.cli.options import open_project, pairs, text_or_stdin


def remember_command(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What to remember; - reads stdin.")],
    at: options.At = None,
    attach: options.Attach = None,
    type: options.Type = None,
    category: options.Category = None,
    tags: options.Tags = None,
    importance: options.Importance = None,
    scope: options.Scope = None,
    title: options.Title = None,
    key: options.Key = None,
    ttl: options.Ttl = None,
    due: options.Due = None,
    context: options.Context = None,
    supersedes: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="The memory that this one replaces.")
    ] = None,
    derives_from: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="The memory that this was learned from.")
    ] = None,
    builds_on: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="The memory that this one extends.")
    ] = None,
    must_use: options.MustUse = None,
    each: options.Each = None,
    never_use: options.NeverUse = None,
    only_from: options.OnlyFrom = None,
    changes_with: options.ChangesWith = None,
    query: options.Query = None,
    allow_secrets: options.AllowSecrets = False,
    as_json: options.Json = False,
) -> None:
    """Store a note or a rule, linked to the code that it is about.

    It is linked to each --at, and to any code that its text names.

    Example: codemem remember "Totals are in cents." --at Cart.total
    """
    with open_project() as project:
        memory = project.remember(
            text_or_stdin(text),
            at=at,
            attach=attach,
            type=type,
            category=category,
            tags=tags,
            importance=importance,
            scope=scope,
            title=title,
            key=key,
            ttl=ttl,
            due=due,
            context=pairs("--context", context),
            supersedes=supersedes,
            derives_from=derives_from,
            builds_on=builds_on,
            must_use=must_use,
            each=each,
            never_use=never_use,
            only_from=only_from,
            changes_with=changes_with,
            query=query,
            allow_secrets=allow_secrets,
        )
    print_memory(memory, as_json, "Remembered." if memory.version == 1 else "Replaced.")
