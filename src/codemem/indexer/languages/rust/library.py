"""What Rust's standard library, and the usual frameworks, do with a project's objects."""

from functools import cache
from importlib.resources import files

from codemem.indexer.generic.resolution.library import Library, words
from codemem.indexer.generic.resolution.outside import is_outside
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import returns
from codemem.indexer.inference.values import Value, Values, holding, union

_COMMON = Library()

# An `Option` or a `Result` is a container, so `get` keeps its elements and `unwrap` picks one.
LIBRARY = Library(
    wrappers=words(
        "box rc arc cow pin lazy lazylock lazycell ref refmut mutexguard rwlockreadguard"
        " rwlockwriteguard state extension data json form query path"
    ),
    sequences=_COMMON.sequences | words("oncelock oncecell weak binaryheap indexset smallvec"),
    mappings=_COMMON.mappings | words("indexmap"),
    pickers=words(
        "unwrap expect unwrap_or unwrap_or_else unwrap_or_default borrow borrow_mut get_or_init"
    ),
    keepers=words(
        "iter iter_mut into_iter get get_mut first last pop next peek find take remove filter"
        " rev skip cloned copied as_ref as_mut as_deref as_slice ok ok_or ok_or_else map_err"
        " context with_context values values_mut drain collect peekable to_vec wrap_err"
        " wrap_err_with inspect_err or or_else upgrade chain first_mut last_mut pop_front"
    ),
    identities=words("clone to_owned as_ref as_mut borrow borrow_mut by_ref"),
    passers=words(""),
)
# Some locks hand out their guard as it is, and others in a `Result`. This container is either.
GUARD = "guard"
LOCKERS = words("lock read write try_lock")

MACROS = words(
    "assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne dbg eprint eprintln"
    " print println write writeln format format_args matches panic todo unimplemented unreachable"
    " vec try"
)

_POINTERS = words("Box Rc Arc Pin")
_CELLS = words("Some Ok Mutex RwLock RefCell Cell")


def has_unusual_name(method: str) -> bool:
    """Say whether a library is unlikely to have a method of that name."""
    return "_" in method.strip("_") and method not in _standard_methods()


@cache
def _standard_methods() -> frozenset[str]:
    _, _, names = (files(__package__) / "std_methods.txt").read_text("utf-8").partition("\n")
    return words(names)


def result_of(engine: Engine, unit: Unit, call: ir.Call) -> Values:
    """Return what `Arc::new(cart)`, `Some(cart)` or `ids.map(find)` holds of the project's."""
    callee, name = unit.expressions[call.callee], unit.written_name(call.callee)
    if isinstance(callee, ir.Member) and name in ("new", "clone", "pin"):
        name = unit.written_name(callee.owner)
    if len(call.arguments) != 1 or name not in (*_POINTERS, *_CELLS, "map"):
        return ()
    given = engine.evaluate(unit, call.argument(0))
    if name == "map":
        given = union([returns(engine, *each.place) for each in given if each.is_function])
    if is_outside(given):
        return ()
    return given if name in _POINTERS else holding(values.SEQUENCE, given)


def guard_of(lock: Value) -> Values:
    return (Value(values.SEQUENCE, "", GUARD, (lock.last,)),)
