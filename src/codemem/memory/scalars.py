"""Checks the single values that a memory's fields are made of."""

import re
from typing import Any

from codemem.schema.errors import CodememError
from codemem.text.display import choose

LONGEST_FIELD = 4_000
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def check_text(value: Any, longest: int) -> str:
    if not isinstance(value, str | int | float):
        raise CodememError("expected text")
    text = str(value)
    if len(text) > longest:
        raise CodememError(f"the text is longer than {longest:,} characters; split or shorten it")
    if _NOT_TEXT.search(text):
        raise CodememError("the text holds a NUL or bytes that are not Unicode")
    return text


def check_line(value: Any) -> str:
    return check_text(value, LONGEST_FIELD).strip()


def check_count(value: Any) -> int:
    if not re.fullmatch("[0-9]{1,9}", check_line(value)):
        raise CodememError(f"{value} is not a whole number")
    return int(value)


def check_flag(value: Any) -> bool:
    return _FLAGS[choose("yes or no", check_line(value), list(_FLAGS))]
