"""ExUnit, as `mix test` runs it."""

from collections.abc import Iterator

from codemem.indexer.facets.testing import Runner
from codemem.indexer.generic.paths import folder_of


class ElixirRunner(Runner):
    needs_imports = False
    configuration = r"(?:^|/)(?:mix\.exs$|config/|migrations/)"
    starts_programs = r"\b(?:System\.cmd|Port\.open|Wallaby)\b"
    starts_application = r"\b(?:ConnCase|ConnTest|ChannelCase|LiveViewTest|Plug\.Test)\b"
    loads_by_computed_name = r"\bModule\.(?:safe_)?concat\(|\bCode\.(?:require|eval)_file\((?!\")"

    def is_test(self, path: str) -> bool:
        return path.endswith("_test.exs")

    def setup(self) -> Iterator[tuple[str, str]]:
        return ((path, folder_of(path)) for path in self.files.named("test_helper.exs"))


TESTING = ElixirRunner
