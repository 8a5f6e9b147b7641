"""Files in a request's body."""

from typing import Annotated

import msgspec
from fastapi import Request
from msgspec import Meta

from aarklash.cards import pictures
from aarklash.cards.importers.bundles import MOST_ENTRIES, MOST_FILE_BYTES, File
from aarklash.club.envelope import MOST_CLUB_BYTES
from aarklash.companion.document import MOST_BYTES
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.rooms.charter import Denied

# The routes that take more than the usual body.
MOST_UPLOAD_BYTES = {"/api/library/import": MOST_FILE_BYTES, "/api/library/pictures": pictures.MOST_BYTES}
MOST_UPLOAD_BYTES |= {f"/api/companion/{route}": MOST_BYTES for route in ("new", "play", "odds")}
MOST_UPLOAD_BYTES["/api/club/imports"] = MOST_CLUB_BYTES
_Entry = tuple[Annotated[str, Meta(min_length=1, max_length=1000)], Annotated[int, Meta(ge=0)]]
_Contents = Annotated[list[_Entry], Meta(min_length=1, max_length=MOST_ENTRIES)]


async def upload(request: Request) -> bytes:
    most, data = MOST_UPLOAD_BYTES.get(request.url.path, 2**20), bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > most:
            raise Denied("too-large", limit=most // 2**20)
    return bytes(data)


def files_in(body: bytes) -> list[File]:
    """The body is a line of JSON, `[[name, size], ...]`, and then each file's bytes."""
    at = body.find(b"\n") + 1
    try:
        contents: list[tuple[str, int]] = msgspec.json.decode(body[:at], type=_Contents)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadInput(
            tr("The upload has no `name`, and its first line is not a list of files: {error}", error=error)
        ) from None
    if at + sum(size for _, size in contents) != len(body):
        raise BadInput(tr("The upload's files are not of the sizes that its first line gives. Send them again."))
    files = []
    for place, size in contents:
        files.append(File(place, body[at : at + size]))
        at += size
    return sorted(files, key=lambda file: file.place)
