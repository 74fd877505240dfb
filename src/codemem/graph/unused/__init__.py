"""Finds the definitions that nothing can be seen to need.

`needs` marks all that is needed, starting from what `roots` says is needed in itself. Any doubt
about a definition counts as a need, so the list errs towards being short.
"""
