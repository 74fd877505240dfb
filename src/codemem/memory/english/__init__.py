"""Just enough English grammar to tell what lasts from what passes, and a rule from its opposite."""
