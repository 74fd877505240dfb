"""Ranks code for a name, a question or a bug report.

`question` reads the text. `wording` scores every passage by its terms, and `pointers` finds the
code that the text names outright. `ranking` adds these up, then reads the best passages to score
them again.
"""
