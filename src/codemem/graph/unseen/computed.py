"""Finds the code that may get at a definition by a name which it works out at run time."""

import re
from collections.abc import Iterator
from itertools import accumulate

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFile, SearchedFiles
from codemem.graph.unseen.sought import Sought
from codemem.schema import code
from codemem.text.spelling import HEAD, TAIL, folded, word_for_fragment
from codemem.text.words import name_words

_MOST_FILES = 60
_ON_ITSELF = re.compile(
    r"\b(?:self|this|cls|static|getClass|GetType)\b|(?<![\w.])(?:\w*send|method)[( ]"
)
_ON_ITS_FILE = re.compile(r"\b(?:globals|locals|__name__|window|globalThis)\b")


def computed_lookups(reader: GraphReader, sought: Sought) -> Iterator[tuple[SearchedFile, int]]:
    """Yield each with its line."""
    if sought.function_around or sought.is_constructor:
        return
    words = name_words(sought.name)
    heads = set(accumulate(words[:-1]))
    tails = {"".join(words[start:]) for start in range(1, len(words))}
    fragments = [word_for_fragment(fragment) for fragment in heads | tails]
    far = reader.view.words.paths_with(fragments) if fragments else []
    files = reader.shared(SearchedFiles)
    for path in dict.fromkeys([*_near(reader, sought), *far[:_MOST_FILES]]):
        file = files[path]
        for lookup in file.computed_lookups if file.naming is sought.naming else ():
            if _may_find(sought, file, lookup, heads, tails):
                yield file, file.line_at(lookup.start())


def _may_find(
    sought: Sought, file: SearchedFile, lookup: re.Match[bytes], heads: set[str], tails: set[str]
) -> bool:
    """`heads` and `tails` are what the name starts and ends with."""
    pasted = {part: folded(text.decode()) for part, text in lookup.groupdict().items() if text}
    if pasted:  # Either part may be a macro's parameter.
        return pasted.get("head") in heads or pasted.get("tail") in tails
    line = file.line_at(lookup.start())
    around = _code_around(file, line)
    own_heads, own_tails = ({*map(folded, each.findall(around))} for each in (HEAD, TAIL))
    text, by_parts = file.text(*file.span_of(line)), bool(own_heads or own_tails)
    fits = _fits(own_heads, heads) and _fits(own_tails, tails)
    return fits and _may_look_at(sought, file, text, by_parts=by_parts)


def _fits(written: set[str], wanted: set[str]) -> bool:
    return not written or not written.isdisjoint(wanted)


def _near(reader: GraphReader, sought: Sought) -> list[str]:
    """Where a name with no fixed part is worth a look."""
    if not sought.is_idle:
        return [sought.place.path]
    users = sorted(reader.catalog.edges.paths_using(sought.place.path))[:_MOST_FILES]
    included = sorted(sought.file.paths_used) if "included" in sought.file.bare_names else []
    return [sought.place.path, *(place.path for place in sought.relatives), *users, *included]


def _may_look_at(sought: Sought, file: SearchedFile, text: str, *, by_parts: bool) -> bool:
    """Go by what the look-up is made on. Code that has its own callers is less in doubt."""
    if _ON_ITS_FILE.search(text):
        return not sought.is_member and (file is sought.file or by_parts)
    imports = " ".join(file.import_of.get(word, "") for word in re.findall(r"\w+", text))
    if sought.is_home_in(text) or (not sought.is_member and sought.is_home_in(imports)):
        return by_parts or sought.is_idle
    if _ON_ITSELF.search(text):
        is_relative = file is sought.file or file.path in {p.path for p in sought.relatives}
        is_in_doubt = by_parts or (sought.is_idle and sought.place.kind == code.FUNCTION)
        return sought.is_member and is_relative and is_in_doubt
    is_method = sought.is_member and sought.place.kind == code.FUNCTION
    return by_parts or (is_method and sought.is_idle and sought.is_related_to(file))


def _code_around(file: SearchedFile, line: int) -> str:
    """A name is put together on the line of its look-up, or shortly before."""
    holder = file.by_key.get(file.holder(line).key)
    first = max(line - 3, holder.line if holder else 1)
    return file.text(file.span_of(first)[0], file.span_of(line)[1])
