"""reStructuredText, with Sphinx's roles and directives. docutils alone knows neither."""

import re
from collections.abc import Iterator

from codemem.sync.derived.markup.section import Heading, Section, bodies, joined

_RULE = re.compile(r"([=\-~^\"'`#*+.:_])\1{2,}+\s*$")
_DIRECTIVE = re.compile(r"\s*+\.\. (?:\w++:(?!:))?([\w-]++)::\s*+(.*)")
_COMMENT = re.compile(r"\s*+\.\.(?:\s|$)")
_OPTION = re.compile(r"\s++:[\w-]++:(?:\s|$)")
_DESCRIBES = re.compile(
    r"auto(?:class|function|method|attribute|property|data|exception|decorator|module)"
    r"|class|function|(?:class|static)?method|attribute|property|data|exception|decorator"
)
_SAMPLES = re.compile(r"code(?:-block)?|sourcecode|\w*include|toctree|contents|raw|doctest|test\w+")
_NAME = re.compile(r"[\w.]+(?:::[\w.]+)*")
_ROLE = re.compile(r":(?:\w{1,9}:)?([\w-]{1,20}):`([^`]{1,300})`")
_CODE_ROLES = frozenset(
    {"func", "meth", "class", "exc", "attr", "data", "const", "obj", "mod", "any", "file", "code"}
    | {"member", "struct", "type", "var", "macro", "enum"}
)


def sections(text: str) -> Iterator[Section]:
    lines = text.split("\n")
    module = ""
    for title, part in bodies(list(_headings(lines)), len(lines)):
        kept = list(_without_samples(lines[part]))
        subjects = []
        for directive in filter(None, map(_DIRECTIVE.match, kept)):
            kind, argument = directive.groups()
            if kind in ("module", "currentmodule", "automodule"):
                module = argument.strip()
            if _DESCRIBES.fullmatch(kind):
                subjects += _NAME.findall(argument.partition("(")[0])[-1:]
        prose = _quoted(joined([_said_by(line) for line in kept]))
        yield Section(_quoted(title), joined(lines[part]), prose, tuple(subjects), module)


def _headings(lines: list[str]) -> Iterator[Heading]:
    padded = ["", "", *lines, ""]
    for number, (above, title, below) in enumerate(
        zip(padded[1:], lines, padded[3:], strict=False)
    ):
        if title.strip() and _RULE.match(below) and not _RULE.match(title):
            has_overline = above.rstrip() == below.rstrip() and not padded[number].strip()
            if has_overline or not (title[0].isspace() or title.startswith("..")):
                yield Heading(title.strip(), number - 1 if has_overline else number, number + 2)


def _without_samples(lines: list[str]) -> Iterator[str]:
    """Leave out literal blocks, comments, and the directives that hold no prose."""
    skipped_beyond = None
    for line in lines:
        indent = len(line) - len(line.lstrip())
        if skipped_beyond is not None and (indent > skipped_beyond or not line.strip()):
            continue
        directive = _DIRECTIVE.match(line)
        is_sample = _SAMPLES.fullmatch(directive[1]) if directive else _COMMENT.match(line)
        opens_block = not directive and line.rstrip().endswith("::")
        skipped_beyond = indent if is_sample or opens_block else None
        if not is_sample and not line.lstrip().startswith(">>> "):
            yield line


def _said_by(line: str) -> str:
    if directive := _DIRECTIVE.match(line):
        return directive[2] if directive[1] in ("note", "warning", "important", "tip") else ""
    return "" if _OPTION.match(line) else line


def _quoted(text: str) -> str:
    return _ROLE.sub(_role, text).replace("``", "`")


def _role(found: re.Match[str]) -> str:
    """Spell a role that names code as Markdown does. Any other names a label or a page."""
    role, content = found.groups()
    label, _, target = content.removesuffix(">").rpartition("<")
    return f"`{target.lstrip('~!.')}`" if role in _CODE_ROLES else label.strip()
