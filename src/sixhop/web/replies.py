"""Results as JSON, and their schemas for OpenAPI.

Replies skip the checks of FastAPI, which would take longer than a search.
"""

from dataclasses import is_dataclass
from functools import cache, reduce
from http import HTTPStatus
from operator import or_
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from fastapi import Response
from pydantic import create_model
from pydantic_core import to_json

from sixhop.base.typedefs import Json
from sixhop.query.paths import Path
from sixhop.store.origin import Origin


def json_response(content: object, status: int = HTTPStatus.OK) -> Response:
    return Response(to_json(content, inf_nan_mode="null"), status, media_type="application/json")


def of(result: type) -> dict[int | str, Json]:
    """Describe the reply of a route that returns a dataclass or a TypedDict."""
    return {200: {"model": _json_type(result)}}


@cache
def _json_type(kind: Any) -> Any:
    """Return the type that `Result.to_json` turns a type into. Names and origins are strings."""
    if kind in (Origin, Path):
        return str if kind is Origin else list[str]
    if is_dataclass(kind) or is_typeddict(kind):
        hints = {name: hint for name, hint in get_type_hints(kind).items() if name != "derived"}
        for name in getattr(kind, "derived", ()):
            hints[name] = get_type_hints(getattr(kind, name).fget)["return"]
        fields: Json = {name: (_json_type(hint), ...) for name, hint in hints.items()}
        return create_model(getattr(kind, "__name__", ""), __doc__=kind.__doc__, **fields)
    parts = [*map(_json_type, get_args(kind))]
    if isinstance(kind, UnionType):
        return reduce(or_, (part for part in parts if part is not int or str not in parts))
    return get_origin(kind)[tuple(parts)] if parts else kind
