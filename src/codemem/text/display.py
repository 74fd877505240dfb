"""What every front end does to text before it shows it."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from codemem.schema.errors import CodememError

if TYPE_CHECKING:
    from codemem.schema.results import MaybeOutside

_CONTROLS = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# A CI runner takes these for commands when it finds them in a log.
_WORKFLOW_COMMAND = re.compile(r"^([^\S\n]*)(?=::)|(?<=##)(?=\[|vso\[)", re.MULTILINE)


def inert(text: str) -> str:
    """Keep someone's text from driving the terminal or the CI runner that shows it."""
    visible = _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)
    return _WORKFLOW_COMMAND.sub(lambda found: found[0] + "\\", visible)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest].rstrip() + "…"


def first_few(names: Sequence[str], most: int) -> str:
    """List some names, and count the rest."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def counted(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def coverage_text(share: float | None, is_old: bool | None) -> str:
    return "" if share is None else f"{share:.0%}{' (old)' if is_old else ''}"


def byline(author: str | None, agent: str | None) -> str:
    return " via ".join(filter(None, (author, agent)))


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def choose(what: str, given: str, choices: Sequence[str]) -> str:
    """Return the choice that was meant, whatever its case, or say which there are."""
    chosen = str(given).strip().lower()
    if chosen not in choices:
        raise CodememError(f"{given!r} is not a {what}. Choose from: {', '.join(choices)}.")
    return chosen


def origin_of(result: "MaybeOutside") -> str:
    """Return `httpcore@1a2b3c4`, or nothing for what is the project's own."""
    return "@".join(filter(None, (result.repository, (result.commit or "")[:7])))
