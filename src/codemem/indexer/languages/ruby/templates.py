"""ERB, Haml and Slim, read as the Ruby that they hold. Each piece of code stays on its line."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Tree

from codemem.indexer.languages.ruby.reading import LANGUAGE, Ruby
from codemem.schema.code import FileFacts

_ERB_TAG = re.compile(r"<%(?![%#])[=-]{0,2}(.*?)(?:-?%>|\Z)|<%#.*?(?:%>|\Z)", re.DOTALL)
_LAST_COMMENT = re.compile(r"(?:^|\s)#(?!\{)[^\n\"']*\Z")

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_INTERPOLATION = re.compile(rf"#({_BRACES})")
_OPENS_BLOCK = re.compile(r"(?:if|unless|case|while|until|for|begin)\b|.*\bdo(?:\s*\|[^|]*\|)?\s*$")
_CONTINUES_BLOCK = re.compile(r"-\s*(?:else|elsif|when|in|rescue|ensure)\b")
_REMARK = re.compile(r"-#|/")
_HAML_LINE = re.compile(
    rf"(?:[%.#][\w:-]++)*+(?:\([^()]*+\))?(?P<attributes>{_BRACES})?[<>]*+"
    r"(?:(?:[!&]?[=~]|^-)(?!=)(?P<code>.*))?"
)
_SLIM_VALUE = r"""(?:"[^"]*+"|'[^']*+'|(?:[^\s()]|\([^()]*+\))++)"""
_SLIM_ATTRIBUTE = re.compile(rf"[\w:-]++==?({_SLIM_VALUE})")
_SLIM_LINE = re.compile(
    rf"(?:^(?!-)[\w.#:-]++(?P<attributes>(?: ++[\w:-]++==?{_SLIM_VALUE})*+))?"
    r"(?:(?: *+==?[<>']*+|^-)(?P<code>.*))?"
)


class Template(Ruby):
    def __init__(self, ruby_in: Callable[[str], str]) -> None:
        self._ruby_in = ruby_in

    def parse(self, source: bytes) -> Tree:
        return LANGUAGE.parse(b"")

    def extract(self, source: bytes) -> FileFacts:
        """What a template defines has no place in it, since only the lines are kept."""
        facts = LANGUAGE.extract(self._ruby_in(source.decode(errors="replace")).encode())
        return facts._replace(definitions=[], fields=[])


def _ruby_in_erb(text: str) -> str:
    parts, end = [], 0
    for tag in _ERB_TAG.finditer(text):
        code = _LAST_COMMENT.sub("", tag[1] or "")
        parts += ["\n" * text.count("\n", end, tag.start()), code, ";" if code.strip() else ""]
        end = tag.end() if tag[1] is not None else tag.start()
    return "".join(parts)


def _ruby_in_indented(text: str, syntax: re.Pattern[str]) -> str:
    """Give each block that indentation closes its `end`."""
    lines = text.split("\n")
    ruby = [""] * len(lines)
    open_blocks: list[int] = []
    for number, indent, line in _statements(lines):
        while open_blocks and open_blocks[-1] >= indent + bool(_CONTINUES_BLOCK.match(line)):
            open_blocks.pop()
            ruby[number] += "end;"
        found = syntax.match(line)
        attributes, code = (found["attributes"], found["code"]) if found else ("", "")
        code = _LAST_COMMENT.sub("", code or "").strip()
        pieces = [*_values_in(attributes or ""), code]
        pieces += [] if code else [each[1:-1] for each in _INTERPOLATION.findall(line)]
        ruby[number] += "".join(f"{piece};" for piece in pieces if piece)
        if _OPENS_BLOCK.match(code):
            open_blocks.append(indent)
    return "\n".join(ruby) + "end;" * len(open_blocks)


def _statements(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """Yield each line but remarks, joined to those that continue it, with its index and indent."""
    number, remark_indent = 0, None
    while number < len(lines):
        first, line = number, lines[number].strip()
        indent = len(lines[number]) - len(lines[number].lstrip())
        number += 1
        if not line or (remark_indent is not None and indent > remark_indent):
            continue
        remark_indent = indent if _REMARK.match(line) else None
        while line.endswith((",", "\\")) and re.search("^-|[={]", line) and number < len(lines):
            line, number = line.removesuffix("\\") + " " + lines[number].strip(), number + 1
        if remark_indent is None:
            yield first, indent, line


def _values_in(attributes: str) -> list[str]:
    """Haml's attributes are a hash, and Slim's stand one after another."""
    if attributes.startswith("{"):
        return [f"[{attributes}]"]
    return [value for value in _SLIM_ATTRIBUTE.findall(attributes) if value[0] not in "\"'"]


ERB = Template(_ruby_in_erb)
HAML = Template(lambda text: _ruby_in_indented(text, _HAML_LINE))
SLIM = Template(lambda text: _ruby_in_indented(text, _SLIM_LINE))
