"""One way to turn results into JSON."""

from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from typing import ClassVar

from sixhop.base.typedefs import Json
from sixhop.store.origin import Origin

NAME_FIELDS = {
    *("source", "target", "name", "title", "parent", "best", "longest"),
    *("best_path", "paths", "diameter_path", "members", "around"),
    *("path", "cut", "unjoined"),
}
_SCALARS, _LISTS = (str, int, float), (list, tuple)


class Result:
    """The base of the dataclasses that a command prints with `--json` and a route returns."""

    derived: ClassVar[tuple[str, ...]] = ()  # The properties that the JSON has too.

    def to_json(self) -> Json:
        """Return what the command prints with `--json`. Names are strings there, even integers."""
        return _fields(self)


class Cited(Result):
    """A result that is exact whenever its source is whole."""

    origin: Origin
    derived: ClassVar[tuple[str, ...]] = ("exact",)

    @property
    def exact(self) -> bool:
        """Whether the graph has all its pages."""
        return not self.origin.partial


@cache
def _keys(kind: type) -> list[tuple[str, bool]]:
    """Return the keys of a dataclass, and whether each holds names."""
    names = [*(field.name for field in fields(kind)), *getattr(kind, "derived", ())]
    return [(name, name in NAME_FIELDS) for name in names]


def _fields(result: object) -> Json:
    kind: type = type(result)
    return {
        key: value if (value := getattr(result, key)) is None else _as_json(value, holds_names)
        for key, holds_names in _keys(kind)
    }


def _as_json(value: object, holds_names: bool) -> object:
    """Names become strings because JSON readers round large numbers."""
    if isinstance(value, _SCALARS):
        return str(value) if holds_names else value
    if isinstance(value, _LISTS):
        if value and isinstance(value[0], _SCALARS):
            return [*map(str, value)] if holds_names else [*value]
        return [_as_json(item, holds_names) for item in value]
    if isinstance(value, dict):
        return {str(key): _as_json(item, False) for key, item in value.items()}
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z").removesuffix("T00:00:00Z")
    if isinstance(value, Origin):
        return str(value)
    if is_dataclass(value):
        return _fields(value)
    return str(value) if holds_names and value is not None else value
