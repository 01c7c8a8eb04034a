"""Seeded generators of Wikipedia-like graphs and dumps. Equal arguments give equal data."""
