"""Django, with REST framework: its URLs, its ORM, and what it wires together by name."""
