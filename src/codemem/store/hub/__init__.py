"""The hub's tables, in SQLite or PostgreSQL. Only `connection` knows which."""
