"""Cut the text of graph files into arrays."""
