"""The one file that a tournament or a campaign travels in. Its results go with it; its links and its games do not."""

from typing import Any, Final, Literal

import msgspec
from msgspec import Raw, Struct

from aarklash.club.documents import D, Document, Kind, new_id
from aarklash.club.office import Club, decode
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import decode_text
from aarklash.kernel.formats import Damaged, decoded, is_of
from aarklash.kernel.language import tr
from aarklash.rooms.charter import new_token

FORMAT: Final = "aarklash-club"
VERSION = 1
# Twice a document's limit leaves room for a file that an editor has indented.
MOST_CLUB_BYTES = 32 * 2**20


class _Envelope(Struct):
    format: Literal["aarklash-club"]
    version: int
    kind: str
    document: Raw


def export(club: Club, kind: Kind[D], key: str) -> bytes:
    document = club.read(kind, key)
    document.organiser, document.hosted = "", False
    kind.leave(document)
    return msgspec.json.encode(_Envelope(FORMAT, VERSION, kind.name, Raw(msgspec.json.encode(document))))


def take_in(club: Club, data: bytes, name: str, *, host: bool) -> tuple[Kind[Any], Document]:
    """Always a new document, with new links: nothing that is here is replaced."""
    text = decode_text(data, name, MOST_CLUB_BYTES)
    try:
        is_of(text, name, FORMAT, VERSION)
        envelope = decoded(text, _Envelope)
    except Damaged as error:
        raise BadInput(
            tr("{name}: this is no exported tournament or campaign: {error}", name=name, error=error)
        ) from None
    if (kind := club.kinds.get(envelope.kind)) is None:
        raise BadInput(tr('{name}: at "kind": expected one of {names}', name=name, names=", ".join(club.kinds)))
    document = decode(kind, bytes(envelope.document), f'{name}: at "document"')
    document.id, document.organiser, document.hosted = new_id(), new_token(), host
    try:
        kind.arrive(document)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
    return kind, club.create(kind, document)
