import sys
from pathlib import Path
from typing import Annotated

import typer

from codemem.api.transfer.coverage_import import holds_coverage
from codemem.api.transfer.graph_exchange import holds_graph
from codemem.cli import options
from codemem.cli.options import Json, open_project
from codemem.cli.terminal import print_json, say, style
from codemem.schema.errors import CodememError
from codemem.text.decoding import decode, read_bytes
from codemem.text.display import choose, first_few, plural, shortened

_FORMATS = ("jsonl", "json", "markdown", "html")
_MOST_UNMAPPED = 20
_LONGEST_PIPED = 500_000_000
_FORMAT_OF_SUFFIX = {".md": "markdown", ".markdown": "markdown", ".json": "json", ".html": "html"}


def export_command(
    format: Annotated[
        str | None,
        typer.Option(metavar="F", help="jsonl, markdown or html. Default: by PATH's suffix."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="PATH", help="Write to this file.")
    ] = None,
    scope: Annotated[
        list[str] | None, typer.Option(metavar="S", help="Only team, private or user.")
    ] = None,
    graph: Annotated[
        bool, typer.Option("--graph", help="Write the graph to the folder PATH, as CSV for Neo4j.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write memories to a file: a backup, a document or a web page.

    jsonl and markdown hold private and user memories too, and `import` reads them.

    html is the viewer as one read-only page, with team memories and the source of their files.

    Example: codemem export --scope team -o memories.jsonl
    """
    output = None if output == Path("-") else output
    if graph:
        if not output or format or scope:
            raise CodememError("--graph writes CSV files. Give it -o FOLDER, and no other option.")
        _export_graph(output, as_json)
        return
    if output:
        format = format or _FORMAT_OF_SUFFIX.get(output.suffix.lower())
    elif as_json:
        format = "json"
    with open_project() as project:
        if (format := choose("format", format or "jsonl", _FORMATS)) == "html":
            from codemem.servers.web.export import export_html

            text = export_html(project, output=output, scope=scope)
        else:
            text = project.memories.export(format=format, output=output, scope=scope)
    if not output:
        sys.stdout.buffer.write(text.encode())  # UTF-8, whatever the locale.
    elif as_json:
        print_json({"path": str(output)})
    else:
        say(style(f"Exported to {output}.", "green"))


def import_command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="An export, guide, graph or coverage; - is stdin.")
    ],
    scope: Annotated[
        str | None, typer.Option(metavar="S", help="Store them all as team, private or user.")
    ] = None,
    allow_secrets: options.AllowSecrets = False,
    as_json: Json = False,
) -> None:
    """Load an export, a guide such as AGENTS.md, or a coverage report.

    A guide is split into linked memories. A blarify graph is accepted too, and adds its edges.

    Example: codemem import AGENTS.md
    """
    piped = _piped(file)
    if holds_coverage(Path(file), piped):
        _import_coverage(file, piped, as_json)
        return
    if holds_graph(Path(file)):
        _import_graph(file, as_json)
        return
    path, text = (file, None) if piped is None else (None, decode(piped))
    with open_project() as project:
        report = project.memories.import_(path, text=text, scope=scope, allow_secrets=allow_secrets)
    if as_json:
        print_json(report)
        return
    known = f" {report.known:,} known already." if report.known else ""
    say(style(f"Imported {plural(len(report.memories), 'memory', 'memories')}.", "green"), known)
    for memory in report.retired:
        text = shortened(" ".join(memory.content.split()), 80)
        say("Retired ", style(memory.id, "cyan"), ", which the guide no longer has: ", text)
    if report.retired:
        say(style("`codemem restore ID` brings one back, and `confirm` then keeps it.", "dim"))


def _piped(file: str) -> bytes | None:
    """Read a pipe whole, since a look at what it holds would use it up."""
    if file == "-":
        return read_bytes(sys.stdin.buffer, _LONGEST_PIPED)
    if not Path(file).is_fifo():
        return None
    with open(file, "rb") as pipe:
        return read_bytes(pipe, _LONGEST_PIPED)


def _export_graph(folder: Path, as_json: bool) -> None:
    with open_project() as project:
        report = project.graph.export(folder)
    if as_json:
        print_json(report)
        return
    counts = f"{plural(report.nodes, 'node')} and {plural(report.edges, 'edge')}"
    say(style(f"Exported {counts} to {folder}.", "green"))
    say("In that folder, `neo4j-admin database import full @import.args` loads them.")


def _import_coverage(file: str, content: bytes | None, as_json: bool) -> None:
    with open_project() as project:
        report = project.graph.import_coverage(file, content=content)
    if as_json:
        print_json(report)
        return
    counts = f"{plural(report.functions, 'function')} in {plural(report.files, 'file')}"
    tests = f", run by {plural(report.tests, 'test')}" if report.tests else ""
    total = f": {report.ran / report.runnable:.1%} in all" if report.runnable else ""
    say(style(f"Imported the coverage of {counts}{tests}{total}.", "green"))
    if report.old:
        say(style("Old:", "yellow"), f" {report.old:,}, in files that changed after the report.")
    if report.unmapped:
        say(
            style("Not in this project:", "yellow"), " ", first_few(report.unmapped, _MOST_UNMAPPED)
        )


def _import_graph(file: str, as_json: bool) -> None:
    with open_project() as project:
        report = project.graph.import_(file)
    if as_json:
        print_json(report)
        return
    counts = (
        f"{plural(report.edges, 'edge')} between {plural(report.entities, 'entity', 'entities')}"
    )
    say(style(f"Imported {counts}.", "green"))
    for reason in report.unmapped[:_MOST_UNMAPPED]:
        say(style("Not mapped:", "yellow"), " ", reason)
    if len(report.unmapped) > _MOST_UNMAPPED:
        say(
            style(
                f"… and {len(report.unmapped) - _MOST_UNMAPPED:,} more, which --json lists", "dim"
            )
        )
