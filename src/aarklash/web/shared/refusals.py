"""Whatever goes wrong is a status and `{"detail": "..."}`, in the reader's language."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from aarklash.kernel.errors import BadInput, Refused, RuleFailed
from aarklash.kernel.language import N_, filled, tr
from aarklash.rooms.charter import Denied
from aarklash.store.database import StoreFailed
from aarklash.web.shared.causes import causes
from aarklash.web.shared.replies import as_json
from aarklash.web.wording import page_words

EXPLAINED = (
    BadInput,
    Denied,
    Refused,
    RuleFailed,
    StoreFailed,
    RequestValidationError,
    HTTPException,
    ClientDisconnect,
)
_KEYS = {
    "detail": {"type": "string", "description": "The cause, in the reader's language."},
    "reason": {"type": "string", "description": "Some causes also have an id, the same in every language."},
}
# For `/openapi.json`, in place of FastAPI's own 422, whose `detail` is a list.
REFUSAL = {
    "description": "A refusal",
    "content": {"application/json": {"schema": {"type": "object", "properties": _KEYS, "required": ["detail"]}}},
}
# Any other reason is a 409.
_REASONS = {
    400: "no-such-choice armies-needed",
    403: "host-only players-only owner-only organiser-only not-your-table not-your-company list-hidden "
    "other-host other-origin",
    404: "no-such-game no-such-event no-such-battle",
    411: "no-length",
    413: "too-large",
    429: "too-fast too-many-games too-many-events too-many-reviews",
    507: "disk",
}
_STATUS = {reason: status for status, reasons in _REASONS.items() for reason in reasons.split()}
# In place of the phrases that Starlette gives.
_PHRASES = {
    HTTPStatus.NOT_FOUND.phrase: N_("There is nothing at this address."),
    HTTPStatus.METHOD_NOT_ALLOWED.phrase: N_("This address does not take that method."),
}
_log = logging.getLogger("aarklash")


def denial(denied: Denied) -> str:
    return filled(page_words()[f"denied.{denied.reason}"], **denied.params)


def refuse(denied: Denied) -> Response:
    # Every rate allows at least one request a second.
    headers = {"Retry-After": "1"} if denied.reason == "too-fast" else None
    return refuse_with(denial(denied), _STATUS.get(denied.reason, 409), headers, reason=denied.reason)


def refuse_with(detail: str, status: int, headers: Mapping[str, str] | None = None, **more: Any) -> Response:
    # The name of a file may not be Unicode.
    reply = as_json({"detail": detail.encode(errors="replace").decode(), **more}, status)
    reply.headers.update(headers or {})
    return reply


async def explain(request: Request, error: Exception) -> Response:
    match error:
        case Denied():
            return refuse(error)
        case RequestValidationError():
            return refuse_with(causes(error.errors()), 422)
        case HTTPException():
            detail = tr(_PHRASES[error.detail]) if error.detail in _PHRASES else error.detail
            return refuse_with(detail, error.status_code, error.headers)
        case ClientDisconnect():
            return Response(status_code=408)
        case StoreFailed():
            _log.error("a request could not be saved: %s", error)
            return refuse(Denied("disk", cause=error))
        case RuleFailed():
            _log.error("a request failed", exc_info=error)
            return refuse(Denied("rule-failed"))
    return refuse_with(str(error), 409 if isinstance(error, Refused) else 400)
