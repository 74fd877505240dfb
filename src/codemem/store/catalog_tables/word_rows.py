"""Searches the catalog's text index. Numbers come back as JSON, which is faster than as rows."""

import json
from collections.abc import Collection
from functools import cached_property
from typing import Any

from codemem.schema.memory import Filters
from codemem.store.catalog_tables.memory_rows import CAPITALS_LABEL, LANGUAGE_LABEL, filter_sql
from codemem.store.database import LISTED, Database, json_list, prefix_bounds
from codemem.text.human_languages import indexed_forms
from codemem.text.words import starts_a_piece


class WordRows:
    """Words are those of `search_words`, which hold nothing that FTS5 reads as syntax."""

    def __init__(self, database: Database, filters: Filters) -> None:
        self._database = database
        self._filters = filters

    def count(self) -> int:
        return int(self._database.value("SELECT memories FROM tally"))

    def count_holding(self, word: str) -> int:
        sql = "SELECT count(*) FROM words WHERE words MATCH ?"
        return int(self._database.value(sql, self._phrase(word)))

    def holding(self, word: str) -> list[int]:
        return self._numbers("words WHERE words MATCH ?", self._phrase(word))

    def abbreviating(self, abbreviations: Collection[str]) -> list[tuple[str, int]]:
        """Return each of these that a written memory has in capitals, with that memory."""
        sql = f"SELECT substr(label, ?), memory FROM labels WHERE label IN {LISTED}"
        labels = json_list(CAPITALS_LABEL + each for each in abbreviations)
        return self._database.run(sql, len(CAPITALS_LABEL) + 1, labels)

    def holding_among(self, word: str, memories: Collection[int]) -> list[int]:
        # The plus sign makes this one pass over the word's holders, not a search for each memory.
        source = f"words WHERE words MATCH ? AND +rowid IN {LISTED}"
        return self._numbers(source, self._phrase(word), json_list(memories))

    def holding_all(self, words: list[str], limit: int) -> list[int]:
        """Return memories that hold every word and pass the filters."""
        condition, parameters = filter_sql(self._filters)
        source = (
            "words CROSS JOIN memories ON number = words.rowid"
            f" WHERE words MATCH ? AND {condition} LIMIT ?"
        )
        return self._numbers(source, " AND ".join(map(self._phrase, words)), *parameters, limit)

    def _numbers(self, source: str, *parameters: Any) -> list[int]:
        sql = f"SELECT json_group_array(n) FROM (SELECT words.rowid AS n FROM {source})"
        numbers: list[int] = json.loads(self._database.value(sql, *parameters))
        return numbers

    def _phrase(self, word: str) -> str:
        """Match a word, or any form of it in the languages that memories are written in."""
        if starts_a_piece(word):
            return f'"{word}"*'
        forms = indexed_forms([word], self._languages)
        return "(" + " OR ".join(f'"{form}"' for form in forms) + ")"

    @cached_property
    def _languages(self) -> list[str]:
        found, (label, end) = [], prefix_bounds(LANGUAGE_LABEL)
        sql = "SELECT min(label) FROM labels WHERE label > ? AND label < ?"
        while label := self._database.value(sql, label, end):
            found.append(label.removeprefix(LANGUAGE_LABEL))
        return found
