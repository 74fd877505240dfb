"""A program that follows a release's user docs keeps working.

`make surface` adds to surface.txt at a release. A line goes only with an upgrade step in the
changelog.
"""

from pathlib import Path

from public_surface import offered


def test_nothing_that_the_docs_showed_is_gone():
    released = Path(__file__).with_name("surface.txt").read_text().splitlines()
    assert sorted(set(released) - offered()) == []
