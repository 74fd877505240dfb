"""The parts of a review that `check` does not give. Each is a question about `view.changes`."""
