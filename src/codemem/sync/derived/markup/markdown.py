"""Markdown, and MDX, which adds imports and components to it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from codemem.sync.derived.markup.section import Heading, Section, bodies, joined

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_MODULE_LINE = re.compile(r"import .*['\"];?$|export (?:const|default|function) ")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_ANCHOR = re.compile(r"\{[:#][^{}]*\}$")
# Only blocks matter. In MDX a component's children are indented, and are no sample.
_MARKDOWN = MarkdownIt("commonmark").disable(["inline", "reference"])
_MDX = MarkdownIt("commonmark").disable(["inline", "reference", "html_block", "code"])


def sections(text: str, parser: MarkdownIt = _MARKDOWN) -> Iterator[Section]:
    text = _FRONT_MATTER.sub("", text)
    lines = text.split("\n")
    prose = [""] * len(lines)
    headings = []
    for opening, token in pairwise(parser.parse(text)):
        if token.type != "inline" or not token.map or not opening.map:
            continue
        if opening.type == "heading_open" and not opening.level:
            headings.append(Heading(_ANCHOR.sub("", token.content).strip(), *opening.map))
        elif not _MODULE_LINE.match(token.content.partition("\n")[0]):
            start, end = token.map
            prose[start:end] = lines[start:end]
    for title, part in bodies(headings, len(lines)):
        yield Section(title, joined(lines[part]), _TAG.sub(" ", joined(prose[part])))


def mdx_sections(text: str) -> Iterator[Section]:
    return sections(text, _MDX)
