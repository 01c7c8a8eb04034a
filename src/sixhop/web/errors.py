"""Every failure as a 4xx reply with a code, a message and suggestions."""

from collections.abc import Sequence
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from pydantic_core import ErrorDetails
from starlette.exceptions import HTTPException

from sixhop.base.errors import BudgetError, InputError, SixhopError, UnknownNameError
from sixhop.web.replies import json_response
from sixhop.web.wording import for_the_web

# For each type of pydantic's errors. The page shows these to people who never saw the API.
_COMPLAINTS = {
    "missing": "The request needs `{parameter}`",
    "extra_forbidden": "There is no parameter `{parameter}`",
    "repeated": "`{parameter}` can be given only once",
    "too_long": "There can be at most {max_length:,} {things}",
    "too_short": "There must be {min_length:,} or more {things}",
    "string_too_short": "`{parameter}` cannot be empty",
    "string_too_long": "`{parameter}` can have at most {max_length:,} characters",
    "int_parsing": "`{parameter}` must be a whole number",
    "bool_parsing": "`{parameter}` must be true or false",
    "greater_than_equal": "`{parameter}` must be at least {ge:,}",
    "less_than_equal": "`{parameter}` can be at most {le:,}",
    "literal_error": "`{parameter}` must be {expected}",
    "value_error": "{error}",
    "json_invalid": "The body is not JSON: {error}",
}
_THINGS = {
    "via": "required stops",
    "avoid": "bans",
    "route": "pages in a route",
    "path": "stops in a path",
}


class Problem(BaseModel):
    code: str
    message: str
    suggestions: list[str]
    name: str | None = Field(default=None, description="The name that was not found.")
    ambiguous: bool = Field(default=False, description="Whether it matches all the suggestions.")


class RefusalError(SixhopError):
    """A request that the server itself turns down."""

    def __init__(
        self, status: int, code: str, message: str, suggestions: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.status = status
        self.problem = Problem(code=code, message=message, suggestions=list(suggestions))

    def response(self) -> Response:
        return json_response(self.problem, self.status)


def handle_errors(app: FastAPI) -> None:
    async def handle(_request: Request, error: Exception) -> Response:
        response = _refusal(error).response()
        response.headers.update(getattr(error, "headers", None) or {})
        return response

    for kind in (SixhopError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, handle)


def _refusal(error: Exception) -> RefusalError:
    message = for_the_web(str(error))
    match error:
        case RefusalError():
            error.problem.message = message
            return error
        case UnknownNameError():
            refusal = RefusalError(HTTPStatus.NOT_FOUND, "unknown-name", message, error.suggestions)
            refusal.problem.name, refusal.problem.ambiguous = error.name, error.ambiguous
            return refusal
        case InputError():
            return RefusalError(HTTPStatus.BAD_REQUEST, "bad-input", message)
        case RequestValidationError():
            message = _in_plain_words(error.errors()[0])
            return RefusalError(HTTPStatus.UNPROCESSABLE_ENTITY, "bad-parameter", message)
        case HTTPException():
            code = HTTPStatus(error.status_code).phrase.lower().replace(" ", "-")
            return RefusalError(error.status_code, code, error.detail)
        case BudgetError():
            message = f"The work stopped because {message}"
            return RefusalError(HTTPStatus.FAILED_DEPENDENCY, "budget-spent", message)
    return RefusalError(HTTPStatus.FAILED_DEPENDENCY, "outside-failure", message)


def _in_plain_words(fault: ErrorDetails) -> str:
    parameter = [part for part in ("request", *fault["loc"]) if isinstance(part, str)][-1]
    return _COMPLAINTS.get(fault["type"], "`{parameter}` is not valid: {said}").format(
        parameter=parameter,
        things=_THINGS.get(parameter, f"values in `{parameter}`"),
        said=fault["msg"],
        **fault.get("ctx", {}),
    )
