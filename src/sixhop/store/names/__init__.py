"""The names of nodes: stored, looked up, completed and corrected."""
