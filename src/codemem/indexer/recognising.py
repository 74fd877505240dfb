"""Tells a file's language where its suffix does not: by a setting, its name or its first line."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase

from codemem.indexer.registry import BY_LANGUAGE, DIALECTS, Dialect, dialect_of
from codemem.text.display import choose

FIRST_LINE_BYTES = 200
_BY_NAME = {name: dialect.language for dialect in DIALECTS for name in dialect.file_names}
_BY_INTERPRETER = {name: dialect.language for dialect in DIALECTS for name in dialect.interpreters}


def recognise(path: str, start: bytes, mapped: Mapping[str, str]) -> Dialect | None:
    """`start` is how the file begins, and `mapped` the setting `languages`."""
    name = path.rpartition("/")[2]
    for pattern, language in mapped.items():
        glob = f"*{pattern}" if pattern.startswith(".") else pattern
        if fnmatchcase(path if "/" in pattern else name, glob):
            return dialect_of(path, language)
    if may_be_script(path):
        return dialect_of(path, _BY_NAME.get(name) or _interpreted_by(start))
    return dialect_of(path)


def checked_languages(mapped: Mapping[str, object]) -> dict[str, str]:
    what = "language for the setting `languages`"
    return {name: choose(what, str(given), sorted(BY_LANGUAGE)) for name, given in mapped.items()}


def may_be_script(path: str) -> bool:
    return "." not in path.rpartition("/")[2] or path.endswith((".cgi", ".fcgi"))


def _interpreted_by(start: bytes) -> str:
    """Read `#!/usr/bin/python3.12`, `#!/usr/bin/env -S uv run` and the like."""
    if not start.startswith(b"#!"):
        return ""
    words = start[2:FIRST_LINE_BYTES].partition(b"\n")[0].decode(errors="replace").split()
    names = (word.rpartition("/")[2] for word in words if word[0] != "-" and "=" not in word)
    program = next((name for name in names if name not in ("env", "npx")), "")
    return _BY_INTERPRETER.get(re.split(r"[\d.]", program)[0], "")
