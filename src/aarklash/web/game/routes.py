"""The routes of one game. Each takes that game's token, as `Authorization: Bearer`."""

from collections import Counter
from typing import Annotated, Any

import msgspec
from fastapi import Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from aarklash.editions.translating import reference_for_reader
from aarklash.kernel import records
from aarklash.kernel.decisions import Placement
from aarklash.rooms import chances, consent, lobby, playing
from aarklash.rooms.charter import Denied
from aarklash.rooms.room import say
from aarklash.web.game.caller import Here, holding, require
from aarklash.web.game.review import present_review
from aarklash.web.game.shapes import AnswerBody, Consent, Orders, Readiness, Reply, Said
from aarklash.web.game.views import Known, present, preview, viewer
from aarklash.web.shared.armies import army_given, army_sent
from aarklash.web.shared.asking import AT_THE_TOOLS, Count, FileName, Host, TheHall, Token, Upload, kept
from aarklash.web.shared.news import news
from aarklash.web.shared.replies import Download, as_file, as_json
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import TermsBody, Word

router = routes_at("/api/games/{game}", "game")
_UNMEASURED = {"ranges": [], "aura": 0, "faith": 0, "believers": [], "powers": {}}


@router.get("")
async def look(
    visit: Here,
    request: Request,
    after: Count = 0,
    epoch: Count = 0,
    events: Count = 0,
    frames: Count = 0,
    messages: Count = 0,
) -> Response:
    """The lobby or the game, with your decision.

    With `after`, the `version` that you last saw, it waits up to 25 s for a change. With the last `epoch`, it
    leaves out the table, and as many `events` and `frames` as you say that you have.
    """
    clocks = [left for seat in visit.room.waiting() if (left := visit.room.seconds_left(seat)) is not None]
    await news(request, visit.room, after, *clocks)

    def see() -> Response:
        with visit.room.lock:
            if visit.room.deleted:
                raise Denied("no-such-game")
            consent.watch_the_clock(visit.room)
            # A bot whose move the disk refused tries again. One that a rule stopped would only fail again.
            if visit.room.charter.fault is None:
                visit.hall.wake_bots(visit.room)
            return as_json(present(visit.room, visit.access, Known(epoch, events, frames, messages)))

    return await run_in_threadpool(see)


@router.post("/answers")
def answer(visit: Here, reply: Reply) -> Response:
    """Answer your decision, durably. A wrong or stale answer is a 409, and changes nothing."""
    return visit.act(lambda: playing.answer(visit.room, visit.seats, reply.decision, reply.answer.answer()))


@router.post("/previews")
def try_out(visit: Here, body: AnswerBody) -> Response:
    """Whether an answer would be accepted, with the path and the cost of a move."""
    with visit.room.lock:
        return as_json(preview(visit.room, visit.seats, body.answer()))


@router.get("/measures/{fighter}")
def measure(visit: Here, fighter: int) -> Response:
    """A fighter's lines of sight, and as far as the terms allow his range bands, auras and reach."""
    room = visit.room
    with holding(room):
        decision = playing.decision_of(room, visit.access.seats)
        allowed = room.charter.terms.measuring or isinstance(decision, Placement)
        found = room.edition.measures(room.game.view(None).board(), decision if allowed else None, fighter)
        return as_json(found if room.charter.terms.measuring else found | _UNMEASURED)


@router.get("/chances/{decision}")
async def foresee(
    visit: Here,
    decision: int,
    option: Annotated[list[int], Query(max_length=100)],
    seer: Annotated[chances.Seer, kept("seer")],
) -> Response:
    """The chances of your decision's options, by their places in its list. Null is an option that has none.

    It answers for the first, and as many more as it has time for. For a decision that has passed, it is empty.
    """
    asked = await run_in_threadpool(chances.question, visit.room, visit.seats, decision)
    # The seer answers one question at a time, even the host's.
    async with visit.pace.chances.turn(host=False):
        return as_json(await run_in_threadpool(seer.answer, asked, option))


@router.put("/orders")
def give_orders(visit: Here, body: Orders) -> Response:
    return visit.act(
        lambda: playing.set_orders(visit.room, visit.seats, body.orders, own_dice=body.own_dice),
        visit.pace.stepping_out,
    )


@router.post("/play-out")
def play_out(visit: Here) -> Response:
    """Let the veteran bot answer for you until the combat under way, or a battle's deployment, is over."""
    return visit.act(lambda: playing.play_out(visit.room, visit.seat))


@router.post("/undo")
def undo(visit: Here) -> Response:
    """Take back your last answer. Online, past a roll or a secret, this asks your opponent."""
    return visit.act(lambda: consent.undo(visit.room, visit.seats), visit.pace.stepping_out)


@router.post("/corrections")
def correct(visit: Here, body: AnswerBody) -> Response:
    """Set wounds, a position, a modifier, gems and the like, or roll a die. Online, this asks your opponent."""
    return visit.act(lambda: consent.correct(visit.room, visit.seat, body.answer()), visit.pace.stepping_out)


@router.post("/consent")
def give_consent(visit: Here, body: Consent) -> Response:
    return visit.act(
        lambda: visit.hall.reply(visit.room, visit.seats, body.proposal, agree=body.agree), visit.pace.stepping_out
    )


@router.post("/concession")
def concede(visit: Here) -> Response:
    return visit.act(lambda: consent.concede(visit.room, visit.seat))


@router.post("/rematch")
def rematch(visit: Here) -> Response:
    """Play again on the other sides. The new game's id appears as `rematch`, and takes the same tokens."""
    return visit.act(
        lambda: visit.hall.ask_rematch(visit.room, 0 if visit.access.owner else visit.seat), visit.pace.chat
    )


@router.post("/messages")
def chat(visit: Here, body: Said) -> Response:
    return visit.act(
        lambda: say(visit.room, {"seat": visit.seat, "text": body.text, "ping": body.ping}), visit.pace.chat
    )


@router.get("/dice")
def count_dice(visit: Here) -> list[list[int]]:
    """For each seat, how often each face has come up."""
    with visit.room.lock:
        rolls = visit.room.game.open_rolls()
    faces = Counter((entry.seat, face) for entry in rolls if isinstance(entry.reply, tuple) for face in entry.reply)
    return [[faces[seat, face] for face in range(1, 7)] for seat in (0, 1)]


@router.get("/review")
def review(visit: Here) -> Response:
    """Once the game is over: the first seat's chance as it went, and each player's three costliest decisions.

    The first request begins the work. Ask again until `done` is 1; `curve` and `mistakes` are null until then.
    """
    with visit.room.lock:
        return as_json(present_review(visit.room, visit.hall.reviews.of(visit.room)))


@router.get("/packs", dependencies=[AT_THE_TOOLS])
def packs(visit: Here, language: Word = "") -> list[dict[str, Any]]:
    """The game's rule packs, with what they hold."""
    from aarklash.packs.describing import describe
    from aarklash.packs.files import PackFile

    return [describe(PackFile.of(one), language) for one in visit.room.ruleset.packs]


@router.get("/packs/{key}")
def pack(visit: Here, key: str) -> Download:
    """One of them, as its file."""
    for one in visit.room.ruleset.packs:
        if one.id == key:
            return as_file(one.text, f"{one.id}.toml")
    raise Denied("no-such-choice", name=key)


@router.get("/rules", dependencies=[AT_THE_TOOLS])
def rules(visit: Here) -> list[dict[str, Any]]:
    """The rules reference, with the game's packs."""
    return reference_for_reader(visit.room.edition.reference(), visit.room.edition.wording)


@router.get("/record")
def export(visit: Here) -> Response:
    """The game as a file, without its seed. Until it is over it can only be watched, unless a rule has failed."""
    room = visit.room
    with room.lock:
        # A bug report needs the secrets, and with no other person at the table they cost nobody anything.
        if room.charter.fault and room.charter.lenient and visit.access.owner:
            record = msgspec.structs.replace(room.game.record(), seed="0")
        else:
            record = room.game.record_for(viewer(visit.access))
        return Response(records.encode(record), media_type="application/json")


@router.post("/guest")
def join(game: str, token: Token, hall: TheHall) -> dict[str, str]:
    """Exchange an invitation, sent as the token, for the second seat's token. It works once."""
    require(token)
    return {"token": lobby.join(hall.find(game), token)}


@router.put("/terms")
def set_terms(visit: Here, body: TermsBody, host: Host) -> Response:
    """Change the lobby's terms. Both players must then say again that they are ready."""
    if not visit.access.seats:
        raise Denied("players-only")
    return visit.act(lambda: lobby.set_terms(visit.room, body.terms(), host=host), visit.pace.stepping_out)


@router.put("/army")
def bring(visit: Here, data: Upload, host: Host, name: FileName) -> Response:
    """Bring the army with the id `name`, or send an army file of that name as the body."""
    room, seat = visit.room, visit.seat

    def change() -> None:
        if data:
            lobby.bring(room, seat, army_sent(name, data, room.edition, host=host))
        else:
            lobby.bring(room, seat, army_given(name, room.ruleset.packs, host=host))

    return visit.act(change, visit.pace.stepping_out)


@router.put("/ready")
def set_ready(visit: Here, body: Readiness) -> Response:
    """The game begins when both players are ready."""
    return visit.act(
        lambda: lobby.set_ready(visit.room, visit.seat, body.terms.terms(), ready=body.ready), visit.pace.stepping_out
    )


@router.delete("", status_code=204)
def delete(visit: Here, host: Host) -> None:
    if not (visit.access.owner or host):
        raise Denied("owner-only")
    visit.hall.delete(visit.room)
