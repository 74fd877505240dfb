"""What the sources of ideas share: the project's own files, and the form of an idea."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from codemem.graph.reader import GraphReader
from codemem.memory.ids import derived_id
from codemem.rules.uses import ACROSS_THE_NETWORK
from codemem.schema.code import UNSURE_CALLS
from codemem.schema.suggestions import Suggestion
from codemem.sync.view import View


class Idea(NamedTuple):
    suggestion: Suggestion
    worth: float  # From 0 to 1: how likely someone is to want it kept.


class Survey:
    def __init__(self, view: View) -> None:
        self.view, self.reader = view, GraphReader(view)
        roles = view.roles(view.catalog.files.sources())
        self.paths = {path for path, role in roles.items() if not role}  # What it is made of.

    @cached_property
    def users(self) -> dict[str, set[str]]:
        """For each file, the others that surely use it."""
        found: dict[str, set[str]] = {path: set() for path in self.paths}
        for path, edge in self.view.catalog.edges.every():
            is_plain = edge.label not in (
                *UNSURE_CALLS,
                "inferred",
                *ACROSS_THE_NETWORK,
                "middleware",
            )
            if is_plain and path in self.paths and edge.path in found and edge.path != path:
                found[edge.path].add(path)
        return found

    def under(self, folder: str) -> set[str]:
        return {path for path in self.paths if path.startswith(folder)}


def rule_idea(
    worth: float,
    text: str,
    at: list[str],
    rule: dict[str, Any],
    evidence: str,
    deviations: Sequence[str] = (),
) -> Idea:
    suggestion = Suggestion(
        id=derived_id("suggestion", *at, repr(rule)),
        text=text,
        at=at,
        rule=rule,
        evidence=evidence,
        deviations=list(deviations),
    )
    return Idea(suggestion, worth)


def listed(names: Iterable[str], joint: str = "and") -> str:
    *first, last = (f"`{name}`" for name in names)
    return f"{', '.join(first)} {joint} {last}" if first else last


def folders_of(path: str) -> Iterator[str]:
    """Yield those around a file, from the top down. The root is not one."""
    return (path[: index + 1] for index, character in enumerate(path) if character == "/")


def common_folder(paths: Iterable[str]) -> str:
    """Return the deepest folder that holds them all, or ""."""
    shared = set.intersection(*({*folders_of(path)} for path in paths))
    return max(shared, key=len, default="")


def saturating(count: float, half: float) -> float:
    """Return a share that grows with a count, and is 0.5 at `half`."""
    return count / (count + half)
