"""Reads tests that are written in Markdown. Each `##` heading starts a case."""

import re
from typing import NamedTuple

import pytest
from markdown_it import MarkdownIt


class Case(NamedTuple):
    blocks: list[tuple[str, str]]  # What each opening fence says, and the text that it holds.
    listed: list[str]  # The items of its bulleted lists.

    @property
    def files(self):
        return dict(self.blocks)


def cases_in(folder):
    """Return a pytest parameter for each case of each page under a folder."""
    return [
        pytest.param(case, id=f"{page.relative_to(folder).as_posix()}: {heading}")
        for page in sorted(folder.rglob("*.md"))
        for heading, case in _cases_of(page.read_text(encoding="utf-8"))
    ]


def _cases_of(text):
    lines, cases = text.split("\n"), []
    for token in MarkdownIt().disable("inline").parse(text):
        if token.type == "heading_open" and token.tag == "h2":
            cases.append((lines[token.map[0]].removeprefix("## "), Case([], [])))
        elif cases and token.type == "fence":
            cases[-1][1].blocks.append((token.info, token.content))
        elif cases and token.type == "list_item_open" and token.markup == "-":
            cases[-1][1].listed.append(re.sub(r"^- ", "", lines[token.map[0]]))
    return cases
