"""The links of a graph file."""
