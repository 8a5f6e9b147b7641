"""The companion for the real table. The browser holds the game, and sends it with each request."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from fastapi import Depends, Request, Response
from msgspec import Raw, Struct

from aarklash.cards.armies import Army
from aarklash.companion.chances import Chances
from aarklash.companion.document import decode, new_document, read_document
from aarklash.companion.showing import show
from aarklash.companion.sitting import Sitting, say
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.editions.skirmish.companion.staging import Action
from aarklash.kernel.decisions import Answer
from aarklash.kernel.errors import BadInput, Refused
from aarklash.rooms.charter import Denied
from aarklash.web.shared.armies import army_given, army_sent, roster
from aarklash.web.shared.asking import AT_THE_CLUB, AT_THE_TOOLS, FileName, Host, ThePace, Upload
from aarklash.web.shared.replies import as_json
from aarklash.web.shared.routing import routes_at
from aarklash.web.wording import page_words, shown


async def _paced(request: Request, pace: ThePace) -> None:
    pace.companion.spend(request.client and request.client.host)


router = routes_at("/api/companion", "companion", Depends(_paced))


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
            return as_json(work(sitting, turn))
        except Refused as refused:
            return as_json({"detail": say(sitting.speaker(), refused.message)}, 409)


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


@router.post("/army", dependencies=[AT_THE_CLUB])
def army(body: Upload, host: Host, name: FileName = "army.toml") -> Response:
    """Read an army file, sent as the body. Nothing is saved."""
    read = army_sent(name, body, host=host)
    return as_json({"army": read, **roster(edition_of(ruleset_for(read.edition)), read)})


@router.post("/new", dependencies=[AT_THE_CLUB])
def new(body: Upload, host: Host) -> Response:
    """Begin with `{"armies": [a, b]}`, each `{"id"}`, `{"draft"}` or `{"army"}`. The reply is that of `/play`."""
    asked: _New = decode(body, _New)
    first, second = (one.army or army_given(one.draft or one.id, host=host) for one in asked.armies)
    with _blaming():
        return as_json(_shown(Sitting(new_document((first, second), asked.options))))


@router.post("/play", dependencies=[AT_THE_CLUB])
def play(body: Upload) -> Response:
    """Show a `document`, after an `action`, an `answer` or an `undo` if there is one. The reply has the new one."""
    return _at(body, _go_on)


@router.post("/odds", dependencies=[AT_THE_TOOLS])
def odds(body: Upload) -> Response:
    """The chances of an `action` on a `document`, or with none those of the options that it is asking about."""

    def work(sitting: Sitting, turn: _Turn) -> dict[str, Any]:
        if turn.action is not None and sitting.under_way:
            raise Refused("refusal.under-way")
        return Chances(sitting).of_action(turn.action) if turn.action else Chances(sitting).of_options()

    return _at(body, work)
