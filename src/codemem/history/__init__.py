"""What commits did to code.

From a commit to the code that it changed: `facts`, with `touches`, `nesting` and `excerpts`.
From a piece of code back to the commits that made it: `tracing`, with `stepping` and `origins`.
From an alarm to the commit that raised it: `causes`.
`past` is the way in to all three, and keeps what they work out.
"""
