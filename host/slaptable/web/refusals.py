"""Every way of saying no, in one shape."""

from http import HTTPStatus
from typing import Any, Literal

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException

from slaptable.errors import Forbidden, Missing, Stale, TooFast, TooLarge, Trouble, Unknown
from slaptable_engine import BadInput, IllegalMove

Kind = Literal["input", "denied", "missing", "illegal", "stale", "rate", "trouble"]

_ANSWERS: dict[type[Exception], tuple[int, Kind]] = {
    BadInput: (400, "input"),
    Unknown: (401, "denied"),
    Forbidden: (403, "denied"),
    Missing: (404, "missing"),
    IllegalMove: (409, "illegal"),
    Stale: (409, "stale"),
    TooLarge: (413, "input"),
    RequestValidationError: (422, "input"),
    ValidationError: (422, "input"),
    TooFast: (429, "rate"),
    Trouble: (503, "trouble"),
}
REFUSALS = tuple(_ANSWERS)


class Refused(BaseModel):
    error: str
    kind: Kind


def document_refusals(description: dict[str, Any]) -> None:
    """Any route may refuse. Declaring that on each would slow every start, for /api/docs alone."""
    schemas = description["components"]["schemas"]
    schemas["Refused"] = Refused.model_json_schema()
    for replaced in ("HTTPValidationError", "ValidationError"):
        schemas.pop(replaced, None)
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refused"}}}
    refusals = {
        str(status): {"description": HTTPStatus(status).phrase, "content": content}
        for status, _kind in _ANSWERS.values()
    }
    for path in description["paths"].values():
        for operation in path.values():
            operation["responses"] |= refusals


def explain(error: Exception) -> tuple[int, Refused]:
    if isinstance(error, HTTPException):
        kind: Kind = "missing" if error.status_code in (404, 405) else "input"
        return error.status_code, Refused(error=f"{error.detail}.", kind=kind)
    status, kind = next(answer for known, answer in _ANSWERS.items() if isinstance(error, known))
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        words = f"{'.'.join(map(str, first['loc']))[:80] or 'message'}: {first['msg'][:200]}."
    else:
        words = str(error)
    return status, Refused(error=words.encode(errors="replace").decode(), kind=kind)


def response_to(error: Exception) -> JSONResponse:
    status, refused = explain(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    return JSONResponse(refused.model_dump(), status, headers)


def answer_refusals(app: FastAPI) -> None:
    async def handle(_request: Request, error: Exception) -> JSONResponse:
        return response_to(error)

    for error_type in (*REFUSALS, HTTPException):
        app.add_exception_handler(error_type, handle)
