from codemem.indexer.facets.conventions import PLAIN

_SHELL = PLAIN._replace(bare_names=("included",))
CONVENTIONS = {"shell": _SHELL}
