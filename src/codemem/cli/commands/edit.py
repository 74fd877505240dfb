from typing import Annotated

import typer

from codemem.cli import options
from codemem.cli.cards import print_memory
from codemem.cli.editor import edited
from codemem.cli.options import open_project, pairs, text_or_stdin
from codemem.project import Project
from codemem.schema.results import Memory


def edit_command(
    id: options.Id,
    text: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="The new text; - reads stdin.")
    ] = None,
    type: options.Type = None,
    category: options.Category = None,
    tags: options.Tags = None,
    importance: options.Importance = None,
    title: options.Title = None,
    key: options.Key = None,
    ttl: options.Ttl = None,
    due: options.Due = None,
    context: options.Context = None,
    supersedes: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="The memory that this one replaces.")
    ] = None,
    attach: options.Attach = None,
    detach: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Take this attachment off.")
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
    """Change a memory's text or fields.

    An empty value clears a field. With no text and no option, it opens $EDITOR.

    Example: codemem edit k7m2 "Totals are in cents, tax included." --tag money
    """
    with open_project() as project:
        given = (text, type, category, tags, importance, title, key, ttl, due, context, supersedes)
        rule = (must_use, each, never_use, only_from, changes_with, query)
        if all(value is None for value in (*given, *rule, attach, detach)):
            memory = _edit_in_editor(project, project.memories.show(id), allow_secrets)
        else:
            memory = project.memories.edit(
                id,
                text and text_or_stdin(text),
                type=type,
                category=category,
                tags=tags,
                importance=importance,
                title=title,
                key=key,
                ttl=ttl,
                due=due,
                context={} if context == [""] else pairs("--context", context),
                supersedes="" if supersedes == [""] else supersedes,
                attach=attach,
                detach=detach,
                must_use=must_use,
                each=each,
                never_use=never_use,
                only_from=only_from,
                changes_with=changes_with,
                query=query,
                allow_secrets=allow_secrets,
            )
    print_memory(memory, as_json, "Saved.")


def _edit_in_editor(project: Project, memory: Memory, allow_secrets: bool) -> Memory:
    project.memories.edit(memory.id)  # Refuses a derived memory before anything is typed.
    with edited(memory.content, memory.id) as text:
        return project.memories.edit(
            memory.id, text, unchanged_from=memory, allow_secrets=allow_secrets
        )
