"""What a test is, what its runner loads and how it is called, by the project's own configuration.

The configuration is read and never run. Where it cannot be read, the runner's defaults hold.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, Protocol

from codemem.indexer.facets import Facet
from codemem.indexer.generic.paths import file_name, folders_above, join, without_suffix

NEVER = r"(?!)"
_REPEATED_GROUP = r"[*+}]\)[*+{]|\|[^()]*\)[*+{]|[*+]\([^()]*[*+]"
_MOST_REPEATS, _MOST_BRACES = 6, 3


class ProjectFiles(Protocol):
    """Every file of the project, by its path from the root."""

    def __contains__(self, path: str) -> bool: ...

    def named(self, *patterns: str) -> list[str]:
        """Return the paths whose last part matches one of some glob patterns."""

    def under(self, folder: str) -> list[str]: ...

    def text(self, path: str) -> str:
        """Return "" for a file that cannot be read."""

    def has_test_case(self, path: str) -> bool: ...


class Runner(ABC):
    """The test runners of a family, as one project has set them up."""

    # Whether code can only run once a chain of imports, or of spelled paths, has loaded its file.
    needs_imports: ClassVar[bool]
    # Regular expressions. The paths of source files that a tool reads for every test;
    configuration: ClassVar[str]
    # what shows that a test starts a process or a browser, which may run code of any language;
    starts_programs: ClassVar[str]
    # what shows that it starts the application in its own process;
    starts_application: ClassVar[str]
    # and a line that loads code by a name that it computes.
    loads_by_computed_name: ClassVar[str]

    def __init__(self, files: ProjectFiles, start: str) -> None:
        self.files = files
        self.start = start  # The folder in which the runner will be started.

    @abstractmethod
    def is_test(self, path: str) -> bool:
        """Say whether a source file holds tests, be it left out by the configuration or not."""

    def examples(self, path: str) -> str:
        """Return the code in a file's comments that is run as tests. It has no edges."""
        return ""

    def is_left_out(self, path: str) -> bool:
        """Say whether the runner would pass over such a file, or fail if it were handed it."""
        return False

    def unit_of(self, path: str) -> str:
        """Return the file or folder that the runner is handed, to run a file's tests."""
        return path

    def setup(self) -> Iterable[tuple[str, str]]:
        """Yield each file that the runner loads, and the folder for whose tests it does."""
        return ()

    def loaders_of(self, path: str) -> Iterable[str]:
        """Return the files that bring in a file of any kind without naming it."""
        return ()

    def takers_of(self, path: str) -> Iterable[str]:
        """Return the files that also call a file's code without naming it."""
        return ()

    def is_erased(self, importer: str, names: Collection[str]) -> bool:
        """Say whether a file's import of some names is gone by the time that it runs."""
        return False

    def program_lines(self, path: str) -> range:
        """Return the lines of a file's top level that do not run when it is imported."""
        return range(0)

    def nearest(self, path: str, *names: str) -> Iterator[str]:
        """Yield the files of these names in a file's folder, and then in those above it."""
        beside = (join(folder, name) for folder in folders_above(path) for name in names)
        return (found for found in beside if found in self.files)

    def spelled_in(self, folder: str, spelled: str) -> list[str]:
        """Return the files in a folder that a setting names, by a path that may lack its ends."""
        tail = "/" + re.sub(r"^(?:\.*/)+", "", spelled)
        named = self.files.named(file_name(tail), f"{file_name(tail)}.*") if tail != "/" else []
        fitting = [
            p for p in named if f"/{p}".endswith(tail) or f"/{without_suffix(p)}".endswith(tail)
        ]
        exact = join(folder, spelled)
        return [p for p in fitting if exact in (p, without_suffix(p))] or [
            path for path in fitting if is_inside(path, folder)
        ]


def is_inside(path: str, folder: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")


def is_tame(pattern: str) -> bool:
    """Say whether a repository's pattern is sure to be matched quickly."""
    repeats = len(re.findall(r"[*+]+", pattern))
    is_small = pattern.count("{") <= _MOST_BRACES and not re.search(r"\w\.\.\w", pattern)
    return is_small and repeats <= _MOST_REPEATS and not re.search(_REPEATED_GROUP, pattern)


def matches(path: str, folder: str, globs: Sequence[str]) -> bool:
    """Say whether globs that start at a folder match a file, or a folder that holds it."""
    return any(_matcher(folder, each)(path) for each in globs)


@lru_cache(maxsize=4096)
def _matcher(folder: str, pattern: str) -> Callable[[str], bool]:
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.BRACE | glob.EXTGLOB | glob.DOTGLOB | glob.FORCEUNIX
    whole = join(glob.escape(folder, unix=True), pattern)
    patterns = [whole, join(whole, "**")] if is_tame(pattern) else []
    return glob.compile(patterns, flags=flags, limit=0).match


TESTING = Facet[type[Runner]]("testing")
