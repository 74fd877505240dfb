"""The words of a rule: the keys under `rule:` in a memory file, which are also its options."""

RULE = "rule"  # The field of a memory, and the label of those that have it.

MUST_USE, NEVER_USE, ONLY_FROM = "must_use", "never_use", "only_from"
CHANGES_WITH, QUERY = "changes_with", "query"
KINDS = (MUST_USE, NEVER_USE, ONLY_FROM, CHANGES_WITH, QUERY)

AT = "at"  # What the rule is about beyond the memory's links: patterns and outside names.
NAMING = (AT, MUST_USE, NEVER_USE, ONLY_FROM, CHANGES_WITH)  # Each of these holds a list of names.
OUTSIDE = "outside"  # Stands in the place of a name's `at`, for code that is not the project's.
EACH = "each"
EXCEPTIONS = "exceptions"
IN_STEP = "in_step"  # A fingerprint of what changes together, as someone last vouched for it.
