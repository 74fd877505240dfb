"""XCTest and Swift Testing."""

from codemem.indexer.facets.testing import Runner


class SwiftRunner(Runner):
    needs_imports = False
    configuration = r"(?:^|/)Package(?:@[^/]*)?\.swift$"
    starts_programs = r"\b(?:Process|XCUIApplication)\("
    starts_application = r"\bApplication(?:\.make)?\(\.testing"
    loads_by_computed_name = r"\bNSClassFromString\((?!\")"

    def is_test(self, path: str) -> bool:
        return self.files.has_test_case(path) or path.endswith(("Tests.swift", "Spec.swift"))


TESTING = SwiftRunner
