"""Links chosen and measured by their rows, and the cheapest paths along them."""
