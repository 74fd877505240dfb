from typing import Annotated

import typer

from codemem.cli.answers import print_answer
from codemem.cli.options import Everywhere, Json, Limit, Target, open_project
from codemem.cli.terminal import complain, print_json, say

Depth = Annotated[int, typer.Option(metavar="N", help="How many steps to follow.")]
FileOrFolder = Annotated[
    str | None,
    typer.Argument(metavar="[TARGET]", help="A file or folder. Default: the whole project."),
]


def outline_command(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[TARGET]", help="A file, class or folder. Default: the whole project."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show the definitions of a file, or where to start reading a folder.

    Example: codemem outline src/shop/cart.py
    """
    with open_project() as project:
        answer = project.graph.outline(file)
    print_answer(answer, as_json)


def callers_command(
    target: Target,
    depth: Depth = 1,
    limit: Limit = 100,
    everywhere: Everywhere = None,
    from_: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="TARGET", help="Show only the shortest call paths from there."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show what calls a function, or calls into a class, file or folder.

    Example: codemem callers Cart.total --depth 2
    """
    with open_project() as project:
        answer = project.graph.callers(
            target, depth=depth, limit=limit, everywhere=everywhere, from_=from_
        )
    print_answer(answer, as_json)


def callees_command(
    target: Target,
    depth: Depth = 1,
    limit: Limit = 100,
    everywhere: Everywhere = None,
    as_json: Json = False,
) -> None:
    """Show what a function, class, file or folder calls.

    Example: codemem callees src/shop/checkout.py::checkout --depth 2
    """
    with open_project() as project:
        answer = project.graph.callees(target, depth=depth, limit=limit, everywhere=everywhere)
    print_answer(answer, as_json)


def hierarchy_command(target: Target, limit: Limit = 100, as_json: Json = False) -> None:
    """Show a class's bases and subclasses, or a method's overrides both ways.

    Example: codemem hierarchy Gateway
    """
    with open_project() as project:
        answer = project.graph.hierarchy(target, limit=limit)
    print_answer(answer, as_json)


def deps_command(
    target: FileOrFolder = None,
    depth: Depth = 1,
    limit: Limit = 100,
    everywhere: Everywhere = None,
    as_json: Json = False,
) -> None:
    """Show what a file or folder imports, what imports it, and its import cycles.

    Example: codemem deps src/shop/cart.py
    """
    with open_project() as project:
        answer = project.graph.deps(target, depth=depth, limit=limit, everywhere=everywhere)
    print_answer(answer, as_json)


def impact_command(
    target: Annotated[
        list[str] | None, typer.Argument(metavar="[TARGET]...", help="The code that changes.")
    ] = None,
    diff: Annotated[
        str | None,
        typer.Option(metavar="REV", help="Take what changed since this branch left REV."),
    ] = None,
    depth: Depth = 10,
    limit: Limit = 20,
    everywhere: Everywhere = None,
    tests: Annotated[
        bool, typer.Option("--tests", help="Print only the tests to run, one to a line.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show what a change can affect, which tests reach it, and which memories to read first.

    Example: codemem impact add_vat
    """
    with open_project() as project:
        if tests:
            _print_tests(project.graph.tests(target, diff=diff), as_json)
            return
        answer = project.graph.impact(
            target, diff=diff, depth=depth, limit=limit, everywhere=everywhere
        )
    print_answer(answer, as_json, "Read first")


def _print_tests(tests: list[str], as_json: bool) -> None:
    if not tests:
        complain("warning", "No test is chosen. Most runners take no arguments to mean all tests.")
    if as_json:
        print_json({"tests": tests})
        return
    for test in tests:
        say(test)


def unused_command(
    folder: Annotated[
        str | None,
        typer.Argument(metavar="[FOLDER]", help="A folder or file. Default: the whole project."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List definitions that nothing uses, or that only tests use.

    Example: codemem unused src/
    """
    with open_project() as project:
        answer = project.graph.unused(folder)
    print_answer(answer, as_json)


def hotspots_command(target: FileOrFolder = None, limit: Limit = 15, as_json: Json = False) -> None:
    """Rank functions by complexity, callers and recent changes together.

    Example: codemem hotspots src/
    """
    with open_project() as project:
        answer = project.graph.hotspots(target, limit=limit)
    print_answer(answer, as_json)
