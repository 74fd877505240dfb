"""Writes to the terminal. `rich` takes longer to import than a recall takes, so this does not."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TextIO

from codemem.schema.errors import Progress
from codemem.schema.results import plain
from codemem.text.display import inert

if TYPE_CHECKING:
    from codemem.wording.lines import Line

_CODES = {
    "bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36
}  # fmt: skip
_WIDEST = 100


class Styled(str):
    """Text that is safe to print, and may hold our own colours."""


def safe(text: object) -> Styled:
    """Make control characters visible, so that someone's text cannot drive the terminal."""
    return text if isinstance(text, Styled) else Styled(inert(str(text)))


def style(text: object, *names: str, stream: TextIO | None = None) -> Styled:
    shown = safe(text)
    wanted = (stream or sys.stdout).isatty() and _has_colours()
    if not (wanted and shown and names):
        return shown
    return Styled(f"\x1b[{';'.join(str(_CODES[name]) for name in names)}m{shown}\x1b[0m")


def _has_colours() -> bool:
    """Windows' old console, which sets none of these, would print the codes as they are."""
    knows_codes = os.name != "nt" or any(map(os.getenv, ("WT_SESSION", "TERM_PROGRAM", "TERM")))
    return knows_codes and not os.environ.get("NO_COLOR")


def join(*parts: object, separator: str = "") -> Styled:
    return Styled(separator.join(safe(part) for part in parts if part not in ("", None)))


def say(*parts: object) -> None:
    """Print a line. Whatever `style` did not make is printed as mere text."""
    sys.stdout.write(join(*parts) + "\n")


def complain(kind: str, message: str) -> None:
    label = style(f"{kind}:", "red" if kind == "error" else "yellow", "bold", stream=sys.stderr)
    sys.stderr.write(join(label, " ", message) + "\n")


def print_json(value: Any) -> None:
    sys.stdout.write(json.dumps(plain(value), indent=2 if sys.stdout.isatty() else None) + "\n")


def width() -> int | None:
    """Return the columns to wrap prose at, or None when the output is not a terminal."""
    try:
        return min(os.get_terminal_size(sys.stdout.fileno()).columns or _WIDEST, _WIDEST)
    except (OSError, ValueError):
        return None


def print_lines(lines: Iterable["Line"], indent: str = "") -> None:
    for line in lines:
        painted = join(*(style(span.text, *filter(_CODES.get, span.styles)) for span in line.spans))
        say(indent, Styled(painted.rstrip(" ")))


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """Show progress on a terminal, from the first time that there is any."""
    if not sys.stderr.isatty():
        yield None
        return
    bars: list[Any] = []

    def report(step: str, done: int, total: int) -> None:
        if not bars:
            from rich.console import Console
            from rich.progress import Progress as Bar

            bars.append(Bar(console=Console(stderr=True), transient=True))
            bars[0].start()
        bar = bars[0]
        if not bar.tasks or bar.tasks[0].description != step:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(step, total=total or None)
        bar.update(bar.task_ids[0], completed=done)

    try:
        yield report
    finally:
        for bar in bars:
            bar.stop()
