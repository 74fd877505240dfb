"""Which settings look secret. Their values are dropped before anything is hashed or shown."""

import re
from collections.abc import Callable, Iterator

from codemem.linker.parts.settings.setting import Setting
from codemem.text.masking import check_of
from codemem.text.secret_names import is_about_a_secret, may_name_a_secret
from codemem.text.secrets import REDACTED

# Nothing, a switch, a range of versions, or a reference to where the secret is kept.
_HARMLESS = re.compile(
    r'(?i:""|null|"?(?:true|false)"?)|"[~^][0-9][0-9.x]*"|"\$\{\w+\}"|"\$\{\{[\w. ]+\}\}"'
)
_ITEM_NAMES = ("name", "key")


def drop_secrets(root: Setting, mask: Callable[[str], str]) -> list[Setting]:
    """Redact a document's values in place, and return the settings whose values were secret."""
    is_manifest = any((one.name, one.value) == ("kind", '"Secret"') for one in root.inner)
    return [
        secret
        for one in root.inner
        for secret in _drop(one, is_manifest and one.name in ("data", "stringData"), mask)
    ]


def _drop(setting: Setting, is_in_secret: bool, mask: Callable[[str], str]) -> Iterator[Setting]:
    is_secret = may_name_a_secret(setting.name) or (
        is_in_secret and not is_about_a_secret(setting.name)
    )
    if setting.value is not None and not setting.check and not _HARMLESS.fullmatch(setting.value):
        kept = REDACTED if is_secret or _assigns_secret(setting.value) else mask(setting.value)
        if kept != setting.value:
            setting.value, setting.check = kept, check_of(setting.value)
            yield setting
            if setting.original and not setting.original.check:
                yield from _drop(setting.original, True, mask)
    # As in `{name: DB_PASSWORD, value: ...}`.
    names = (one.value or "" for one in setting.inner if one.name.lower() in _ITEM_NAMES)
    names_secret = any(map(may_name_a_secret, list(names)))
    for one in setting.inner:
        yield from _drop(one, is_secret or (names_secret and one.name.lower() == "value"), mask)


def _assigns_secret(value: str) -> bool:
    """As an item of Compose's `environment`, an option or a connection string does."""
    return any(
        may_name_a_secret(name) for name in re.findall(r"(?<![\w-])([\w-]++)=[^\s$\"]", value)
    )
