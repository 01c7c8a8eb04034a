"""Wikiraces: draw them, and score the routes that people or agents take."""
