"""Compares two versions: which tokens came and went, and which lines that concerns."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from codemem.code.spans import shared_start
from codemem.linker.bearing.tokenised import Line, Version

_MOST_COMPARED = 250_000  # Pairs of lines or of tokens. Beyond it, all of a stretch has changed.
FORMATTING = frozenset([*"(){}[]+%.=", "${", "format", "Sprintf", "!r", "!s"])
_PLACEHOLDER = re.compile(r"%[srdv]|\{[0-9]?(?:![rs])?\}")
_BEFORE_A_LOCAL = ("as", "for", "let", "var", "val", "const", "mut", "$")
_AFTER_A_LOCAL = ("=", ":=", "in")
# `for a, b in`, `a, b = `, `if a, ok := ` and `|a, b|`. Tokens have no commas to tell these by.
_UNPACKED = (
    r"(?:^\s*+|\b(?:for|let|var|val|const|local) |\bif (?=[\w, ]+:=)|\|)"
    r"([(\[]*+\w++(?:[)\]]*+, ?[(\[]*+\w++)++[)\]]*+)(?: (?::?=|in|of) |\|)"
)


class Side(NamedTuple):
    """An edit as one version has it."""

    tokens: list[str]  # That the other version lacks here.
    lines: list[Line]  # That hold them, or that stand where the other version's are.
    around: list[Line]  # The conditions that those lines are under, and what is under them.


class Edit(NamedTuple):
    """One stretch of lines that differs."""

    old: Side
    new: Side


class Change(NamedTuple):
    before: Version
    after: Version
    edits: list[Edit]


def change_between(before: Version, after: Version) -> Change:
    return Change(before, after, _edits_between(before, after))


def _edits_between(before: Version, after: Version) -> list[Edit]:
    """Layout, comments, type hints and the names of local variables make no edit."""
    renamed = _renamed_locals(before, after)
    old = [tuple(renamed.get(token, token) for token in line.tokens) for line in before.lines]
    new = [line.tokens for line in after.lines]
    edits = []
    for old_span, new_span in differences(old, new):
        old_tokens = [token for line in old[old_span] for token in line]
        new_tokens = [token for line in new[new_span] for token in line]
        spans = list(differences(old_tokens, new_tokens))
        if spans and not _only_formats_anew(old_tokens, new_tokens):
            went, came = zip(*spans, strict=True)
            edits.append(
                Edit(_side(before.lines, old_span, went), _side(after.lines, new_span, came))
            )
    return edits


def _only_formats_anew(old: list[str], new: list[str]) -> bool:
    """Say whether the same text is built from the same values, as when `%` becomes an f-string."""

    def parts(tokens: list[str]) -> tuple[str, list[str]]:
        strings = "".join(token[1:] for token in tokens if token.startswith('"'))
        others = [t for t in tokens if not t.startswith('"') and t not in FORMATTING]
        return _PLACEHOLDER.sub("", strings), others

    def way(tokens: list[str]) -> list[int]:
        return [sum(token.startswith('"') for token in tokens), *map(tokens.count, ("%", "format"))]

    return way(old) != way(new) and bool(parts(old)[0]) and parts(old) == parts(new)


def side_of(lines: list[Line], touched: set[int], tokens: list[str]) -> Side:
    """Return the side of an edit that touches the lines at some positions."""
    around = {other for at in touched for other in (*_over(lines, at), *_under(lines, at))}
    return Side(
        tokens,
        [lines[at] for at in sorted(touched)],
        [lines[at] for at in sorted(around - touched)],
    )


def differences(old: Sequence[object], new: Sequence[object]) -> Iterator[tuple[slice, slice]]:
    start = shared_start(old, new)
    end = shared_start(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if len(old) * len(new) > _MOST_COMPARED:
        yield slice(start, start + len(old)), slice(start, start + len(new))
        return
    for tag, old_from, old_to, new_from, new_to in SequenceMatcher(
        None, old, new, autojunk=False
    ).get_opcodes():
        if tag != "equal":
            yield slice(start + old_from, start + old_to), slice(start + new_from, start + new_to)


def _side(lines: list[Line], span: slice, changed: Sequence[slice]) -> Side:
    placed = [(token, at) for at in range(span.start, span.stop) for token in lines[at].tokens]
    tokens = [token for part in changed for token, _ in placed[part]]
    touched = {at for part in changed for _, at in placed[part]}
    if span.stop - span.start == 1:
        touched.add(span.start)
    return side_of(lines, touched, tokens)


def _over(lines: list[Line], at: int) -> Iterator[int]:
    """Indentation tells the structure, in any language. The outermost line is over everything."""
    indent = lines[at].indent
    for other in range(at - 1, max(at - 200, 0), -1):
        if lines[0].indent < lines[other].indent < indent:
            indent = lines[other].indent
            yield other


def _under(lines: list[Line], at: int) -> Iterator[int]:
    if lines[at].indent > lines[0].indent:
        for other in range(at + 1, min(at + 200, len(lines))):
            if lines[other].indent <= lines[at].indent:
                return
            yield other


def _renamed_locals(before: Version, after: Version) -> dict[str, str]:
    """Pair the variables that only one version has, if each has as many and uses them as often."""
    old, new = before.tokens, after.tokens
    went, came = _locals_of_one(before, new), _locals_of_one(after, old)
    pairs = zip(went, came, strict=False) if len(went) == len(came) else ()
    return {then: now for then, now in pairs if old.count(then) == new.count(now) > 1}


def _locals_of_one(version: Version, other: list[str]) -> list[str]:
    tokens = version.tokens
    lists = (found[1] for line in version.lines for found in re.finditer(_UNPACKED, line.text))
    unpacked = set(re.findall(r"\w+", " ".join(lists)))
    parameters = tokens[: tokens.index("{")] if "{" in tokens else tokens
    known = {*other, *parameters}
    found = [
        name
        for (before, name), after in zip(pairwise(tokens), tokens[2:], strict=False)
        if name not in known and name.isidentifier() and before not in (".", "->")
        if before in _BEFORE_A_LOCAL or after in _AFTER_A_LOCAL or name in unpacked
    ]
    return list(dict.fromkeys(found))
