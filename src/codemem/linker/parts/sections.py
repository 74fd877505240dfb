"""The sections of a Markdown file, by the slugs that GitHub gives their headings."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING
from urllib.parse import unquote

from codemem.code.view import CodeView
from codemem.linker.kinds.parts import PartKind
from codemem.linker.parts.part import Part, PartFile
from codemem.schema.memory import Place
from codemem.schema.targets import MARKDOWN_SUFFIXES, SECTION, Target
from codemem.text.masking import masked, masked_with_check
from codemem.text.secrets import redact

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"---\n.*?\n---(?=\n)", re.DOTALL)
_OWN_SLUG = re.compile(r"\{ ?#([\w-]++) ?\}\Z")


class SectionFile(PartFile):
    """A section runs to the next heading that is no deeper, so it includes its subsections."""

    kind = SECTION
    telling_size = 9
    content_is_its_own = True

    def __init__(self, path: str, raw: bytes, code: CodeView) -> None:
        from markdown_it import MarkdownIt

        super().__init__(path, raw, code)
        self._lines = self.text.split("\n")
        front = _FRONT_MATTER.match(self.text)
        body = "\n" * front[0].count("\n") + self.text[front.end() :] if front else self.text
        blocks = MarkdownIt().enable("table").disable("inline").parse(body)
        self._blocks = [block for block in blocks if block.map]
        inline = MarkdownIt()
        self.parts = self._sections(
            [
                (int(opening.tag[1:]), _line_of(opening), _slug(inline.parseInline(title.content)))
                for opening, title in pairwise(self._blocks)
                if opening.type == "heading_open" and not opening.level
            ]
        )

    @staticmethod
    def reads(path: str) -> bool:
        return path.lower().endswith(MARKDOWN_SUFFIXES)

    @staticmethod
    def written_form(name: str) -> str:
        return max(name.lstrip("#").split("-"), key=len)

    def content(self, part: Part) -> str:
        text = "\n".join(self._texts(part))
        return masked_with_check(text) if self.reading else redact(text)

    def shown(self, part: Part) -> str:
        return masked("\n".join(self._lines[part.line - 1 : part.last_line]))

    def _texts(self, part: Part) -> Iterator[str]:
        """Line breaks and bullets do not count, but inside code every space does."""
        start, end = (
            bisect_right(self._blocks, at, key=_line_of) for at in (part.line, part.last_line)
        )
        for block in self._blocks[start:end]:
            if block.content:
                is_code = block.type in ("fence", "code_block")
                lines = block.content.split("\n")
                yield (
                    "\n".join(map(str.rstrip, lines))
                    if is_code
                    else " ".join(block.content.split())
                )

    def _sections(self, headings: list[tuple[int, int, str]]) -> list[Part]:
        parts: list[Part] = []
        still_open: list[tuple[int, int]] = []  # The depth and position of each enclosing one.
        seen: Counter[str] = Counter()
        for depth, line, slug in [*headings, (0, len(self._lines) + 1, "")]:
            while still_open and still_open[-1][0] >= depth:
                _, ended = still_open.pop()
                parts[ended] = parts[ended]._replace(last_line=self._last_written_before(line))
            if slug:
                seen[name := f"#{slug}"] += 1
                key = f"{name}#{seen[name]}" if seen[name] > 1 else name
                owner = parts[still_open[-1][1]].name if still_open else ""
                still_open.append((depth, len(parts)))
                parts.append(Part(key, name, owner, name, line, line))
        return parts

    def _last_written_before(self, line: int) -> int:
        line -= 1
        while not self._lines[line - 1].strip():
            line -= 1
        return line


class FirstSectionFile(SectionFile):
    reading = ""


def slug_of(title: str) -> str:
    kept = (c for c in title.strip().lower() if c in " -_" or unicodedata.category(c)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def _slug(title: "list[Token]") -> str:
    pieces = [piece for line in title for piece in line.children or ()]
    text = "".join(piece.content for piece in pieces if piece.type in ("text", "code_inline"))
    own = _OWN_SLUG.search(text.rstrip())
    return own[1].lower() if own else slug_of(text)


def _line_of(block: "Token") -> int:
    return block.map[0] + 1 if block.map else 0


class SectionKind(PartKind):
    def find(self, target: Target, code: CodeView) -> list[Place]:
        if not (file := SectionFile.on_disk(target.path, code) if target.symbol else None):
            return []
        slug = "#" + slug_of(unquote(target.key))
        name, _, repeat = slug.rpartition("-")  # GitHub calls the second "Setup" `#setup-1`.
        is_repeat = repeat.isdecimal() and len(repeat) < 9
        keys = [target.key, slug, *([f"{name}#{int(repeat) + 1}"] if is_repeat else [])]
        return [file.place(file.by_key[key]) for key in keys if key in file.by_key][:1]


KIND = SectionKind(SectionFile, FirstSectionFile)
