import pkgutil
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec

import pytest

from codemem.indexer import facets
from codemem.indexer.registry import FAMILIES

FACETS = [module.name for module in pkgutil.iter_modules(facets.__path__)]


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_a_family_has_each_facet_or_says_that_it_lacks_it(family):
    missing = {name for name in FACETS if not find_spec(f"{family.package}.{name}")}
    assert missing == set(family.lacks)
    for name in set(FACETS) - missing:
        facet = getattr(import_module(f"{facets.__name__}.{name}"), name.upper())
        assert facet.of(family.name) is not None


def test_declaring_the_families_loads_nothing_slow():
    script = "import sys, codemem.indexer.registry; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not [name for name in loaded if name.startswith(("tree_sitter", "importlib.metadata"))]
    in_folders = [name for name in loaded if name.startswith("codemem.indexer.languages.")]
    assert sorted(in_folders) == sorted(family.package for family in FAMILIES.values())
