"""Splits a guide such as AGENTS.md into one memory for each rule or paragraph."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.memory.interchange import Item
from codemem.memory.markdown import guide_fields

FOLDER_GUIDES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")

_HEADING = re.compile(r" {0,3}#{1,6}\s+(.*)")
_BULLET = re.compile(r"[-*+]\s+")
_NUMBER = re.compile(r"\d{1,3}[.)]\s")
_FENCE = re.compile(r"\s*(`{3,}+(?!.*`)|~{3,})")
_RULE = re.compile(r"([-=*_] ?){3,}\s*$")
# Code comes first, so that a comment shown in it stays.
_UNSEEN = re.compile(
    r"(^```.*?(?:^```|\Z)|`[^`\n]+`)|\A---\n.*?\n---\n|<!--.*?(?:-->|\Z)",
    re.DOTALL | re.MULTILINE,
)
_TERSE = 3  # Words, with the bullet. A list of mostly such items means something only as a whole.


class _Block(NamedTuple):
    line: int
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()

    @property
    def is_bullet(self) -> bool:
        return bool(_BULLET.match(self.lines[0]))


def split_guide(text: str) -> Iterator[Item]:
    """Yield memories, each titled with the heading that it stands under."""
    seen = _UNSEEN.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    shared = guide_fields(text)
    for heading, blocks in _sections(seen.split("\n")):
        title = heading or shared.get("title")
        for block in _joined(blocks):
            content = _unbulleted(block)
            if len(content.split()) > 1 or not content.isascii():  # Not a badge or an @include.
                yield Item(f"line {block.line}", shared | {"title": title, "content": content})


def _sections(lines: list[str]) -> Iterator[tuple[str, list[_Block]]]:
    heading, fence = "", ""
    blocks: list[_Block] = []
    for number, line in enumerate(lines, 1):
        marker = _FENCE.match(line)
        if fence:
            blocks[-1].lines.append(line)
            fence = "" if marker and marker[1].startswith(fence) else fence
            continue
        if found := _HEADING.match(line):
            yield heading, blocks
            heading, blocks = found[1].rstrip("# \t\r"), []
        elif _RULE.match(line):
            if blocks and len(blocks[-1].lines) == 1 and not blocks[-1].is_bullet:
                yield heading, blocks[:-1]  # The line above is a heading, underlined.
                heading, blocks = blocks[-1].text, []
        elif blocks and _continues(blocks[-1], line):
            blocks[-1].lines.append(line)
        elif line.strip():
            blocks.append(_Block(number, [line]))
        fence = marker[1] if marker else ""
    yield heading, blocks


def _continues(block: _Block, line: str) -> bool:
    if not line.strip() or line[0].isspace() or _FENCE.match(line) or _NUMBER.match(line):
        return True
    return not _BULLET.match(line) and bool(block.lines[-1].strip())


def _joined(blocks: list[_Block]) -> Iterator[_Block]:
    """Keep a list whole when its items need the line that introduces them, or one another."""
    position = 0
    while position < len(blocks):
        first, end = blocks[position], position + 1
        while end < len(blocks) and blocks[end].is_bullet:
            end += 1
        bullets = [block for block in blocks[position:end] if block.is_bullet]
        if not first.is_bullet and first.text.rstrip("*_").endswith(":"):
            groups = [blocks[position : (end := max(end, position + 2))]]
        elif 2 * sum(len(block.text.split()) <= _TERSE for block in bullets) > len(bullets):
            groups = [bullets] if first.is_bullet else [[first], bullets]
        else:
            groups = [[block] for block in blocks[position:end]]
        for group in groups:
            yield _Block(group[0].line, [line for block in group for line in block.lines])
        position = end


def _unbulleted(block: _Block) -> str:
    bullet = _BULLET.match(block.text)
    if not bullet or any(_BULLET.match(line) for line in block.lines[1:]):
        return block.text
    return re.sub(rf"\n {{1,{bullet.end()}}}", "\n", block.text[bullet.end() :])
