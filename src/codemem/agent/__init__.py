"""What the hooks do in a coding agent's conversation. These modules import little."""
