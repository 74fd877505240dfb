"""Turns the matches of a query into the inference engine's form.

Each role of a query has one handler: a function of the `walk.Walk` through the file and of a
match. `roles` lists them all. For `cart.total()` the query yields a `Call` around a `Member`; the
walk reaches the `Call` first, and `calls.call` asks it for the value of `cart`, which `frames`
knows, and gives the builder a CALL of a MEMBER of that value.
"""
