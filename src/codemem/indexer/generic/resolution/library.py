"""What standard libraries do with a project's objects: enough to follow them through containers.

Names are lower case. One table serves most languages, since they rarely use a name differently.
"""

from typing import NamedTuple

from codemem.indexer.generic.operations import RECEIVER
from codemem.indexer.generic.resolution.outside import outside_object
from codemem.indexer.inference import values
from codemem.indexer.inference.values import OUTSIDE, Value, Values, holding, union


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_RESULTS = {
    **dict.fromkeys(words("tostring substring trim replace getname getmessage"), "string"),
    **{f"to{name}": name for name in ("byte", "short", "int", "long", "double")},
}


class Library(NamedTuple):
    # Generic types that stand for their first argument.
    wrappers: frozenset[str] = words(
        "promise promiselike awaited partial readonly required nonnullable pick omit task valuetask"
        " nullable unique_ptr shared_ptr box rc arc cow pin"
    )
    sequences: frozenset[str] = words(
        "array readonlyarray set readonlyset iterable iterator iterableiterator generator list"
        " asynciterable asyncgenerator arraylist linkedlist collection hashset linkedhashset"
        " queue deque arraydeque stack stream optional supplier threadlocal atomicreference future"
        " weakreference mutablelist mutableset sequence ienumerable ilist icollection span"
        " ireadonlylist ireadonlycollection readonlyspan vector vec vecdeque btreeset option result"
        " mutex rwlock refcell cell intoiterator copyonwritearraylist treeset"
    )
    mappings: frozenset[str] = words(
        "map readonlymap weakmap record hashmap linkedhashmap treemap concurrentmap mutablemap"
        " concurrenthashmap sortedmap dictionary idictionary ireadonlydictionary btreemap"
        " concurrentdictionary unordered_map"
    )
    # Methods of a container that return an element, or a container of the same elements.
    pickers: frozenset[str] = words(
        "get at pop shift find findlast first last single firstordefault lastordefault front back"
        " singleordefault firstornull lastornull next peek poll remove dequeue orelse orelsethrow"
        " orelseget getfirst getlast removefirst removelast computeifabsent getordefault getorput"
    )
    keepers: frozenset[str] = words(
        "filter slice splice concat sort sorted reverse reversed values iterator stream where take"
        " skip limit distinct tolist toarray toset sublist orderby findfirst findany assequence"
        " asspan"
    )
    # Methods of any object that return it.
    identities: frozenset[str] = words("clone apply also takeif configureawait bind")
    # Methods of any object that pass it to a callback.
    passers: frozenset[str] = words("then let also use takeif apply run")

    # A mapping's methods pass its entries to a callback, each known as the mapping itself.
    passes_entries: bool = False

    # Types of functions, whose first arguments are those of their parameters.
    callbacks: frozenset[str] = frozenset()
    # A container keeps the name of its type, to choose overloads by.
    keeps_names: bool = False

    def generic(self, name: str, arguments: list[Values]) -> Values | None:
        """Return the objects of a generic type that the library defines."""
        key, name = name * self.keeps_names, name.lower()
        first, *others = arguments
        if name in self.wrappers:
            return first
        if name in self.callbacks:
            return (Value(values.TUPLE, "", key, values.trimmed(arguments)),)
        if name in self.mappings and others:
            return (Value(values.MAPPING, "", key, values.trimmed(arguments[:2])),)
        is_sequence = name in self.sequences
        return (Value(values.SEQUENCE, "", key, values.trimmed([first])),) if is_sequence else None

    def result(self, method: str) -> Values:
        """Return what a method of a library's object returns."""
        name = _RESULTS.get(method.lower())
        return outside_object(name) if name else OUTSIDE

    def method(self, container: Value, name: str) -> Values:
        if container.key.lower() in self.callbacks:
            return holding(values.CALLABLE, container.last) if name == "apply" else OUTSIDE
        if container.kind == values.TUPLE:
            is_item = name.isdigit() and int(name) < len(container.contents)
            return container.contents[int(name)] if is_item else ()
        if name.lower() in self.pickers:
            return holding(values.CALLABLE, container.last)
        if name.lower() in self.keepers:
            return holding(values.CALLABLE, holding(values.SEQUENCE, container.last))
        return OUTSIDE

    def callback_parameter(self, receivers: Values, method: str, position: int) -> Values:
        """Return what a method of a library gives to a parameter of its callback."""
        method = method.lower()
        if method in self.passers:
            is_passed = position == 0 or (position == RECEIVER and method in ("apply", "run"))
            return receivers if is_passed else ()
        element_position = 1 if method in ("reduce", "fold") else 0
        if position != element_position and method not in ("sort", "sort_by"):
            return ()
        entries = [(value,) for value in receivers if value.kind == values.MAPPING]
        elements = [value.first for value in receivers if value.kind == values.SEQUENCE]
        return union(elements + entries if self.passes_entries else elements)
