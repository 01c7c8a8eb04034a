"""Graphs that are too large for one machine: shards, served by the workers of a Dask cluster."""
