"""Maven's repositories, which Gradle shares."""

import re

from codemem.indexer.facets.registry import NO_REGISTRY
from codemem.indexer.generic.spelling import CALL_NAME, CONSTRUCTOR_NAME

_INTERVAL = r"([\[(\]])([^,()\[\]]*+)(,?)([^,()\[\]]*+)([\])\[])"
_RELEASE = r"(?i)[.-](?:ga|final|release)$"


def _admits(wanted: str, version: str) -> bool:
    if wanted.endswith("+"):  # Gradle's prefix.
        return version.startswith(wanted[:-1])
    have = _order(version)
    for opening, low, comma, high, closing in re.findall(_INTERVAL, wanted):
        high = high if comma else low
        is_above = not low or (have >= _order(low) if opening == "[" else have > _order(low))
        is_below = not high or (have <= _order(high) if closing == "]" else have < _order(high))
        if is_above and is_below:
            return True
    return wanted[0] not in "[(]" and have == _order(wanted.removesuffix("!!"))


def _order(version: str) -> tuple[list[int], bool, str]:
    """Zeros at the end do not count, and a qualifier comes before the release."""
    numbers, _, qualifier = re.sub(_RELEASE, "", version.strip().removeprefix("v")).partition("-")
    return [*map(int, re.sub(r"(?:\.0)+$", "", numbers).split("."))], not qualifier, qualifier


REGISTRY = NO_REGISTRY._replace(
    name="maven",
    admits=_admits,
    nests_modules=True,
    constructors=(CONSTRUCTOR_NAME,),
    call_operators=(CALL_NAME,),
    pickers=("get", "pop", "orElseThrow"),
)
