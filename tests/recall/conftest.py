import pytest

from codemem.sync.need import ALL_CODE, CURRENT, Need


@pytest.fixture
def derived(project):
    """Does what `index` does for memories, without the time that the graph takes."""

    def run(history=None, of=project):
        of._core.run(lambda: of._core.view(Need(ALL_CODE, derived=CURRENT, commits=history)))

    return run
