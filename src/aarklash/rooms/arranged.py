"""Games that a tournament or a campaign opens, with everything fixed and no lobby."""

from typing import Any

import msgspec
from msgspec import Struct

from aarklash.bots import make_bot
from aarklash.kernel.packs import Pack
from aarklash.rooms.charter import Charter, Mode, Occasion, Seat, Summary, Terms, new_token
from aarklash.rooms.hall import Hall


class Fixture(Struct, frozen=True):
    """An arranged game: each seat's token, which a bot's seat lacks, and the spectators'."""

    game: str
    tokens: tuple[str | None, str | None]
    watcher: str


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
) -> Fixture:
    """Begin a game from an edition's `set_up`. At `one_screen`, two people share one token."""
    for name in filter(None, bots):
        make_bot(name)
    mode: Mode = "bots" if all(bots) else "bot" if any(bots) else "hot-seat" if one_screen else "online"
    seats = (Seat(bot=bots[0]), Seat(bot=bots[1]))
    charter = Charter(mode=mode, hosted=hosted, terms=terms, packs=packs, seats=seats, occasion=occasion)
    tokens = charter.tokens
    if mode != "hot-seat" and not bots[1]:
        tokens.guest = new_token()
    hall.open(charter, setup, seed)
    second = tokens.owner if mode == "hot-seat" else tokens.guest
    return Fixture(charter.id, (None if bots[0] else tokens.owner, second), tokens.watcher)


def progress(hall: Hall, games: list[str]) -> dict[str, Summary]:
    """How these games stand on the disk, where a result is written with the game's last answer.

    One that has been deleted is left out. Bots that a restart stopped play on.
    """
    charters = [msgspec.json.decode(data, type=Charter) for _, data in hall.store.charters(games)] if games else []
    for one in charters:
        if one.fault is None and any(one.seats[seat].bot for seat in one.summary.waiting) and not hall.at_hand(one.id):
            hall.find(one.id)
    return {one.id: one.summary for one in charters}
