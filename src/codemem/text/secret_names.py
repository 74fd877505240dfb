"""What a name says about its value."""

from functools import lru_cache

from codemem.text.words import name_words

# In lower case, each name that may be secret holds one of these.
HINTS = (
    "pass|pw|secret|token|key|credential|pin|psk|salt|pepper|dsn|webhook|bearer|auth|cookie|seed"
    "|mnemonic|signature"
)
_SECRET_ENDINGS = ("password", "passwd", "passphrase", "secret", "token", "credential", "apikey")
_SECRET_WORDS = {"pass", "pwd", "pw", "pin", "psk", "salt", "pepper", "dsn", "webhook", "bearer"}
_SECRET_IF_LAST = {"auth", "authorization", "cookie", "seed", "mnemonic", "signature"}
_PUBLIC_KEYS = {"cache", "foreign", "group", "hash", "partition", "primary", "routing", "sort"}
_SECRET_KEYS = {
    *("access", "account", "api", "app", "auth", "client", "encryption", "hmac", "jwt"),
    *("licence", "license", "master", "private", "secret", "signing", "ssh"),
}
_PASSWORDS = {
    *("pass", "pwd", "pw", "psk", "salt", "pepper", "secretkey", "accesskey"),
    *("requirepass", "masterauth", "storepass", "keypass"),
}
# The last word of a name that speaks about a secret, as `token_ttl` does.
_ABOUT_A_SECRET = {
    *("age", "days", "expiration", "expires", "expiry", "hours", "lifetime", "minutes", "ms"),
    *("seconds", "timeout", "ttl", "count", "length", "limit", "rounds", "size", "algorithm"),
    *("dir", "enabled", "file", "header", "host", "name", "path", "port", "prefix", "type"),
}


def is_about_a_secret(name: str) -> bool:
    return not _ABOUT_A_SECRET.isdisjoint(name_words(name)[-1:])


@lru_cache(maxsize=4096)
def may_name_a_secret(name: str) -> bool:
    """`STRIPE_KEY` may, and so may `key` and `password_label`."""
    words = name_words(name)
    if not words or is_about_a_secret(name):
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


@lru_cache(maxsize=4096)
def names_a_secret(name: str) -> bool:
    """`DB_PASSWORD` and `apiKey` do, whatever their values look like."""
    *_, before, last = ["", "", *filter(str.isalpha, name_words(name))]
    if last in ("key", "keys"):
        return before in _SECRET_KEYS
    if (before, last) == ("key", "base"):
        return True
    return last in _PASSWORDS or last.removesuffix("s").endswith(_SECRET_ENDINGS)
