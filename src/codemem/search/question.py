"""Reads what is searched for: its terms, and the names, paths and frames in it."""

import re
from collections import Counter
from typing import NamedTuple

from codemem.indexer.facets.conventions import conventions_at
from codemem.indexer.terms import terms_of, token_terms, tokens_of

_LONGEST_TEXT, _LONGEST_LINE, _LONGEST_TITLE = 40_000, 1_000, 300
_MOST_TERMS, _MOST_NAMES = 400, 200
_MOST_WORDS_NAMED = 4
_FEWEST_TERMS_OF_REPORT, _MOST_WORDS_OF_QUESTION = 8, 15
_FEWEST_WORDS_OF_FAULT = 3
_FAULT = (
    r"(?i)^\W*(?:fix(?:e[sd])?|bug|regression)\b|n't\b|\b(?:crashes|fails|hangs|ignores|leaks"
    r"|raises|throws|broken|wrong(?:ly)?|incorrect(?:ly)?|does not|no longer|instead of)\b"
)
_ASKING = r"(?i)(?:how|where|what|which|who)\b"
_SAMPLE = r"(?s)```.*?```|\n(?:    |\t|>>> |In \[)[^\n]*"
_COLOUR = r"\x1b\[[0-9;]*m"  # In a pasted log, its last letter would join the next word.
_VERSION_LINE = r"""\W*+[\w .-]{1,30}?[\s:=]++"?(?:v?\d++\.\d[\w.+-]*+|None)\W*+$"""
_IDENTIFIER = r"(?<!\w)[^\W\d]\w*+(?:(?:\.|::|->|#)[^\W\d]\w*+)*+"
_LOOKS_LIKE_CODE = r"[\W_]|[a-z][A-Z]|[A-Z][A-Z][a-z]"
# The line number follows as in `a.py", line 3`, `a.js:3`, `A.cs:line 3` or `a.php(3)`.
_PATH = r"""(?<![\w./\\@$+-])([\w./\\@$+-]++)(?:(?:"?, line |:line |:|\(|#L)(\d{1,7}))?"""
_ROLE_WORDS = {
    "test": r"(?:\b|_)(?:tests?|specs?|tested|fixtures?)(?:\b|_)",
    "example": r"\b(?:examples?|samples?|demos?|benchmarks?)\b",
    "generated": r"\bgenerated (?:code|files?|clients?)\b",
    "vendored": r"\b(?:vendor(?:ed)?|third.party)\b",
}


class Frame(NamedTuple):
    """A path in the text, with the line number and the words that stand by it."""

    path: str
    line: int
    words: frozenset[str]


class Question(NamedTuple):
    text: str
    terms: list[str]  # In order.
    weights: dict[str, float]  # Of each term, by how often it is said.
    title_terms: frozenset[str]  # Those of the first line.
    prose_terms: frozenset[str]  # Those outside samples of code and pasted output.
    # Dotted names, and whether each is written as code is. Only the first line's need not be.
    names: dict[str, bool]
    frames: list[Frame]  # The innermost first.
    is_report: bool  # Not a name or a short question.
    roles: frozenset[str]  # The kinds of file around the project's own code that it asks about.

    @property
    def is_one_word(self) -> bool:
        return len(self.text.split()) == 1

    def saying_matched(self, terms: list[str]) -> str:
        return "matches " + ", ".join(f'"{word}"' for word in self._words_for(terms))

    def _words_for(self, terms: list[str]) -> list[str]:
        """Return the first few terms as the text spells them. A whole name stands for its parts."""
        words: list[str] = []
        for term in terms:
            if len(words) < _MOST_WORDS_NAMED and not any(
                term in token_terms(w.encode()) for w in words
            ):
                spellings = (
                    word for word in tokens_of(self.text.encode()) if term in token_terms(word)
                )
                words.append(next(spellings).decode(errors="replace"))
        return words


def read_question(text: str) -> Question:
    text = re.sub(_COLOUR, "", text)
    text = _without_boilerplate(text.strip()[:_LONGEST_TEXT]) or text.strip()[:_LONGEST_TITLE]
    title = text.partition("\n")[0][:_LONGEST_TITLE]
    terms = terms_of(text.encode())
    counts = dict(list(Counter(terms).items())[:_MOST_TERMS])
    is_long = "\n" in text or len(text.split()) > _MOST_WORDS_OF_QUESTION
    is_report = (is_long and len(counts) >= _FEWEST_TERMS_OF_REPORT) or _tells_of_a_fault(title)
    code_names = [name for name, is_code in _names(text).items() if is_code]
    asked = (role for role, words in _ROLE_WORDS.items() if re.search(words, title, re.I))
    return Question(
        text=text,
        terms=terms,
        weights={term: min(count, 12) ** 0.75 for term, count in counts.items()},
        title_terms=frozenset(terms_of(title.encode())),
        prose_terms=frozenset(terms_of(re.sub(_SAMPLE, "", text).encode())),
        names=_names(title) | dict.fromkeys(code_names[:_MOST_NAMES], True),
        frames=_frames(text),
        is_report=is_report,
        # A report speaks of tests because it has one that fails.
        roles=frozenset(() if is_report else asked),
    )


def _tells_of_a_fault(title: str) -> bool:
    is_sentence = len(title.split()) >= _FEWEST_WORDS_OF_FAULT
    return is_sentence and bool(re.search(_FAULT, title)) and not re.match(_ASKING, title)


def _without_boilerplate(text: str) -> str:
    """Drop the hints of an issue template, and lists of installed versions."""
    first, *rest = text.split("<!--")
    shown = first + "".join(part.partition("-->")[2] for part in rest)
    title, *lines = (line[:_LONGEST_LINE] for line in shown.strip().split("\n"))
    return "\n".join([title, *(line for line in lines if not re.match(_VERSION_LINE, line))])


def _names(text: str) -> dict[str, bool]:
    names: dict[str, bool] = {}
    for found in re.finditer(_IDENTIFIER, text):
        before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
        is_code = before in ("`", ".") or after == "(" or re.search(_LOOKS_LIKE_CODE, found[0])
        name = re.sub("::|->|#", ".", found[0])
        names[name] = names.get(name, False) or bool(is_code)
    return names


def _frames(text: str) -> list[Frame]:
    frames, is_reversed = [], False
    lines = text.split("\n")
    for above, line in zip(["", *lines], lines, strict=False):
        for written, number in re.findall(_PATH, line) if "." in line else ():
            path = written.rstrip(".").replace("\\", "/")
            if conventions := conventions_at(path):
                is_reversed |= conventions.frames == "innermost last"
                is_above = conventions.frames == "function above path"
                beside = above if is_above else line.replace(written, " ")
                frames.append(Frame(path, int(number or 0), frozenset(re.findall(r"\w+", beside))))
    if is_reversed:
        frames.reverse()
    return frames[:_MOST_TERMS]
