"""How Elixir's modules are found: by their whole names, by aliases, and through `use`."""

from codemem.indexer.generic.resolution.modules import bound, module_at, top_names, wildcards
from codemem.indexer.generic.resolution.outside import is_outside, outside
from codemem.indexer.generic.resolution.packages import PackageRules
from codemem.indexer.generic.spelling import EXPORTS, enclosing, qualify
from codemem.indexer.inference import values
from codemem.indexer.inference.engine import Engine, Unit, declared
from codemem.indexer.inference.members import member
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import Value, Values

USING = "__using__"  # What `use` takes from a module.


class ElixirRules(PackageRules):
    shares_folder = has_extensions = False

    def lookup(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        """`Shop.Cart` does not see `Shop.Fees` as `Fees`, unless that is written inside it."""
        for outer in enclosing(namespace):
            if outer in unit.scopes and qualify(outer, name) in top_names(unit):
                return bound(engine, unit.path, qualify(outer, name)) or ()
        if not name[:1].isupper():
            return _imported_function(engine, unit, namespace, name) or outside(name)
        for path in _files_used(engine, unit.path) if declared(engine, "last name", name) else ():
            if aliased := bound(engine, path, qualify(EXPORTS, name)):
                return aliased
        return self.module_member(engine, module_at(unit.path), name)

    def missing_member(self, engine: Engine, owner: Value, name: str) -> Values:
        """A module's name may also start those of others."""
        if owner.is_class and name[:1].isupper():
            return self.module_member(engine, module_at(owner.path, owner.key), name)
        return super().missing_member(engine, owner, name)


def _imported_function(engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
    own = [(unit.path, outer) for outer in enclosing(namespace)]
    given = [(path, EXPORTS) for path in _files_used(engine, unit.path)]
    for module in (module for place in own + given for module in wildcards(engine, *place)):
        if not is_outside(found := member(engine, (module,), name)):
            return found
    return ()


@query
def _files_used(engine: Engine, path: str) -> tuple[str, ...]:
    """Return the files whose `quote` blocks a file takes in, by `use` or by theirs."""
    found = [path]
    for user in found:
        found += [each for each in _used_directly(engine, user) if each not in found]
    return tuple(found)


@query
def _used_directly(engine: Engine, path: str) -> tuple[str, ...]:
    unit = engine.unit(path)
    named = (each.specifier for each in unit.code.imports if USING in each.names)
    modules = [m for each in named for m in engine.rules.imported(engine, unit, each)]
    return tuple([module.path for module in modules if module.kind == values.CLASS])
