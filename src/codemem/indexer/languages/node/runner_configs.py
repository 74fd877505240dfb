"""Which files the configs of Jest, Vitest, Mocha, AVA, Playwright and Cypress take, and load."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tree_sitter import Node

from codemem.indexer.facets.testing import ProjectFiles, is_inside, is_tame, matches
from codemem.indexer.generic.paths import file_name, folder_of, join
from codemem.indexer.languages.node.manifests import PackageJson
from codemem.indexer.languages.node.settings import key_of, nodes_in, strings_in, within

_OWN_FILES = (
    "jest*.config.*",
    "jest*.json",
    ".mocharc*",
    "playwright*.config.*",
    "cypress.config.*",
)
_VITE_FILES = ("vite.config.*", "vitest*.config.*", "vitest.workspace.*")
_KEYS_IN_PACKAGE = ("jest", "mocha", "ava")
_ROOTS, _FOLDERS = ("rootDir", "root"), ("roots", "dir", "testDir")
_TAKING = ("testMatch", "include", "includeSource", "spec", "specPattern", "files", "testRegex")
_LEAVING = ("exclude", "ignore", "testIgnore", "excludeSpecPattern", "testPathIgnorePatterns")
_AS_EXPRESSIONS = ("testRegex", "testPathIgnorePatterns")
_LOADING = (
    r"setupFiles\w*|global(?:Setup|Teardown)|\w*[eE]nvironment|snapshotSerializers|supportFile"
    r"|moduleNameMapper|transform|resolver|preset|require|import|file|alias"
)

Table = dict[str, Node]


class Patterns(NamedTuple):
    globs: list[str]
    expressions: list[str]

    def match(self, path: str, root: str) -> bool:
        inner = "/" + path.removeprefix(root).lstrip("/")
        return matches(path, root, self.globs) or any(_is_found(e, inner) for e in self.expressions)


class Config(NamedTuple):
    """One runner's settings, or those of one of its projects."""

    root: str
    folders: list[str]
    taken: Patterns
    takes_usual_names: bool
    left: Patterns
    loaded: list[str]  # As they are spelled.

    def takes(self, path: str, *, has_usual_name: bool) -> bool:
        return (
            any(is_inside(path, folder) for folder in self.folders)
            and ((has_usual_name and self.takes_usual_names) or self.taken.match(path, self.root))
            and not self.left.match(path, self.root)
        )


def configs_in(
    files: ProjectFiles, packages: Mapping[str, PackageJson]
) -> Iterator[tuple[str, Config]]:
    """Yield each with the folder of its file."""
    texts = [(path, files.text(path)) for path in files.named(*_OWN_FILES, *_VITE_FILES)]
    for path, package in packages.items():
        sections = filter(None, map(package.section, _KEYS_IN_PACKAGE))
        texts += ((path, json.dumps(section)) for section in sections)
    for path, text in texts:
        yield from ((folder_of(path), _config(path, table)) for table in _tables(path, text))


def _tables(path: str, text: str) -> list[Table]:
    if path.endswith((".yml", ".yaml")):
        text = _yaml_as_json(text)
    nodes = list(nodes_in(f"({text})" if text.lstrip().startswith("{") else text))
    if file_name(path).startswith("vite"):
        values = (_value(node) for node in nodes if node.type == "pair" and key_of(node) == "test")
        return [_table(value) for value in values if value.type == "object"]
    telling = {*_ROOTS, *_FOLDERS, *_TAKING, *_LEAVING}
    tables = (_table(node) for node in nodes if node.type == "object")
    found = [t for t in tables if any(k in telling or re.fullmatch(_LOADING, k) for k in t)]
    return found or [{}]


def _config(path: str, table: Table) -> Config:
    root = join(folder_of(path), *_strings(table, _ROOTS)[:1])
    folders = [join(root, each) for each in _strings(table, _FOLDERS)] or [root]
    taken, left = _patterns(table, _TAKING), _patterns(table, _LEAVING)
    if "testDir" in table or file_name(path).startswith("playwright"):
        for patterns in (taken, left):  # Playwright's match at any depth.
            patterns.globs[:] = [f"**/{each}" for each in patterns.globs]
    left.globs.extend(each[1:] for each in taken.globs if each.startswith("!"))
    listed = [table[key] for key in _TAKING if key in table and key != "includeSource"]
    is_known = bool(listed) and all(map(_is_spelled_out, listed))
    if "projects" in table and file_name(path).startswith("vite"):
        # Each project has its own settings, here or in the config that a string names.
        named = (each for each in _items(table["projects"]) if each.type != "object")
        is_known = all(".config." in _text(each) for each in named)
    loaded = [s for key in table if re.fullmatch(_LOADING, key) for s in strings_in(table[key])]
    return Config(root, folders, taken, not is_known, left, [*map(_from_root, loaded)])


def _patterns(table: Table, keys: tuple[str, ...]) -> Patterns:
    found = Patterns([], [])
    for key in table.keys() & keys:
        for item in filter(_is_spelled_out, _items(table[key])):
            if item.type == "regex" or key in _AS_EXPRESSIONS:
                found.expressions.append(_literal(item).replace("<rootDir>", "^"))
            else:  # To these tools, bare brackets are a group too.
                found.globs.append(re.sub(r"(?<![?*+@!])\(", "@(", _from_root(_literal(item))))
    return found


def _is_found(expression: str, path: str) -> bool:
    try:
        return bool(re.search(expression, path))
    except re.error:  # JavaScript has forms that Python lacks.
        return False


def _is_spelled_out(value: Node) -> bool:
    return all(
        item.type in ("string", "regex") and is_tame(_literal(item)) for item in _items(value)
    )


def _strings(table: Table, keys: tuple[str, ...]) -> list[str]:
    items = [item for key in keys if key in table for item in _items(table[key])]
    is_known = all(item.type == "string" for item in items)
    return [_from_root(_literal(item)) for item in items] if is_known else []


def _from_root(spelled: str) -> str:
    return spelled.replace("<rootDir>", ".")


def _literal(node: Node) -> str:
    if node.type == "regex":
        return _text(next(each for each in within(node) if each.type == "regex_pattern"))
    return _text(node)[1:-1].replace("\\\\", "\\")


def _items(value: Node) -> list[Node]:
    items = value.named_children if value.type == "array" else [value]
    return [item for item in items if item.type != "comment"]


def _table(node: Node) -> Table:
    return {key_of(pair): _value(pair) for pair in node.named_children if pair.type == "pair"}


def _value(pair: Node) -> Node:
    return pair.child_by_field_name("value") or pair


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _yaml_as_json(text: str) -> str:
    import yaml

    try:
        return json.dumps(yaml.load(text, yaml.BaseLoader)) if "&" not in text else ""
    except (yaml.YAMLError, RecursionError):
        return ""
