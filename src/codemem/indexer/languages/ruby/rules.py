"""How Ruby's names are found, and when a method may be guessed from its name."""

import re
from collections.abc import Iterable, Iterator

from codemem.indexer.frameworks import frameworks_shown
from codemem.indexer.generic import operations
from codemem.indexer.generic.resolution.library import Library, words
from codemem.indexer.generic.resolution.untyped import UntypedRules
from codemem.indexer.generic.spelling import FILE
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import lineage
from codemem.indexer.inference.dispatch import functions
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.functions import flags_of, header, parameters
from codemem.indexer.inference.names import file_member
from codemem.indexer.inference.values import OUTSIDE, Location, Value, Values
from codemem.indexer.languages.ruby import FAMILY
from codemem.schema.code import STATIC

_SEVERAL_WORDS = re.compile(r"\w_\w|[?!]$")
# The names of several words that the objects of Ruby and of the usual gems answer to.
_COMMON = re.compile(
    r"to_(?:[a-z]{1,4}|param|query|datetime|sentence)|as_json|(?:instance|const)_\w+\??"
    r"|each_(?:[a-z]+|with_\w+)|(?:sort|group|min|max|find|index)_by!?|class_eval|with_index"
    r"|(?:empty|nil|blank|present|any|all|none|one|include|member|key|value|has_key|has_value|eql"
    r"|equal|is_a|kind_of|respond_to|start_with|end_with|match|exists?|valid|invalid|zero|positive"
    r"|negative|frozen|closed|open|eof|file|directory|tty|alive|persisted|new_record|changed"
    r"|success|ok|in|cover|between|get|post|head|xhr|ssl)\?"
    r"|(?:save|update|destroy|create|merge|map|select|reject|sort|uniq|compact|flatten|slice|g?sub"
    r"|strip|chomp|delete|reverse|reset|lock|increment|decrement|validate|parse|load)!"
    r"|(?:values_at|flat_map|filter_map|delete_if|delete_all|destroy_all|update_all|find_each"
    r"|find_all|force_encoding|content_type|content_length|user_agent|remote_ip|request_method"
    r"|path_info|query_string|status_code|full_messages|model_name|table_name|primary_key"
    r"|cache_key|source_location|object_id|set_backtrace|created_at|updated_at)=?"
)


class RubyRules(UntypedRules):
    has_open_classes = partial = follows_arguments = True
    sees_tests = False
    library = Library(
        pickers=words("first last pop shift find detect sample min max min_by max_by fetch at"),
        keepers=words(
            "select filter reject find_all sort sort_by reverse uniq compact take drop values to_a"
            " each dup freeze shuffle"
        ),
        identities=words("dup clone freeze tap presence"),
        passers=words("tap then yield_self"),
    )

    def included(self, origin: str, specifier: str) -> list[str]:
        relative = specifier.removesuffix(".rb") + ".rb"
        if specifier.startswith("."):
            return self.files.beside(origin, relative)
        return self.files.find(origin, relative, ("lib", "test", "spec"))

    def frameworks(self, unit: Unit) -> Iterable[str]:
        required = {statement.specifier.removeprefix(FILE) for statement in unit.code.imports}
        named = {each.name for each in unit.expressions if isinstance(each, operations.Global)}
        return frameworks_shown(FAMILY, required | named)

    def special(self, engine: Engine, unit: Unit, name: str, operands: tuple[int, ...]) -> Values:
        """A framework may know what `self` is at the top of a file, as in a view or a spec."""
        return (Value(values.HANDLE, unit.path),)

    # Members

    def choose(
        self, engine: Engine, unit: Unit, candidates: list[Value], call: ir.Call
    ) -> list[Value]:
        """A class and its objects may each have a method of one name."""
        if not self.is_test(unit.path):  # A test may include the module that calls it.
            candidates = [function for function in candidates if not self.is_test(function.path)]
        on_object = [function for function in candidates if function.kind == values.METHOD]
        on_class = [function for function in candidates if flags_of(engine, function) & STATIC]
        return on_object or on_class or candidates

    def can_override(self, engine: Engine, one: Location, other: Location) -> bool:
        return header(engine, *one).flags & STATIC == header(engine, *other).flags & STATIC

    def missing_member(self, engine: Engine, owner: Value, name: str) -> Values:
        if owner.kind == values.HANDLE and name.startswith("@"):  # Outside any class.
            return file_member(engine, owner.path, name)
        # By custom, a class gets the `ClassMethods` of each module that it includes.
        may_have = owner.kind in values.OBJECTS_AND_CLASSES and declared(engine, "member", name)
        for path, key in lineage(engine, *owner.place) if may_have else ():
            if found := functions(engine, path, f"{key}.ClassMethods", name, 0):
                return tuple(found)
        if owner.kind == values.TYPE and name[:1].islower():
            return OUTSIDE  # A method of a library's class, which the project may have added.
        return super().missing_member(engine, owner, name)

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        yield from super().declarations(unit)
        for call in map(unit.call, unit.calls_named("include", "prepend", "extend")):
            if isinstance(unit.expressions[call.callee], ir.Member):
                yield ("patch", unit.written_name(call.argument(0))), True
        for key, scope in unit.scopes.items():
            for first in scope.parameters[:1]:
                if first.mode == ir.RECEIVER:
                    owner = unit.written_name(first.declared)
                    yield ("singleton method", scope.name), (owner, unit.path, key)

    def extensions(self, engine: Engine, unit: Unit, read: ir.Member) -> list[Value]:
        """Find what `class << Rails.application` defines, where that object is named again."""
        return [
            Value(values.METHOD, path, key, OUTSIDE[0])
            for owner, path, key in declared(engine, "singleton method", read.name)
            if owner == unit.written_name(read.owner)
        ]

    # Guesses

    def is_telling(self, name: str) -> bool:
        return bool(_SEVERAL_WORDS.search(name)) and not _COMMON.fullmatch(name)

    def may_be_mixed_in(self, engine: Engine, class_name: str) -> bool:
        return class_name.endswith("Methods") or bool(declared(engine, "patch", class_name))

    def accepts(self, engine: Engine, unit: Unit, method: Value, call: int) -> bool:
        """Any method takes a block, and keywords may end up in a hash."""
        listed = parameters(engine, *method.place)
        given = [unit.expressions[each] for each in unit.call(call).arguments]
        count = sum(not isinstance(each, ir.Defined) for each in given)
        return count <= len(listed) or any(parameter.mode == ir.REST for parameter in listed)
