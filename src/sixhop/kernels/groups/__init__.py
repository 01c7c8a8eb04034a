"""Searches for several ends at once."""
