"""The two sides of a search, which are also the two directions of a link."""

FORWARD, BACKWARD = 0, 1
