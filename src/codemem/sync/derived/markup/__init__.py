"""Splits a doc into sections. Each format is one module, whose `sections` reads a whole text."""
