"""All of Kuzu: the rows of its tables, loading them, the snapshots, and the guard on queries."""
