"""Keep a graph in step with its wiki, and compare two versions of a graph."""
