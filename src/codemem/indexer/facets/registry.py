"""What the hub must know of a family's packages to follow trails through them."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from codemem.indexer.facets import Facet
from codemem.schema.trails import Trail


class Registry(NamedTuple):
    name: str  # It starts the names of packages and modules in the hub.
    admits: Callable[[str, str], bool]  # Whether a range holds a version. ValueError: unreadable.
    nests_modules: bool  # The module `a.b` is reached through `a`.
    constructors: tuple[str, ...]
    call_operators: tuple[str, ...]
    pickers: tuple[str, ...]  # Methods that take the element out of a container.
    whole_module: tuple[str, ...]  # Names for the one value that a module may be; its own first.
    # The ways in which an object of a class may give an ELEMENT or a VALUE, or do ENTER.
    protocols: Mapping[str, tuple[Trail, ...]]


REGISTRY = Facet[Registry]("registry")
# Of a family without packages, or one that only another publisher has installed.
NO_REGISTRY = Registry("", lambda wanted, version: True, False, (), (), (), (), {})


def registry_of(package_or_module: str) -> Registry:
    return _named(package_or_module.partition(":")[0])


@cache
def _named(name: str) -> Registry:
    return next((each for each in REGISTRY.by_family().values() if each.name == name), NO_REGISTRY)


def semver_admits(wanted: str, version: str) -> bool:
    """Read a range as npm does. Other notations of `^` and `~` are rewritten to that."""
    from nodesemver import make_range, make_semver

    padded = re.sub(r"^(v?\d+\.\d+)$", r"\1.0", re.sub(r"^(v?\d+)$", r"\1.0", version))
    return bool(make_range(wanted, loose=False).test(make_semver(padded, loose=False)))
