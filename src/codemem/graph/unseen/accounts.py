"""Decides whether the index accounts for a spelling: by an edge, a definition or a library."""

import re
from posixpath import dirname

from codemem.graph.unseen.files import names_in
from codemem.graph.unseen.occurrence import Occurrence
from codemem.schema import code
from codemem.schema.code import Edge, symbol_of
from codemem.store.catalog_tables.file_rows import FileRows
from codemem.text.words import is_part_of

_WRITTEN_PATH = re.compile(r"(?<![\w.])(\w+)(?:\.|::)(?:\w+(?:\.|::))*$")
_OWN_MODULE = re.compile(r"""["'](?:[.#~]|[@$]/|\$lib)|\bfrom \.|\b(?:crate|super|self)::""")
_SUFFIXES, _REST_OF_PATH = re.compile(r"(?:\.\w+)+"), re.compile(r"/\w+[./]")


def is_accounted_for(found: Occurrence) -> bool:
    """It takes no parser, which most spellings therefore never need."""
    file = found.file
    if file.is_schema:  # What it defines may be what this code implements.
        return _has_other_mark(found) or _names_another_file(found)
    edges = file.edges_by_line.get(found.line, [])
    if any(_leads_to_sought(edge, found) for edge in edges):
        return True
    if _has_other_mark(found) or _names_another_file(found):
        return True
    others = sum(edge.lines.count(found.line) or 1 for edge in edges if _is_namesake(edge, found))
    others += file.names_by_line.get(found.line, []).count(found.word)
    others += _count_libraries(found)
    return bool(others) and others >= _count_alike(found)


def _leads_to_sought(edge: Edge, found: Occurrence) -> bool:
    """A class is also named on the way to its methods, which may be in other files."""
    sought = found.sought
    whole = sought.place.name.rpartition(".")[0] if sought.is_constructor else sought.place.name
    is_there = edge.path == sought.place.path or sought.place.kind == code.CLASS
    if not (is_there and is_part_of(symbol_of(edge.target), whole)):
        return False
    is_itself = symbol_of(edge.target) == whole
    return is_itself or any(
        each.key == edge.target for each in sought.ask(FileRows.defined_in, edge.path)
    )


def _is_namesake(edge: Edge, found: Occurrence) -> bool:
    """A call of a method that is overridden may still run the override."""
    if edge.label == "guess" or found.word not in names_in(edge.target):
        return False
    is_its_field = is_part_of(edge.target, found.sought.place.name)
    if (is_its_field and edge.path == found.sought.place.path) or _is_variant(edge, found):
        return False
    if found.sought.is_alias and found.file is not found.sought.file:
        return False
    target = edge.path, symbol_of(edge.target)
    if edge.kind != code.CALLS or target not in found.sought.overridden:
        return True
    # An exact call is on `self` or through `super`, and only an ancestor's leads on to it.
    caller = found.file.path, symbol_of(edge.source).rpartition(".")[0]
    ancestors = {(place.path, place.name) for place in found.sought.ancestors[1:]}
    return edge.label == "exact" and not (caller in ancestors and caller[0] == edge.path)


def _is_variant(edge: Edge, found: Occurrence) -> bool:
    """Where files share their names, the build decides which of two definitions is meant."""
    file, own = found.file, found.sought.place
    if symbol_of(edge.target) != own.name or edge.path == file.path:
        return False
    if "included" in file.bare_names and own.path in file.paths_imported:
        return True
    return "folder" in file.bare_names and dirname(edge.path) == dirname(own.path)


def _has_other_mark(found: Occurrence) -> bool:
    """Where names may end so, `save`, `save!` and `save?` are three."""
    own, written = found.sought.definition.name[-1], found.after[:1]
    if own in "?!":
        return written != own
    return written in ("?", "!") and found.sought.ask(FileRows.defines, found.word + written)


def _names_another_file(found: Occurrence) -> bool:
    if _REST_OF_PATH.match(found.after) and not found.sought.is_idle:
        return True
    suffixes = _SUFFIXES.match(found.after)
    paths = found.sought.ask(FileRows.paths_named, found.word + suffixes[0]) if suffixes else []
    return bool(paths) and found.sought.place.path not in paths


def _count_libraries(found: Occurrence) -> int:
    outside = found.file.outside
    ending = f".{found.word}"
    owners = [name for name in outside if name.endswith(ending) and found.line in outside[name]]
    return sum(_is_trusted(owner.removesuffix(ending), found) for owner in owners)


def _is_trusted(owner: str, found: Occurrence) -> bool:
    """A library's type may have been given a method of ours, or may wrap one of our objects.

    An import that is relative, or that names the definition's home, may have been lost.
    """
    if found.is_by_generated_class:
        return False
    if owner == code.OF_CONTAINER:
        return not found.is_telling
    if owner == code.OF_DECLARED_TYPE:
        return not found.is_telling and not found.sought.is_related_to(found.file)
    path = _WRITTEN_PATH.search(found.before)
    if found.has_receiver and not path:
        return False
    head = path[1] if path else found.word
    if statement := found.file.import_of.get(head):
        is_lost = _OWN_MODULE.search(statement) or found.sought.is_home_in(statement)
        return not is_lost
    if found.sought.ask(FileRows.defines, head) and head != found.word:
        return False
    # What is not imported is built in, or else it is a variable that a macro made.
    is_built_in = head[0].isupper() if path else owner != found.word
    return is_built_in and not found.sought.is_home_in(owner)


def _count_alike(found: Occurrence) -> int:
    """Count the spellings on the line that each need an account of their own.

    A field is often named after its type. Otherwise what is not a call has one edge for a line.
    """
    line, word = found.file.text(*found.file.span_of(found.line)), re.escape(found.word)
    if found.sought.place.kind == code.CLASS:
        return len(re.findall(rf"(?<![\w\"']){word}(?!\w)", line))
    return len(re.findall(rf"(?<!\w){word}\s*\(", line)) if found.is_called else 1
