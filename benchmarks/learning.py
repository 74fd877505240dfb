"""Scores what `learn` keeps.

Usage: python benchmarks/learning.py [--aside] [--mistakes]   The examples in sentences/.
       python benchmarks/learning.py FILE...                  Prints what is kept of each file.

A third of the examples, chosen by checksum, is kept aside: tune without --aside. A file is prose,
or the `.aider.input.history` in which Aider records the prompts that were typed.
"""

import argparse
import re
import zlib
from pathlib import Path

from codemem.memory.learning import findings
from codemem.memory.prose import USER, Turn, sentences

EXAMPLES = Path(__file__).with_name("sentences")


def kept(text: str) -> list[str]:
    return [finding.content for finding in findings([Turn(USER, text)], [])]


def examples(label: str, aside: bool) -> list[str]:
    lines = (EXAMPLES / f"{label}.txt").read_text().splitlines()[1:]
    return [line for line in lines if (zlib.crc32(line.encode()) % 3 == 0) == aside]


def score_examples(aside: bool, show_mistakes: bool) -> None:
    for label in ("lasting", "passing"):
        given = examples(label, aside)
        chosen = list(filter(kept, given))
        print(f"{label}: kept {len(chosen)} of {len(given)} ({len(chosen) / len(given):.0%})")
        for sentence in given if show_mistakes else ():
            if (sentence in chosen) != (label == "lasting"):
                print("   ", sentence)


def texts_in(file: Path) -> list[str]:
    text = file.read_text(errors="replace")
    if not file.name.endswith(".aider.input.history"):
        return [text]
    entries = (re.sub(r"(?m)^\+", "", entry).strip() for entry in re.split(r"(?m)^# 20.*", text))
    prompts = (re.sub(r"^/(?:ask|code|architect) ", "", entry) for entry in entries)
    return [prompt for prompt in dict.fromkeys(prompts) if not prompt.startswith(("/", "!"))]


def print_kept(files: list[Path]) -> None:
    texts = [text for file in files for text in texts_in(file)]
    chosen = dict.fromkeys(sentence for text in texts for sentence in kept(text))
    read = {sentence for text in texts for sentence in sentences(text)}
    print(*chosen, f"{len(chosen)} kept of {len(read):,} sentences", sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--aside", action="store_true")
    parser.add_argument("--mistakes", action="store_true")
    options = parser.parse_args()
    if options.files:
        print_kept(options.files)
    else:
        score_examples(options.aside, options.mistakes)
