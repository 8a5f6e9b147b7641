"""How every route reads its JSON, and what `/openapi.json` says of its files and its refusals."""

from collections.abc import Callable, Coroutine
from typing import Any

import msgspec
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from fastapi.routing import APIRoute

from aarklash.kernel.causes import cause_of
from aarklash.kernel.language import tr
from aarklash.web.shared.asking import Upload
from aarklash.web.shared.bodies import SMALL_BYTES
from aarklash.web.shared.refusals import REFUSAL
from aarklash.web.shared.replies import Download

MOST_DEPTH = 32
_UPLOAD = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}}


def read_json(body: bytes) -> Any:
    """The standard library's reader lets through NaN and half surrogates, which nothing can store or send back."""
    try:
        level = [value := msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"))]
        for _ in range(MOST_DEPTH + 1):
            level = [one for one in level if isinstance(one, dict | list)]
            if not level:
                return value
            level = [inner for one in level for inner in (one.values() if isinstance(one, dict) else one)]
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HTTPException(422, tr("The request's body is not valid JSON: {error}", error=cause_of(error))) from None
    except RecursionError:
        pass
    raise HTTPException(422, tr("The request's body is nested more than {limit} deep.", limit=MOST_DEPTH))


class _StrictRequest(Request):
    async def json(self) -> Any:
        body = await self.body()
        return read_json(body) if len(body) <= SMALL_BYTES else await run_in_threadpool(read_json, body)


class _StrictRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        # FastAPI would describe no body for an upload, and JSON for a download.
        if Upload in endpoint.__annotations__.values():
            options["openapi_extra"] = _UPLOAD
        if endpoint.__annotations__["return"] in (Download, FileResponse):
            options["response_class"] = Download
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def strictly(request: Request) -> Response:
            return await handle(_StrictRequest(request.scope, request.receive))

        return strictly


def routes_at(prefix: str, tag: str, *checks: Any) -> APIRouter:
    """A router whose routes all depend on these checks."""
    return APIRouter(
        prefix=prefix, tags=[tag], dependencies=checks, responses={"default": REFUSAL}, route_class=_StrictRoute
    )
