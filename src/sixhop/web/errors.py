"""Every failure as a 4xx reply with a code, a message and suggestions."""

from collections.abc import Sequence
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from sixhop.errors import BudgetError, InputError, SixhopError, UnknownNameError
from sixhop.web.replies import json_response


class Problem(BaseModel):
    code: str
    message: str
    suggestions: list[str]
    name: str | None = Field(default=None, description="The name that was not found.")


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
    message = str(error)
    match error:
        case RefusalError():
            return error
        case UnknownNameError():
            refusal = RefusalError(HTTPStatus.NOT_FOUND, "unknown-name", message, error.suggestions)
            refusal.problem.name = error.name
            return refusal
        case InputError():
            return RefusalError(HTTPStatus.BAD_REQUEST, "bad-input", message)
        case RequestValidationError():
            first = error.errors()[0]
            message = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
            return RefusalError(HTTPStatus.UNPROCESSABLE_ENTITY, "bad-parameter", message)
        case HTTPException():
            code = HTTPStatus(error.status_code).phrase.lower().replace(" ", "-")
            return RefusalError(error.status_code, code, error.detail)
        case BudgetError():
            return RefusalError(HTTPStatus.FAILED_DEPENDENCY, "budget-spent", message)
    return RefusalError(HTTPStatus.FAILED_DEPENDENCY, "outside-failure", message)
