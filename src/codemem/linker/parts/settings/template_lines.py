"""The lines of a template that are no settings, such as Helm's `{{- if .Values.tls }}`."""

import re
from bisect import bisect_right

from codemem.linker.parts.settings.setting import DEEPEST, Setting

_ACTION = r"(?:\{[{%]|<%)[-+]?\s*(.{0,500}?)\s*[-+]?(?:[}%]\}|%>)"  # Go's, Jinja's or ERB's.
_OPENS = r"(?:if|with|range|define|block|for|unless)\b|.* do\b"


class TemplateLines:
    def __init__(self, text: str) -> None:
        lines = re.sub(r"(?s)\{\{-? ?/\*.{0,2000}?\*/ ?-?\}\}", _line_breaks, text).split("\n")
        self._conditions = [""]  # By line, those under which it is written.
        self._actions: list[tuple[int, str, bool]] = []  # Line, text, and whether it writes.
        still_open: list[str] = []
        for index, line in enumerate(lines):
            is_action = (
                line.lstrip().startswith(("{", "<%")) and not re.sub(_ACTION, "", line).strip()
            )
            for action in re.findall(_ACTION, line) if is_action else ():
                self._take(action, index + 1, still_open)
                lines[index] = ""
            self._conditions.append("; ".join(still_open[-DEEPEST:]))
        self.plain = "\n".join(lines)  # The text without them.

    def _take(self, action: str, line: int, still_open: list[str]) -> None:
        writes = False
        if re.match(_OPENS, action):
            still_open.append(action)
        elif still_open and re.match(r"(?:else|els?if)\b", action):
            still_open[-1] += f", {action}"
        elif re.fullmatch(r"end\w*", action):
            del still_open[-1:]
        else:
            writes, action = True, "; ".join([*still_open[-DEEPEST:], action])
        self._actions.append((line, action, writes))

    def mark(self, setting: Setting, next_line: int) -> None:
        """Tag a setting with the conditions that it stands under, and what is written into it."""
        is_open_ended = setting.value in (None, "null", '""') or "\\n" in str(setting.value)
        first, last = (
            bisect_right(self._actions, line, key=lambda action: action[0])
            for line in (setting.line, next_line - 1)
        )
        inside = [
            action
            for line, action, writes in self._actions[first:last]
            if line <= setting.last_line or (writes and is_open_ended)
        ]
        conditions = self._conditions[min(setting.line, len(self._conditions) - 1)]
        setting.tag += "".join(f"{{{{ {each} }}}}" for each in (conditions, *inside) if each)
        ends = [*(one.line for one in setting.inner[1:]), next_line]
        for one, end in zip(setting.inner, ends, strict=False):
            self.mark(one, end)


def _line_breaks(comment: re.Match[str]) -> str:
    return "\n" * comment[0].count("\n")
