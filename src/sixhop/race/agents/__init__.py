"""Have agents play tasks, and report how they did."""
