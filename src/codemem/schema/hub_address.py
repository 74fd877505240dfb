"""A hub's address: a PostgreSQL URL, or else a file."""


def is_server(address: str) -> bool:
    return address.startswith(("postgresql://", "postgres://"))


def shown(address: str) -> str:
    """Return an address without whatever part of it might be a password."""
    if not is_server(address):
        return address
    scheme, _, rest = address.partition("://")
    place, has_options, options = rest.partition("?")
    if "@" in options:  # Either part may hold a password with a stray character.
        return f"{scheme}://…"
    kept = [each for each in options.split("&") if each.startswith(("host=", "port="))]
    return f"{scheme}://{place.rpartition('@')[2]}" + (has_options + "&".join(kept)) * bool(kept)
