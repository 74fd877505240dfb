from typing import Annotated

import typer

from codemem.cli.answers import print_answer
from codemem.cli.options import Everywhere, Json, Limit, Target, open_project, text_or_stdin
from codemem.cli.terminal import print_json, print_lines, progress_bar


def explain_command(
    texts: Annotated[
        list[str],
        typer.Argument(metavar="TEXT...", help="Targets, a question or a task; - for stdin."),
    ],
    budget: Annotated[int, typer.Option(metavar="TOKENS", help="The most tokens to print.")] = 4000,
    as_json: Json = False,
) -> None:
    """Show the source, callers, routes, notes, tests and commits for a task.

    Example: codemem explain "a coupon is applied twice"
    """
    with open_project() as project, progress_bar() as progress:
        answer = project.explain(map(text_or_stdin, texts), budget=budget, progress=progress)
    if as_json:
        print_json(answer)
    else:
        from codemem.wording.explanation import explanation_lines

        print_lines(explanation_lines(answer))


def search_command(
    text: Annotated[
        str, typer.Argument(metavar="TEXT", help="A name, a question or a bug report; - for stdin.")
    ],
    within: Annotated[
        list[str] | None,
        typer.Option("--in", metavar="PATH", help="Only in this file or folder. Repeatable."),
    ] = None,
    source: Annotated[bool, typer.Option("--source", help="Show each result's code.")] = False,
    limit: Limit = 10,
    everywhere: Everywhere = None,
    as_json: Json = False,
) -> None:
    """Find code by a name, a question or a whole bug report.

    Example: codemem search "where is VAT added?"
    """
    text = text_or_stdin(text)
    with open_project() as project, progress_bar() as progress:
        answer = project.search(
            text,
            within=within,
            source=source,
            limit=limit,
            progress=progress,
            everywhere=everywhere,
        )
    print_answer(answer, as_json)


def history_command(target: Target, limit: Limit = 20, as_json: Json = False) -> None:
    """Show the commits that made some code, who knows it, and what changes with it.

    Example: codemem history Cart.total
    """
    with open_project() as project:
        answer = project.history(target, limit=limit)
    print_answer(answer, as_json)
