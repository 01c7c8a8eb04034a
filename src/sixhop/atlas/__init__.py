"""The map: a place in three dimensions for every node, and what the viewer shows of them."""
