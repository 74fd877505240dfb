"""The arguments that several tools share."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import BeforeValidator, Field
from pydantic.json_schema import SkipJsonSchema


def _as_list(given: Any) -> Any:
    return [given] if isinstance(given, str) else given


def described(description: str) -> Any:
    return Field(description=description)


DEFAULT_BUDGET = 2000

Value = TypeVar("Value")
# Schemas show no null: a union doubles their size, and some clients refuse one.
Omittable: TypeAlias = Value | SkipJsonSchema[None]
Texts = Annotated[Sequence[str], BeforeValidator(_as_list)]
Targets = Annotated[Texts, described("Names or paths")]
Budget = Annotated[int, Field(ge=100, le=20_000)]
Diff = Annotated[str, described("Since this git revision")]
Kind: TypeAlias = Omittable[
    Literal["semantic", "procedural", "episodic", "prospective", "working", "preference", "sensory"]
]
Everywhere: TypeAlias = Omittable[bool]
