"""Finds the rules that the code already keeps, and the lessons that its history holds.

Each module but `survey` and `ranking` is one source of `Idea`s: `guards`, `wrappers`, `layers`,
`twins` and `lessons`. A scan finds far more habits than anyone wants as notes, so each source
keeps to the few shapes that are seldom trivia.
"""
