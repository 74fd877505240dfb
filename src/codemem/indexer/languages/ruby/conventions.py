from codemem.indexer.facets.conventions import Conventions
from codemem.indexer.languages.ruby import TEMPLATES

_RUBY = Conventions(
    entry_files={"config.ru": "the Rack application"},
    module_files=(),
    describing_files=(),
    file_doc="",
    modules_are_paths=False,
    constructors=("initialize",),
    named_receiver="",
    bare_names=("members", "folder", "included"),
    declared_by="keyword",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = dict.fromkeys(("ruby", *TEMPLATES), _RUBY)
