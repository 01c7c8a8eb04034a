"""What users open: constructors, and what only that source can do."""
