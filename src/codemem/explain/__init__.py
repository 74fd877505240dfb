"""All that is needed before an edit, in one answer.

`subjects` says which code it is about, `source` which of its lines are shown, `links` what leads to
it, and `knowledge` what is known of it. `answer` shares the budget out among them.
"""
