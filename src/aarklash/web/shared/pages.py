"""The page itself, its texts, and whether the server is up."""

from fastapi import Request
from fastapi.responses import HTMLResponse

from aarklash.kernel.language import ENGLISH, LANGUAGES, language, tr
from aarklash.kernel.naming import names
from aarklash.web.shared.files import STATIC, VERSION
from aarklash.web.shared.routing import routes_at
from aarklash.web.wording import page_words

router = routes_at("", "page")


@router.get("/", include_in_schema=False)
def page() -> HTMLResponse:
    text = (STATIC / "index.html").read_text(encoding="utf-8").replace('lang="en"', f'lang="{language()}"')
    return HTMLResponse(text.replace("Aarklash needs JavaScript.", tr("Aarklash needs JavaScript.")))


@router.get("/api/health")
async def health(request: Request) -> dict[str, str | None]:
    """`share` is the address at which others reach this server, if they can."""
    return {"status": "ok", "version": VERSION, "share": request.app.state.share_url}


@router.get("/api/words")
def words() -> dict[str, str]:
    """The page's texts."""
    return dict(page_words())


@router.get("/api/names")
def translated_names() -> dict[str, dict[str, str]]:
    """For each language, the names of cards and rules by their English."""
    return {code: names(code) for code in LANGUAGES if code != ENGLISH}
