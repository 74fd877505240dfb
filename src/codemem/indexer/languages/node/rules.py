"""What JavaScript and TypeScript modules export, and what their files are called."""

import re
from functools import cached_property

from codemem.indexer.generic.paths import join, without_suffix
from codemem.indexer.generic.resolution.modules import (
    about_paths,
    module_at,
    top_names,
)
from codemem.indexer.generic.resolution.outside import is_outside, is_untold, outside
from codemem.indexer.generic.resolution.rules import GenericRules
from codemem.indexer.generic.spelling import (
    EXPORTS,
    WHOLE_MODULE,
)
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.members import member
from codemem.indexer.inference.memo import query_or
from codemem.indexer.inference.values import Value, Values, union
from codemem.indexer.languages.node.library import COMMON_METHODS, NodeLibrary, library_result
from codemem.indexer.languages.node.specifiers import SUFFIXES, Specifiers


class NodeRules(GenericRules):
    follows_arguments = has_open_classes = has_static_properties = True
    iterates_entries = guesses_behind_libraries = True
    library = NodeLibrary()
    common_methods = COMMON_METHODS

    @cached_property
    def specifiers(self) -> Specifiers:
        return Specifiers(self.paths, self.manifests)

    def module_name(self, unit: Unit) -> str:
        return without_suffix(unit.path).removesuffix(".d").removesuffix("/index").replace("/", ".")

    def leader_of(self, folder: str) -> str | None:
        indexes = (join(folder, f"index{suffix}") for suffix in SUFFIXES)
        return next((path for path in indexes if path in self.paths), None)

    def lookup(self, engine: Engine, unit: Unit, namespace: str, name: str) -> Values:
        if name == "exports" and name not in top_names(unit):
            return (module_at(unit.path, EXPORTS),)
        return super().lookup(engine, unit, namespace, name)

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        found = about_paths(engine, self.files_named, unit.path, specifier)
        return tuple(module_at(path, EXPORTS) for path in found) or outside(specifier)

    def files_named(self, importer: str, specifier: str) -> list[str]:
        path = self.specifiers.find(importer, specifier)
        return [path] if path else []

    def refined_result(self, engine: Engine, unit: Unit, call: ir.Call, found: Values) -> Values:
        return (is_outside(found) and library_result(engine, unit, call)) or found

    def trusts_guess(self, engine: Engine, unit: Unit, callee: ir.Member, method: Value) -> bool:
        """Libraries have so many methods that a name of one word says nothing, of two little."""
        words = len(re.findall("[a-z][A-Z]", callee.name)) + 1
        if words < 2 or not all(map(is_untold, engine.evaluate(unit, callee.owner))):
            return False
        if words > 2 or method.path == unit.path:
            return True
        hint = self.class_hint(unit, unit.expressions[unit.uncaptured(callee.owner)])
        holder = re.sub("^(?:create|make|use)(?=[A-Z])", "", method.key).partition(".")[0]
        file_name = re.sub(r"[\W_]", "", without_suffix(method.path).rpartition("/")[2])
        imported = (self.imported(engine, unit, each.specifier) for each in unit.code.imports)
        is_imported = any(module.path == method.path for found in imported for module in found)
        return is_imported or hint in (holder.lower(), file_name.lower())

    def module_member(self, engine: Engine, module: Value, name: str) -> Values:
        """Let ES modules and CommonJS import one another, as bundlers do."""
        whole = (module.key == EXPORTS and self.own_member(engine, module, WHOLE_MODULE)) or ()
        if name == WHOLE_MODULE:
            is_all = whole and not _has_named_exports(engine, module.path)
            return whole if is_all else union([whole, (module,)])
        if name == "default":
            return self.own_member(engine, module, name) or whole or (module,)
        found = super().module_member(engine, module, name)
        return member(engine, whole, name) if whole and is_outside(found) else found


@query_or(False)
def _has_named_exports(engine: Engine, path: str) -> bool:
    return sum(name.startswith(EXPORTS) for name in top_names(engine.unit(path))) > 1
