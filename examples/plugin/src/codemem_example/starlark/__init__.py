"""Starlark, the language of Bazel. Python's grammar reads it."""
