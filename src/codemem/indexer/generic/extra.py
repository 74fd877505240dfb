"""What lowering tells the generic rules beyond the common form. Plain numbers are expressions."""

from typing import Any, NamedTuple


class Implementation(NamedTuple):
    """A base that a type is given away from its definition: `impl Base for Type`."""

    type_name: str
    type: int
    base: int
    scope: str = ""  # The key of the block, which is the parent of its methods.


class Extra(NamedTuple):
    """The value of `extra` in a file's code."""

    wildcards: dict[str, list[int]]  # What is imported whole, by the namespace that imports it.
    private: list[str]  # Top-level names that other files cannot see.
    partial: list[str]  # Keys of the classes that may have other parts.
    implementations: list[Implementation]

    def stored(self) -> tuple[Any, ...]:
        implementations = [tuple(entry) for entry in self.implementations]
        return self.wildcards, sorted(set(self.private)), self.partial, implementations

    @classmethod
    def load(cls, stored: Any) -> "Extra":
        wildcards, private, partial, implementations = stored
        named = [Implementation._make(entry) for entry in implementations]
        return cls(wildcards, private, partial, named)
