"""One reader per input format, all feeding the builder."""
