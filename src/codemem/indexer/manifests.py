"""Chooses a manifest's reader, and holds what the readers share."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from posixpath import basename
from typing import Any, TypeVar

from codemem.indexer.facets.manifests import MANIFESTS, Manifest
from codemem.indexer.registry import FAMILIES

Kind = TypeVar("Kind", bound=Manifest)

LARGEST_MANIFEST = 1_000_000
BROKEN = (ValueError, TypeError, AttributeError, LookupError, SyntaxError, RecursionError)
_JSON_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_JSON_COMMENT = _JSON_STRING + r"|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_TRAILING_COMMA = _JSON_STRING + r"|,(?=\s*+[]}])"
_LOCKED = r'\[\[package\]\]\nname = "([^"\n]++)"\nversion = "([^"\n]++)"'


def is_manifest(path: str) -> bool:
    """Say whether imports resolve by a file."""
    return any(fnmatchcase(basename(path), p) for f in FAMILIES.values() for p in f.manifests)


def reader_of(path: str) -> type[Manifest]:
    readers = (each for by_pattern in MANIFESTS.by_family().values() for each in by_pattern.items())
    return next((reader for p, reader in readers if fnmatchcase(basename(path), p)), Manifest)


def sound_manifests(reader: type[Kind], texts: Mapping[str, str]) -> dict[str, Kind]:
    """Read some texts, given by path. A broken manifest says nothing."""
    found = {}
    for path in texts:
        with suppress(*BROKEN):
            found[path] = reader(path, texts.get)
    return found


def names_extended(texts: Mapping[str, str]) -> set[str]:
    """Return the names that files which complete some manifests may have."""
    extending = {path: text for path, text in texts.items() if '"extends"' in text}
    readers = set(map(reader_of, extending))
    found = (each for reader in readers for each in sound_manifests(reader, extending).values())
    return {name for manifest in found for name in manifest.extends}


def manifest_problem(path: str, text: str) -> str:
    try:
        if len(text) > LARGEST_MANIFEST:
            raise ValueError("it is too large")
        reader_of(path)(path, {path: text}.get)
    except BROKEN as error:
        return f"imports that rely on it are not followed ({error})"
    return ""


def json_object(text: str) -> dict[str, Any]:
    """Read JSON that may have comments and trailing commas."""
    plain = re.sub(_TRAILING_COMMA, r"\1", re.sub(_JSON_COMMENT, r"\1", text))
    if not isinstance(value := json.loads(plain.strip() or "{}"), dict):
        raise ValueError("it is not an object")
    return value


def table(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def text_of(fields: dict[str, Any], key: str) -> str:
    return value if isinstance(value := fields.get(key), str) else ""


def first_match(pattern: str, *texts: str) -> str:
    return next((found[1] for text in texts if (found := re.search(pattern, text))), "")


def locked_versions(lock_files: list[str]) -> dict[str, str]:
    """Read the first of some TOML lock files. A package in several versions is left out."""
    versions: dict[str, str] = {}
    for package, version in re.findall(_LOCKED, "".join(lock_files[:1])):
        versions[package] = "" if package in versions else f"=={version}"
    return versions
