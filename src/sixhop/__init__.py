"""How is A connected to B? Exact shortest paths on any Wikipedia and any social graph."""
