"""One way to turn results into JSON."""

from dataclasses import fields, is_dataclass
from typing import ClassVar

from sixhop.store.origin import Origin
from sixhop.typedefs import Json

NAME_FIELDS = {
    *("source", "target", "name", "title", "parent", "best", "longest"),
    *("best_path", "paths", "diameter_path", "members", "around"),
}


class Result:
    """The base of the dataclasses that a command prints with `--json` and a route returns."""

    derived: ClassVar[tuple[str, ...]] = ()  # The properties that the JSON has too.

    def to_json(self) -> Json:
        """Return what the command prints with `--json`. Names are strings there, even integers."""
        return _fields(self)


def _fields(result: object) -> Json:
    assert is_dataclass(result)
    names = [field.name for field in fields(result)] + [*getattr(result, "derived", ())]
    return {name: _as_json(getattr(result, name), name in NAME_FIELDS) for name in names}


def _as_json(value: object, holds_names: bool) -> object:
    """Names become strings because JSON readers round large numbers."""
    if isinstance(value, list | tuple):
        return [_as_json(item, holds_names) for item in value]
    if isinstance(value, dict):
        return {str(key): _as_json(item, False) for key, item in value.items()}
    if isinstance(value, Origin):
        return str(value)
    if is_dataclass(value):
        return _fields(value)
    return str(value) if holds_names and value is not None else value
