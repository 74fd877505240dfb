"""Definitions as they were when a link was anchored. Git is asked once, and its answer is kept."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.git.versions import depth_token
from codemem.linker.anchor_text import Anchor
from codemem.linker.bearing.tokenised import Line, Version, of_definition
from codemem.schema.code import FUNCTION, Definition
from codemem.schema.targets import Target
from codemem.store.catalog_tables.link_rows import ANY_CHANGE


class Earlier(NamedTuple):
    commit: str
    version: Version


def search_history(
    targets: Sequence[Target], anchor: Anchor, is_anchored: Callable[[str], bool], code: CodeView
) -> Earlier | None:
    """Return the version whose hash the anchor knows, from any of the places it may have been."""

    def search() -> Any:
        found = (one for target in targets for one in _matching(target, anchor, is_anchored, code))
        return next(found, ())

    name = f"earlier {' '.join(map(str, targets))} {anchor}"
    found = code.memos.get(name) or code.memos.once(f"{name} {_history(code)}", search)
    if not found:
        code.watch(ANY_CHANGE)  # History may be fetched.
        return None
    if not code.memos.get(name):
        code.memos.put(name, found)
    commit, lines, hints = found
    return Earlier(commit[:10], Version(list(map(Line._make, lines)), frozenset(hints)))


def _matching(
    target: Target, anchor: Anchor, is_anchored: Callable[[str], bool], code: CodeView
) -> Iterator[Any]:
    """Yield builtin values, which the catalog can keep."""
    commits = code.likely_commits(target.path, anchor.commit)
    for commit, file, definition in _versions(target, anchor, commits, code):
        if any(map(is_anchored, file.whole_hashes(definition))):
            version = of_definition(file, definition)
            yield commit, list(map(tuple, version.lines)), sorted(version.hints)


def _versions(
    target: Target, anchor: Anchor, commits: Iterable[str], code: CodeView
) -> Iterator[tuple[str, SourceFile, Definition]]:
    """Most commits change other parts of the file. What they hold is known without parsing it."""
    passages: list[bytes] = []  # Those that held it.
    without_it: list[Counter[bytes]] = []  # The lines with its name, where nothing bore it.
    for commit in commits:
        file = code.source_file_at(commit, target.path)
        if not file or any(passage in _framed(file) for passage in passages):
            continue
        spelling = _lines_spelling(target.name, file)
        if any(spelling <= lines for lines in without_it):
            continue
        definitions = file.with_symbol(target.symbol)
        yield from ((commit, file, definition) for definition in definitions)
        if all(each.name != target.name for each in (*file.definitions, *file.fields)):
            without_it.append(spelling)
        elif len(definitions) == 1 and not _may_match_elsewhere(anchor, file, definitions[0]):
            passages.append(_with_lines_around(file, definitions[0]))


def _may_match_elsewhere(anchor: Anchor, file: SourceFile, definition: Definition) -> bool:
    """The same passage may be the one that is sought, in a version with other modifiers."""
    is_modified_value = definition.kind != FUNCTION and file.modifiers(definition)
    return bool(is_modified_value) or anchor.hash in file.hashes(definition)


def _lines_spelling(name: str, file: SourceFile) -> Counter[bytes]:
    spelled = name.encode()
    return Counter(line for line in file.source.split(b"\n") if spelled in line)


def _with_lines_around(file: SourceFile, definition: Definition) -> bytes:
    """The nearest lines that are not blank show that it starts and ends there."""
    lines = _framed(file).split(b"\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    above = max(number for number in filled if number < definition.first_line)
    below = min(number for number in filled if number > definition.last_line)
    return b"\n".join(lines[above : below + 1])


def _framed(file: SourceFile) -> bytes:
    """Add a line at each edge, which no source can hold. The first of its own is then number 1."""
    return b"\0\n" + file.source + b"\n\0"


def _history(code: CodeView) -> str:
    return f"{code.workspace.head()} {depth_token(code.workspace)}"
