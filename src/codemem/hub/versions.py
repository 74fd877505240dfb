"""Says whether a version is one that a manifest asks for, in the notations of five registries."""

import operator
import re
from collections.abc import Callable

Numbers = tuple[int, ...]

_CLAUSE = r"(===?|~=|!=|<=?|>=?|[=^~])?\s{0,9}v?(\d{1,20}(?:\.\d{1,20}){0,5})(\.[*xX+])?([\w.+-]*+)"
_COMPARISONS: dict[str, Callable[[Numbers, Numbers], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def admits(wanted: str, version: str) -> bool:
    """Whatever is unknown, or cannot be read, is admitted: a warning must have a reason."""
    found = re.fullmatch(_CLAUSE, version)
    if not found:
        return True
    return any(
        all(_holds(clause, _numbers(found[2]), found[4]) for clause in re.findall(_CLAUSE, option))
        for option in _as_comparisons(wanted).split("||")
    )


def _as_comparisons(wanted: str) -> str:
    """Rewrite Maven's `[1,2)` and npm's `1 - 2`."""
    if wanted[:1] in ("[", "(") and "," in wanted:
        low, _, high = wanted[1:-1].partition(",")
        return f">{'=' * (wanted[0] == '[')}{low} <{'=' * (wanted[-1] == ']')}{high}"
    low, is_span, high = wanted.partition(" - ")
    return f">={low} <={high}" if is_span else wanted


def _holds(clause: tuple[str, ...], have: Numbers, have_suffix: str) -> bool:
    sign, text, star, suffix = clause
    written = _numbers(text)
    if sign in _COMPARISONS:
        return _COMPARISONS[sign](_padded(have), _padded(written))
    if sign in ("^", "~", "~="):
        first_telling = next((n for n, number in enumerate(written, 1) if number), len(written))
        fixed = {"^": first_telling, "~": 2, "~=": len(written) - 1}[sign]
        kept = written[:fixed]
        return _padded(have) >= _padded(written) and _padded(have)[: len(kept)] == kept
    if star:
        is_equal = _padded(have)[: len(written)] == written
    else:
        is_equal = _padded(have) == _padded(written) and suffix == have_suffix
    return is_equal != (sign == "!=")


def _numbers(text: str) -> Numbers:
    return tuple(map(int, text.split(".")))


def _padded(numbers: Numbers) -> Numbers:
    return (*numbers, *[0] * (6 - len(numbers)))
