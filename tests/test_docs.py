"""The docs say what the product does."""

import re
import tomllib

import pytest

from codemem import Project
from codemem.memory.fields import FIELDS
from codemem.setup.clients import CLIENTS
from codemem.workspace.settings import Settings
from command_reference import commands, options_of, reference
from support import REPOSITORY

PAGES = [
    *(REPOSITORY / name for name in ("README.md", "CONTRIBUTING.md", "CHANGELOG.md")),
    *sorted((REPOSITORY / "docs").rglob("*.md")),
]


def page(name):
    return (REPOSITORY / "docs" / name).read_text(encoding="utf-8")


def slugs(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_command_reference_is_current():
    assert page("commands.md") == reference(), "run `make reference`"


def test_every_command_has_an_example():
    for name, command in commands().items():
        assert re.search(rf"Example: .*codemem .*{name}\b", command.help), name


def test_help_wraps_to_any_width():
    """The line breaks of a paragraph would be kept, on top of the terminal's own."""
    for name, command in commands().items():
        assert not re.search(r"\S\n *\S", command.help), name


def test_the_help_of_setup_names_every_client():
    named = re.findall(r"[\w-]+", commands()["setup"].params[0].help)
    assert set(CLIENTS) <= set(named)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_commands_and_links_on_a_page_exist(path):
    text, known = path.read_text(encoding="utf-8"), commands()
    for name, rest in re.findall(r"(?:^\$? ?|`)codemem ([a-z]+)([^`\n|&]*)", text, re.MULTILINE):
        if name in known:
            assert set(re.findall(r" (--[a-z-]+)", rest)) <= {*options_of(known[name]), "--help"}
    assert set(re.findall(r"(?:^\$ |`)codemem ([a-z]+)", text, re.MULTILINE)) <= set(known)
    for target, section in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = path.parent / (target or path.name)
        assert linked.exists() and (not section or section in slugs(linked)), (target, section)


def test_every_page_is_listed_in_the_readme():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [p for p in PAGES[1:] if p.relative_to(REPOSITORY).as_posix() not in readme] == []


def test_every_setting_file_key_and_call_is_documented(project):
    def undocumented(names, text):
        return [name for name in names if not name.startswith("_") and f"`{name}`" not in text]

    assert undocumented(Settings._fields, page("settings.md")) == []
    assert undocumented(FIELDS, page("storage.md")) == []
    for group in (Project, type(project.memories), type(project.graph)):
        assert undocumented(vars(group), page("python.md")) == []


def test_the_library_example_runs(shop, monkeypatch, capsys):
    monkeypatch.chdir(shop)
    exec(re.search(r"```python\n(.*?)```", page("python.md"), re.DOTALL)[1], {})
    printed = capsys.readouterr().out
    assert "fresh Totals are in cents." in printed and "'checkout'" in printed


def test_every_dependency_has_its_reason():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    needed = [*project["dependencies"], *project["optional-dependencies"]["semantic"]]
    names = {re.match(r"tree-sitter|[\w-]+", each)[0] for each in needed}
    assert [name for name in names if f"`{name}`" not in page("architecture.md")] == []
