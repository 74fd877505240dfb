"""Times the working tree against a commit, in one run of a minute or two.

The corpus is Django's own package, without its tests. The two take each kind of work in turn.
"""

import argparse
import compileall
import io
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import corpus
from workload import timings

REPOSITORY = Path(__file__).parents[1]
MEMORIES = 300


def source_at(commit: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=REPOSITORY)
    with tarfile.open(fileobj=io.BytesIO(archive)) as packed:
        packed.extractall(folder, filter="data")
    return folder / "src"


def command_of(source: Path) -> list[str]:
    compileall.compile_dir(source, quiet=1)
    return ["env", f"PYTHONPATH={source}", sys.executable, "-P", "-m", "codemem"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--source", type=Path, help="Django 5.2, unpacked; else it is downloaded")
    options = parser.parse_args()
    with corpus.scratch_folder() as scratch:
        django = options.source or corpus.download_django(scratch)
        texts = corpus.sentences(django)
        shutil.copytree(django / "django", scratch / "package" / "django")
        sides = {"then": source_at(options.commit, scratch), "now": REPOSITORY / "src"}
        runs = []
        for name, source in sides.items():
            corpus.checkout(scratch / "package", scratch / name)
            runs.append(timings(command_of(source), scratch / name, texts, MEMORIES, repeats=1))
        print(f"{'':<44}{'then':>8}{'now':>8}{'time':>7}{'CPU':>7}")
        for (work, then, _), (_, now, _) in zip(*runs, strict=True):
            ratios = f"{now.seconds / then.seconds:>7.2f}{now.cpu / then.cpu:>7.2f}"
            print(f"{work:<44}{then.seconds:>8.2f}{now.seconds:>8.2f}{ratios}", flush=True)


if __name__ == "__main__":
    main()
