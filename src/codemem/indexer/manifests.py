"""Reads the files that tell how a project's imports resolve, and says when one is broken."""

import json
import re
from fnmatch import fnmatchcase
from typing import Any

from codemem.indexer.languages.node import BUNDLER_CONFIGS
from codemem.indexer.registry import FAMILIES

LARGEST_MANIFEST = 1_000_000
GO_MODULE = r'(?m)^[ \t]*module[ \t]+"?(?P<path>[^\s"]+)'
_PATTERNS = {pattern for family in FAMILIES.values() for pattern in family.manifests}
_JSON_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_JSON_COMMENT = _JSON_STRING + r"|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_TRAILING_COMMA = _JSON_STRING + r"|,(?=\s*+[]}])"


def is_manifest(path: str) -> bool:
    name = path.rpartition("/")[-1]
    return any(fnmatchcase(name, pattern) for pattern in _PATTERNS)


def is_bundler_config(path: str) -> bool:
    name = path.rpartition("/")[-1]
    return any(fnmatchcase(name, pattern) for pattern in BUNDLER_CONFIGS)


def names_extended(text: str) -> set[str]:
    """Return the names that the files which a tsconfig extends may have."""
    extended = read_json(text).get("extends") if '"extends"' in text else None
    listed = extended if isinstance(extended, list) else [extended]
    names = {each.rpartition("/")[2] for each in listed if isinstance(each, str)}
    return names | {f"{name}.json" for name in names}


def read_json(text: str) -> dict[str, Any]:
    """Read JSON with comments and trailing commas. A broken manifest says nothing."""
    try:
        value = _json(text)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def manifest_problem(path: str, text: str) -> str:
    import tomllib

    try:
        if len(text) > LARGEST_MANIFEST:
            raise ValueError("it is too large")
        if path.endswith(".json") and not isinstance(_json(text), dict):
            raise ValueError("it is not an object")
        if path.endswith(".toml"):
            tomllib.loads(text)
        if path.endswith("go.mod") and text.strip() and not re.search(GO_MODULE, text):
            raise ValueError("it names no module")
    except (ValueError, RecursionError) as error:
        return f"imports that rely on it are not followed ({error})"
    return ""


def _json(text: str) -> Any:
    return json.loads(
        re.sub(_TRAILING_COMMA, r"\1", re.sub(_JSON_COMMENT, r"\1", text)).strip() or "{}"
    )
