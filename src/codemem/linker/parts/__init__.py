"""Small named parts of files: fields, keys and sections.

They are too small to be known by their content, as a function is. So they share one way of being
anchored and followed, by name, owner and neighbours, and differ only in how a file is read.
"""
