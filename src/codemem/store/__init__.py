"""The catalog, local state and the hub: the only code that opens SQLite or PostgreSQL."""
