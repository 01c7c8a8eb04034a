"""Results as JSON, without the checks of FastAPI, which would take longer than a search."""

from http import HTTPStatus
from typing import Any

from fastapi import Response
from pydantic_core import to_json


def json_response(content: Any, status: int = HTTPStatus.OK) -> Response:
    return Response(to_json(content, inf_nan_mode="null"), status, media_type="application/json")
