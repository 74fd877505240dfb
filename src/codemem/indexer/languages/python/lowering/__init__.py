"""Turns Python's syntax tree into definitions and the inference engine's form, in one pass.

Each type of node has one handler: a function of the file's `walk.TreeWalk` and of the node.
`handlers` lists them all. They go in the order of execution, and count branches as radon does.
"""
