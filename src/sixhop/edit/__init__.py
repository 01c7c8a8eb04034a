"""Write a new graph file from an old one: with edits, as a part of it, or numbered afresh."""
