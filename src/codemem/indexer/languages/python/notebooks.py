"""Turns a Jupyter notebook into Python, each line of code on the line that it has in the file."""

import json
import re
from typing import Any

_CELL_TYPE = re.compile(r'(\s*+)"cell_type"')
_MAGIC = re.compile(r"(\s*+)(?:[\w, ]++=\s*+)?(?:%%?[a-zA-Z]|![^=]|\?)|(\s*+)[\w.]++\?++\s*+$")
_RUNS_ITS_CELL = ("%%time", "%%capture", "%%prun")
_NOT_BY_LINE = "its cells are not saved a line at a time, as Jupyter saves them"


def python_in(text: str) -> str:
    """Raise ValueError, with the reason, if the notebook cannot be read."""
    try:
        notebook = json.loads(text)
        kernel = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        cells = [_code_of(cell) for cell in notebook["cells"]]
    except (ValueError, RecursionError, LookupError, AttributeError, TypeError):
        raise ValueError("it is not a Jupyter notebook") from None
    if not str(kernel).lower().startswith("python"):
        raise ValueError("its kernel is not Python")
    lines = text.split("\n")
    indent = next((found[1] for found in map(_CELL_TYPE.match, lines) if found), "")
    starts = [n for n, line in enumerate(lines) if line.startswith(f'{indent}"source"')]
    if len(starts) != len(cells):
        raise ValueError(_NOT_BY_LINE)
    python = [""] * len(lines)
    for start, code in zip(starts, cells, strict=True):
        first = start + lines[start].rstrip().endswith("[")
        for number, line in enumerate(code, first):
            if number > start and not (first > start and lines[number].lstrip().startswith('"')):
                raise ValueError(_NOT_BY_LINE)
            python[number] = line
    return "\n".join(python)


def _code_of(cell: Any) -> list[str]:
    source = "".join(cell["source"]) if cell["cell_type"] == "code" else ""
    if not source or (source.startswith("%%") and not source.startswith(_RUNS_ITS_CELL)):
        return []
    return [_without_magic(line) for line in source.removesuffix("\n").split("\n")]


def _without_magic(line: str) -> str:
    found = _MAGIC.match(line)
    return f"{found[1] or found[2] or ''}pass  # {line.strip()}" if found else line.rstrip("\r")
