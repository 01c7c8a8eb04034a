"""One search for every source of links that is not a local graph file."""
