"""The companion for the real table. The browser holds the game, and sends it with each request."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import BoundedSemaphore
from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, Depends, Query, Request, Response
from msgspec import Raw, Struct

from aarklash.cards import library
from aarklash.cards.armies import Army
from aarklash.cards.army_files import read_army
from aarklash.companion.chances import Chances
from aarklash.companion.document import decode, new_document, read_document
from aarklash.companion.showing import show
from aarklash.companion.sitting import Sitting, say
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.editions.skirmish.companion.staging import Action
from aarklash.kernel.decisions import Answer
from aarklash.kernel.errors import BadInput, Refused
from aarklash.rooms.charter import Denied
from aarklash.web.builder.routes import playable
from aarklash.web.game.views import roster
from aarklash.web.home.routes import army_by_id
from aarklash.web.shared.guard import Rate
from aarklash.web.shared.uploads import upload
from aarklash.web.wording import page_words, shown

Body = Annotated[bytes, Depends(upload)]
# Odds that are worked out at once. More would only slow the games down.
_MOST_AT_ONCE = 3


class _Pick(Struct, forbid_unknown_fields=True):
    """An army by its id, as a draft of the builder, or as `/army` gave it."""

    id: str = ""
    draft: dict[str, Any] | None = None
    army: Army | None = None


class _New(Struct):
    armies: tuple[_Pick, _Pick]
    options: tuple[str, ...] = ()


class _Turn(Struct, forbid_unknown_fields=True):
    document: Raw
    action: Action | None = None
    answer: Answer | None = None
    undo: Literal["reply", "action"] | None = None


def _shown(sitting: Sitting) -> dict[str, Any]:
    sight = show(sitting)
    return sight | {"table": shown(sight["table"], sitting.staging.edition.wording)}


def _json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


@contextmanager
def _blaming() -> Iterator[None]:
    """A document of the right shape can still hold nonsense, which only shows when it is played."""
    try:
        yield
    except (BadInput, Denied):
        raise
    except Exception as error:
        raise BadInput(page_words()["companion.unplayable"].format(cause=repr(error)[:200])) from error


def _at(body: bytes, work: Callable[[Sitting, _Turn], Any]) -> Response:
    turn: _Turn = decode(body, _Turn)
    with _blaming():
        sitting = Sitting(read_document(turn.document))
        try:
            return _json(work(sitting, turn))
        except Refused as refused:
            return _json({"detail": say(sitting.speaker(), refused.message)}, 409)


def _go_on(sitting: Sitting, turn: _Turn) -> dict[str, Any]:
    # An answer meant for a question that the rules no longer ask is dropped with it.
    if sitting.cut:
        pass
    elif turn.undo is not None:
        sitting.undo(whole=turn.undo == "action")
    elif turn.action is not None:
        sitting.act(turn.action)
    elif turn.answer is not None:
        sitting.answer(turn.answer)
    return _shown(sitting)


def companion_routes(is_host: Callable[..., Any]) -> APIRouter:
    rate, working = Rate(20, 600), BoundedSemaphore(_MOST_AT_ONCE)

    def paced(request: Request) -> None:
        rate.spend(request.client and request.client.host)

    router = APIRouter(prefix="/api/companion", tags=["companion"], dependencies=[Depends(paced)])
    Host = Annotated[bool, Depends(is_host)]

    @router.post("/army")
    def army(body: Body, host: Host, name: Annotated[str, Query(max_length=200)] = "army.toml") -> Response:
        """Read an army file, sent as the body. Nothing is saved."""
        read = read_army(Path(name), library.fighters(own=host), body, library.extras(own=host).values())
        return _json({"army": read, **roster(edition_of(ruleset_for(read.edition)), read)})

    @router.post("/new")
    def new(body: Body, host: Host) -> Response:
        """Begin with `{"armies": [a, b]}`, each `{"id"}`, `{"draft"}` or `{"army"}`. The reply is that of `/play`."""
        asked: _New = decode(body, _New)
        first, second = (
            one.army or (playable(one.draft, host=host) if one.draft else army_by_id(one.id, host=host))
            for one in asked.armies
        )
        with _blaming():
            return _json(_shown(Sitting(new_document((first, second), asked.options))))

    @router.post("/play")
    def play(body: Body) -> Response:
        """Show a `document`, after an `action`, an `answer` or an `undo` if there is one. The reply has the new one."""
        return _at(body, _go_on)

    @router.post("/odds")
    def odds(body: Body) -> Response:
        """The chances of an `action` on a `document`, or with none those of the options that it is asking about."""

        def work(sitting: Sitting, turn: _Turn) -> dict[str, Any]:
            if turn.action is not None and sitting.under_way:
                raise Refused("refusal.under-way")
            return Chances(sitting).of_action(turn.action) if turn.action else Chances(sitting).of_options()

        if not working.acquire(blocking=False):
            raise Denied("too-fast")
        try:
            return _at(body, work)
        finally:
            working.release()

    return router
