"""Tokens' pictures, which anyone at a game may fetch."""

from fastapi import HTTPException
from fastapi.responses import FileResponse

from aarklash.cards import pictures
from aarklash.kernel.language import tr
from aarklash.web.shared.routing import routes_at

router = routes_at("", "library")


@router.get("/pictures/{name}")
def picture(name: str) -> FileResponse:
    """A token's picture. Its name is its hash, which only those who have seen the card know."""
    path = pictures.path_of(name)
    if path is None:
        raise HTTPException(404, tr("There is no such picture."))
    return FileResponse(path, media_type="image/png", headers={"Cache-Control": "private, max-age=31536000"})
