"""Finds the expressions in Vue's and Svelte's markup, and the components that it shows."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_NAME = re.compile(rb"(?<![\w$.])[A-Za-z_$][\w$]*+")
_PATH = re.compile(rb"[A-Za-z_$][\w$.]*+")
_COMPONENT = re.compile(rb"<([A-Z][\w.]*+)")
_COMPONENT_OR_KEBAB = re.compile(rb"<([A-Z][\w.]*+|[a-z]\w*+-[\w-]++)")

_VUE = re.compile(
    rb"\{\{(?P<shown>(?:[^{}]|\{[^{}]*+\})*+)\}\}"
    rb"""|\s(?P<directive>(?:v-|[:@#])[\w:.\[\]-]*+)=(?P<value>"[^"]*+"|'[^']*+')"""
)
_VUE_LOOP = re.compile(rb"\s(?:in|of)\s")

_BRACE_OR_STRING = re.compile(rb"""[{}]|"[^"\n]*+"|'[^'\n]*+'""")
_SVELTE_KEYWORD = re.compile(rb"\s*+(?:[#:@/](\w++)(?: if\b)?|\.\.\.)?")
_SVELTE_BINDING = re.compile(rb"\s(?:as|then|catch)\s")
_SVELTE_EVENT = re.compile(rb"""\son:?[\w|]++=["']?\Z""")
_SVELTE_DIRECTIVE = re.compile(rb"\s(use|in|out|transition|animate|let):([\w$]++)")
_LONGEST_ATTRIBUTE = 60


class Use(NamedTuple):
    """A statement that does what the markup does at an offset."""

    offset: int
    code: bytes


def vue_uses(markup: bytes, script_tags: list[bytes]) -> Iterator[Use]:
    """Only `<script setup>` shows its names to the template."""
    uses, bindings = list(_components(markup, _COMPONENT_OR_KEBAB)), []
    for found in _VUE.finditer(markup):
        directive = found["directive"] or b""
        code = found["value"][1:-1] if directive else found["shown"]
        offset = found.start("value" if directive else "shown")
        if directive.startswith((b"#", b"v-slot")):
            bindings.append(code)
        elif directive == b"v-for" and (loop := _VUE_LOOP.search(code)):
            bindings.append(code[: loop.start()])
            uses.append(_evaluated(offset + loop.end(), code[loop.end() :]))
        elif directive.startswith((b"@", b"v-on:")):
            uses.append(_handler(offset, code))
        else:
            uses.append(_evaluated(offset, code))
    return _unshadowed(uses if any(b"setup" in tag for tag in script_tags) else [], bindings)


def svelte_uses(markup: bytes, script_tags: list[bytes]) -> Iterator[Use]:
    uses, bindings = list(_components(markup, _COMPONENT)), []
    for start, end in _braced(markup):
        opening = _SVELTE_KEYWORD.match(markup, start, end)
        assert opening
        keyword, offset, code = opening[1], opening.end(), markup[opening.end() : end]
        if keyword in (b"snippet", b"then", b"catch"):
            bindings.append(code)
        elif keyword == b"const":
            names, _, value = code.partition(b"=")
            bindings.append(names)
            uses.append(_evaluated(offset + len(names), value))
        elif keyword in (b"each", b"await") and (binding := _SVELTE_BINDING.search(code)):
            bindings.append(code[binding.end() :].partition(b"(")[0])
            uses.append(_evaluated(offset, code[: binding.start()]))
        elif _SVELTE_EVENT.search(markup, max(start - _LONGEST_ATTRIBUTE, 0), start - 1):
            uses.append(_handler(offset, code))
        elif code.strip():
            uses.append(_evaluated(offset, code))
    for found in _SVELTE_DIRECTIVE.finditer(markup):
        if found[1] == b"let":
            bindings.append(found[2])
        else:
            uses.append(Use(found.start(2), found[2] + b"()"))
    return _unshadowed(uses, bindings)


def _components(markup: bytes, tag: re.Pattern[bytes]) -> Iterator[Use]:
    """Showing a component calls it, as in JSX. Vue takes `price-tag` for `PriceTag`."""
    for found in tag.finditer(markup):
        name = b"".join(part[:1].upper() + part[1:] for part in found[1].split(b"-"))
        yield Use(found.start(), name + b"()")


def _evaluated(offset: int, code: bytes) -> Use:
    return Use(offset, b"(" + code + b")")


def _handler(offset: int, code: bytes) -> Use:
    """A function that is named as an event's handler is called."""
    return Use(offset, code + b"()" if _PATH.fullmatch(code.strip()) else code)


def _braced(markup: bytes) -> Iterator[tuple[int, int]]:
    """Yield where the content of each outermost pair of braces starts and ends."""
    end = 0
    while start := markup.find(b"{", end) + 1:
        depth = 1
        for token in _BRACE_OR_STRING.finditer(markup, start):
            depth += {b"{": 1, b"}": -1}.get(token[0], 0)
            if not depth:
                end = token.start()
                break
        else:
            return
        yield start, end


def _unshadowed(uses: Iterable[Use], bindings: list[bytes]) -> Iterator[Use]:
    """A name that a loop or a slot binds, anywhere in the markup, is not the script's."""
    bound = set(_NAME.findall(b" ".join(bindings)))
    for offset, code in uses:
        yield Use(offset, _NAME.sub(lambda name: b"$" if name[0] in bound else name[0], code))
