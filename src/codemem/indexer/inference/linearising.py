"""The order in which a class's ancestors are asked for a member (C3), here and in the hub."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import TypeVar

Entry = TypeVar("Entry", bound=Hashable)
LONGEST_LINEAGE = 48


def linearised(
    start: Entry, parents: Callable[[Entry], list[Entry]], done: dict[Entry, list[Entry]]
) -> list[Entry]:
    if start not in done:
        done[start] = []  # A class that inherits from itself adds nothing the second time.
        direct = parents(start) if len(done) < LONGEST_LINEAGE else []
        lines = [line for parent in direct if (line := linearised(parent, parents, done))]
        if len(lines) > 1:
            lines = [_merge([*lines, [line[0] for line in lines]])]
        done[start] = [start, *lines[0]] if lines else [start]
    return done[start]


def _merge(lines: list[list[Entry]]) -> list[Entry]:
    merged: dict[Entry, None] = {}
    waiting = Counter(entry for line in lines for entry in line[1:])
    stacks = [line[::-1] for line in lines]
    while stacks := [stack for stack in stacks if stack]:
        head = next((stack[-1] for stack in stacks if not waiting[stack[-1]]), stacks[0][-1])
        merged[head] = None
        for stack in stacks:
            while stack and stack[-1] in merged:
                stack.pop()
                if stack:
                    waiting[stack[-1]] -= 1
    return list(merged)
