"""Tells the code that a project is made of from what stands around it."""

import re
from collections.abc import Mapping

from codemem.workspace.generated import Looks, generated_or_vendored
from codemem.workspace.root import Workspace

TEST, EXAMPLE = "test", "example"
_AROUND_TESTS = r"^testing/|(?:^|/)(?:testdata|__mocks__|e2e)/"
_EXAMPLES = r"^(?:docs?|(?:\w+_)?bench(?:es|marks?)?|_?examples?|samples?|demos?)/"


def roles_of(
    workspace: Workspace, are_tests: Mapping[str, bool], looks: Looks | None = None
) -> dict[str, str]:
    """Return what each file is: a test, an example, generated or vendored. "" is none of them."""
    foreign = generated_or_vendored(workspace, are_tests, looks)
    return {path: foreign.get(path) or own_role(path, test) for path, test in are_tests.items()}


def own_role(path: str, is_test: bool) -> str:
    if is_test or re.search(_AROUND_TESTS, path):
        return TEST
    return EXAMPLE if re.search(_EXAMPLES, path) else ""
