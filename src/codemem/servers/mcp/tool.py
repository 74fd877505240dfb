"""Makes a tool of a function: its signature is the schema, and its docstring the description."""

import json
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from inspect import Parameter, getdoc, signature
from typing import Any

from pydantic import ValidationError, create_model

from codemem.servers.mcp.json_rpc import Json

# Every conversation pays for the schemas. An error tells a bound to the call that passes it.
_UNSAID = ("title", "default", "minimum", "maximum", "ge", "le")


class ToolError(Exception):
    """A failure that the model is told of, so that it can correct its call."""


class Tool:
    def __init__(self, function: Callable[..., str], hints: Json, meta: Json | None) -> None:
        self.name = function.__name__
        self.writes = not hints["readOnlyHint"]
        self._function = function
        fields: dict[str, Any] = {
            name: (each.annotation, ... if each.default is Parameter.empty else each.default)
            for name, each in signature(function, eval_str=True).parameters.items()
        }
        self._arguments = create_model(self.name, **fields)
        self._schema = self._arguments.model_json_schema()
        del self._schema["title"]
        for name, said in self._schema["properties"].items():
            self._schema["properties"][name] = {k: v for k, v in said.items() if k not in _UNSAID}
        self.listing = {
            "name": self.name,
            "description": " ".join((getdoc(function) or "").split()),
            "inputSchema": self._schema,
            "annotations": hints,
        } | ({"_meta": meta} if meta else {})

    def call(self, arguments: Json) -> str:
        for name in arguments:
            refuse_unknown(f"an argument of {self.name}", name, list(self._schema["properties"]))
        decoded = {name: self._decoded(name, value) for name, value in arguments.items()}
        given = {name: value for name, value in decoded.items() if value not in (None, "")}
        try:
            checked = self._arguments.model_validate(given)
        except ValidationError as error:
            faults = (f"`{each['loc'][0]}`: {each['msg']}." for each in error.errors())
            raise ToolError(f"Correct the call to {self.name}. {' '.join(faults)}") from None
        try:
            return self._function(**dict(checked))
        except ToolError:
            raise
        except Exception as error:
            raise ToolError(
                f"This is a fault in codemem ({error!r}), not in the call. "
                "`codemem index --full`, in a shell, may get past it."
            ) from error

    def _decoded(self, name: str, value: Any) -> Any:
        """Some clients send a list, an object or a null as JSON inside a string."""
        schema = self._schema["properties"][name]
        is_text = schema.get("type") == "string" and "enum" not in schema
        if isinstance(value, str) and not is_text:
            with suppress(ValueError, RecursionError):
                if isinstance(decoded := json.loads(value), list | dict | None):
                    return decoded
        return value


def refuse_unknown(what: str, name: str, known: list[str]) -> None:
    if name not in known:
        close = get_close_matches(name, known, n=1, cutoff=0.7)
        guess = f" Did you mean {close[0]}?" if close else ""
        raise ToolError(f"{name!r} is not {what}.{guess} There are: {', '.join(known) or 'none'}.")
