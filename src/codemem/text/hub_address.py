"""A hub's address: PostgreSQL's, as a URL or as libpq's keywords, or else a file."""

import re

_KEYWORD = r"\s*+(\w++)\s*+=\s*+('(?:[^'\\]|\\.)*+'|(?:[^\s\\]|\\.)*+)"


def is_server(address: str) -> bool:
    return address.startswith(("postgresql://", "postgres://")) or _has_keywords(address)


def shown(address: str) -> str:
    """Return an address without whatever part of it might be a password."""
    if _has_keywords(address):
        pairs = re.findall(_KEYWORD, address)
        kept = ("service", "host", "hostaddr", "port", "dbname")
        return " ".join(f"{key}={value}" for key, value in pairs if key in kept) or "of libpq"
    if not is_server(address):
        return address
    scheme, _, rest = address.partition("://")
    place, _, options = rest.partition("?")
    if "@" in options:  # Either part may hold a password with a stray character.
        return f"{scheme}://…"
    server = "&".join(each for each in options.split("&") if each.startswith(("host=", "port=")))
    return f"{scheme}://{place.rpartition('@')[2]}?{server}".removesuffix("?")


def _has_keywords(address: str) -> bool:
    return bool(re.match(_KEYWORD, address))
