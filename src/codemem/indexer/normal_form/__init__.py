"""A definition's tokens, with everything that a formatter may change taken out.

Anchors in users' files hold hashes of these tokens, so any change to the result needs a new
anchor scheme. A token is source text or a bracket, and never the name of a grammar's node.
"""
