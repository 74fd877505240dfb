import sys
from typing import Annotated

import typer

from codemem.cli import options
from codemem.cli.cards import print_memory
from codemem.cli.editor import edited
from codemem.cli.options import open_project
from codemem.cli.terminal import complain, print_json, print_lines, say, style
from codemem.project import Project
from codemem.schema.errors import CodememError
from codemem.schema.frozen import replace
from codemem.schema.suggestions import Suggestion
from codemem.wording.lines import past_limit
from codemem.wording.suggestions import suggestion_lines, suggestions_lines

_QUESTION = "Accept, edit, reject, skip or quit? [a/e/r/S/q] "


def suggest_command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FOLDER | ID...]", help="A folder to look at, or the ids to accept or reject."
        ),
    ] = None,
    limit: options.Limit = 10,
    accept: Annotated[
        list[str] | None,
        typer.Option(metavar="ID...", help="Store these, or derived memories, for the team."),
    ] = None,
    reject: Annotated[
        list[str] | None, typer.Option(metavar="ID...", help="Do not offer these again.")
    ] = None,
    text: Annotated[
        str | None, typer.Option(metavar="TEXT", help="With one --accept: store it in these words.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Offer rules that the code already follows, and lessons from its history.

    Nothing is stored until you accept it. In a terminal, it asks about each in turn.

    Example: codemem suggest src/api
    """
    words = words or []
    if words and accept and reject:
        raise CodememError("With both --accept and --reject, put the option before each id.")
    if ids := accept or reject:
        ids += words
    elif len(words) > 1:
        raise CodememError("Give one folder, or ids after --accept or --reject.")
    with open_project() as project:
        folder = words[0] if words and not ids else None
        answer = project.suggest(folder, limit=limit, accept=accept, reject=reject, text=text)
        if as_json:
            print_json(answer)
        elif answer.suggestions and _is_a_terminal():
            if all(_decide(project, each) for each in answer.suggestions):
                print_lines(past_limit(answer.more))
        else:
            for memory in answer.memories:
                print_memory(memory, as_json, "Remembered.")
            print_lines(suggestions_lines(answer))


def _is_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _decide(project: Project, suggestion: Suggestion) -> bool:
    """Ask until it is settled. Return whether to go on to the next."""
    say()
    print_lines(suggestion_lines(suggestion))
    while True:
        try:
            choice = input(_QUESTION).strip().lower()[:1] or "s"
            if choice == "e":
                with edited(suggestion.text, suggestion.id) as text:
                    _accept(project, replace(suggestion, text=text))
            elif choice == "a":
                _accept(project, suggestion)
            elif choice == "r":
                project.suggest(reject=[suggestion])
        except EOFError:
            return False
        except CodememError as error:
            complain("error", str(error))
            continue
        if choice in "aersq":
            return choice != "q"


def _accept(project: Project, suggestion: Suggestion) -> None:
    (memory,) = project.suggest(accept=[suggestion]).memories
    say(style(f"Remembered as {memory.id}.", "green"))
