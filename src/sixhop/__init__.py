"""How is A connected to B? Exact shortest paths on any Wikipedia and any social graph."""

import lazy_loader

# The stub beside this file lists the public names. They load on first use, since Numba and PyArrow
# take a good part of a second to import.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
