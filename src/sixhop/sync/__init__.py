"""Keep a graph in step with its wiki."""
