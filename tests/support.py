"""Helpers for tests that use the product as a user does."""

import io
import json
import shutil
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest

from codemem.cli.app import run

REPOSITORY = Path(__file__).parents[1]
SHOP = REPOSITORY / "fixtures" / "shop"
CODEMEM = [sys.executable, "-m", "codemem"]
PNG = b64decode(  # Two pixels wide.
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAAAAADRSSBWAAAAC0lEQVR4nGNg+A8AAQIBAEK+vGgAAAAASUVORK5CYII="
)
HAS_GIT = shutil.which("git") is not None


def git(root, *arguments):
    if not HAS_GIT:
        pytest.skip("needs git")
    done = subprocess.run(["git", "-C", root, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit(root, message="wip"):
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", message)
    return git(root, "rev-parse", "HEAD")


def write(root, files):
    """Write files, given as text (which is dedented) or bytes by path."""
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        raw = content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        (root / path).write_bytes(raw)


def replace(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


class Command:
    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def __call__(self, *arguments, stdin=b""):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), "utf-8"))
        return Outcome(run([str(argument) for argument in arguments]), *self._capsys.readouterr())

    def json(self, *arguments, stdin=b""):
        outcome = self(*arguments, "--json", stdin=stdin)
        assert outcome.code == 0, outcome.err
        return json.loads(outcome.out)


def holds(found, expected):
    """Later releases may add keys, and may not change any."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected
