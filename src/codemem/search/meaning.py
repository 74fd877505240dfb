"""Finds the code that means what a question means. Only the `semantic` extra has this."""

import re
from collections.abc import Iterator
from contextlib import closing

from codemem.schema.errors import Progress, no_progress
from codemem.schema.postings import SearchedFile
from codemem.search.corpus import Corpus
from codemem.search.embedding import Encoder, nearest, stacked
from codemem.store.vector_rows import VectorRows

_LONGEST_TEXT = 1500
_MOST_SIMILAR = 50
_KEYWORDS = frozenset(
    ("self", "this", "def", "func", "function", "const", "return", "None", "null")
)
_UNRELATED, _CLOSE = 0.25, 0.6  # Cosines at which code begins to be on the subject, and plainly is.


def close_in_meaning(question: str, corpus: Corpus, encoder: Encoder) -> dict[int, float]:
    """Return how close each passage on the question's subject is, from 0 to 1."""
    by_file = encode_code(corpus, encoder)
    numbers = [n for file, _ in by_file for n in range(file.first, file.first + len(file.lengths))]
    matrix, asked = stacked([blob for _, blob in by_file]), encoder.encode(question[:_LONGEST_TEXT])
    return {
        numbers[row]: min((cosine - _UNRELATED) / (_CLOSE - _UNRELATED), 1)
        for row, cosine in nearest(matrix, asked, _MOST_SIMILAR)
        if cosine > _UNRELATED and corpus.lengths[numbers[row]]
    }


def encode_code(
    corpus: Corpus, encoder: Encoder, progress: Progress = no_progress
) -> list[tuple[SearchedFile, bytes]]:
    """Return the vectors of the project's own files. Each version of a passage is encoded once."""
    files = {encoder.key(f"{f.path} {f.digest}"): f for f in corpus.files if not f.role}
    cache = corpus.code.catalog.folder.parent
    with closing(VectorRows(cache, "files")) as whole, closing(VectorRows(cache, "code")) as parts:
        blobs = whole.get(files)
        new = [key for key in files if key not in blobs]
        for done, key in enumerate(new):
            progress("Encoding code", done, len(new))
            if texts := list(_texts(files[key], corpus)):
                blobs[key] = _encoded(texts, encoder, parts)
                whole.put({key: blobs[key]})
        if new:
            whole.trim(files, spare=len(files))
            parts.trim((), spare=3 * len(corpus.lengths))
    return [(files[key], blob) for key, blob in blobs.items()]


def _texts(file: SearchedFile, corpus: Corpus) -> Iterator[str]:
    """The model knows prose, so names are split into words, and punctuation is left out."""
    for number in range(file.first, file.first + len(file.lengths)):
        passage, source = corpus.passage(number)
        if source:
            name = passage.definition.symbol if passage.definition else file.path
            yield _as_prose(
                f"{name} {passage.text(source)[:_LONGEST_TEXT].decode(errors='ignore')}"
            )


def _as_prose(code: str) -> str:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_A-Za-z]+", code)
    return " ".join(word.lower() for word in words if word not in _KEYWORDS)


def _encoded(texts: list[str], encoder: Encoder, rows: VectorRows) -> bytes:
    keys = {text: encoder.key(text) for text in texts}
    vectors = rows.get(keys.values())
    vectors |= {key: encoder.encode(t).tobytes() for t, key in keys.items() if key not in vectors}
    rows.put(vectors)  # Those that were there too, so that the ones in use are the last to go.
    return b"".join(vectors[keys[text]] for text in texts)
