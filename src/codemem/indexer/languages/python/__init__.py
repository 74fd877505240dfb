"""Python, its notebooks, and the templates of Django and Jinja."""
