"""Separates what a user typed from what their client sent along with it.

An attached file can hold any marker, so each cut is made where it leaves the least.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator

# Gemini CLI puts the files named with @ after this.
_BEFORE_FILES = "--- Content from referenced files ---"
# Codex in an editor puts the open files and the selection before this.
_BEFORE_REQUEST = r"(?m)^## My request(?: for Codex)?:"
_EDITOR_HEADINGS = ("# Context from my IDE setup:", "# Files mentioned by the user:")
# Others use tags, as do recalled memories. Within a line, only a name such as <ide_selection> is
# taken for one: people write <div> and List<item> themselves.
_OPENING = (
    r"(?m)^[ \t]*(?P<fence>```|~~~)"
    r"|(?:^[ \t]*<(?P<tag>[a-z][\w-]*+)|<(?P<inline>[a-z]++[_-][\w-]*+))(?:\s[^<>]*+)?>"
)
_CLOSING = r"</([a-z][\w-]*+)>"


def typed_words(prompt: str, *, request_is_first: bool = False) -> str:
    """`request_is_first` is for a client that is known to put nothing before the request."""
    end = prompt.find(_BEFORE_FILES) if _BEFORE_FILES in prompt else len(prompt)
    start = 0
    if not request_is_first and "## My request" in prompt:
        start = max((found.end() for found in re.finditer(_BEFORE_REQUEST, prompt)), default=0)
    if not start and prompt.lstrip().startswith(_EDITOR_HEADINGS):
        return ""
    typed = prompt[start:end]
    return "\n".join(_outside_tags(typed)) if "<" in typed else typed


def _outside_tags(text: str) -> Iterator[str]:
    closings, openings = defaultdict(list), defaultdict(list)
    for found in re.finditer(_CLOSING, text):
        closings[found[1]].append(found.end())
    marks = list(re.finditer(_OPENING, text))
    for found in marks:
        openings[found["tag"] or found["inline"]].append(found.end())
    position, fence = 0, ""
    for found in marks:
        name = found["tag"] or found["inline"]
        if found.start() < position:
            continue
        if found["fence"]:  # A tag in a block of code is part of the code.
            fence = "" if fence == found["fence"] else fence or found["fence"]
        elif not fence and (end := _end_of(found.end(), openings[name], closings[name])):
            yield text[position : found.start()]
            position = end
        elif not fence and found["tag"]:
            yield text[position : found.start()]
            return
    yield text[position:]


def _end_of(start: int, openings: list[int], closings: list[int]) -> int | None:
    """Return the end of the last closing tag before the next block of the same name."""
    first = bisect(closings, start)
    if first == len(closings):
        return None
    following = bisect(openings, closings[first])
    if following == len(openings):
        return closings[-1]
    return closings[bisect(closings, openings[following]) - 1]
