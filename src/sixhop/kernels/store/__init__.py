"""Pack links, and index names."""
