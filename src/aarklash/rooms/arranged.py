"""Games that a tournament or a campaign opens, with everything fixed and no lobby."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct

from aarklash.bots import make_bot
from aarklash.kernel.packs import Pack
from aarklash.rooms.charter import Charter, Denied, Mode, Occasion, Seat, Summary, Terms, new_token, read_charter
from aarklash.rooms.hall import Hall
from aarklash.store.database import Change, StoreFailed


class Fixture(Struct, frozen=True):
    """An arranged game: each seat's token, which a bot's seat lacks, and the spectators'."""

    game: str
    tokens: tuple[str | None, str | None]
    watcher: str

    def renewed(self, seat: int) -> "Fixture":
        """With a new token for this seat, and so for both at one screen. `progress` makes the game follow."""
        old, new = self.tokens[seat], new_token()
        first, second = (new if one and one == old else one for one in self.tokens)
        return Fixture(self.game, (first, second), self.watcher)


class Arranged(NamedTuple):
    """The game exists once its `change` is written."""

    fixture: Fixture
    change: Change


def arrange(
    hall: Hall,
    occasion: Occasion,
    terms: Terms,
    setup: Any,
    *,
    hosted: bool,
    packs: tuple[Pack, ...] = (),
    bots: tuple[str | None, str | None] = (None, None),
    one_screen: bool = False,
    seed: int | None = None,
) -> Arranged:
    """Begin a game from an edition's `set_up`. At `one_screen`, two people share one token."""
    for name in filter(None, bots):
        make_bot(name)
    mode: Mode = "bots" if all(bots) else "bot" if any(bots) else "hot-seat" if one_screen else "online"
    seats = (Seat(bot=bots[0]), Seat(bot=bots[1]))
    charter = Charter(mode=mode, hosted=hosted, terms=terms, packs=packs, seats=seats, occasion=occasion)
    if mode != "hot-seat" and not bots[1]:
        charter.tokens.guest = new_token()
    fixture = Fixture(charter.id, _seat_tokens(charter), charter.tokens.watcher)
    return Arranged(fixture, hall.prepare(charter, setup, seed).unsaved())


def _seat_tokens(charter: Charter) -> tuple[str | None, str | None]:
    tokens = charter.tokens
    return None if charter.seats[0].bot else tokens.owner, tokens.owner if charter.mode == "hot-seat" else tokens.guest


def progress(hall: Hall, fixtures: Iterable[Fixture]) -> dict[str, Summary]:
    """How these games stand on the disk, where a result is written with the game's last answer.

    One that has been deleted is left out. Each takes its fixture's tokens, and bots that were stopped play on.
    """
    wanted = {one.game: one for one in fixtures}
    charters = [read_charter(data) for _, data in hall.store.charters(list(wanted))] if wanted else []
    for one in charters:
        with suppress(Denied, StoreFailed):  # just deleted, or left for the next time
            if _seat_tokens(one) != wanted[one.id].tokens:
                _reseat(hall, wanted[one.id])
            if one.fault is None and any(one.seats[seat].bot for seat in one.summary.waiting):
                hall.wake_bots(hall.find(one.id))
    return {one.id: one.summary for one in charters}


def _reseat(hall: Hall, fixture: Fixture) -> None:
    room, (first, second) = hall.find(fixture.game), fixture.tokens
    with room.changing():
        tokens = room.charter.tokens
        tokens.owner, tokens.guest = first or tokens.owner, tokens.guest and second
