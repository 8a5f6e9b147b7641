"""What tournaments and campaigns share: their list and their files."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import Depends, Response

from aarklash.club import envelope
from aarklash.club.documents import Kind
from aarklash.club.office import Club, organises
from aarklash.kernel.errors import BadInput
from aarklash.rooms.charter import Denied
from aarklash.web.shared.asking import AT_THE_CLUB, ONLY_HOST, FileName, Host, TheClub, ThePace, Token, Upload
from aarklash.web.shared.replies import as_json
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import HeldEvents

router = routes_at("/api/club", "club", AT_THE_CLUB)


async def _kind(kind: str, club: TheClub) -> Kind[Any]:
    if kind not in club.kinds:
        raise Denied("no-such-event")
    return club.kinds[kind]


OfKind = Annotated[Kind[Any], Depends(_kind)]


def _require_organiser(club: Club, kind: Kind[Any], key: str, token: str, *, host: bool) -> None:
    document = club.read(kind, key)
    if not organises(document, token, host=host):
        raise Denied("organiser-only" if kind.admits(document, token) else "no-such-event")


@router.post("/summaries")
def summaries(held: HeldEvents, host: Host, club: TheClub) -> Response:
    """The tournaments and campaigns that you hold a token for, the latest first. The host is shown them all."""
    tokens, listed = dict(held.events), []
    for key, name, updated in club.store.documents():
        if name in club.kinds and (host or key in tokens):
            kind, token = club.kinds[name], tokens.get(key, "")
            with suppress(Denied, BadInput):  # just deleted, or a newer release's
                document = club.read(kind, key)
                organiser = organises(document, token, host=host)
                opens = organiser or kind.admits(document, token)
                if opens or host:
                    line = {"id": key, "kind": name, "name": document.name, "updated": updated}
                    listed.append(line | {"organiser": organiser, "opens": opens} | kind.summary(document))
    return as_json(listed)


@router.post("/imports", status_code=201, dependencies=[ONLY_HOST])
def take_in(data: Upload, club: TheClub, name: FileName = "club.json") -> dict[str, str]:
    """Import an exported tournament or campaign, sent as the body. The reply's token is its organiser's."""
    kind, document = envelope.take_in(club, data, name, host=True)
    return {"kind": kind.name, "id": document.id, "token": document.organiser}


@router.get("/{kind}/{key}/file")
def export(kind: OfKind, key: str, token: Token, host: Host, club: TheClub, pace: ThePace) -> Response:
    """The whole of it as one file, for its organiser. The file holds no link."""
    _require_organiser(club, kind, key, token, host=host)
    pace.printing.spend(key)
    return Response(envelope.export(club, kind, key), media_type="application/json")


@router.delete("/{kind}/{key}", status_code=204)
def delete(kind: OfKind, key: str, token: Token, host: Host, club: TheClub) -> None:
    """Delete it with its games. The organiser and the host may."""
    if not host:
        _require_organiser(club, kind, key, token, host=host)
    club.delete(kind, key)
