"""A view of the code, now or at a commit, and how alike two pieces of it are."""
