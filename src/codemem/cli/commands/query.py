import json
from typing import Annotated, Any

import typer

from codemem.cli.options import Json, open_project, pairs, text_or_stdin
from codemem.cli.terminal import print_json, print_lines, say, style
from codemem.text.display import plural
from codemem.wording.lines import table


def query_command(
    cypher: Annotated[str, typer.Argument(metavar="CYPHER", help="The query; - reads stdin.")],
    param: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE",
            help="The value of $NAME: JSON if it is valid JSON, or else text. Repeatable.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Ask the graph a question in read-only Cypher.

    Example: codemem query "MATCH (c:Class) RETURN c.class_name LIMIT 5"
    """
    params = {name: _value(text) for name, text in (pairs("--param", param) or {}).items()}
    with open_project() as project:
        rows = project.query(text_or_stdin(cypher), params)
    if as_json:
        print_json(rows)
        return
    if rows:
        cells = ([_cell(value) for value in row.values()] for row in rows)
        print_lines(table(list(rows[0]), cells))
    say(style(plural(len(rows), "row"), "dim"))


def _value(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return text


def _cell(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.replace("\n", "\\n")
