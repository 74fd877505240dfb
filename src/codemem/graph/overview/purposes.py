"""Finds the sentence in which a file or folder says what it is for."""

import re
from collections.abc import Iterator

from codemem.code.manifests import manifests_in
from codemem.code.view import ROOT_FOLDER, CodeView
from codemem.indexer.facets.conventions import CONVENTIONS, conventions_at
from codemem.linker.masking import masked_lines
from codemem.text.display import shortened

_HEAD_BYTES = 4000
_LONGEST_PURPOSE = 140
_FEWEST_WORDS = 3
_READMES = ("README.md", "README.rst", "README.txt", "README")
_NOT_PURPOSE = r"(?i)copyright|licen[cs]ed? |^[#<\[!|=:.>`*-]|\n[=~-]{3}"


def purpose_of(path: str, code: CodeView) -> str | None:
    paragraphs = (p.strip() for text in _descriptions(path, code) for p in text.split("\n\n"))
    for paragraph in paragraphs:
        if len(paragraph.split()) >= _FEWEST_WORDS and not re.search(_NOT_PURPOSE, paragraph):
            plain = re.sub(r"\]\([^()]*+\)|[\[\]*`]", "", " ".join(paragraph.split()))
            return shortened(re.split(r"(?<=[^.\s]{2}\.) ", plain)[0], _LONGEST_PURPOSE)
    return None


def _descriptions(path: str, code: CodeView) -> Iterator[str]:
    if not path.endswith("/"):
        yield _doc_comment(path, code)
        return
    folder = path.removeprefix(ROOT_FOLDER)

    def named(name: str) -> list[str]:
        return [folder + name] if code.catalog.files.get(folder + name) else []

    yield from (manifest.description for _, manifest in manifests_in(code.workspace, named))
    package = folder.rstrip("/").rpartition("/")[2]
    names = dict.fromkeys(name for each in CONVENTIONS.all() for name in each.describing_files)
    yield from (_doc_comment(folder + name.format(folder=package), code) for name in names)
    yield from (_text(folder + name, code) for name in _READMES)


def _doc_comment(path: str, code: CodeView) -> str:
    conventions = conventions_at(path)
    if not conventions or not conventions.file_doc:
        return ""
    found = re.search(conventions.file_doc, _text(path, code), re.MULTILINE)
    return re.sub(r"(?m)^[ \t]*+(?://!?|\*) ?", "", found[found.lastindex or 0]) if found else ""


def _text(path: str, code: CodeView) -> str:
    is_listed = code.catalog.files.get(path)
    head = code.content(path, _HEAD_BYTES) if is_listed else None
    return "\n".join(masked_lines(path, head, code)) if head else ""
