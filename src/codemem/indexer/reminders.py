"""Finds the comments worth remembering: TODO, FIXME and HACK notes, and reasons."""

import re
from collections.abc import Iterable, Iterator

_TODO = re.compile(r"@?(?:TODO|FIXME|HACK)\b")
_OPENING = re.compile(r"\s*+(?:#+:?|//+!?|/\*+!?|\*+(?!/))?")
_WARNING = re.compile(r"(?:NOTE|NB|WARNING|IMPORTANT|SAFETY|XXX)\b|(?:Note|Warning|Important):")
_REASON = re.compile(
    r"\b(?:because|work(?:s|ing)?[ -]?around|on purpose|intentional|deliberate|due to|so that"
    r"|in order to|the reason|(?:to|this|which) (?:avoid|prevent)"
    r"|otherwise,? (?:\w+ ){1,4}w(?:ould|ill)\b"
    r"|(?:is|are) here to|exists to|for (?:backwards? )?compat|so (?:we|it|they) (?:can|do|wo|must)"
    r"|since (?:we|it|they|there|this)\b|(?:issue|bug|ticket) #?\d|gh-\d|cve-\d)"
    r"|/(?:issues?|pull|ticket|browse|bugs?)/[\w-]{0,20}\d|show_bug|(?<![\w&])#\d{3,5}\b"
)
_LEGAL_OR_TAG = re.compile(r"^@|copyright|licen[cs]e|spdx-")
_FOR_A_TOOL = ("noqa", "type: ", "pylint:", "pyright:", "pragma", "eslint-", "nolint", "fmt: ")
_MOST_TODO_LINES, _MOST_REASON_LINES = 8, 16
_FEWEST_WORDS = 4


def is_todo(note: str) -> bool:
    return bool(_TODO.match(note))


def find_reminders(comments: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    """Take each comment's first line number and text; return each note with its continuation.

    A reason keeps its line breaks, so that the definition under it can be told.
    """
    notes = []
    for number, lines in _paragraphs(comments):
        if is_todo(lines[0]):
            notes.append((number, " ".join(lines[:_MOST_TODO_LINES])))
        elif len(lines) <= _MOST_REASON_LINES and _gives_reason(" ".join(lines)):
            notes.append((number, "\n".join(lines)))
    return notes


def _paragraphs(comments: Iterable[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """Yield runs of lines of comment. An empty line ends one, and a TODO starts one."""
    start = 0
    lines: list[str] = []
    for first_line, comment in comments:
        for number, line in enumerate(comment.rstrip("\n").split("\n"), first_line):
            text = _undecorated(line)
            if lines and (not text or number != start + len(lines) or is_todo(text)):
                yield start, lines
                lines = []
            if text:
                start = start if lines else number
                lines.append(text)
    if lines:
        yield start, lines


def _undecorated(line: str) -> str:
    text = _OPENING.sub("", line, count=1).strip()
    if text.startswith(_FOR_A_TOOL):
        return ""
    return text[:-1].rstrip("*").rstrip() if text.endswith("*/") else text


def _gives_reason(text: str) -> bool:
    lower = text.lower()
    is_marked = _WARNING.match(text) or _REASON.search(lower)
    says_enough = lower.count(" ") + 1 >= _FEWEST_WORDS or "://" in lower
    return bool(is_marked and says_enough and not _LEGAL_OR_TAG.search(lower))
