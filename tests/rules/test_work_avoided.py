"""A walk back from a guard goes no farther than the answer needs."""

import pytest

from codemem import Project
from codemem.rules.reaching import Reach
from support import write

CHAIN = "".join(f"def step{n + 1}():\n    step{n}()\n" for n in range(10))


@pytest.fixture
def chained(tmp_path):
    guard = "def check_access():\n    pass\ndef step0():\n    check_access()\n"
    jobs = {f"jobs/job{n}.py": "def run():\n    pass\n" for n in range(5)}
    jobs["jobs/job0.py"] = "from app import check_access\ndef run():\n    check_access()\n"
    write(tmp_path, {".codemem/config.toml": "", "app.py": guard + CHAIN, **jobs})
    with Project(tmp_path) as project:
        yield project


@pytest.fixture
def walked(monkeypatch):
    names, users = set(), Reach._users

    def noting(self, places, **options):
        names.update(place.name for place in places)
        return users(self, places, **options)

    monkeypatch.setattr(Reach, "_users", noting)
    return names


def test_a_rule_that_holds_is_followed_only_to_its_subjects(chained, walked):
    chained.remember("It checks first.", at="step1", must_use="check_access")
    assert not chained.check().breaches
    assert walked == {"check_access", "step0", "run"}


def test_a_guard_that_few_siblings_are_near_is_not_followed_far(chained, walked):
    chained.suggest()
    assert "step1" in walked
    assert "step2" not in walked
