"""Which settings look secret. Their values are dropped before anything is hashed or shown."""

import re
from collections.abc import Iterator
from zlib import crc32

from codemem.linker.parts.settings.setting import Setting
from codemem.text.secrets import REDACTED, redact
from codemem.text.words import name_words

_SECRET_ENDINGS = ("password", "passwd", "passphrase", "secret", "token", "credential", "apikey")
_SECRET_WORDS = {"pass", "pwd", "pw", "pin", "psk", "salt", "pepper", "dsn", "webhook", "bearer"}
_SECRET_IF_LAST = {"auth", "authorization", "cookie", "seed", "mnemonic", "signature"}
_PUBLIC_KEYS = {"cache", "foreign", "group", "hash", "partition", "primary", "routing", "sort"}
# The last word of a name that speaks about a secret, as `token_ttl` does.
_ABOUT_A_SECRET = {
    *("age", "days", "expiration", "expires", "expiry", "hours", "lifetime", "minutes", "ms"),
    *("seconds", "timeout", "ttl", "count", "length", "limit", "rounds", "size", "algorithm"),
    *("dir", "enabled", "file", "header", "host", "name", "path", "port", "prefix", "type"),
}
# Nothing, a switch, a range of versions, or a reference to where the secret is kept.
_HARMLESS = re.compile(
    r'(?i:""|null|"?(?:true|false)"?)|"[~^][0-9][0-9.x]*"|"\$\{\w+\}"|"\$\{\{[\w. ]+\}\}"'
)
_ITEM_NAMES = ("name", "key")


def is_secret_name(name: str) -> bool:
    words = name_words(name)
    if not words or words[-1] in _ABOUT_A_SECRET:
        return False
    for before, word in zip(["", *words], words, strict=False):
        if word == "tokens" and before in ("max", "min", "num", "input", "output"):
            continue
        word = word if word == "pass" else word.removesuffix("s")
        if word in _SECRET_WORDS or word.endswith(_SECRET_ENDINGS):
            return True
        if word in ("key", "accesskey", "privatekey", "secretkey") and before not in _PUBLIC_KEYS:
            return True
    return words[-1] in _SECRET_IF_LAST


def check_of(secret: str) -> str:
    """Eight bits tell nearly always that a secret changed, and are too few to confirm a guess."""
    return f" {crc32(secret.encode(errors='replace')) % 256}"


def drop_secrets(root: Setting) -> list[Setting]:
    """Redact a document's values in place, and return the settings whose values were secret."""
    is_manifest = any((one.name, one.value) == ("kind", '"Secret"') for one in root.inner)
    return [
        secret
        for one in root.inner
        for secret in _drop(one, is_manifest and one.name in ("data", "stringData"))
    ]


def _drop(setting: Setting, is_in_secret: bool) -> Iterator[Setting]:
    is_about_one = not _ABOUT_A_SECRET.isdisjoint(name_words(setting.name)[-1:])
    is_secret = is_secret_name(setting.name) or (is_in_secret and not is_about_one)
    if setting.value is not None and not _HARMLESS.fullmatch(setting.value):
        kept = REDACTED if is_secret or _assigns_secret(setting.value) else redact(setting.value)
        if kept != setting.value:
            setting.value, setting.check = kept, check_of(setting.value)
            yield setting
    # As in `{name: DB_PASSWORD, value: ...}`.
    names = (one.value or "" for one in setting.inner if one.name.lower() in _ITEM_NAMES)
    names_secret = any(map(is_secret_name, list(names)))
    for one in setting.inner:
        yield from _drop(one, is_secret or (names_secret and one.name.lower() == "value"))


def _assigns_secret(value: str) -> bool:
    """As an item of Compose's `environment`, an option or a connection string does."""
    return any(is_secret_name(name) for name in re.findall(r"(?<![\w-])([\w-]++)=[^\s$\"]", value))
