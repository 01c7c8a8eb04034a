"""Libraries that only some users install."""

from importlib import import_module
from types import ModuleType

from sixhop.base.errors import InputError


def require(module: str, extra: str, purpose: str) -> ModuleType:
    """Import a module that comes with an extra, or say how to get it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(f'{purpose} needs an extra. Run: pip install "sixhop[{extra}]"') from error
