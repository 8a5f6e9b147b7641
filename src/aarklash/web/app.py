"""The routes."""

import logging
import mimetypes
import secrets
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field, FiniteFloat

from aarklash.bots import BOTS, make_bot
from aarklash.cards.library import armies
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.game import Game
from aarklash.geometry.shapes import Pose
from aarklash.kernel.decisions import Answer
from aarklash.kernel.errors import BadInput, Refused, RuleFailed
from aarklash.web.guard import guard
from aarklash.web.presenting import present, preview
from aarklash.web.sittings import Sitting, Sittings
from aarklash.web.wording import page_words

_STATIC = Path(__file__).parent / "static"
Word = Annotated[str, Field(max_length=200)]
Since = Annotated[int, Query(ge=0, description="Leave out this many events: the `cursor` of the last reply.")]


class NewGame(BaseModel):
    armies: tuple[Word, Word] = Field(description="Your army's id, then the bot's.")
    scenario: Word = "blood-bath"
    table: Word = "crossroads"
    bot: Word = "veteran"
    seed: int | None = Field(None, ge=0, le=2**128, description="Fixes the dice. Leave it out for a fair game.")
    ask_routine: bool = Field(False, description="Also ask the questions whose default is plainly best.")


class AnswerBody(BaseModel):
    verb: Word
    subject: int | None = None
    target: int | None = None
    values: list[int] = Field([], max_length=200)
    name: Word = ""
    at: tuple[FiniteFloat, FiniteFloat, int] | None = Field(None, description="x and y in cm, and a facing in degrees.")

    def answer(self) -> Answer:
        at = None if self.at is None else Pose(*self.at)
        return Answer(self.verb, self.subject, self.target, tuple(self.values), self.name, at)


class Reply(BaseModel):
    decision: int = Field(description="The id of the decision that this answers.")
    answer: AnswerBody
    ask_routine: bool = False


def make_app(*, loopback_only: bool = True) -> FastAPI:
    # Windows may have .js registered as plain text, which browsers refuse as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(title="Aarklash", version=version("aarklash"), docs_url=None, redoc_url=None)
    app.middleware("http")(guard(loopback_only=loopback_only))
    app.mount("/static", StaticFiles(directory=_STATIC))
    for kind in (BadInput, Refused, RuleFailed, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    sittings = Sittings()

    def seated(game: str, key: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> Sitting:
        if sitting := sittings.find(game, key.credentials):
            return sitting
        raise HTTPException(404, "There is no such game. Games are forgotten when the server stops.")

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/api/health")
    def health() -> dict[str, str]:
        return {"status": "ok", "version": app.version}

    @app.get("/api/words")
    def words() -> dict[str, str]:
        return page_words()

    @app.get("/api/choices")
    def choices() -> dict[str, Any]:
        """The armies, scenarios, tables and bots that a game can be set up with."""
        edition, (found, errors) = edition_of(ruleset_for("c3")), armies()
        return {
            "armies": [
                {
                    "id": key,
                    "name": army.name,
                    "people": army.people,
                    "cost": army.cost,
                    "cards": [
                        {"count": card.count, "names": [one.name for one in (card.fighter, *card.staff)]}
                        for card in army.cards
                    ],
                    "warnings": [edition.words().say(warning) for warning in edition.warnings(army)],
                }
                for key, army in found.items()
                if army.edition == edition.id
            ],
            "errors": errors,
            "scenarios": [
                {"id": one.id, "name": one.name, "summary": one.summary}
                for one in edition.effects
                if one.kind == "scenario"
            ],
            "tables": [{"id": key, "name": name} for key, name in edition.tables().items()],
            "bots": list(BOTS),
        }

    @app.post("/api/games", status_code=201)
    def start(new: NewGame) -> dict[str, str]:
        """Sit down against a bot. Send the token with each later request, as `Authorization: Bearer`."""
        found, _ = armies()
        # Only ids: a request never names a file on this machine.
        if unknown := [key for key in new.armies if key not in found]:
            raise BadInput(f"{unknown[0]}: no such army")
        if new.table not in edition_of(ruleset_for("c3")).tables():
            raise BadInput(f"{new.table}: no such table")
        game = Game.start(
            found[new.armies[0]], found[new.armies[1]], scenario=new.scenario, table=new.table, seed=new.seed
        )
        opponent = make_bot(new.bot, secrets.randbits(64) if new.seed is None else new.seed)
        sitting = Sitting(game, opponent, ask_routine=new.ask_routine)
        return {"id": sittings.add(sitting), "token": sitting.token}

    @app.get("/api/games/{game}")
    def look(sitting: Annotated[Sitting, Depends(seated)], since: Since = 0) -> dict[str, Any]:
        """The table, your decision and the log."""
        with sitting.lock:
            return present(sitting, since)

    @app.post("/api/games/{game}/answers")
    def answer(sitting: Annotated[Sitting, Depends(seated)], reply: Reply, since: Since = 0) -> dict[str, Any]:
        """Answer your decision, and let the bot play up to your next one. A refusal is a 409, and changes nothing."""
        with sitting.lock:
            sitting.answer(reply.decision, reply.answer.answer(), ask_routine=reply.ask_routine)
            return present(sitting, since)

    @app.post("/api/games/{game}/previews")
    def try_out(sitting: Annotated[Sitting, Depends(seated)], body: AnswerBody) -> dict[str, Any]:
        """Whether an answer would be accepted, with the path and the cost of a move."""
        with sitting.lock:
            return preview(sitting, body.answer())

    @app.get("/api/games/{game}/record")
    def record(sitting: Annotated[Sitting, Depends(seated)]) -> Response:
        """A finished game, for `aarklash replay`. An unfinished one would give away the dice to come."""
        with sitting.lock:
            if sitting.game.result is None:
                raise HTTPException(409, "The game is not over.")
            return Response(sitting.game.record(), media_type="application/json")

    return app


def _explain(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        return JSONResponse({"detail": "; ".join(faults)}, 422)
    if isinstance(error, RuleFailed):
        logging.getLogger("aarklash").error("a rule failed", exc_info=error)
        return JSONResponse({"detail": f"The game is back at its last decision, because {error}"}, 500)
    return JSONResponse({"detail": str(error)}, 409 if isinstance(error, Refused) else 400)
