"""One way to turn results into JSON, data frames and tables for a notebook."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, ClassVar, get_args, get_origin

from sixhop.base import extras
from sixhop.base.typedefs import Json
from sixhop.query.result_tables import as_html
from sixhop.store.origin import Origin

if TYPE_CHECKING:
    import pandas as pd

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

    def to_frame(self) -> "pd.DataFrame":
        """Return a pandas data frame, with a row for each link or other item that is listed.

        A result that lists none, such as statistics, gives one row of its figures.
        """
        return extras.require("pandas", "pandas", "to_frame").DataFrame(self._columns())

    def _columns(self) -> dict[str, list[object]]:
        for field in fields(self):  # type: ignore[arg-type]
            if get_origin(field.type) is list and is_dataclass(get_args(field.type)[0]):
                kind, items = get_args(field.type)[0], getattr(self, field.name)
                return {key: [getattr(item, key) for item in items] for key, _ in _keys(kind)}
        return {key: [value] for key, value in _flat(self)}

    def _repr_mimebundle_(self, **_wanted: object) -> dict[str, str]:
        return {"text/html": as_html(self.to_json())}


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


def _flat(result: object, prefix: str = "") -> Iterator[tuple[str, object]]:
    kind: type = type(result)
    for key, _ in _keys(kind):
        if isinstance(value := getattr(result, key), Origin):
            yield prefix + key, str(value)
        elif is_dataclass(value):
            yield from _flat(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value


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
        return iso_time(value)
    if isinstance(value, Origin):
        return str(value)
    if is_dataclass(value):
        return _fields(value)
    return str(value) if holds_names and value is not None else value


def iso_time(moment: datetime) -> str:
    return moment.isoformat().replace("+00:00", "Z").removesuffix("T00:00:00Z")
