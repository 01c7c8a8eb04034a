"""Compare two versions of a graph."""
