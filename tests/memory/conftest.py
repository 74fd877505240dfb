import time

import pytest

from codemem.text.times import DAY


@pytest.fixture
def days_pass(monkeypatch):
    """Moves the clock on by some days."""

    def move(days):
        before = time.time
        monkeypatch.setattr(time, "time", lambda: before() + days * DAY)

    return move
