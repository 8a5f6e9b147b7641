"""Who calls at a game, and how he changes it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from aarklash.kernel.errors import Refused
from aarklash.kernel.language import tr
from aarklash.rooms import consent
from aarklash.rooms.charter import Access, Denied
from aarklash.rooms.hall import Hall
from aarklash.rooms.room import Room
from aarklash.web.game.views import in_words
from aarklash.web.shared.asking import HostToken, Token, is_host
from aarklash.web.shared.pace import Pace, Rate
from aarklash.web.shared.replies import as_json


class Visit(NamedTuple):
    room: Room
    access: Access
    hall: Hall
    pace: Pace

    @property
    def seats(self) -> tuple[int, ...]:
        if not self.access.seats:
            raise Denied("players-only")
        return self.access.seats

    @property
    def seat(self) -> int:
        """At a shared screen, the seat whose turn it is."""
        return next((seat for seat in self.seats if seat in self.room.waiting()), self.seats[0])

    def act(self, change: Callable[[], object], rate: Rate | None = None) -> Response:
        if rate:
            rate.spend(self.room.charter.id, self.access)
        with holding(self.room):
            consent.watch_the_clock(self.room)
            change()
            self.hall.wake_bots(self.room)
            return as_json({"version": self.room.version})


@contextmanager
def holding(room: Room) -> Iterator[None]:
    """Hold a room's lock, and put any refusal into words while its game can still be read."""
    with room.lock:
        try:
            yield
        except Refused as refused:
            refused.args = (in_words(room, refused),)
            raise


def require(token: str) -> None:
    if not token:
        raise HTTPException(401, tr("Send the game's token, as Authorization: Bearer."), {"WWW-Authenticate": "Bearer"})


async def _visit(game: str, request: Request, token: Token, x_host_token: HostToken = "") -> Visit:
    """The host needs no token to watch. Every move of every game comes this way, and each dependency costs time."""
    if not (token or await is_host(request, x_host_token)):
        require(token)
    hall, pace = request.app.state.hall, request.app.state.pace
    room = hall.at_hand(game) or await run_in_threadpool(hall.find, game)
    if (access := room.charter.access(token) if token else Access()) is None:
        raise Denied("no-such-game")
    pace.playing.spend(game, access)
    return Visit(room, access, hall, pace)


Here = Annotated[Visit, Depends(_visit)]
