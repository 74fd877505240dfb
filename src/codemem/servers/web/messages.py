"""Warnings and errors, on their way to someone who has a page and no command line."""

import os
import re
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from codemem.schema.errors import Warn
from codemem.schema.results import plain
from codemem.text.secret_guard import OVERRIDE_ADVICE

_warnings: ContextVar[list[str]] = ContextVar("warnings")
# Advice on options, and what stands for it here. A whole command may be run in any terminal.
_REWORDINGS = {
    re.escape(OVERRIDE_ADVICE): "",
    r" Use --param\.": "",
    r": give --param \S{1,200}=VALUE\.": ". Write the value in its place.",
    r"`codemem edit \w+ --type semantic` keeps it": "Changing its type keeps it",
    r"; `codemem forget \w+` drops this one": "",
    r"`codemem edit \w+ --type T` changes": "Edit changes",
    r"(?s)^Memory \w+ seems to say otherwise: .*": "",  # The page asks which of them holds.
    r" (Mend that, or l|L)eave out --diff\.": "",
    r"add --each NAME": "give their name",
    r"--([a-z]+)-([a-z]+) needs --at, to": r"“\1 \2” needs some code under About, to",
    r" `index --history 0` stops trying\.": "",
}


def hold_for_page(root: Path) -> Warn:
    """Return what keeps a warning for the answer to the call in hand."""

    def hold(message: str) -> None:
        if warning := reworded(message.replace(f"{root}{os.sep}", "")):
            _warnings.get([]).append(warning)

    return hold


def answer_with_warnings(call: Callable[[], Any]) -> dict[str, Any]:
    warnings: list[str] = []
    _warnings.set(warnings)
    return {"answer": plain(call()), "warnings": warnings}


def reworded(message: str) -> str:
    for advice, instead in _REWORDINGS.items():
        message = re.sub(advice, instead, message)
    return message


def refusal(error: Exception) -> dict[str, Any]:
    """`may_override` says that it would go through with `allow_secrets`."""
    return {"error": reworded(str(error)), "may_override": OVERRIDE_ADVICE in str(error)}
