"""What each signal adds to a score, which is like the logarithm of the odds.

Most were fitted, and then rounded. See docs/measurements/finding.md.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    # Words shared with the question
    text: float
    name: float
    owner: float  # The class around a method.
    summary: float  # The start of its doc comment.
    pairs: float  # Words that follow each other in both.
    file: float
    file_name: float
    folder: float
    # What the question points to
    named: float
    file_of_named: float
    file_named: float
    frame: float
    callee: float
    # The code's shape
    function: float
    complexity: float
    length: float
    # These were set by hand.
    memory: float
    meaning: float
    aside: float  # A test, an example, generated or vendored code.
    repeat: float  # For each better result from the same file.
    asked_aside: float = 0  # In place of `aside`, for a kind that a question asks about.


# A fault is in a function, most likely an intricate one, and often in several of one file.
FOR_REPORTS = Weights(
    text=3.4,
    name=1.5,
    owner=1.0,
    summary=0,
    pairs=0.8,
    file=2.9,
    file_name=1.1,
    folder=2.3,
    named=0.9,
    file_of_named=1.3,
    file_named=2.0,
    frame=2.4,
    callee=0.7,
    function=3.5,
    complexity=1.0,
    length=0,
    memory=1.5,
    meaning=2.5,
    aside=-6,
    repeat=0,
)
# A question asks where something is done, so it is shown several places.
FOR_QUESTIONS = FOR_REPORTS._replace(
    text=1.9,
    name=1.0,
    owner=0.5,
    summary=1.4,
    pairs=0.9,
    file=1.6,
    file_name=2.3,
    folder=1.4,
    named=0.4,
    file_of_named=0.4,
    callee=1.4,
    function=0,
    complexity=0,
    length=0.45,
    meaning=4.5,
    aside=-4.5,
    asked_aside=1.5,
    repeat=-4,
)
