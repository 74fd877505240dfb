"""Coverage reports: reading them, mapping them to functions, and telling when they are old."""
