"""Env files. A line that is no assignment is passed over, as their loaders do."""

from io import StringIO

from dotenv.parser import parse_stream

from codemem.linker.parts.settings.setting import Setting, refuse_long_gaps, spelled_untyped


def read(text: str, file_name: str, *, is_first_reading: bool) -> list[Setting]:
    refuse_long_gaps(text)
    root = Setting("", 1, text.count("\n") + 1)
    lines = text.split("\n")
    for binding in parse_stream(StringIO(text)):
        if binding.key:
            written = binding.original.string  # With the blank lines before it.
            last_line = binding.original.line + written.rstrip().count("\n")
            line = last_line - written.strip().count("\n")
            value = binding.value
            # A shell reads on after a backslash, though dotenv does not.
            while not is_first_reading and value and value[-1] == "\\" and last_line < len(lines):
                value, last_line = value[:-1] + lines[last_line].rstrip(), last_line + 1
            root.inner.append(Setting(binding.key, line, last_line, spelled_untyped(value)))
    return [root]
