"""Options and arguments that several commands share."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from codemem.cli.terminal import complain
from codemem.project import Project
from codemem.schema.errors import CodememError
from codemem.text.decoding import read_stream, read_text

_LONGEST_INPUT = 50_000_000

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Everywhere = Annotated[
    bool | None,
    typer.Option("--everywhere/--here", help="Also look in other published repositories, or not."),
]
FailOn = Annotated[
    str,
    typer.Option(
        metavar="STATUS",
        help="Fail if linked code is missing, doubtful (changed where it matters) or changed.",
    ),
]
REPORT_FORMATS = ("text", "json", "github", "markdown", "sarif")
ReportFormat = Annotated[
    str,
    typer.Option(
        metavar="F",
        help="text, json, github, markdown or sarif. The last three hold team memories only.",
    ),
]
Limit = Annotated[int, typer.Option(metavar="N", help="Show at most this many.")]
Id = Annotated[str, typer.Argument(metavar="ID", help="A memory's id, or a unique start of it.")]
Target = Annotated[
    str,
    typer.Argument(
        metavar="TARGET",
        help="A path, path:3, path:3-9, path::name, path#section, a name or folder/.",
    ),
]
At = Annotated[
    list[str] | None,
    typer.Option(
        "--at",
        metavar="TARGET",
        help="A path, path:3, path:3-9, path::name, path#section, a name or folder/. Repeatable.",
    ),
]

# What a memory is given.
Type = Annotated[
    str | None,
    typer.Option(
        metavar="T",
        help="semantic, procedural, episodic, prospective, working, preference or sensory.",
    ),
]
Category = Annotated[
    str | None, typer.Option(metavar="C", help="decision, pattern, error, lesson, or your own.")
]
Tags = Annotated[
    list[str] | None, typer.Option("--tag", metavar="T", help="A tag, or several with commas.")
]
Importance = Annotated[
    float | None, typer.Option(metavar="0..1", help="How high it ranks. Default: 0.5.")
]
Title = Annotated[str | None, typer.Option(metavar="T", help="A heading.")]
Key = Annotated[
    str | None, typer.Option(metavar="K", help="A unique name. Using it again replaces the memory.")
]
Ttl = Annotated[
    str | None, typer.Option(metavar="D", help="Expire after 90m, 12h, 30d, 2w, 6mo or 1y.")
]
Due = Annotated[str | None, typer.Option(metavar="DATE", help="Due on 2027-03-31, or in 2w.")]
Context = Annotated[
    list[str] | None, typer.Option(metavar="K=V", help="Such as person=Ada. Repeatable.")
]
Scope = Annotated[
    str | None,
    typer.Option(metavar="S", help="team (committed), private, or user (in every project)."),
]
Attach = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FILE", help="A picture (up to 5 MB) or a log (1 MB) to keep with it. Repeatable."
    ),
]
AllowSecrets = Annotated[
    bool, typer.Option("--allow-secrets", help="Store it even if it seems to hold a secret.")
]


# What makes a memory a rule.
def _rule_option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="Rule")


MustUse = Annotated[
    list[str] | None,
    _rule_option("TARGET", "Each route in --at must call this. If repeated, any one will do."),
]
Each = Annotated[
    str | None,
    _rule_option("NAME", "Apply --must-use to functions of this name (get_*), not to routes."),
]
NeverUse = Annotated[
    list[str] | None, _rule_option("TARGET", "Nothing in --at may call, use or import this.")
]
OnlyFrom = Annotated[
    list[str] | None, _rule_option("TARGET", "Only this, and tests, may use what --at names.")
]
ChangesWith = Annotated[
    list[str] | None, _rule_option("TARGET", "A diff that changes this or --at must change both.")
]
Query = Annotated[
    str | None, _rule_option("CYPHER", "A Cypher query. Each row that it returns breaks the rule.")
]

# What `list` and `recall` filter by.
OfType = Annotated[list[str] | None, typer.Option("--type", metavar="T", help="Only this type.")]
OfCategory = Annotated[
    list[str] | None, typer.Option("--category", metavar="C", help="Only this category.")
]
WithTags = Annotated[
    list[str] | None, typer.Option("--tag", metavar="T", help="Only with this tag.")
]
InScope = Annotated[
    list[str] | None,
    typer.Option("--scope", metavar="S", help="Only team, private, user or derived."),
]
WithStatus = Annotated[
    list[str] | None,
    typer.Option(
        "--status", metavar="S", help="Only fresh, moved, unverified, changed or missing."
    ),
]
WithKey = Annotated[str | None, typer.Option("--key", metavar="K", help="Only with this key.")]
WithEntity = Annotated[
    str | None, typer.Option("--entity", metavar="NAME", help="Only about this entity.")
]
WithContext = Annotated[
    list[str] | None, typer.Option("--context", metavar="K=V", help="Only with this context.")
]
Since = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="Only since a day (2027-03-31) or for a period (2w)."),
]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Only up to the end of this day.")]


def open_project(path: Path = Path(), *, create: bool = False) -> Project:
    return Project(path, create=create, on_warning=lambda message: complain("warning", message))


def pairs(option: str, given: list[str] | None) -> dict[str, str] | None:
    """Read `NAME=VALUE` options."""
    for pair in given or ():
        if "=" not in pair[1:]:
            raise CodememError(f"{option} takes NAME=VALUE, not {pair!r}.")
    return dict(pair.split("=", 1) for pair in given) if given else None


def text_or_stdin(text: str) -> str:
    return read_stream(sys.stdin.buffer, _LONGEST_INPUT) if text == "-" else text


def file_or_stdin(file: str) -> str:
    if file == "-":
        return text_or_stdin(file)
    if " " in file and not os.path.lexists(file):
        raise CodememError(f"There is no file {file!r}. If that is the text, give it on stdin.")
    return read_text(Path(file), _LONGEST_INPUT)
