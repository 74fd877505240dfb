"""What every schema's language answers to the facets."""

from codemem.indexer.facets.naming import NEVER, Naming
from codemem.indexer.facets.top_level import TopLevel

# Any comment may speak to a tool, as those that divide a migration do.
SCHEMA_TOP_LEVEL = TopLevel(remarks=NEVER, imports=())
SCHEMA_NAMING = Naming(
    run_by_language=NEVER,
    run_on_loading=NEVER,
    override_mark="",
    harmless=NEVER,
    computed_lookup=NEVER,
    other_names=(),
    directives=NEVER,
    titles=NEVER,
    exported="public",
    marks_exports=True,
    not_importable=NEVER,
)
