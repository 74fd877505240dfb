"""Tells the commits that only keep house from those that say something about the code."""

import re

_BOT = re.compile(r"\[bot\]|\bbot\b|dependabot|renovate\b|github-actions|pre-commit-ci", re.I)
_TOOL = (
    r"(?:black|ruff|prettier|isort|pyupgrade|gofmt|goimports|rustfmt|clang-format|clang-tidy|clippy"
    r"|flake8|pyflakes|pylint|eslint|biome|rubocop|mypy|pyright|pre-commit|codespell|spotless)"
)
_CHORE = re.compile(
    "|".join(
        (
            r"^\W*(?:style|chore|ci|lint|format|typing|release|deps)(?:\([^()]*\))?!?[:\]]",
            r"^(?:style|format(?:ting)?|lint(?:ing)?|clean ?ups?|tidy(?: up)?)(?: code)?\W*$",
            r"\b(?:re-?format\w*|(?:code|fix(?:ed)?) (?:formatting|style)(?: issues)?\W*$|pep-?8)",
            r"\b(?:typos?|spelling|(?:trailing|fix) whitespace|(?:unused|sort(?:ed)?) imports?)\b",
            r"^(?:clean ?up|tidy|remove unused)\b|\bupdate (?:dev )?dep(?:endencie)?s",
            r"\b(?:copyright|licen[cs]e headers?|f-strings|__future__)\b",
            rf"\b(?:run|ran|apply|applied|with|use|enable|appease|update|upgrade) {_TOOL}\b",
            rf"\b(?:{_TOOL}|lint(?:er|ing)?) (?:warning|error|issue|fix|rule|violation|config)",
            rf"^{_TOOL}\W*$|\bfix(?:e[sd])? (?:lint(?:ing)?|{_TOOL})\b|\b(?:pyupgrade|blacken)",
            r"\b(?:add(?:ed)?|fix(?:ed)?|improve|update|more)(?: \w+)? typ(?:e hint|e annot|ing)",
            r"\bbump\w*|^(?:prepare |start |update )?(?:release|version|v)[ a-z]{0,12}\d+\.\d",
        )
    ),
    re.I,
)


def is_bot(name: str, email: str) -> bool:
    return bool(_BOT.search(f"{name} {email}"))


def sounds_like_a_chore(subject: str) -> bool:
    """Say whether it tells of lint, formatting, spelling, annotations or a version number."""
    return bool(_CHORE.search(subject[:200]))
