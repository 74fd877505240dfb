"""Finds the sentences that someone wrote in a text, leaving out what they pasted or quoted."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.memory.typed_words import typed_words

USER = "user"
ASSISTANT = "assistant"
_SPEAKERS = {
    **dict.fromkeys(("user", "human", "me", "you"), USER),
    **dict.fromkeys(("assistant", "ai", "bot", "agent", "claude", "model"), ASSISTANT),
    **dict.fromkeys(("system", "developer", "tool", "function"), "other"),
}
_TURN = re.compile(rf"^[ \t*]*({'|'.join(_SPEAKERS)})\**:\**[ \t]*", re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ x]\] )?")
_NOT_PROSE = re.compile(
    r"""\s*(?:[>|$#{}@]|//|[-=+]{3}|\[?\d{2,4}[-/:]\d\d|\[\w+\]|File\ "|at\ \S+[(:]|E\ {3}
    |(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL|FAILED|PASSED|Traceback)\b
    |npm\ (?:ERR|WARN)|(?:error|warning|fatal|hint|note|help)(?:\[\w+\])?:
    |[\w.]*(?:Error|Exception|Warning):|\S+:\d+:|[A-Z][a-z]+(?:-[A-Za-z]+)+:)""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\betc)(?<!\b[DM]r)(?<!\bMs)(?<!\bcf)"
    r"(?<![.!?])[.!?]++[\"')]?\s+"
)
_WRAPPED_LINE = 50  # A shorter line was ended on purpose.


class Turn(NamedTuple):
    speaker: str  # USER, ASSISTANT or "other".
    text: str


def speaker_of(role: str) -> str:
    return _SPEAKERS.get(role.lower(), "other")


def turns(text: str) -> Iterator[Turn]:
    """Split `User: ...` and `Assistant: ...` lines. Text with no speaker is the user's."""
    opening, *pieces = _TURN.split(_own_words(text))
    yield Turn(USER, opening)
    for role, said in zip(pieces[::2], pieces[1::2], strict=True):
        yield Turn(speaker_of(role), said)


def sentences(text: str) -> Iterator[str]:
    for paragraph in paragraphs(text):
        yield from sentences_of(paragraph)


def sentences_of(paragraph: str) -> Iterator[str]:
    start = 0
    for end in _SENTENCE_END.finditer(paragraph):
        yield paragraph[start : end.end()].strip()
        start = end.end()
    if start < len(paragraph):
        yield paragraph[start:]


def _own_words(text: str) -> str:
    return _COMMENT.sub("", _FENCE.sub("\n", typed_words(text)))


def paragraphs(text: str) -> Iterator[str]:
    """Join the lines that were only wrapped."""
    lines: list[str] = []
    for line in [*_own_words(text).split("\n"), ""]:
        bullet = _BULLET.match(line)
        words = line[bullet.end() if bullet else 0 :].strip()
        continues = bool(lines and words and not bullet and _runs_on(lines[-1], words))
        is_code = line.startswith(("    ", "\t")) and not (bullet or continues)
        is_fragment = bullet and words[:1].islower()  # It completes the line above its list.
        is_prose = words and not (is_code or is_fragment or _NOT_PROSE.match(words))
        if lines and not (continues and is_prose):
            yield " ".join(lines)
            lines = []
        if is_prose:
            lines.append(" ".join(words.split()))


def _runs_on(line: str, following: str) -> bool:
    if line.endswith((".", "!", "?", ":")):
        return False
    is_full = len(line) + len(following.split(maxsplit=1)[0]) >= _WRAPPED_LINE
    starts_sentence = re.match(r"(?:I|We|My|Our|The|Always|Never|Remember|Currently)\b", following)
    return line.endswith(",") or (is_full and not starts_sentence)
