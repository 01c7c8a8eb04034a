"""The graph file: its format, its builder and its name index."""
