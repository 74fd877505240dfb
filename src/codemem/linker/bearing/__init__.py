"""Says whether a change to code bears on what a note says of it."""
