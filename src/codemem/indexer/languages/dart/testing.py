"""`dart test` and `flutter test`."""

from collections.abc import Iterator

from codemem.indexer.facets.testing import NEVER, Runner
from codemem.indexer.generic.paths import folder_of


class DartRunner(Runner):
    needs_imports = True
    configuration = NEVER
    starts_programs = r"\b(?:Test)?Process\.(?:run|start)|\bIsolate\.spawnUri|\bFlutterDriver\b"
    starts_application = NEVER
    loads_by_computed_name = r"\bIsolate\.spawnUri"

    def is_test(self, path: str) -> bool:
        return path.endswith("_test.dart")

    def setup(self) -> Iterator[tuple[str, str]]:
        return ((path, folder_of(path)) for path in self.files.named("flutter_test_config.dart"))


TESTING = DartRunner
