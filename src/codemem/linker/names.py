"""Finds the code that a dotted name can mean."""

import re

from codemem.code.view import CodeView
from codemem.indexer.facets.conventions import CONVENTIONS, conventions_at
from codemem.indexer.registry import DIALECTS, dialect_of
from codemem.schema.code import symbol_of
from codemem.schema.memory import Place


def dotted(name: str) -> str:
    """Spell `Cart::total()`, `Cart#total` and `Cart->total` as `Cart.total`."""
    return re.sub(r"::|->|\\|(?<=\w)#(?=[^\W\d])", ".", name.strip().removesuffix("()"))


def find_by_name(name: str, code: CodeView) -> list[Place]:
    """Return the definitions whose qualified name ends with a name, or else such modules."""
    found = _qualified(name, code.named(_last_part(name)), code)
    return _programs_first(found) or _modules(name, code)


def find_field(name: str, code: CodeView) -> list[Place]:
    return _programs_first(_qualified(name, code.fields_named(_last_part(name)), code))


def _programs_first(places: list[Place]) -> list[Place]:
    """A class often shares its name with its table or message, which then needs its path."""
    dialects = ((place, dialect_of(place.path)) for place in places)
    return [place for place, dialect in dialects if not (dialect and dialect.is_schema)] or places


def _last_part(name: str) -> str:
    return symbol_of(name).rpartition(".")[2]


def _qualified(name: str, named: list[Place], code: CodeView) -> list[Place]:
    symbol = symbol_of(name)
    if symbol != name:
        named = [place for place in named if has_key(place, symbol_of(place.key), name)]
    return [place for place in named if _is_qualified_by(place, symbol, code)] or [
        place for place in named if _is_in_package(place, symbol)
    ]


def find_in_file(path: str, name: str, code: CodeView) -> list[Place]:
    """Return a file's definitions of a name, or else its fields."""
    return find_among(code.defined_in(path), name) or find_among(code.fields_in(path), name)


def find_among(defined: list[Place], name: str) -> list[Place]:
    """Return those of a file's places that have a symbol, or else those whose symbol ends so."""
    symbol = symbol_of(name)
    found = [place for place in defined if symbol_of(place.key) == symbol]
    found = found or [place for place in defined if _ends_with(symbol_of(place.key), symbol)]
    return [place for place in found if has_key(place, symbol_of(place.key), name)]


def has_key(place: Place, symbol: str, name: str) -> bool:
    """Say whether a place is the overload that `name#2` asks for. A bare name asks for all."""
    ordinal = name.removeprefix(symbol_of(name))
    return not ordinal or place.key == symbol + ("" if ordinal == "#1" else ordinal)


def _is_qualified_by(place: Place, name: str, code: CodeView) -> bool:
    symbol = symbol_of(place.key)
    if _ends_with(symbol, name):
        return True
    if not _ends_with(name, symbol):
        return False
    prefixes = (_module_of(place.path), dotted(code.namespace(place.path)))
    return any(_ends_with(f"{prefix}.{symbol}", name) for prefix in prefixes)


def _is_in_package(place: Place, name: str) -> bool:
    """Match `flask.Flask`, which a package re-exports, and Go's `http.Get`."""
    package = name.removesuffix("." + symbol_of(place.key))
    return package != name and f"/{package.replace('.', '/')}/" in f"/{place.path}"


def _modules(name: str, code: CodeView) -> list[Place]:
    if "." not in name:
        return []
    stem = name.replace(".", "/")
    suffixes = (dialect.suffixes[0] for dialect in DIALECTS)
    inside = (f"/{file}" for each in CONVENTIONS.all() for file in each.module_files)
    endings = dict.fromkeys(stem + ending for ending in (*inside, *suffixes))
    return [Place(path) for ending in endings for path in code.paths_ending(ending)]


def _module_of(path: str) -> str:
    parts = path.rpartition(".")[0].split("/")
    conventions = conventions_at(path)
    files = conventions.module_files if conventions else ()
    is_folder = any(file.startswith(f"{parts[-1]}.") for file in files)
    return ".".join(parts[:-1] if is_folder else parts)


def _ends_with(name: str, suffix: str) -> bool:
    return f".{name}".endswith(f".{suffix}")
