"""Decision records, and the sections of docs that name code."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import PurePosixPath

from codemem.code.view import CodeView
from codemem.indexer.registry import dialect_of
from codemem.indexer.terms import spelling_of
from codemem.linker.mentions import code_words, find_mentions
from codemem.linker.names import find_by_name
from codemem.memory.ids import derived_id
from codemem.schema.code import FIELD
from codemem.schema.memory import DERIVED, FOLDER, Record, StoredLink
from codemem.sync.derived.markup.section import Section
from codemem.text.decoding import decode
from codemem.text.masking import masked
from codemem.text.times import timestamp

SUBJECT_RELEVANCE = 0.9  # Of a link to what a section is about, and does not merely mention.

_READERS = {
    ".md": "markdown:sections",
    ".markdown": "markdown:sections",
    ".mdx": "markdown:mdx_sections",
    ".rst": "restructured:sections",
    ".adoc": "asciidoc:sections",
    ".asciidoc": "asciidoc:sections",
}
_LARGEST_DOC = 1_000_000
_LONGEST_SECTION, _LONGEST_DECISION, _LONGEST_TITLE = 4000, 12_000, 200
_IMPORTANCE, _DECISION_IMPORTANCE, _RETIRED_IMPORTANCE = 0.35, 0.5, 0.2
# These repeat the history, or hold no knowledge.
_NOT_DOCS = re.compile(
    r"(?:^|/)(?:change(?:s|log)|history|news(?:fragments)?|licen[cs]e|announce|release[-_ ]?notes"
    r"|releases|what[-_]?s[-_]?new)\b|template\.\w+$|(?:^|/)tests?/[^/]+/",
    re.I,
)
_DECISION = re.compile(
    r"(?:^|/)(?:adr[-_]?\d|(?:adrs?|[\w-]*decisions|decision[-_]records)/(?!readme|index))[^/]*$",
    re.I,
)
_RETIRED = re.compile(
    r"^[^\w\n]*+status\W{1,20}(?:superseded|deprecated|rejected)", re.I | re.MULTILINE
)
_CONTENTS = re.compile(r"(?:table of )?contents\W*$", re.I)
_LINK_LINE = re.compile(
    r"[^\[\n]{0,40}\[[^\[\]]*+\]\(#|\W{0,9}(?:<<|xref:)"
    r"|[^\w\[]*+\[[^\[\]]*+\](?:\([^()]*+\)|: \S++)\W*$"
)
_TWO_WORDS = re.compile(r"\w\W++\w")


def is_doc(path: str) -> bool:
    return _suffix(path) in _READERS and not _NOT_DOCS.search(path)


def tells_of_today(path: str) -> bool:
    return is_doc(path) and not _DECISION.search(path)


def doc_records(path: str, code: CodeView) -> Iterator[Record]:
    try:
        text = decode(code.workspace.read(path, _LARGEST_DOC))
        modified = timestamp(os.stat(code.workspace.root / path).st_mtime)
    except OSError:
        return
    if "\0" in text:
        return
    sections = [each for each in _reader(path)(masked(text)) if each.title or each.body]
    blank = Record("", "", DERIVED, created_at=modified, source=f"doc:{path}")
    if _DECISION.search(path):
        importance = _RETIRED_IMPORTANCE if _RETIRED.search(text) else _DECISION_IMPORTANCE
        blank = blank._replace(category="decision", importance=importance)
        records = [_linked(blank, _as_one(sections), _LONGEST_DECISION, code)] if sections else []
    else:
        blank = blank._replace(category="doc", importance=_IMPORTANCE)
        explaining = _with_subject_of_page(path, list(filter(_explains, sections)), text)
        records = [_linked(blank, section, _LONGEST_SECTION, code) for section in explaining]
    seen: Counter[str] = Counter()
    for record in records:
        if record.content and (record.links or record.category == "decision"):
            said = f"{record.title}\n{record.content}"
            seen[said] += 1
            yield record._replace(id=derived_id("doc", path, said, str(seen[said])))


def _suffix(path: str) -> str:
    return path[path.rfind(".") :].lower()


def _reader(path: str) -> Callable[[str], Iterator[Section]]:
    module, _, name = _READERS[_suffix(path)].partition(":")
    markup = import_module(f"codemem.sync.derived.markup.{module}")
    reader: Callable[[str], Iterator[Section]] = getattr(markup, name)
    return reader


def _as_one(sections: list[Section]) -> Section:
    """A decision record is one memory: its sections make no sense apart."""
    first, *rest = sections
    body = "\n\n".join([first.body, *(f"## {each.title}\n\n{each.body}" for each in rest)]).strip()
    prose = "\n".join(f"{each.title}\n{each.prose}" for each in sections)
    return Section(first.title if body else "", body or first.title, prose)


def _explains(section: Section) -> bool:
    """Say whether it is more than a list of links, or a sample with no word about it."""
    lines = [line for line in section.prose.split("\n") if line.strip()]
    links = sum(bool(_LINK_LINE.match(line)) for line in lines)
    is_contents = _CONTENTS.match(section.title) or links > max(len(lines) / 2, 2)
    return not is_contents and bool(_TWO_WORDS.search(section.prose))


def _with_subject_of_page(path: str, sections: list[Section], text: str) -> list[Section]:
    """A page that is named after some code is about it, even if only its samples spell that."""
    page = spelling_of(PurePosixPath(path).stem)
    words = dict.fromkeys(re.findall(r"\w+", text))
    names = [word for word in words if spelling_of(word) == page and code_words(word)]
    if not sections:
        return []
    first, *rest = sections
    return [first._replace(subjects=(*first.subjects, *names)), *rest]


def _linked(blank: Record, section: Section, longest: int, code: CodeView) -> Record:
    about = " ".join([section.title, *(f"`{name}`" for name in section.subjects)])
    near = find_by_name(section.module, code) if section.module else []
    named = find_mentions(f"{about}\n{section.prose[:longest]}", code, near)
    links = {
        place: StoredLink(place.target, mention=word, relevance=_relevance(word, section))
        for word, place in reversed(named.items())
        if dialect_of(place.path) or place.kind == FOLDER or blank.category == "decision"
        if place.kind != FIELD or not _is_plain_word(word, section)
    }
    return blank._replace(
        title=section.title[:_LONGEST_TITLE] or None,
        content=section.body[:longest],
        links=tuple(reversed(links.values())),
    )


def _is_plain_word(word: str, section: Section) -> bool:
    """Prose says "GitHub" and "iOS", and code has constants and properties of those names."""
    return word.isalnum() and word not in section.subjects and f"`{word}`" not in section.prose


def _relevance(word: str, section: Section) -> float | None:
    return SUBJECT_RELEVANCE if word in section.subjects or word in section.title else None
