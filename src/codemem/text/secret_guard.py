"""Refuses a memory that holds a secret."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from codemem.schema.errors import CodememError
from codemem.text import string_forms
from codemem.text.masking import secret_spans
from codemem.text.secret_forms import MIXED
from codemem.text.secrets import find_secrets, reads_as_code

OVERRIDE_ADVICE = ", or pass --allow-secrets if it is harmless"


def refuse_secrets(fields: Mapping[str, Any], *, overridable: bool = True) -> None:
    """Raise if any of a memory's fields holds a secret. The message does not repeat it."""
    for field, value in fields.items():
        for text in _texts(value):
            for kind in _kinds_in(text):
                where = "text" if field == "content" else field
                way_out = OVERRIDE_ADVICE if overridable else ""
                raise CodememError(
                    f"The memory's {where} seems to hold a secret ({kind}), so nothing was "
                    f"written. Say where the secret is kept instead{way_out}."
                )


def _kinds_in(text: str) -> Iterator[str]:
    """Prose says `--token FILE` too, so what only masking finds must also be no plain word."""
    yield from (secret.kind for secret in find_secrets(text))
    for start, end in secret_spans(text, is_code=False, strings=string_forms.ANY):
        if re.search(MIXED, value := text[start:end]) and not reads_as_code(value):
            yield "a password"


def _texts(value: Any, name: str = "") -> Iterator[str]:
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield str(key)
            yield from _texts(item, str(key))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item, name)
    elif isinstance(value, str):
        yield f"{name}={value}" if name else value
