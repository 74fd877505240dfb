"""Keeps what the spellings of one definition mean in each file, through edits to other files.

A verdict is made of a `SearchedFile` and a `Sought` alone. It stands while the file has the same
`version`, and the definition has the same `standing` and gets the same answers to what it asked.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFile, SearchedFiles
from codemem.graph.unseen.sought import Sought
from codemem.store.catalog_tables.file_rows import FileRows


class Verdict(NamedTuple):
    lines: dict[int, bool]  # Those that are unresolved, and whether each is likely.
    cost: int  # In bytes that were read closely.


class Verdicts:
    def __init__(
        self, reader: GraphReader, sought: Sought, judge: Callable[[SearchedFile], Verdict]
    ) -> None:
        self._memos, self._files = reader.view.code.memos, reader.shared(SearchedFiles)
        self._sought, self._judge = sought, judge
        self._name = f"verdicts {sought.place[:2]!a} {sought.counts_imports}"
        standing, asked, by_path = self._memos.get(self._name) or ("", {}, {})
        holds = standing == sought.standing and all(
            repr(sought.ask(getattr(FileRows, question), name)) == answer
            for (question, name), answer in asked.items()
        )
        self._by_path: dict[str, Any] = by_path if holds and sought.file.version else {}
        self._has_new = False

    def on(self, file: SearchedFile) -> Verdict:
        version, *verdict, bytes_parsed = self._by_path.get(file.path, (None, 0))
        if not version or version != file.version:
            self._files.parsed.pop(file.path, None)
            verdict = list(self._judge(file))
            bytes_parsed = self._files.parsed.get(file.path, 0)
            self._by_path[file.path] = file.version, *verdict, bytes_parsed
            self._has_new = True
        if bytes_parsed:
            self._files.parsed[file.path] = bytes_parsed
        return Verdict(*verdict)

    def keep(self) -> None:
        if self._has_new:
            asked = {question: repr(answer) for question, answer in self._sought.asked.items()}
            self._memos.put(self._name, (self._sought.standing, asked, self._by_path))
