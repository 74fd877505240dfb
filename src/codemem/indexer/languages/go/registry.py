"""Go's modules. A requirement is one version, and no range."""

from codemem.indexer.facets.registry import NO_REGISTRY, semver_admits

REGISTRY = NO_REGISTRY._replace(name="go", admits=semver_admits)
