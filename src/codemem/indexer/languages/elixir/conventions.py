from codemem.indexer.facets.conventions import PLAIN

_ELIXIR = PLAIN._replace(
    entry_files={"application.ex": "an OTP application"},
    bare_names=("members",),
    declared_by="keyword",
)
CONVENTIONS = {"elixir": _ELIXIR}
