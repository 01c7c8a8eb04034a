"""The questions that take microseconds. They read their own parameters, which FastAPI would
take longer over than the answer does.
"""

from functools import partial
from typing import TypedDict, TypeVar
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

from sixhop.query.features import Feature
from sixhop.store.names import Suggestion
from sixhop.typedefs import Json
from sixhop.web import questions, replies
from sixhop.web.pools import pools
from sixhop.web.replies import json_response
from sixhop.web.shelf import served

Question = TypeVar("Question", bound=BaseModel)
router = APIRouter(prefix="/api", tags=["quick"])


class Health(TypedDict):
    status: str


class Suggestions(TypedDict):
    suggestions: list[Suggestion]


def _parameters(question: type[BaseModel]) -> Json:
    """Describe a question for OpenAPI."""
    schema = question.model_json_schema()
    return {
        "parameters": [
            {"name": name, "in": "query", "required": name in schema["required"], "schema": field}
            for name, field in schema["properties"].items()
        ]
    }


def _read(request: Request, question: type[Question]) -> Question:
    try:
        query = request.scope["query_string"].decode("latin-1")
        return question.model_validate(dict(parse_qsl(query, keep_blank_values=True)))
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


@router.get("/health", responses=replies.of(Health))
async def health() -> Response:
    """Say that the server is up."""
    return json_response({"status": "ok"})


@router.get(
    "/suggest", openapi_extra=_parameters(questions.Prefix), responses=replies.of(Suggestions)
)
async def suggest(request: Request) -> Response:
    """Pages whose name, redirect or label starts so, in any case and with or without accents."""
    ask = _read(request, questions.Prefix)
    chosen = served(request, ask.graph)
    find = partial(chosen.able_to(Feature.SUGGEST).suggest, ask.prefix, ask.limit)
    found = find() if chosen.file else await pools(request).lookup.run(find)
    return json_response({"suggestions": [each | {"name": str(each["name"])} for each in found]})
