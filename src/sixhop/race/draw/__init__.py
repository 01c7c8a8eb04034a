"""Draw races, and keep them as tables of tasks."""
