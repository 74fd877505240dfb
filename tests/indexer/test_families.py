import ast
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

import codemem
from codemem.indexer import facets
from codemem.indexer.registry import BY_LANGUAGE, DIALECTS, FAMILIES

FACETS = [module.name for module in pkgutil.iter_modules(facets.__path__)]


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_a_family_has_each_facet_or_says_that_it_lacks_it(family):
    missing = {name for name in FACETS if not find_spec(f"{family.package}.{name}")}
    assert missing == set(family.lacks)
    for name in set(FACETS) - missing:
        facet = getattr(import_module(f"{facets.__name__}.{name}"), name.upper())
        answer = facet.of(family.name)
        assert answer is not None
        if isinstance(facet, facets.LanguageFacet):
            assert set(answer) == {dialect.language for dialect in family.dialects}


def test_declaring_the_families_loads_nothing_slow():
    script = "import sys, codemem.indexer.registry; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not [name for name in loaded if name.startswith(("tree_sitter", "importlib.metadata"))]
    in_folders = [name for name in loaded if name.startswith("codemem.indexer.languages.")]
    assert sorted(in_folders) == sorted(family.package for family in FAMILIES.values())


NOT_ABOUT_USERS_CODE = ("servers/web/", "setup/")  # The viewer's scripts, and our own command.
KNOWING = ("indexer/languages/", "indexer/frameworks/")
PLAIN_WORDS = {"c", "node", "template"}
WHICH = ("family", "language")


def languages_known_to(source):
    """Yield the strings that name a language, one of its files, or its folder."""
    names = {*FAMILIES, *BY_LANGUAGE}
    suffixes = "|".join(re.escape(suffix) for dialect in DIALECTS for suffix in dialect.suffixes)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and ".indexer.languages." in (node.module or ""):
            yield node.module
        elif isinstance(node, ast.Constant) and isinstance(text := node.value, str):
            is_file = " " not in text and re.search(rf"(?:{suffixes})(?:$|[|)$])", text)
            if is_file or text in names - PLAIN_WORDS:
                yield text
        elif isinstance(node, ast.Compare) and getattr(node.left, "attr", "") in WHICH:
            compared = (n for side in node.comparators for n in ast.walk(side))
            yield from (n.value for n in compared if getattr(n, "value", None) in PLAIN_WORDS)


@pytest.mark.parametrize(
    "line",
    [
        'path.endswith(".go")',
        'name == "conftest.py"',
        r're.match(r"_test\.rb$", path)',
        'language in ("python", "ruby")',
        'dialect.family == "c"',
        "from codemem.indexer.languages.go.rules import GoRules",
    ],
)
def test_knowledge_of_a_language_is_noticed(line):
    assert list(languages_known_to(line))


def test_only_its_folder_and_its_frameworks_know_a_language():
    root = Path(codemem.__file__).parent
    known = {
        name: found
        for path in root.rglob("*.py")
        if not (name := path.relative_to(root).as_posix()).startswith(
            KNOWING + NOT_ABOUT_USERS_CODE
        )
        and (found := list(languages_known_to(path.read_text(encoding="utf-8"))))
    }
    assert known == {}
