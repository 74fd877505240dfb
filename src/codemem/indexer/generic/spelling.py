"""How names are spelled between lowering and resolution."""

from collections.abc import Iterator

# Names that no source can spell.
APART = "'"  # Ends the name of a member that may share its name with another kind of member.
CONSTRUCTOR_NAME, CALL_NAME, INDEX_NAME = "<init>", "<call>", "<index>"
WHOLE_MODULE = "="  # The export that `module.exports = x` sets, and `require` reads.
FILE = "<file>"  # Starts a specifier that names a file, where others name packages.
EXPORTS = "<exports>"  # The namespace of what a module exports, where that is not all it binds.


def qualify(namespace: str, name: str) -> str:
    return f"{namespace}.{name}" if namespace and name else namespace or name


def last_name(qualified: str) -> str:
    return qualified.rpartition(".")[-1]


def first_name(qualified: str) -> str:
    return before(qualified, ".")


def qualifier(qualified: str) -> str:
    """Return all but the last name."""
    namespace, _, _ = qualified.rpartition(".")
    return namespace


def before(text: str, separator: str) -> str:
    """Return the text up to the first separator, or all of it."""
    head, _, _ = text.partition(separator)
    return head


def enclosing(namespace: str) -> Iterator[str]:
    """Yield a namespace and those around it, ending with the empty one."""
    while namespace:
        yield namespace
        namespace = qualifier(namespace)
    yield ""
