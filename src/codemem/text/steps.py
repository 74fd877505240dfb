"""Tells the numbers of a list's steps from the figures in a text."""

import re

_NUMBER = r"(?:step (\d\d?)[.:)]?|\(?(\d\d?)[.)])(?=\s)"
_STARTING_A_LINE = re.compile(rf"(?im)^[ \t>#*-]*{_NUMBER}")
_IN_A_SENTENCE = re.compile(rf"(?i)(?:^|(?<=[.:;,!]\s)|(?<=\s)(?=\(?\d\d?\)|step)){_NUMBER}")


def without_step_numbers(text: str) -> str:
    """A step's number counts on from one. So a figure that ends a sentence is not taken for one."""
    expected = {1}

    def unless_a_step(found: re.Match[str]) -> str:
        number = int(found[1] or found[2])
        if number not in expected:
            return found[0]
        expected.add(number + 1)
        return ""

    has_list = len(_STARTING_A_LINE.findall(text)) > 1
    return (_STARTING_A_LINE if has_list else _IN_A_SENTENCE).sub(unless_a_step, text)
