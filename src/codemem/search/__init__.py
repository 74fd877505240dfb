"""Ranks code for a name, a question or a bug report.

`question` reads the text, and `typos` puts it right. `wording` scores every passage by its terms,
and `pointers` finds the code that the text names outright. `ranking` adds these up by the
`weights`, and reads the best passages to score them again; `topic` says whether they are an answer
at all. `answer` joins them with `routes` and `texts`.
"""
