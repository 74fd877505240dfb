import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from codemem.cli import options
from codemem.cli.cards import print_memory
from codemem.cli.options import open_project, pairs, text_or_stdin
from codemem.programs import find_program
from codemem.project import Project
from codemem.schema.errors import CodememError
from codemem.schema.results import Memory
from codemem.text.decoding import decode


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
    must_use: options.MustUse = None,
    each: options.Each = None,
    never_use: options.NeverUse = None,
    only_from: options.OnlyFrom = None,
    changes_with: options.ChangesWith = None,
    query: options.Query = None,
    allow_secrets: options.AllowSecrets = False,
    as_json: options.Json = False,
) -> None:
    """Change a memory's text or fields; an empty value clears a field. With neither, open $EDITOR.

    Example: codemem edit k7m2 "Totals are in cents, tax included." --tag money
    """
    with open_project() as project:
        given = (text, type, category, tags, importance, title, key, ttl, due, context, supersedes)
        rule = (must_use, each, never_use, only_from, changes_with, query)
        if all(value is None for value in (*given, *rule)):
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
    command = _editor_command()
    descriptor, name = tempfile.mkstemp(prefix=f"codemem-{memory.id}-", suffix=".md")
    with open(descriptor, "w", encoding="utf-8") as file:
        file.write(memory.content + "\n")
    try:
        if subprocess.run([*command, name]).returncode:
            raise CodememError("The editor failed, so nothing was changed.")
        text = decode(Path(name).read_bytes())
        edited = project.memories.edit(
            memory.id, text, unchanged_from=memory, allow_secrets=allow_secrets
        )
    except CodememError as error:
        raise CodememError(f"{error} What you typed is in {name}.") from None
    os.unlink(name)
    return edited


def _editor_command() -> list[str]:
    editor = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    if not editor and not sys.stdin.isatty():
        raise CodememError("Give the new text or an option to change, or set EDITOR.")
    if os.name == "nt":  # A backslash is part of a path there, and escapes nothing.
        editor = (editor or "notepad").replace("\\", "\\\\")
    try:
        program, *arguments = shlex.split(editor or "vi")
        if found := shutil.which(find_program(program)):
            return [found, *arguments]
    except (ValueError, OSError):
        pass
    raise CodememError(f"The editor {editor or 'vi'!r} cannot be started. Set EDITOR to another.")
