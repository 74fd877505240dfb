"""What a coverage report says, whatever its format."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

_NO_CODE = rb"\s*(?:\Z|//|# )"
_MOST_IDLE = 0.05  # Source maps are not exact.


@dataclass
class FileCoverage:
    lines: dict[int, bool] = field(default_factory=dict)  # Whether each runnable line ran.
    # By the line where it starts, whether a function was ever entered.
    entered: dict[int, bool] = field(default_factory=dict)
    # By line, the tests that ran it, as the report names them.
    contexts: dict[int, set[str]] = field(default_factory=dict)
    # For a report that counts statements: by a block's position, its line, size and whether it ran.
    blocks: dict[str, tuple[int, int, bool]] = field(default_factory=dict)
    stated: tuple[int, int] | None = None  # What ran and could have, if its lines do not add up.

    def add_line(self, line: int | str, hits: float | str) -> None:
        self.lines[int(line)] = self.lines.get(int(line), False) or float(hits) > 0

    def add_function(self, line: int | str, hits: float | str) -> None:
        self.entered[int(line)] = self.entered.get(int(line), False) or float(hits) > 0

    def add_block(self, position: str, line: int, statements: int, ran: bool) -> None:
        if ran or position not in self.blocks:
            self.blocks[position] = (line, statements, ran)

    def add_all(self, other: "FileCoverage") -> None:
        self.stated = None if self.lines else other.stated
        for line, ran in other.lines.items():
            self.add_line(line, ran)
        for line, ran in other.entered.items():
            self.add_function(line, ran)
        for line, names in other.contexts.items():
            self.contexts.setdefault(line, set()).update(names)
        for position, block in other.blocks.items():
            self.add_block(position, *block)

    def skip_between(self, marker: bytes, source: bytes) -> None:
        is_skipping = False
        for number, text in enumerate(source.splitlines(), 1):
            if re.match(marker, text):
                is_skipping = not is_skipping
            elif is_skipping:
                self.lines.pop(number, None)

    def fits(self, source: bytes) -> bool:
        """Lines that were measured in another text start and end in the blanks of this one.

        Some tools count whatever lies between, and some count a whole file from first to last.
        """
        texts = source.split(b"\n")
        if max(self.lines, default=0) > len(texts):
            return False
        ends = {n for n in self.lines if n + 1 not in self.lines}
        if not self.blocks:  # One of those may start with a remark.
            ends |= {n for n in self.lines if n - 1 not in self.lines}
        inner = [texts[n - 1] for n in ends if 1 < n < len(texts) - 1]
        idle = sum(bool(re.match(_NO_CODE, text)) for text in inner)
        return idle <= _MOST_IDLE * len(inner)

    def counted(self) -> list[tuple[int, int, bool]]:
        """Return what the report's own figure counts: its line, its weight, and whether it ran."""
        return sorted(self.blocks.values() or ((line, 1, ran) for line, ran in self.lines.items()))


@dataclass
class Report:
    # By path, as the report spells it.
    files: dict[str, FileCoverage] = field(default_factory=lambda: defaultdict(FileCoverage))
    folders: list[str] = field(default_factory=list)  # Those where a relative path may start.
    has_module_paths: bool = False  # A path starts with the name of its module.
    runs_definitions: bool = True  # The line that defines a function may run without a call.
    lists_only_what_ran: bool = False  # Which other lines could have is left to the source.
    skip_marker: bytes = b""  # The pattern of a line that turns counting off, and on again.
