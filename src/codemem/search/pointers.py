"""Finds the code that a question names outright: by its name, its path, or a frame."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from codemem.code.source_file import innermost
from codemem.code.view import place_of
from codemem.indexer.facets.conventions import CONVENTIONS
from codemem.indexer.registry import DIALECTS
from codemem.indexer.terms import spelling_of
from codemem.linker.targets import candidates
from codemem.schema.code import CLASS, FUNCTION, TYPE_ALIAS, Definition
from codemem.schema.memory import Place
from codemem.schema.postings import SPELLED
from codemem.search.corpus import Corpus
from codemem.search.question import Frame, Question

_LONGEST_NAME = 300
_SPELLED_OTHERWISE, _MEMBER_AS_WRITTEN, _TYPE, _AS_WRITTEN, _TYPE_AS_WRITTEN = range(1, 6)
_LEAD_OF_OWN_CODE = _TYPE_AS_WRITTEN  # Over any namesake in tests or vendored code.
_MOST_NAMESAKES = 12
AS_PLAIN_WORD = 0.5
_BY_LINE_ALONE = 0.6  # The report may be of another version.


def called_so(question: Question, corpus: Corpus) -> dict[int, int]:
    """Return the passages that the whole text names, each with how well it fits, from 1 up."""
    text = question.text.strip("`'\" ").removesuffix("()")
    if "\n" in text or len(text) > _LONGEST_NAME:
        return {}
    found = {}
    *qualifiers, name = re.split(r"\.|::|->|#", text)
    for number in _spelled(spelling_of(name), corpus):
        place = corpus.place(number)
        around = set(map(spelling_of, _parts_of(place)))
        if around.issuperset(map(spelling_of, qualifiers)):
            lead = _LEAD_OF_OWN_CODE if _is_own(place.path, corpus) else 0
            found[number] = lead + _fit(name, corpus.definition(number))
    if re.search(r"[/:.]", text):
        numbers = map(corpus.number_of, candidates(text, corpus.code))
        found = {number: _TYPE_AS_WRITTEN for number in numbers if number is not None} | found
    return found


def _fit(name: str, definition: Definition | None) -> int:
    if not definition:
        return _SPELLED_OTHERWISE
    if definition.kind in (CLASS, TYPE_ALIAS):
        return _TYPE_AS_WRITTEN if definition.name == name else _TYPE
    if definition.name != name:
        return _SPELLED_OTHERWISE
    return _MEMBER_AS_WRITTEN if "." in definition.symbol else _AS_WRITTEN


def named(question: Question, corpus: Corpus) -> dict[Place, float]:
    """The more definitions share a name, the less it says."""
    found: dict[Place, float] = {}
    for dotted, is_code in question.names.items():
        parts = dotted.split(".")
        for qualifier, name in zip(["", *parts], parts, strict=False):
            places = [p for p in corpus.code.named(name) if _is_own(p.path, corpus)]
            if qualifier:
                places = [p for p in places if qualifier in _parts_of(p)] or places
            for place in places if len(places) <= _MOST_NAMESAKES else ():
                certainty = (1 if is_code else AS_PLAIN_WORD) / len(places) ** 0.5
                found[place] = max(found.get(place, 0), certainty)
    return found


def _parts_of(place: Place) -> list[str]:
    return re.split(r"[./]", f"{place.path}.{place.key}")


def files_named(question: Question, corpus: Corpus) -> dict[str, float]:
    """A module's dotted name counts as its path."""
    written = {frame.path for frame in question.frames}
    modules = (name.replace(".", "/") for name in question.names if "." in name)
    stems = {stem for module in modules for stem in (module, module.rpartition("/")[0])}
    written |= {stem + suffix for stem in stems if "/" in stem for suffix in _module_suffixes()}
    named: dict[str, float] = {}
    for paths in (_paths_meant(text, corpus) for text in written):
        named |= {path: max(named.get(path, 0), 1 / len(paths)) for path in paths}
    return named


@cache
def _module_suffixes() -> set[str]:
    """It loads every language's conventions, which a question with no dotted name is spared."""
    dialects = (d for d in DIALECTS if CONVENTIONS.of_language(d.language).modules_are_paths)
    return {dialect.suffixes[0] for dialect in dialects}


def in_traceback(question: Question, corpus: Corpus) -> dict[Place, float]:
    """Every frame counts, and the innermost of the project's most."""
    found: dict[Place, float] = {}
    frames = filter(None, (dict(_functions_at(frame, corpus)) for frame in question.frames))
    for depth, functions in enumerate(frames, 1):
        for place, certainty in functions.items():
            found.setdefault(place, certainty * (0.5 + 0.5 / depth))
    return found


def _functions_at(frame: Frame, corpus: Corpus) -> Iterator[tuple[Place, float]]:
    for path in _paths_meant(frame.path, corpus):
        definitions = corpus.code.outline(path)
        named = [d for d in definitions if d.kind == FUNCTION and d.name in frame.words]
        at_line = innermost(definitions, frame.line)
        if named:
            nearest = min(named, key=lambda d: (d != at_line, abs(d.line - frame.line)))
            yield place_of(path, nearest), 1
        elif at_line:
            yield place_of(path, at_line), _BY_LINE_ALONE


def _paths_meant(written: str, corpus: Corpus) -> list[str]:
    """A path from another machine shares only its end with ours."""
    parts = written.split("/")
    shared = {}
    for path in corpus.code.catalog.files.paths_named(parts[-1]):
        ours = path.removeprefix("src/").split("/")
        count = _shared_ending(parts, ours)
        if path in corpus.by_path and count >= min(len(parts), len(ours), 2):
            shared[path] = count
    return [path for path, count in shared.items() if count == max(shared.values())]


def _shared_ending(one: list[str], other: list[str]) -> int:
    pairs = zip(reversed(one), reversed(other), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _spelled(spelling: str, corpus: Corpus) -> list[int]:
    label = SPELLED + spelling
    return list(corpus.holding([label]).get(label, ())) if spelling else []


def _is_own(path: str, corpus: Corpus) -> bool:
    return path in corpus.by_path and not corpus.by_path[path].role
