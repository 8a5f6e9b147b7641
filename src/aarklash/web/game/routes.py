"""The routes of one game. Each takes that game's token, as `Authorization: Bearer`."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from aarklash.cards import library
from aarklash.cards.army_files import read_army
from aarklash.kernel import records
from aarklash.kernel.decisions import Placement
from aarklash.kernel.errors import Refused
from aarklash.rooms import chances, consent, lobby, playing
from aarklash.rooms.charter import Access, Denied
from aarklash.rooms.hall import Hall, say
from aarklash.rooms.room import Room
from aarklash.web.game.review import present_review
from aarklash.web.game.views import Known, in_words, present, preview, viewer
from aarklash.web.home.routes import HostCheck, army_by_id
from aarklash.web.packs.routes import as_file
from aarklash.web.shared.guard import Rate
from aarklash.web.shared.shapes import AnswerBody, Consent, Orders, Readiness, Reply, Said, TermsBody, Word

LONGEST_WAIT = 25.0
_UNMEASURED = {"ranges": [], "aura": 0, "faith": 0, "believers": [], "powers": {}}
Bearer = Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]
Count = Annotated[int, Query(ge=0, le=2**62)]


class Visit(NamedTuple):
    room: Room
    access: Access

    @property
    def seats(self) -> tuple[int, ...]:
        if not self.access.seats:
            raise Denied("players-only")
        return self.access.seats

    @property
    def seat(self) -> int:
        """At a shared screen, the seat whose turn it is."""
        return next((seat for seat in self.seats if seat in self.room.waiting()), self.seats[0])


def _json(value: Any) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


@contextmanager
def _holding(room: Room) -> Iterator[None]:
    """Hold a room's lock, and put any refusal into words while its game can still be read."""
    with room.lock:
        try:
            yield
        except Refused as refused:
            refused.args = (in_words(room, refused),)
            raise


async def _news(room: Room, after: int) -> None:
    """Wait until the room has changed, a clock has run out, or long enough."""
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(changed.set)

    room.listeners.add(wake)
    try:
        if room.version == after:
            clocks = [seconds for seat in room.waiting() if (seconds := room.seconds_left(seat)) is not None]
            with suppress(TimeoutError):
                async with asyncio.timeout(min([LONGEST_WAIT, *clocks])):
                    await changed.wait()
    finally:
        room.listeners.discard(wake)


def game_routes(hall: Hall, is_host: HostCheck) -> APIRouter:
    router = APIRouter(prefix="/api/games/{game}", tags=["game"])
    requests, heavy, chatter = Rate(200, 2000), Rate(2, 60), Rate(1, 20)
    # Chances take one thread at most, however many ask, so that there are always others for play.
    seer, foreseeing = chances.Seer(), asyncio.Lock()

    async def enter(game: str, bearer: Bearer) -> Visit:
        room = hall.at_hand(game) or await run_in_threadpool(hall.find, game)
        if (access := room.charter.access(bearer.credentials)) is None:
            raise Denied("no-such-game")
        requests.spend((game, access))
        return Visit(room, access)

    Here = Annotated[Visit, Depends(enter)]

    def act(visit: Visit, change: Callable[[], object], rate: Rate | None = None) -> Response:
        if rate:
            rate.spend((visit.room.charter.id, visit.access))
        with _holding(visit.room):
            consent.watch_the_clock(visit.room)
            change()
            hall.wake_bots(visit.room)
            return _json({"version": visit.room.version})

    @router.get("")
    async def look(
        visit: Here, after: Count = 0, epoch: Count = 0, events: Count = 0, frames: Count = 0, messages: Count = 0
    ) -> Response:
        """The lobby or the game, with your decision.

        With `after`, the `version` that you last saw, it waits up to 25 s for a change. With the last `epoch`, it
        leaves out the table, and as many `events` and `frames` as you say that you have.
        """
        await _news(visit.room, after)

        def see() -> Response:
            with visit.room.lock:
                if visit.room.deleted:
                    raise Denied("no-such-game")
                consent.watch_the_clock(visit.room)
                # A bot whose move the disk refused tries again. One that a rule stopped would only fail again.
                if visit.room.charter.fault is None:
                    hall.wake_bots(visit.room)
                return _json(present(visit.room, visit.access, Known(epoch, events, frames, messages)))

        return await run_in_threadpool(see)

    @router.post("/answers")
    def answer(visit: Here, reply: Reply) -> Response:
        """Answer your decision, durably. A wrong or stale answer is a 409, and changes nothing."""
        return act(visit, lambda: playing.answer(visit.room, visit.seats, reply.decision, reply.answer.answer()))

    @router.post("/previews")
    def try_out(visit: Here, body: AnswerBody) -> Response:
        """Whether an answer would be accepted, with the path and the cost of a move."""
        with visit.room.lock:
            return _json(preview(visit.room, visit.access, body.answer()))

    @router.get("/measures/{fighter}")
    def measure(visit: Here, fighter: int) -> Response:
        """A fighter's lines of sight, and as far as the terms allow his range bands, auras and reach."""
        room = visit.room
        with _holding(room):
            decision = playing.decision_of(room, visit.access.seats)
            allowed = room.charter.terms.measuring or isinstance(decision, Placement)
            found = room.edition.measures(room.game.view(None).board(), decision if allowed else None, fighter)
            return _json(found if room.charter.terms.measuring else found | _UNMEASURED)

    @router.get("/chances/{decision}")
    async def foresee(visit: Here, decision: int, option: Annotated[list[int], Query(max_length=100)]) -> Response:
        """The chances of your decision's options, by their places in its list. Null is an option that has none.

        It answers for the first, and as many more as it has time for. For a decision that has passed, it is empty.
        """
        asked = await run_in_threadpool(chances.question, visit.room, visit.seats, decision)
        async with foreseeing:
            return _json(await run_in_threadpool(seer.answer, asked, option))

    @router.put("/orders")
    def give_orders(visit: Here, body: Orders) -> Response:
        return act(
            visit, lambda: playing.set_orders(visit.room, visit.seats, body.orders, own_dice=body.own_dice), heavy
        )

    @router.post("/play-out")
    def play_out(visit: Here) -> Response:
        """Let the veteran bot answer for you until the combat under way, or a battle's deployment, is over."""
        return act(visit, lambda: playing.play_out(visit.room, visit.seat))

    @router.post("/undo")
    def undo(visit: Here) -> Response:
        """Take back your last answer. Online, past a roll or a secret, this asks your opponent."""
        return act(visit, lambda: consent.undo(visit.room, visit.seats), heavy)

    @router.post("/corrections")
    def correct(visit: Here, body: AnswerBody) -> Response:
        """Set wounds, a position, a modifier, gems and the like, or roll a die. Online, this asks your opponent."""
        return act(visit, lambda: consent.correct(visit.room, visit.seat, body.answer()), heavy)

    @router.post("/consent")
    def give_consent(visit: Here, body: Consent) -> Response:
        return act(visit, lambda: hall.reply(visit.room, visit.seats, body.proposal, agree=body.agree), heavy)

    @router.post("/concession")
    def concede(visit: Here) -> Response:
        return act(visit, lambda: consent.concede(visit.room, visit.seat))

    @router.post("/rematch")
    def rematch(visit: Here) -> Response:
        """Play again on the other sides. The new game's id appears as `rematch`, and takes the same tokens."""
        return act(visit, lambda: hall.ask_rematch(visit.room, 0 if visit.access.owner else visit.seat), chatter)

    @router.post("/messages")
    def chat(visit: Here, body: Said) -> Response:
        return act(visit, lambda: say(visit.room, {"seat": visit.seat, "text": body.text, "ping": body.ping}), chatter)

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
            return _json(present_review(visit.room, hall.reviews.of(visit.room)))

    @router.get("/packs")
    def packs(visit: Here, language: Word = "") -> list[dict[str, Any]]:
        """The game's rule packs, with what they hold."""
        from aarklash.packs.describing import describe
        from aarklash.packs.files import PackFile

        return [describe(PackFile.of(one), language) for one in visit.room.ruleset.packs]

    @router.get("/packs/{key}")
    def pack(visit: Here, key: str) -> Response:
        """One of them, as its file."""
        for one in visit.room.ruleset.packs:
            if one.id == key:
                return as_file(one.text)
        raise Denied("no-such-choice", name=key)

    @router.get("/rules")
    def rules(visit: Here) -> list[dict[str, Any]]:
        """The rules reference, with the game's packs."""
        return visit.room.edition.reference()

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
    def join(game: str, bearer: Bearer) -> dict[str, str]:
        """Exchange an invitation, sent as the token, for the second seat's token. It works once."""
        return {"token": lobby.join(hall.find(game), bearer.credentials)}

    @router.put("/terms")
    def set_terms(visit: Here, body: TermsBody, host: Annotated[bool, Depends(is_host)]) -> Response:
        """Change the lobby's terms. Both players must then say again that they are ready."""
        if not visit.access.seats:
            raise Denied("players-only")
        return act(visit, lambda: lobby.set_terms(visit.room, body.terms(), host=host), heavy)

    @router.put("/army")
    async def bring(
        visit: Here,
        request: Request,
        host: Annotated[bool, Depends(is_host)],
        name: Annotated[str, Query(max_length=200)],
    ) -> Response:
        """Bring the army with the id `name`, or send an army file of that name as the body."""
        seat, data = visit.seat, await request.body()

        def change() -> None:
            cards, extras = (
                library.fighters(own=host) | visit.room.edition.house.fighters,
                library.extras(own=host).values(),
            )
            army = (
                read_army(Path(name), cards, data, extras)
                if data
                else army_by_id(name, visit.room.ruleset.packs, host=host)
            )
            lobby.bring(visit.room, seat, army)

        return await run_in_threadpool(act, visit, change, heavy)

    @router.put("/ready")
    def set_ready(visit: Here, body: Readiness) -> Response:
        """The game begins when both players are ready."""
        return act(visit, lambda: lobby.set_ready(visit.room, visit.seat, body.terms.terms(), ready=body.ready), heavy)

    @router.delete("", status_code=204)
    def delete(visit: Here, host: Annotated[bool, Depends(is_host)]) -> None:
        if not (visit.access.owner or host):
            raise Denied("owner-only")
        hall.delete(visit.room)

    return router
