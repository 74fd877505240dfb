"""The outline of a folder: where to start reading, on one screen."""
