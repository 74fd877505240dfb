"""Cargo."""

import re

from codemem.indexer.facets.registry import NO_REGISTRY, semver_admits


def _admits(wanted: str, version: str) -> bool:
    """A bare version stands for all that are compatible with it, unless it has a `*`."""
    clauses = (re.sub(r"^(?=\d[^*]*$)", "^", each.strip()) for each in wanted.split(","))
    return semver_admits(" ".join(clauses).replace("==", "="), version)


REGISTRY = NO_REGISTRY._replace(
    name="cargo", admits=_admits, nests_modules=True, pickers=("get", "pop", "unwrap", "expect")
)
