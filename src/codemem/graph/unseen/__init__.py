"""What the edges leave out. Whatever is not understood counts against an answer.

`spellings` looks at every place where a definition's name stands. The index accounts for it
(`accounts`), or it is known to mean something else (`meanings`), or it is unresolved. `reasons`
says why the definition may be run with no spelling of its name at all. `doubts` is the way in, and
`telling` puts both into words. What differs between languages is in their facet `naming`.
"""
