from codemem.indexer.facets.conventions import OPENING_DOC_BLOCK, PLAIN

_SCRIPT = PLAIN._replace(
    entry_files=dict.fromkeys(
        ("main.ts", "main.tsx", "main.js", "server.ts", "server.js"), "named as one"
    ),
    module_files=("index.ts", "index.js"),
    describing_files=("index.ts", "index.js"),
    file_doc=OPENING_DOC_BLOCK,
    modules_are_paths=False,
    constructors=("constructor",),
    named_receiver="",
    bare_names=(),
    declared_by="parameters",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = dict.fromkeys(("typescript", "javascript", "vue", "svelte"), _SCRIPT)
