"""npm."""

from codemem.indexer.facets.registry import NO_REGISTRY, semver_admits
from codemem.indexer.generic.spelling import CALL_NAME, CONSTRUCTOR_NAME, WHOLE_MODULE

REGISTRY = NO_REGISTRY._replace(
    name="npm",
    admits=semver_admits,
    constructors=(CONSTRUCTOR_NAME,),
    call_operators=(CALL_NAME,),
    pickers=("get", "pop"),
    whole_module=(WHOLE_MODULE, "default"),  # ES modules and CommonJS import one another.
)
