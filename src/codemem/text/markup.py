"""Keeps someone's text from acting as Markdown."""

import re

# A code span, which stays as it is, or else what would start HTML, a link or another span.
_ACTIVE = r"(?<!`)(`+)(?!`).{1,300}?(?<!`)\1(?!`)|([`\\]|<(?=\S)|(?<=\])[(:]%s)"
_EMPHASIS = r"|[*&]|(?<![^\W_])_|_(?![^\W_])"


def escaped(text: str, *, emphasis: bool = True) -> str:
    """Return one line. An agent reads the source, so for one `emphasis` may be left alone."""
    pattern = _ACTIVE % (_EMPHASIS if emphasis else "")
    line = text.replace("\n", " ")
    return re.sub(pattern, lambda found: f"\\{found[2]}" if found[2] else found[0], line)


def code_span(text: str) -> str:
    fence, padding = _backticks(text), " " * ("`" in text)
    return fence + padding + text.replace("\n", " ") + padding + fence


def fence_for(text: str) -> str:
    """Return a fence that nothing in a text can close."""
    return max("```", _backticks(text))


def _backticks(text: str) -> str:
    """Return a run of backticks longer than any in the text."""
    return "`" + max(re.findall("`+", text), default="")
