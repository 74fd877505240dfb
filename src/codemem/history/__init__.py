"""What commits did to code, read in two directions.

From a commit to the code that it changed: `facts`, with `touches`, `nesting` and `excerpts`.
From a piece of code back to the commits that made it: `tracing`, with `stepping` and `origins`.
`past` is the way in to both, and keeps what they work out.
"""
