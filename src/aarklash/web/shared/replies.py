"""JSON and files."""

import re
import unicodedata
from typing import Any
from urllib.parse import quote

import msgspec
from fastapi import Response

_MEDIA = {
    "csv": "text/csv",
    "html": "text/html",
    "json": "application/json",
    "pdf": "application/pdf",
    "toml": "application/toml",
    "txt": "text/plain",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class Download(Response):
    media_type = "*/*"


def as_json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def as_file(content: str | bytes, name: str) -> Download:
    """A download, of the type that its name ends in. The name may be a user's text (RFC 6266)."""
    name = re.sub(r"[^\w.-]", "-", name)
    plain = unicodedata.normalize("NFD", name).encode("ascii", "ignore").decode()
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    return Download(content, media_type=_MEDIA[name.rpartition(".")[2]], headers={"Content-Disposition": disposition})
