"""How one project names another's code: by a trail of steps from an import.

    pool = wire.ConnectionPool()      ("registry:wire", "ConnectionPool", "()", "request")
    pool.request(...)

Only the other side knows where a trail ends. It publishes *scopes*, in which each name leads to
further trails: to its own definitions, or on into a third project. Both are stored in the hub, so
a change to their spelling needs a migration.
"""

from typing import NamedTuple

Trail = tuple[str, ...]
Trails = tuple[Trail, ...]
Names = dict[str, list[Trail]]

# A root is a module, as `registry:wire`. After OWN, it is a module or definition of the project.
OWN = "."
RECEIVER = "<receiver>"  # The root of what a method returns when that is its own object.

# A step is a member's name, or one of these.
CALL = "()"  # Where there are overloads, with the number of arguments: `(2)`.
INSTANCE = "<instance>"  # Of a declared type.
ENTER = "<enter>"  # What a `with` binds.
GET = "<get>"  # It follows a property's function, which reading the property runs.
ELEMENT, VALUE = "*", "value"  # Where a container holds something, besides a tuple's positions.
_INTO, _OUT_OF = "<into ", "<out of "

# Names in a scope that no source can spell. A function's has CALL, for what it returns.
WILDCARD, BASES, ARITY = "<wildcard>", "<bases>", "<arity>"
STARRED = "<starred>"  # It lists the names that a wildcard takes, if that is not all of them.
FIELD = "<field>"  # Starts the name of what is assigned to objects, and hides nothing inherited.

# What is done at the end of a trail.
CALLED, READ, ANNOTATED, INHERITED, IMPORTED = "call", "read", "type", "base", "import"
REQUESTED = "request"  # Of a route, which needs no trail.


class OutsideUse(NamedTuple):
    source: str  # The key of a definition, or "" for the file's top level.
    how: str
    trail: Trail
    lines: tuple[int, ...]


class Border(NamedTuple):
    """What one file takes from other projects, and what it offers them."""

    uses: list[OutsideUse]
    scopes: dict[str, Names]  # By their owner: a module, or a definition as `path::key`.

    def text(self) -> str:
        """Equal borders have equal texts."""
        import json

        return json.dumps(self, sort_keys=True, separators=(",", ":"))

    @classmethod
    def read(cls, text: str) -> "Border":
        import json

        uses, scopes = json.loads(text or "[[], {}]")
        named = [OutsideUse(key, how, tuple(trail), tuple(at)) for key, how, trail, at in uses]
        return cls(named, scopes)

    @staticmethod
    def owners_in(text: str) -> list[str]:
        """Return the modules that have a scope, several times as fast as `read` would."""
        import re

        return re.findall(r'"([a-z]++:[^":]++)":\{', text)


def definition_owner(path: str, key: str) -> str:
    return f"{path}::{key}".replace("\0", "?")  # PostgreSQL cannot store a nameless key.


def into(slot: str) -> str:
    return f"{_INTO}{slot}>"


def out_of(*slots: str) -> str:
    return f"{_OUT_OF}{' '.join(slots)}>"


def slot_entered(step: str) -> str:
    return step[len(_INTO) : -1] if step.startswith(_INTO) else ""


def slots_left(step: str) -> list[str]:
    return step[len(_OUT_OF) : -1].split() if step.startswith(_OUT_OF) else []


def is_call(step: str) -> bool:
    return step.startswith("(")


def last_name(trail: Trail) -> str:
    """Return the name by which uses are looked up: a member's, or else the module's own."""
    for step in reversed(trail[1:]):
        if not step.startswith(("(", "<")):
            return step.rstrip("'")
    owner = trail[0]
    return owner.rpartition("::")[2].rpartition(".")[2].partition("#")[0].rpartition(":")[2]
