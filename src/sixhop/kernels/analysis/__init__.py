"""Measures of a whole graph, and its map."""
