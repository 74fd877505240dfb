"""Finds where a note's words are in code that changed: in the edits, or apart from them."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from typing import NamedTuple

from codemem.linker.bearing.edits import FORMATTING, Change, Edit, Side
from codemem.linker.bearing.terms import terms_in, terms_of
from codemem.linker.bearing.tokenised import Line, Version
from codemem.linker.mentions import code_words
from codemem.text.steps import without_step_numbers

_WORD = re.compile(r"\d+(?:\.\d+)+|\w+")
_FIGURE = re.compile(r"(?<![\w.])(?![01]\b(?!\.\d))\d+(?:\.\d+)*")
_SWITCH = re.compile(r"[0-9.]+|[-+*/%<>=!&|]+|(?i:true|false|not|and|or)")
_EVERYWHERE = terms_of(["none nil null true false return raise throw error get pass try"])
_MESSAGING = terms_of(["raise throw panic error exception warn log logger print println printf"])
_MESSAGING |= terms_of(["echo puts help message msg"])


class Note(NamedTuple):
    words: dict[str, str]  # By term.
    names: list[str]  # What it writes as code, and its figures.

    @property
    def telling(self) -> set[str]:
        """Its terms, less those that any line of any function may have."""
        return self.words.keys() - _EVERYWHERE

    def spelled(self, terms: Set[str]) -> list[str]:
        return [word for term, word in self.words.items() if term in terms]

    @staticmethod
    def of(text: str) -> "Note":
        text = without_step_numbers(text)
        quoted = [*code_words(text), *re.findall(r"`([^`\n]{1,200})`", text)]
        names = [name for word in quoted for name in _WORD.findall(word)]
        telling = [name for name in names if terms_in(name).keys() - _EVERYWHERE]
        return Note(terms_in(text), list(dict.fromkeys([*telling, *_FIGURE.findall(text)])))


class Overlap(NamedTuple):
    """Each set holds terms of the note."""

    removed: list[str]  # Names that the note has, and the code no longer does.
    added: list[str]
    came_or_went: set[str]  # Only one version has them.
    edited: set[str]  # They are among the tokens that differ.
    on_edited_lines: set[str]
    apart: set[str]  # The code has them, but neither on an edited line nor under or over one.
    alters_behaviour: bool  # More than the wording of messages.
    flips: bool  # Some edit only swaps a figure, an operator or a truth value.
    extracts: bool  # Some of what went is now in a helper.
    edits: list[Edit]  # Those that share most with the note come first.


def overlap_of(note: Note, change: Change, moved_out: Set[str] = frozenset()) -> Overlap:
    """`moved_out` holds the tokens of other code, which may have taken some of this over."""
    before, after, edits = change
    real = [edit for edit in edits if not _only_rewords(edit)]
    went = terms_of(t for edit in edits for t in edit.old.tokens) - terms_of(after.tokens)
    came = terms_of(t for edit in edits for t in edit.new.tokens) - terms_of(before.tokens)
    came_or_went = note.words.keys() & (came | (went - terms_of(moved_out)))
    edited = terms_of(token for edit in real for token in _differing(edit, moved_out))
    on_lines = code_terms(line for edit in real for side in edit for line in side.lines)
    near = code_terms(line for edit in real for line in _lines_near(edit)) | edited | came_or_went
    then, now = _words(before), _words(after)
    gone = then - now - moved_out
    return Overlap(
        removed=[name for name in note.names if name in gone],
        added=[name for name in note.names if name in now and name not in then],
        came_or_went=came_or_went,
        edited=note.telling & edited,
        on_edited_lines=note.telling & (on_lines | edited),
        apart=note.telling & code_terms(after.lines) - near,
        alters_behaviour=bool(real or came_or_went),
        flips=any(map(_is_a_flip, real)),
        extracts=any(token in moved_out for edit in real for token in edit.old.tokens),
        edits=sorted(edits, key=lambda edit: (-_nearness(edit, note), edit not in real)),
    )


def code_terms(lines: Iterable[Line]) -> set[str]:
    """Leave out sentences in strings, which share words with a note by chance."""
    return terms_of(token for line in lines for token in line.tokens if not _is_sentence(token))


def _lines_near(edit: Edit) -> list[Line]:
    return [line for side in edit for line in (*side.lines, *side.around)]


def _nearness(edit: Edit, note: Note) -> int:
    """A word counts once for being near the edit, and again for being in it."""
    near, inside = code_terms(_lines_near(edit)), terms_of(edit.old.tokens + edit.new.tokens)
    return len(note.telling & near) + 2 * len(note.telling & inside)


def _words(version: Version) -> set[str]:
    return {word for token in version.tokens for word in _WORD.findall(token)} | version.hints


def _differing(edit: Edit, moved_out: Set[str] = frozenset()) -> set[str]:
    """Leave out the tokens that only changed places, and those that a new helper took over."""
    old, new = (Counter(_without_messages(side)) for side in edit)
    return ((old - new).keys() - moved_out) | (new - old).keys()


def _is_a_flip(edit: Edit) -> bool:
    differing = _differing(edit)
    return bool(edit.old.tokens and edit.new.tokens and differing) and all(
        map(_SWITCH.fullmatch, differing)
    )


def _only_rewords(edit: Edit) -> bool:
    has_message = any(_without_messages(side) != side.tokens for side in edit)
    return has_message and _differing(edit) <= FORMATTING


def _without_messages(side: Side) -> list[str]:
    """A query or a template is a sentence too, but it is not said to a person."""
    is_said = not _MESSAGING.isdisjoint(code_terms([*side.lines, *side.around]))
    if is_said and any(_is_sentence(token) for line in side.lines for token in line.tokens):
        return [token for token in side.tokens if not token.startswith('"')]
    return side.tokens


def _is_sentence(token: str) -> bool:
    return token.startswith('"') and len(token.split(maxsplit=2)) > 2
