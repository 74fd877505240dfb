"""One place where a name, or another form of it, stands in a file, and what stands beside it."""

import re

from codemem.graph.unseen.files import SearchedFile
from codemem.graph.unseen.sought import Sought
from codemem.text.spelling import folded
from codemem.text.words import is_telling

CONTEXT_BYTES = 120
_RECEIVER = re.compile(r"(?:(?<!\.)\.|->|::)\s*$")
_QUALIFIER = re.compile(r"(\w+)(?:\.|::?|->|[#@])$")
_CALL = re.compile(r"\s*\(")
_SHORTEST_ABBREVIATION = 4


class Occurrence:
    def __init__(self, sought: Sought, file: SearchedFile, start: int, end: int) -> None:
        self.sought, self.file, self.start, self.end = sought, file, start, end
        self.line = file.line_at(start)
        self.word = file.text(start, end)
        self.is_exact = self.word == sought.name
        self.is_telling = sought.is_telling if self.is_exact else is_telling(self.word)
        line_start, line_end = file.span_of(self.line)
        self.before = file.text(max(line_start, start - CONTEXT_BYTES), start)
        self.after = file.text(end, min(line_end, end + CONTEXT_BYTES))

    @property
    def has_receiver(self) -> bool:
        return bool(_RECEIVER.search(self.before))

    @property
    def is_called(self) -> bool:
        return bool(_CALL.match(self.after))

    @property
    def is_qualified(self) -> bool:
        """As in `jobs.purge`, `Cart@total`, or `posts#show` for a `PostsController`."""
        found = _QUALIFIER.search(self.before)
        word = folded(found[1]) if found else ""
        is_of_owner = word in folded(self.sought.owner_name) and len(word) >= _SHORTEST_ABBREVIATION
        return is_of_owner or word in self.sought.homes

    @property
    def is_by_generated_class(self) -> bool:
        found = _QUALIFIER.search(self.before)
        return bool(found and self.sought.may_be_compiled_into(found[1], self.file))

    @property
    def is_in_same_family(self) -> bool:
        return self.file.naming is self.sought.naming

    def follows(self, pattern: str, offset: int) -> bool:
        """Say whether a pattern, and perhaps a quote, ends at an offset of the file."""
        before = self.file.text(max(0, offset - CONTEXT_BYTES), offset)
        return bool(re.search(rf"(?:{pattern})[\"'`]?\Z", before))
