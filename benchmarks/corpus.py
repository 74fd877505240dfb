"""Django 5.2 as a git checkout, and memories to go with it."""

import os
import random
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from codemem import Project
from codemem.linker.links import new_link
from codemem.memory.ids import derived_id, file_name
from codemem.memory.markdown import render
from codemem.schema.memory import Record
from codemem.sync.need import EVERY_FILE
from codemem.text.times import timestamp

_MOST_LINKED_FUNCTIONS = 20_000
_GIT = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """It stands in for the user's own folders too."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        os.environ.update(XDG_DATA_HOME=str(folder / "data"), XDG_CACHE_HOME=str(folder / "cache"))
        yield folder


def download_django(folder: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--no-binary", "django"]
    subprocess.run([*pip, "django==5.2", "-d", folder], check=True)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        archive.extractall(folder / "source", filter="data")
    return next((folder / "source").iterdir())


def checkout(source: Path, root: Path, copies: int = 1) -> None:
    """Commit the source under `root`. Further copies go in folders, with their own package name."""
    shutil.copytree(source, root, ignore=shutil.ignore_patterns(".codemem", ".git"))
    for number in range(1, copies):
        for path in source.rglob("*.py"):
            name = f"django{number}"
            copy = root / f"copy{number}" / str(path.relative_to(source)).replace("django", name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            # The comment makes every file's content new, so that none is parsed only once.
            text = path.read_bytes().replace(b"django", name.encode())
            copy.write_bytes(text + f"\n# {name}\n".encode())
    commit(root, "Import the source")


def commit(root: Path, message: str) -> None:
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", message]):
        subprocess.run([*_GIT, "-c", "gc.auto=0", *arguments], cwd=root, check=True)


def sentences(source: Path) -> list[str]:
    """Return the sentences of Django's docs, which have a real vocabulary."""
    text = " ".join(
        " ".join(path.read_text().split()) for path in sorted(source.glob("docs/**/*.txt"))
    )
    return re.findall(r"(?<=\. )[A-Z][a-z][\w ,'`()-]{40,200}\.", text)


def add_memories(root: Path, texts: list[str], total: int) -> None:
    """Write team memories, each anchored to a random function, until there are `total`."""
    folder = root / ".codemem/memories"
    folder.mkdir(parents=True, exist_ok=True)
    present = len(list(folder.iterdir()))
    rng = random.Random(present)
    with Project(root) as project:
        project.status()
        code = project._core.view(EVERY_FILE).code
        paths = [row.path for row in code.catalog.files.sources() if row.language == "python"]
        library = [path for path in paths if "tests/" not in path]
        places = [p for path in library for p in code.defined_in(path) if p.kind == "function"]
        places = rng.sample(places, min(len(places), _MOST_LINKED_FUNCTIONS))
        link_to = cache(lambda place: new_link(place, code))
        for number, place in enumerate(sorted(rng.choices(places, k=total - present)), present):
            record = Record(
                derived_id(str(number)),
                " ".join(rng.sample(texts, 2)),
                created_at=timestamp(1.76e9 + rng.randrange(10**7)),
                links=(link_to(place),),
            )
            (folder / file_name(record.content, record.id)).write_text(render(record))
