"""What a graph file holds for each node: values, tags and text."""
