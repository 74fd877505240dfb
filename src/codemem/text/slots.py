"""Marks, inside a string, the parts that a function's callers supply.

In `def get(path): send("/api" + path)`, the URL is spelled `/api` and then the slot of `path`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from codemem.text.routes import HOLE

SLOT = re.compile("\1([^\2]*)\2([^\2]*)\2([^\3]*)\3")
NAMED_ROUTE = re.compile("\4([^\3]*)\3")
# Only strings and parameters that are written with such a word are kept, which saves time.
PATH_WORDS = (
    r"(?i)ur[il]|path|endpoint|route|resource|href|prefix|base"
    r"|^(?:p|u|input|target|opts|options|config)$"
)
OPTION_WORDS = r"method|verb|^opt|options|config|^init$|^req"


class Slot(NamedTuple):
    function: str
    parameter: str
    field: str = ""

    def __str__(self) -> str:
        return f"\1{self.function}\2{self.parameter}\2{self.field}\3"


def slots_in(template: str) -> Iterator[Slot]:
    return map(Slot._make, SLOT.findall(template))


def named_route(name: str) -> str:
    """Spell the URL of the route that has a name."""
    return f"\4{name}\3"


def without_slots(template: str) -> str:
    return SLOT.sub(HOLE, template)


def may_be_path(written: str) -> bool:
    """Say whether the source of a string, or of a sum, looks like that of a URL."""
    return "/" in written or bool(re.search(rf"{PATH_WORDS}|\?\w+=", written))


names_a_path = lru_cache(maxsize=4096)(may_be_path)  # Names repeat, where strings do not.
