"""What standard libraries do with a project's objects: enough to follow them through containers.

Names are lower case. One table serves most languages, since they rarely use a name differently.
"""

from typing import NamedTuple

from codemem.indexer.inference import values
from codemem.indexer.inference.values import OUTSIDE, Value, Values, holding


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

    def generic(self, name: str, arguments: list[Values]) -> Values | None:
        """Return the objects of a generic type that the library defines."""
        name = name.lower()
        if name in self.wrappers:
            return arguments[0]
        if name in self.mappings and len(arguments) > 1:
            return holding(values.MAPPING, *arguments[:2])
        return holding(values.SEQUENCE, arguments[0]) if name in self.sequences else None

    def result(self, method: str) -> Values:
        """Return what a method of a library's object returns."""
        name = _RESULTS.get(method.lower())
        return (Value(values.EXTERNAL, "", name),) if name else OUTSIDE

    def method(self, container: Value, name: str) -> Values:
        if container[0] == values.TUPLE:
            return (
                container[3][int(name)] if name.isdigit() and int(name) < len(container[3]) else ()
            )
        contents = container[3][-1]
        if name.lower() in self.pickers:
            return holding(values.CALLABLE, contents)
        if name.lower() in self.keepers:
            return holding(values.CALLABLE, holding(values.SEQUENCE, contents))
        return OUTSIDE
