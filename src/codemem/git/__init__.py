"""Runs git, and reads what it says: commits, patches, blobs and renames."""
