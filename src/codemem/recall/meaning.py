"""Finds the memories that mean what a question means. Only the `semantic` extra has this."""

from contextlib import closing
from pathlib import Path

from codemem.schema.errors import Progress
from codemem.search.embedding import Encoder, Vector, nearest, stacked
from codemem.store.catalog import MEMORIES, Catalog
from codemem.store.vector_rows import VectorRows

_LONGEST_TEXT = 2000
_BATCH = 100
_MOST_SIMILAR = 200
# Cosines from which a text begins to be on the same subject, and plainly is.
_UNRELATED, _CLOSE = 0.27, 0.6


class Meanings:
    """The vectors of a catalog's memories, held for as long as those stay the same."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.encoder = Encoder(folder)
        self._version: str | None = None
        self._numbers: list[int] = []
        self._matrix: Vector = stacked([])

    def closeness(self, question: str) -> dict[int, float]:
        """Return how close each memory on the question's subject is, from 0 to 1."""
        asked = self.encoder.encode(question[:_LONGEST_TEXT])
        return {
            self._numbers[row]: min((cosine - _UNRELATED) / (_CLOSE - _UNRELATED), 1)
            for row, cosine in nearest(self._matrix, asked, _MOST_SIMILAR)
            if cosine > _UNRELATED
        }

    def refresh(self, catalog: Catalog, progress: Progress) -> None:
        """Encode the texts that have never been, inside a read transaction."""
        version = catalog.version(MEMORIES)
        if version == self._version:
            return
        texts = {
            entry.number: f"{entry.record.title or ''}\n{entry.record.content[:_LONGEST_TEXT]}"
            for entry in catalog.memories.all_entries()
        }
        keys = {text: self.encoder.key(text) for text in texts.values()}
        with closing(VectorRows(catalog.folder.parent)) as rows:
            vectors = rows.get(keys.values())
            new = [text for text, key in keys.items() if key not in vectors]
            for start in range(0, len(new), _BATCH):
                progress("Encoding memories", start, len(new))
                batch = {keys[text]: self._bytes(text) for text in new[start : start + _BATCH]}
                rows.put(batch)
                vectors |= batch
            rows.trim(keys.values())
        self._matrix = stacked([vectors[keys[text]] for text in texts.values()])
        self._numbers, self._version = list(texts), version

    def _bytes(self, text: str) -> bytes:
        return self.encoder.encode(text).tobytes()
