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
            r"^(?:clean ?up|tidy)\b(?!.*(?-i:_|[a-z][A-Z]))",  # One that names code reworks it.
            r"\bupdate (?:dev )?dep(?:endencie)?s",
            r"\b(?:copyright|licen[cs]e headers?|f-strings|__future__)\b",
            rf"\b(?:run|ran|apply|applied|with|use|enable|appease|update|upgrade) {_TOOL}\b",
            rf"\b(?:{_TOOL}|lint(?:er|ing)?) (?:warning|error|issue|fix|rule|violation|config)",
            rf"^{_TOOL}\W*$|\bfix(?:e[sd])? (?:lint(?:ing)?|{_TOOL})\b|\b(?:pyupgrade|blacken)",
            r"\b(?:add(?:ed)?|fix(?:ed)?|improve|update|more)(?: \w+)? typ(?:e hint|e annot|ing)",
            r"^(?:\S+ ){0,2}(?:type[ -](?:hint|annotation|stub)s?|doc ?strings?|wording)\b",
            r"^fix\w*(?: \w+)? type errors\b",
            r"^(?:remov|drop|delet)\w*(?: [\w.]+){0,2} (?:deprecated|dead|unused|obsolete)\b",
            r"^(?:remov|drop)\w*(?: [\w.]+){0,3} (?:py(?:thon)?|node|php|go|ruby) ?\d",
            r"^\W*(?:docs?|tests?|build)(?:\([^()]*\))?!?:",
            r"^(?:updat|improv|fix)\w*(?: \w+)? doc(?:s|umentation)\b",
            r"\b(?:in|on)(?: the)? doc(?:s|umentation)\b",
            r"^(?:full|better|stricter) typing\b|^document |\bdocs? fixes\b",
            r"\bdeprecation warnings\b|^docs?\(|^\[maven-release-plugin\]",
            r"\bbump\w*|^(?:prepare |start |update )?(?:release|version|v)[ a-z]{0,12}\d+\.\d",
        )
    ),
    re.I,
)


def is_bot(name: str, email: str) -> bool:
    return bool(_BOT.search(f"{name} {email}"))


def sounds_like_a_chore(subject: str) -> bool:
    """Say whether it tells of lint, formatting, spelling, annotations, dead code or a version."""
    return bool(_CHORE.search(subject[:200]))
