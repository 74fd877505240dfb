"""The paths to which a coding agent's rule file says that it applies."""

import re
from contextlib import suppress

import bracex

from codemem.memory import front_matter
from codemem.schema.errors import CodememError

_KEYS = ("globs", "paths", "applyTo")  # Of Cursor, Claude Code and Copilot.
# Cursor writes `globs: *.ts`, which is no YAML.
_BARE_PATTERNS = re.compile(rf"(?m)^({'|'.join(_KEYS)}):[ \t]*([^\s'\"\[>|].*)$")
_ONE_PATTERN = re.compile(r"(?:[^,{]|\{[^}]*+\})++")


def patterns_of(guide: str) -> list[str]:
    """Return its globs, with braces spelled out. With none, it applies everywhere."""
    values = {}
    with suppress(CodememError):
        values = front_matter.split(_BARE_PATTERNS.sub(_quoted, guide))[0].values
    if str(values.get("alwaysApply")).lower() == "true":
        return []
    given: object = next((values[key] for key in _KEYS if values.get(key)), [])
    listed = ",".join(map(str, given)) if isinstance(given, list) else str(given)
    try:
        spelled_out = [one for each in _ONE_PATTERN.findall(listed) for one in bracex.expand(each)]
    except bracex.ExpansionLimitException:
        raise CodememError("The braces in its paths stand for too many patterns.") from None
    patterns = [re.sub(r"^\.?/", "", each.strip()) for each in spelled_out if each.strip()]
    return [] if {"**", "**/*"} & set(patterns) else patterns


def _quoted(line: re.Match[str]) -> str:
    return "{}: '{}'".format(line[1], line[2].strip().replace("'", "''"))
