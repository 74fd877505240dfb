"""Reads `.codemem/config.toml`."""

from typing import Any, NamedTuple

from codemem.schema.errors import CodememError, Warn
from codemem.text.decoding import decode

SETTINGS_FILE = ".codemem/config.toml"


class Settings(NamedTuple):
    """Every setting, with its default. A value must have the type of the default."""

    exclude: tuple[str, ...] = ()  # Patterns, as in .gitignore, of paths not to index.
    languages: dict[str, Any] = {}  # noqa: RUF012 - by a suffix or a pattern, how to read more files
    derive_commits: bool = True
    derive_comments: bool = True
    derive_docs: bool = True
    hook_budget: int = 6000  # The tokens that hooks may add to one conversation.
    hook_capture: bool = True
    auto_prune: bool = False
    project_id: str = ""  # What the project is known by, in place of what its history gives.
    learn: dict[str, Any] = {}  # noqa: RUF012 - patterns of sentences to keep, by their kind


def read_settings(raw: bytes, warn: Warn) -> Settings:
    import tomllib

    try:
        given = tomllib.loads(decode(raw))
    except (ValueError, RecursionError) as error:
        raise CodememError(f"{SETTINGS_FILE} is not valid TOML: {error}. Mend that line.") from None
    defaults = Settings._field_defaults
    for name in sorted(given.keys() - defaults.keys()):
        warn(f"{SETTINGS_FILE}: {name!r} is not a setting. They are: {', '.join(defaults)}.")
    known = given.keys() & defaults.keys()
    return Settings(**{name: _checked(name, given[name], defaults[name]) for name in known})


def _checked(name: str, value: Any, default: Any) -> Any:
    if isinstance(default, tuple):
        items = [value] if isinstance(value, str) else value
        if isinstance(items, list) and all(isinstance(item, str) for item in items):
            return tuple(items)
    elif type(value) is type(default) and not (isinstance(value, int) and value < 0):
        return value
    wanted = {
        tuple: 'a list of strings, such as ["a", "b"]',
        bool: "true or false",
        int: "a whole number, 0 or more",
        str: "a string",
        dict: "a table",
    }
    raise CodememError(f"{SETTINGS_FILE}: {name} must be {wanted[type(default)]}.")
