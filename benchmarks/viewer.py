"""Times each view of `codemem web` on Django 5.2, until its content is drawn.

Run it as `PYTHONPATH=tests python benchmarks/viewer.py`.
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

import corpus
from playwright.sync_api import Page, sync_playwright

import chromium
from codemem import Project

MEMORIES = 1_000
LOADS = 5
QUERY_SET = "code/django/db/models/query.py?symbol=QuerySet.get"
# Each view's address, and an element that is there once it has been drawn.
VIEWS = {
    "Map": ("map", ".tile"),
    "Map with tests": ("map?whole=true", ".tile"),
    "Source, 2,700 lines": (QUERY_SET, ".line.chosen"),
    "Graph": (f"{QUERY_SET}&tab=graph", ".node"),
    "Memories": ("memories", ".memory-detail"),
    "Search": ("memories?q=database+transaction", ".memory-detail"),
    "Review": ("review", ".finding"),
    "Overview": ("overview", ".activity"),
    "Rules": ("rules", ".memory-detail"),
    "Suggestions": ("suggestions", ".verdict"),
    "Branch": ("branch", ".report"),
    "Unused": ("map?colour=unused", ".unused section"),
}
UNTIL_DRAWN = """async (selector) => {
  while (!document.querySelector(selector)) await new Promise((wake) => setTimeout(wake, 20));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}"""


def prepare(source: Path, root: Path) -> None:
    corpus.checkout(source, root)
    corpus.add_memories(root, corpus.sentences(source), MEMORIES)
    with Project(root) as project:
        project.remember("Helpers know no database.", at="django/utils/", never_use="django/db/")
        project.remember("Only caches pickle.", at="pickle", only_from="django/core/cache/")
    corpus.commit(root, "Add memories")
    edited = root / "django/db/models/query.py"  # To make some of them stale.
    edited.write_text(edited.read_text().replace("self._chain()", "self._clone()"))


def milliseconds(page: Page, start: str, address: str, selector: str) -> float:
    seconds = []
    for _ in range(LOADS):
        page.goto(start)
        time.sleep(1.6)  # After this long, the server looks at every file again.
        started = time.perf_counter()
        page.goto(address, wait_until="commit")
        page.evaluate(UNTIL_DRAWN, selector)
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds) * 1000


def report(page: Page, address: str) -> None:
    print(f"{'Median ms':<22}{'From another view':>20}{'From a blank tab':>20}")
    for name, (view, selector) in VIEWS.items():
        starts = (f"{address}#/entities", "about:blank")
        times = (milliseconds(page, start, f"{address}#/{view}", selector) for start in starts)
        print(f"{name:<22}", *(f"{each:>19.0f}" for each in times), flush=True)


def measure(root: Path) -> None:
    command = [sys.executable, "-m", "codemem", "-C", str(root), "web", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            with sync_playwright() as playwright:
                page = chromium.launch(playwright).new_page(viewport={"width": 1440, "height": 860})
                report(page, address)
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, help="Django 5.2, unpacked; else it is downloaded")
    options = parser.parse_args()
    with corpus.scratch_folder() as scratch:
        prepare(options.source or corpus.download_django(scratch), scratch / "django")
        measure(scratch / "django")


if __name__ == "__main__":
    main()
