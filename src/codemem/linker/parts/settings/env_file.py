"""Env files. A line that is no assignment is passed over, as their loaders do."""

from io import StringIO

from dotenv.parser import parse_stream

from codemem.linker.parts.settings.setting import Setting, refuse_long_gaps, spelled_untyped


def read(text: str, file_name: str, *, is_first_reading: bool) -> list[Setting]:
    refuse_long_gaps(text)
    root = Setting("", 1, text.count("\n") + 1)
    for binding in parse_stream(StringIO(text)):
        if binding.key:
            written = binding.original.string  # With the blank lines before it.
            last_line = binding.original.line + written.rstrip().count("\n")
            line = last_line - written.strip().count("\n")
            root.inner.append(Setting(binding.key, line, last_line, spelled_untyped(binding.value)))
    return [root]
