"""Questions about code, answered from the edges in the catalog, and from what those leave out."""
