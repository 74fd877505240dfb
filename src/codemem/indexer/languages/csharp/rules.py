"""How C# resolves names, with what .NET's common generic types hold."""

import re
from collections.abc import Iterable, Iterator
from typing import ClassVar

from codemem.indexer.frameworks import frameworks_shown
from codemem.indexer.generic.operations import Global
from codemem.indexer.generic.paths import nearest
from codemem.indexer.generic.resolution import typed
from codemem.indexer.generic.resolution.library import Library, words
from codemem.indexer.generic.resolution.modules import (
    bound,
    extra_of,
    module_at,
    top_names,
    wildcards,
)
from codemem.indexer.generic.resolution.rules import rules_of
from codemem.indexer.generic.spelling import EXPORTS, enclosing, qualifier, qualify
from codemem.indexer.inference import values
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.memo import query, query_or
from codemem.indexer.inference.values import Location, Values
from codemem.indexer.languages.csharp import FAMILY
from codemem.schema.code import CLASS, symbol_of

# The SDK imports these everywhere, and projects put their own extensions in them.
_IMPLICIT = (
    "System",
    *[f"System.{name}" for name in ("Collections.Generic", "IO", "Linq", "Net.Http")],
    *[f"Microsoft.AspNetCore.{name}" for name in ("Builder", "Hosting", "Http", "Routing")],
    *[
        f"Microsoft.Extensions.{name}"
        for name in ("Configuration", "DependencyInjection", "Hosting", "Logging")
    ],
)
_NAMESPACES = {
    "WebApplication": "Microsoft.AspNetCore.Builder",
    "IEndpointRouteBuilder": "Microsoft.AspNetCore.Routing",
    "IServiceCollection": "Microsoft.Extensions.DependencyInjection",
    "Host": "Microsoft.Extensions.Hosting",
    "HttpClient": "System.Net.Http",
    "IHttpClientFactory": "System.Net.Http",
}
_COMMON = Library()


class CSharpRules(typed.TypedRules):
    """A `global using` is kept as an export of its file, and serves the files nearest to it."""

    partial = sees_outer_packages = True
    common_methods = frozenset[str]()
    library = Library(
        sequences=_COMMON.sequences
        | words(
            "iqueryable iorderedqueryable iorderedenumerable iasyncenumerable iset sortedset lazy"
            " immutablearray immutablelist observablecollection readonlycollection concurrentbag"
            " concurrentqueue ienumerator dbset entityentry entitytypebuilder mock ioptions"
            " ioptionssnapshot ioptionsmonitor asynclocal"
        ),
        mappings=_COMMON.mappings | words("keyvaluepair sorteddictionary immutabledictionary"),
        pickers=_COMMON.pickers
        | words(
            "elementat minby maxby getvalueordefault getoradd findasync firstasync singleasync"
            " firstordefaultasync singleordefaultasync"
        ),
        keepers=_COMMON.keepers
        | words(
            "orderbydescending thenby thenbydescending distinctby except union append findall"
            " asenumerable asqueryable asreadonly tohashset asnotracking include theninclude"
            " tolistasync toarrayasync getenumerator"
        ),
        callbacks=words("func action predicate eventhandler comparison"),
        wrappers=_COMMON.wrappers | words("expression"),
        passers=frozenset(),
        keeps_names=True,
        passes_entries=True,
    )
    parts: ClassVar = {
        **dict.fromkeys(words("Value Current CurrentValue Entity Object"), typed.value_of),
        "Key": typed.key_of,
        "Keys": typed.every(typed.key_of),
        "Values": typed.every(typed.value_of),
    }
    makers = re.compile(
        r"Get(?:Required)?(?:Keyed)?Service|Get|Get\w*(?:Attribute|Component)|Resolve|For|Of|Map"
        r"|Create(?:Instance)?|Deserialize\w*|\w+FromJsonAsync"
    )
    collectors = words("OfType Cast Set Entries Entity Empty GetServices")
    mappers = words("Select")
    runners = words("Run")

    def frameworks(self, unit: Unit) -> Iterable[str]:
        """A file need not import what the SDK does, so its types stand for the imports."""
        imported = {statement.specifier for statement in unit.code.imports}
        named = {each.name for each in unit.expressions if isinstance(each, Global)}
        implied = {_NAMESPACES[name] for name in named & _NAMESPACES.keys()}
        return frameworks_shown(FAMILY, imported | implied)

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        yield from super().declarations(unit)
        has_aliases = any(qualifier(name) == EXPORTS for name in top_names(unit))
        if has_aliases or EXPORTS in extra_of(unit).wildcards:
            yield ("global using",), unit.path

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        """A `using` inside a namespace may leave out the start that they share."""
        names = (qualify(outer, specifier) for outer in enclosing(unit.namespace))
        whole = next((name for name in names if declared(engine, "package", name)), specifier)
        return super().imported(engine, unit, whole if specifier else "")

    def root(self, engine: Engine, unit: Unit, name: str) -> Values:
        for path in _global_usings(engine, unit.path):
            if found := _globally_used(engine, path, name):
                return found
        for namespace in _IMPLICIT if declared(engine, "last name", name) else ():
            if implied := self.own_member(engine, module_at(unit.path, namespace), name):
                return implied
        return super().root(engine, unit, name)

    def has_in_sight(self, engine: Engine, unit: Unit, place: Location) -> bool:
        """It is the namespace around its class that has to be."""
        return _namespace_of(engine, *place) in _namespaces_seen(engine, unit.path)


def _global_usings(engine: Engine, origin: str) -> list[str]:
    return nearest(declared(engine, "global using"), origin)


@query
def _globally_used(engine: Engine, path: str, name: str) -> Values:
    aliased = bound(engine, path, qualify(EXPORTS, name))
    return aliased or rules_of(engine).through_wildcards(engine, module_at(path, EXPORTS), name)


@query_or("")
def _namespace_of(engine: Engine, path: str, key: str) -> str:
    unit = engine.unit(path)
    while key in unit.scopes and unit.scopes[key].parent:
        key = unit.scopes[key].parent
    return qualify(unit.namespace, qualifier(symbol_of(key)))


@query_or(frozenset())
def _namespaces_seen(engine: Engine, path: str) -> frozenset[str]:
    unit = engine.unit(path)
    classes = [key for key, scope in unit.scopes.items() if scope.kind == CLASS]
    own = [unit.namespace, *[_namespace_of(engine, path, key) for key in classes]]
    usings = [(path, namespace) for namespace in extra_of(unit).wildcards]
    usings += [(other, EXPORTS) for other in _global_usings(engine, path)]
    used = [
        _namespace_of(engine, *value.place) if value.is_class else value.key
        for using in usings
        for value in wildcards(engine, *using)
        if value.kind in (values.MODULE, values.CLASS)
    ]
    return frozenset(used).union(_IMPLICIT, *map(enclosing, own))
