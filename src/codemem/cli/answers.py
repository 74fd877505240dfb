"""Prints the answers about code."""

from typing import Any

from codemem.cli.cards import print_card
from codemem.cli.terminal import print_json, print_lines, say, style
from codemem.wording import worded
from codemem.wording.lines import and_more

_MOST_CARDS = 10


def print_answer(answer: Any, as_json: bool, memories_heading: str = "Memories") -> None:
    if as_json:
        print_json(answer)
        return
    print_lines(worded(answer))
    if answer.memories:
        say("\n", style(memories_heading, "bold"))
    for memory in answer.memories[:_MOST_CARDS]:
        print_card(memory)
    print_lines(and_more(len(answer.memories) - _MOST_CARDS))
