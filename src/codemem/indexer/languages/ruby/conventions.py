from codemem.indexer.facets.conventions import PLAIN
from codemem.indexer.languages.ruby import TEMPLATES

_RUBY = PLAIN._replace(
    entry_files={"config.ru": "the Rack application"},
    constructors=("initialize",),
    bare_names=("members", "folder", "included"),
    declared_by="keyword",
)
CONVENTIONS = dict.fromkeys(("ruby", *TEMPLATES), _RUBY)
