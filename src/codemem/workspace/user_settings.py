"""The user's own settings. No file of a repository is read for them."""

import os
from pathlib import Path
from typing import NamedTuple

from codemem.schema.errors import CodememError
from codemem.text.hub_address import is_server
from codemem.workspace.locations import user_folder

_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


class UserSettings(NamedTuple):
    hub: str = ""  # PostgreSQL's address, or a file.
    everywhere: bool = False


def settings_file() -> Path:
    chosen = os.environ.get("XDG_CONFIG_HOME", "")
    folder = chosen if os.path.isabs(chosen) else os.path.expanduser("~/.config")
    return Path(folder, "codemem", "config.toml")


def looks_everywhere(asked: bool | None = None) -> bool:
    """Say whether to look in the hub: as asked, or else as the user has set."""
    if asked is not None:
        return asked
    word = os.environ.get("CODEMEM_EVERYWHERE", "").lower()
    if word and word not in (*_YES, *_NO):
        raise CodememError("CODEMEM_EVERYWHERE must be 1 or 0.")
    return word in _YES if word else _read().everywhere


def hub_address() -> str:
    given = os.environ.get("CODEMEM_HUB", "").strip()
    address = given or _read().hub or str(user_folder("data") / "hub.db")
    if is_server(address):
        return address
    # It is not quoted, since it may be a mistyped URL with a password in it.
    if "://" in address or "password=" in address or (":" in address[2:] and "@" in address):
        raise CodememError("A hub is a file, or a URL that starts with postgresql://.")
    if not (given or os.path.isabs(os.path.expanduser(address))):
        raise CodememError(f"{settings_file()}: hub must be a URL or an absolute path.")
    return os.path.abspath(os.path.expanduser(address))


def _read() -> UserSettings:
    file = settings_file()
    if not os.path.isfile(file):
        return UserSettings()
    import tomllib

    try:
        given = tomllib.loads(file.read_text("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise CodememError(f"{file} is not valid TOML: {error}. Mend that line.") from None
    defaults = UserSettings._field_defaults
    for name, value in given.items():
        if type(value) is not type(defaults.get(name)):
            raise CodememError(
                f'{file}: {name!r} is not understood. It takes hub = "..." and everywhere = true.'
            )
    return UserSettings(**given)
