"""Frozen dataclasses that cost nothing to declare.

`@dataclass` compiles six methods for each class, which was a tenth of a short command's time.
These classes share their methods, and `dataclasses` is loaded only for whoever asks it about one.
"""

from functools import cache
from typing import Any, ClassVar, TypeVar, dataclass_transform

_REQUIRED = object()


class _OfDataclass:
    """An attribute that `@dataclass` would have given to the class."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        return getattr(_as_dataclass(owner), self._name)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Frozen:
    """Each annotation of a subclass is a field. A default list or dict is copied for each use."""

    _defaults: ClassVar[dict[str, Any]] = {}
    __dataclass_fields__ = _OfDataclass()
    __dataclass_params__ = _OfDataclass()

    def __init_subclass__(cls) -> None:
        own = {name: vars(cls).get(name, _REQUIRED) for name in cls.__annotations__}
        cls._defaults = cls._defaults | own

    def __init__(self, **given: Any) -> None:
        fields = vars(self)
        for name, default in self._defaults.items():
            if name in given:
                fields[name] = given.pop(name)
            elif default is _REQUIRED:
                raise TypeError(f"{type(self).__name__}() needs {name!r}")
            else:
                fields[name] = default.copy() if isinstance(default, list | dict) else default
        if given:
            raise TypeError(f"{type(self).__name__}() has no field {next(iter(given))!r}")

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__qualname__}({fields})"

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __setattr__(self, name: str, value: object = None) -> None:
        from dataclasses import FrozenInstanceError

        raise FrozenInstanceError(f"cannot change the field {name!r}")

    __delattr__ = __setattr__


AnyFrozen = TypeVar("AnyFrozen", bound=Frozen)


def replace(record: AnyFrozen, /, **changes: Any) -> AnyFrozen:
    """Do what `dataclasses.replace` does, without loading it."""
    return type(record)(**vars(record) | changes)


@cache
def _as_dataclass(kind: type[Frozen]) -> type:
    from dataclasses import field, make_dataclass

    def declared(default: Any) -> Any:
        if isinstance(default, list | dict):
            return field(default_factory=default.copy)
        return field() if default is _REQUIRED else field(default=default)

    bases = (base for base in reversed(kind.__mro__) if issubclass(base, Frozen))
    types = {name: hint for base in bases for name, hint in base.__annotations__.items()}
    fields = [(name, types[name], declared(default)) for name, default in kind._defaults.items()]
    return make_dataclass(kind.__name__, fields, frozen=True, kw_only=True)
