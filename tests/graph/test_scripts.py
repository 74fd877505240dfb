"""A shell script is source, and still names code of other languages as text does."""

import pytest

from codemem import Project
from support import write

FILES = {
    "app/fees.py": "def parcel_fee(): return 1\ndef purge_expired(): return 2\n",
    "tests/test_fees.py": "from app.fees import parcel_fee\ndef test_it(): parcel_fee()\n",
    "tests/test_deploy.py": 'import subprocess\ndef test_it(): subprocess.run("bin/deploy.sh")\n',
    "tests/run.sh": "pytest\n",
    "bin/log.sh": "log_step() { echo; }\n",
    "bin/deploy.sh": """\
. "$(dirname "$0")/log.sh"
log_step
python -c 'from app.fees import purge_expired; purge_expired()'
""",
}


@pytest.fixture
def graph(tmp_path):
    write(tmp_path, FILES)
    with Project(tmp_path) as project:
        yield project.graph


def test_a_name_in_a_command_is_not_lost(graph):
    found = graph.impact("purge_expired")
    assert "bin/deploy.sh:3" in found.blind_spots[0]
    assert found.test_files == ["tests/test_deploy.py"]


def test_what_no_script_names_has_a_complete_answer(graph):
    found = graph.impact("parcel_fee")
    assert (found.complete, found.test_files) == (True, ["tests/test_fees.py"])


def test_a_script_is_tested_by_what_runs_the_one_that_sources_it(graph):
    assert graph.impact("log_step").test_files == ["tests/test_deploy.py"]
