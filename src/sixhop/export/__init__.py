"""Write graphs and results for other programs."""
