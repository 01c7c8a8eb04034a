"""What every layer uses. Nothing here imports Numba."""
