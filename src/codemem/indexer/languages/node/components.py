"""Vue and Svelte components, read as the scripts that they hold. Offsets and lines are kept."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from tree_sitter import Tree

from codemem.indexer.language import SourceTree
from codemem.indexer.languages.node import component_templates, typescript
from codemem.indexer.languages.node.component_templates import Use
from codemem.schema.code import FileFacts, ResolvedFile

_OPENING = re.compile(rb"""<!--|<(script|style)(?=[\s>])(?:[^<>"']|"[^"]*+"|'[^']*+')*+>""")
_HAS_JSX = re.compile(rb"""\blang=["'][jt]sx""")
_VISIBLE = re.compile(rb"[^\n]")


class Component:
    def __init__(self, uses_in: Callable[[bytes, list[bytes]], Iterable[Use]]) -> None:
        self._uses_in = uses_in

    def parse(self, source: bytes) -> Tree:
        return _script_language(source).parse(self.as_script(source))

    def extract(self, source: bytes) -> FileFacts:
        return _script_language(source).extract(self.as_script(source))

    def is_test(self, path: str) -> bool:
        return typescript.LANGUAGE.is_test(path)

    def resolve(self, tree: SourceTree) -> Iterator[tuple[str, ResolvedFile]]:
        return typescript.LANGUAGE.resolve(tree)

    def as_script(self, source: bytes) -> bytes:
        """Keep the scripts, and put in place of the markup a statement for each use it makes."""
        markup, scripts, tags = bytearray(source), [], []
        for opening, end in _blocks(source):
            markup[opening.start() : end] = _VISIBLE.sub(b" ", source[opening.start() : end])
            if opening[1] == b"script":
                scripts.append((opening.end(), end))
                tags.append(opening[0])
        uses = sorted(use for use in self._uses_in(bytes(markup), tags) if _is_sound(use.code))
        parts: list[bytes] = []
        start = 0
        for script_start, script_end in [*scripts, (len(source), len(source))]:
            here = uses[bisect_left(uses, (start,)) : bisect_left(uses, (script_start,))]
            parts += _statements(source, start, script_start, here), source[script_start:script_end]
            start = script_end
        return b"".join(parts)


def _script_language(source: bytes) -> typescript.TypeScript:
    return typescript.TSX if _HAS_JSX.search(source) else typescript.LANGUAGE


def _blocks(source: bytes) -> Iterator[tuple[re.Match[bytes], int]]:
    """Yield the opening of each script, style and comment, and where its content ends."""
    end = 0
    while opening := _OPENING.search(source, end):
        end = source.find(b"</" + opening[1] if opening[1] else b"-->", opening.end())
        end = len(source) if end < 0 else end
        yield opening, end


def _is_sound(code: bytes) -> bool:
    return not typescript.LANGUAGE.parse(b";" + code + b";").root_node.has_error


def _statements(source: bytes, start: int, end: int, uses: list[Use]) -> bytes:
    """Return as many bytes and lines as a stretch of markup has, with each use on its own line."""
    lines: dict[int, list[bytes]] = defaultdict(list)
    breaks = source.count(b"\n", start, end)
    room, line, counted = end - start - breaks, 0, start
    for use in uses:
        line, counted = line + source.count(b"\n", counted, use.offset), use.offset
        for number, part in enumerate((b";" + use.code).split(b"\n"), line):
            lines[number].append(part)
        room -= len(use.code) + 1 - use.code.count(b"\n")
    if room < 1 or max(lines, default=0) > breaks:
        return _VISIBLE.sub(b" ", source[start:end])
    return b"\n".join(b"".join(lines[n]) for n in range(breaks + 1)) + b";".ljust(room)


VUE = Component(component_templates.vue_uses)
SVELTE = Component(component_templates.svelte_uses)
