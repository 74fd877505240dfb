"""What is said of a memory's pictures and logs."""

from collections.abc import Callable, Iterator

from codemem.schema.errors import CodememError
from codemem.schema.memory import TEXT, Attached
from codemem.schema.results import Memory
from codemem.text.display import inert, plural, shortened
from codemem.wording.lines import BLANK, Line, line, styled

_LAST_LINES = 20
_LONGEST_LINE = 200


def attachment_lines(memory: Memory) -> Iterator[Line]:
    for each in memory.attachments:
        kind = "text" if each.type == TEXT else "picture"
        if each.size is None:
            facts = styled(f"[{kind}, its file is missing]", "red")
        else:
            facts = styled(f"[{kind}, {-(-each.size // 1000):,} kB] {each.path}", "dim")
        yield line(styled("+", "dim"), " ".join(each.name.split()), facts, separator=" ")


def log_lines(memory: Memory, read: Callable[[str, str], Attached]) -> Iterator[Line]:
    """Yield the end of each log, which is where it says what went wrong."""
    for each in memory.attachments:
        try:
            text = read(memory.id, each.name).text if each.path and each.type == TEXT else ""
        except CodememError as error:
            yield styled(inert(str(error)), "yellow")
            continue
        if lines := text.rstrip().splitlines():
            part = f", the last {_LAST_LINES} of {plural(len(lines), 'line')}"
            yield from (BLANK, styled(inert(each.name) + part * (len(lines) > _LAST_LINES), "bold"))
            for shown in lines[-_LAST_LINES:]:
                yield line(styled("│ ", "dim"), inert(shortened(shown, _LONGEST_LINE)))
