"""PyPI."""

import re

from codemem.indexer.facets.registry import Registry, semver_admits
from codemem.schema.trails import CALL, ELEMENT, ENTER, VALUE, out_of


def _admits(wanted: str, version: str) -> bool:
    from packaging.specifiers import SpecifierSet
    from packaging.version import Version

    if re.search(r"\^|~(?!=)|\|", wanted):  # Poetry's own notation.
        return semver_admits(wanted.replace(",", " ").replace("==", "="), version)
    exact = f"=={wanted}" if wanted[0].isdigit() else wanted
    return SpecifierSet(exact).contains(Version(version), prereleases=True)


REGISTRY = Registry(
    "pypi",
    _admits,
    nests_modules=True,
    constructors=("__new__", "__init__"),
    call_operators=("__call__",),
    pickers=("get", "pop"),
    whole_module=(),
    protocols={
        VALUE: (("__getitem__", CALL),),
        ELEMENT: (("__iter__", CALL, "__next__", CALL), ("__iter__", CALL, out_of(ELEMENT))),
        ENTER: (("__enter__", CALL), ("__aenter__", CALL)),
    },
)
