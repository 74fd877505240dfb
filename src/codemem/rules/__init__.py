"""What a memory demands of code, and what breaks it.

`rule` joins a stored rule to today's code, by way of `names`. Each kind then yields `Violation`s:
`must_use`, `uses` for never-use and only-from, `together` for changes-with, and
`queries`. `exceptions` sets aside those that were accepted, and `checking` is the way in.
`writing` makes and renews what is stored. `suggesting/` finds the rules that nobody has written.
"""
