"""Chooses the tests to run after a change. `choosing` is the way in.

`loading` finds every test that can load a file. Of those, `running` keeps each that has a way to
the changed code, by the steps that `users` gives: the seen ones, and those that are only possible.
`suite` knows the tests and their runners, and `hints` what files say of others with no edge.
"""
