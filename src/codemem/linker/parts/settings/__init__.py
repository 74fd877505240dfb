"""Reads TOML, YAML, JSON, INI and env files into one kind of tree, with lines."""

import re
from importlib import import_module

from codemem.linker.parts.part import UnreadableError
from codemem.linker.parts.settings.setting import Setting

# By the module that reads them. A template, such as `app.toml.example`, is read as its original.
_FILE_NAMES = re.compile(
    r"""(?:(?P<toml>\.toml|^pipfile|^(?:cargo|poetry|uv)\.lock)
    |(?P<yaml>\.ya?ml|^\.clang-(?:format|tidy))
    |(?P<json>\.json[c]?|\.code-workspace|\.webmanifest|^\.(?:babel|eslint|swc)rc)
    |(?P<ini>\.(?:ini|cfg|cnf|properties|service|socket|timer)|^\.(?:editorconfig|flake8|gitmodules)
        |^\.?(?:coverage|npm|pylint|pypi)rc)
    |(?P<env>\.env|^\.(?:envrc|flaskenv)|^env(?=\.))
    )(?:\.(?:example|sample|template|dist|default|in))?\Z""",
    re.VERBOSE,
)


def format_of(path: str) -> str | None:
    name = path.rpartition("/")[2].lower()
    if found := _FILE_NAMES.search(name):
        return found.lastgroup
    return "env" if name.startswith((".env.", ".env-", ".env_")) else None


def read_settings(path: str, text: str, *, is_first_reading: bool) -> list[Setting]:
    """Return the root of each document in a file. Only YAML has several."""
    reader = import_module(f"{__name__}.{format_of(path)}_file")
    file_name = path.rpartition("/")[2].lower()
    try:
        documents: list[Setting] = reader.read(text, file_name, is_first_reading=is_first_reading)
    except RecursionError:
        raise UnreadableError("it is nested too deeply") from None
    return documents
