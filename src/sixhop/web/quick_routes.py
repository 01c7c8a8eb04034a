"""The questions that take microseconds. They read their own parameters, which FastAPI would
take longer over than the answer does.
"""

from typing import Any, TypeVar
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

from sixhop.analysis.browsing import suggestions
from sixhop.graph import Graph
from sixhop.kernels.search.frontier import NO_PATH
from sixhop.store.names import UNKNOWN
from sixhop.web import questions
from sixhop.web.replies import json_response
from sixhop.web.state import pool_for, pools, served

Question = TypeVar("Question", bound=BaseModel)
router = APIRouter(prefix="/api", tags=["quick"])


def _parameters(question: type[BaseModel]) -> dict[str, Any]:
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


@router.get("/health")
async def health() -> Response:
    """Say that the server is up."""
    return json_response({"status": "ok"})


@router.get("/distance", openapi_extra=_parameters(questions.Pair))
async def distance(request: Request) -> Response:
    """The number of links on a shortest path, or null. For rules, ask for a path."""
    ask = _read(request, questions.Pair)
    chosen = served(request, ask.graph)
    source, ends = chosen.searchable, (ask.source, ask.target)
    found: int | None
    if isinstance(source, Graph) and UNKNOWN not in (
        nodes := [*map(source.engine.names.exact_node, ends)]
    ):
        found = await pools(request).express.distance(source.engine.default_searcher, *nodes)
    else:
        found = await pool_for(request, chosen, ends).run(lambda: source.distance(*ends))
    return json_response({"distance": None if found == NO_PATH else found, **chosen.citation})


@router.get("/suggest", openapi_extra=_parameters(questions.Prefix))
async def suggest(request: Request) -> Response:
    """Pages whose name, redirect or label starts so, in any case and with or without accents."""
    ask = _read(request, questions.Prefix)
    source = served(request, ask.graph).able_to("suggest")
    if isinstance(source, Graph):
        found = suggestions(source, ask.prefix, ask.limit)
    else:
        found = await pools(request).lookup.run(lambda: suggestions(source, ask.prefix, ask.limit))
    return json_response({"suggestions": found})
