"""Cut XML of any vocabulary into arrays."""
