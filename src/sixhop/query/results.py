"""One way to turn results into JSON."""

from dataclasses import fields, is_dataclass
from typing import Any

from sixhop.store.origin import Origin

NAME_FIELDS = {
    *("source", "target", "name", "title", "parent", "best"),
    *("best_path", "paths", "diameter_path", "members"),
}


def as_json(value: Any, *, holds_names: bool = False) -> Any:
    """Names become strings, even integers, because JSON readers round large numbers."""
    if isinstance(value, Origin):
        return str(value)
    if is_dataclass(value):
        names = (field.name for field in fields(value))
        return {
            name: as_json(getattr(value, name), holds_names=name in NAME_FIELDS) for name in names
        }
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item, holds_names=holds_names) for item in value]
    return str(value) if holds_names and value is not None else value
