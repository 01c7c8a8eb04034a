"""Shortest paths: the searches and their results."""
