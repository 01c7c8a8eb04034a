"""Every question, written once over the `Backend` protocol, with its rules and its results."""
