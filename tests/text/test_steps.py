import re

import pytest

from codemem.text.steps import without_step_numbers


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("1. Set the retries to 2. Wait.\n2. Deploy.\n3. Watch 4 hosts.", "2 4"),
        ("  1) Build\n     1) Lint\n     2) Test\n  2) Ship", ""),
        ("To release: 1. Build. 2. Tag. 3. Wait 30 seconds.", "30"),
        ("First (1) build and (2) ship (at most 5) hosts.", "5"),
        ("Step 1: build. Step 2: ship.", ""),
        ("The limit is 2. It was\n3. Ask first.", "2 3"),
    ],
)
def test_only_numbers_that_count_steps_are_dropped(text, figures):
    assert " ".join(re.findall(r"\d+", without_step_numbers(text))) == figures
