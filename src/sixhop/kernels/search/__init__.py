"""Shortest paths over packed lists."""
