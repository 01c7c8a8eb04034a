"""Questions about many pairs or the whole graph."""
