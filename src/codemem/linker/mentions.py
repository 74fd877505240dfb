"""Finds the code that a text names beyond doubt."""

import re
from collections.abc import Collection, Iterable

from codemem.code.view import CodeView
from codemem.indexer.registry import dialect_of
from codemem.linker.extents import extents_in
from codemem.linker.kinds import traits
from codemem.linker.names import dotted, find_by_name, find_field
from codemem.schema.code import symbol_of
from codemem.schema.memory import Place
from codemem.schema.targets import Target
from codemem.text.words import is_part_of

MOST_MENTIONS = 12
_MOST_LOOKUPS = 200
_NOT_PROSE = re.compile(r"^(?:```|~~~).*?^(?:```|~~~)|://\S+", re.MULTILINE | re.DOTALL)
# ASCII, because CJK text puts no spaces around a name.
_TOKEN = re.compile(
    r"(`?)((?<![\w$.])\.?[\w$]+(?:(?:[-./#]|::|/\.)[\w$]+)*(?:/|:\d+-\d+)?)(\(?)", re.ASCII
)
_QUOTED_NAME = re.compile(r"`([\w./]{1,200})(?:\(\))?`")
_CODE_SHAPE = re.compile(
    r"[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z0-9]_|_[A-Za-z0-9]|\w[.#/]\w|::|/$"
)
_WILDCARD = re.compile(r"[{<\[]\w|\*{1,2}+(?:[\w/]|\.\w)")
_FILES_WITHOUT_SUFFIX = ("Dockerfile", "Makefile", "Jenkinsfile", "Procfile", "Gemfile")


def find_mentions(
    text: str, code: CodeView, near: Iterable[Place] = (), skip: Collection[str] = ()
) -> dict[str, Place]:
    """Return places by the words that name them.

    A plain word is never a mention: it must look like code, or be quoted as code. Where several
    places have the name, one in or under the places `near` is meant, or else none.
    """
    if not code.knows_every_name:
        return {}
    near = list(near)
    words = [word for word in code_words(text) if word not in skip][:_MOST_LOOKUPS]
    options = {word: code.reused(("mention", word), _places, word) for word in words}
    sure = [places[0] for places in options.values() if len(places) == 1]
    found: dict[str, Place] = {}
    for word, places in options.items():
        places = places or _keys_named(word, [*near, *sure], code)
        if len(places) > 1:
            places = _closest(places, [*near, *sure])
        if len(places) == 1 and len(found) < MOST_MENTIONS:
            found[word] = places[0]
    return found


def code_words(text: str) -> list[str]:
    """Return the words of a text that look like code, in order."""
    prose = _NOT_PROSE.sub(" ", text)
    words = []
    for token in _TOKEN.finditer(prose):
        quote, word, call = token.groups()
        is_plain = word.isalpha() and word.islower() and not (quote or call)
        if is_plain or _is_part_of_a_pattern(prose, *token.span(2)):
            continue
        after = prose[token.end() : token.end() + 2]
        is_quoted = quote and (call or after.startswith("`"))
        is_call = call and after.startswith(")")
        if is_quoted or is_call or _CODE_SHAPE.search(word) or word in _FILES_WITHOUT_SUFFIX:
            words.append(word)
    if not prose.isascii():
        words += _QUOTED_NAME.findall(prose)
    return [word for word in dict.fromkeys(words) if len(word) < 300]


def _is_part_of_a_pattern(prose: str, start: int, end: int) -> bool:
    """`hc/*/migrations/` names neither `hc/` nor `migrations/`, though `hc/*` does name `hc/`."""
    goes_on = prose[end - 1] == "/" and _WILDCARD.match(prose, end)
    return bool(goes_on) or prose[max(start - 2, 0) : start] in ("*/", "}/", ">/", "]/")


def _places(word: str, code: CodeView) -> list[Place]:
    path, symbol = Target.parse(word)
    if "." in path or "/" in path or path in _FILES_WITHOUT_SUFFIX:
        listed = code.listed_at(path)
        files = [listed] if listed else [Place(found) for found in code.paths_ending(path)]
        if symbol and files:
            from codemem.linker.kinds import find_in_files

            found = find_in_files([file.path for file in files], symbol, code)
            return found or ([] if "::" in word else files)
        if files or "/" in path:
            return files
    name = dotted(word).removeprefix("self.").removeprefix("this.")
    if name.startswith("__") and name.endswith("__") and "." not in name:
        return []
    # Overloads and accessors of one symbol count once.
    places = [place for place in find_by_name(name, code) if place.key == symbol_of(place.key)]
    # One word, such as `timeout`, is as often a parameter or a column as it is a field.
    return places or (find_field(name, code) if _CODE_SHAPE.search(word) else [])


def _keys_named(word: str, near: list[Place], code: CodeView) -> list[Place]:
    """Keys are not indexed, so one is sought only in a file that is named beside it."""
    paths = sorted({place.path for place in near if place.is_file or traits(place.kind).is_setting})
    named = (one.place for path in paths if not dialect_of(path) for one in extents_in(path, code))
    return [place for place in named if traits(place.kind).is_setting and place.key == word]


def _closest(places: list[Place], near: list[Place]) -> list[Place]:
    def shares_class(place: Place, other: Place) -> bool:
        owner = place.key.rpartition(".")[0]
        return bool(owner) and place.path == other.path and is_part_of(other.key, owner)

    def shares_file(place: Place, other: Place) -> bool:
        is_folder = other.path.endswith("/")
        return place.path == other.path or (is_folder and place.path.startswith(other.path))

    starts = tuple(other.path for other in near)
    places = [place for place in places if place.path.startswith(starts)]  # There may be thousands.
    for is_close in (shares_class, shares_file):
        if close := [place for place in places if any(is_close(place, other) for other in near)]:
            return close
    return []
