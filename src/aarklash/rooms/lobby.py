"""Two people agree on terms, and each brings an army that the other does not see."""

import msgspec

from aarklash.cards.armies import Army
from aarklash.editions.lookup import edition_of, editions
from aarklash.kernel.errors import BadInput
from aarklash.kernel.formats import Damaged, decoded
from aarklash.kernel.language import tr
from aarklash.kernel.packs import Pack
from aarklash.packs import ruleset_with, shelf
from aarklash.rooms.charter import Denied, Terms, new_token, same
from aarklash.rooms.playing import follow_orders
from aarklash.rooms.room import Room


def packs_for(terms: Terms, *, host: bool, agreed: tuple[Pack, ...] = ()) -> tuple[Pack, ...]:
    """Those that are already agreed stay as they were, and a guest may keep them."""
    known = {one.id: one for one in agreed}
    if not known.keys() >= set(terms.packs):
        known = {key: one.pack for key, one in shelf.installed(own=host)[0].items()} | known
    for key in terms.packs:
        if key not in known:
            raise Denied("no-such-choice", name=key)
    return tuple(known[key] for key in terms.packs)


def check_terms(terms: Terms, *, host: bool, agreed: Terms | None = None, packs: tuple[Pack, ...] = ()) -> None:
    """Only ids pass, so a request never names a file. A guest may keep what the host chose from the library."""
    edition = edition_of(ruleset_with(terms.edition, packs))
    agreed = agreed if agreed and agreed.edition == terms.edition else None
    if terms.table != (agreed and agreed.table) and terms.table not in edition.tables(own=host):
        raise Denied("no-such-choice", name=terms.table)
    cards = terms.scenario.split("+")
    if len(cards) == 2 and edition.scenario_cards().keys() >= set(cards):
        return
    if terms.scenario != (agreed and agreed.scenario) and terms.scenario not in edition.scenarios(own=host):
        raise Denied("no-such-choice", name=terms.scenario)


def check_edition(army: Army, terms: Terms) -> None:
    if army.edition != terms.edition:
        raise Denied("other-edition", name=army.name, edition=editions().get(army.edition, army.edition))


def join(room: Room, invitation: str) -> str:
    with room.changing():
        tokens = room.charter.tokens
        if not same(invitation, tokens.invitation):
            raise Denied("no-such-game")
        if tokens.guest is not None:
            raise Denied("seat-taken")
        tokens.guest = new_token()
        return tokens.guest


def _require_lobby(room: Room) -> None:
    if room.match is not None:
        raise Denied("begun")


def set_terms(room: Room, terms: Terms, *, host: bool) -> None:
    with room.changing():
        _require_lobby(room)
        packs = packs_for(terms, host=host, agreed=room.charter.packs)
        edition = edition_of(ruleset_with(terms.edition, packs))
        of_packs = room.edition.house.scenarios.keys() | room.edition.house.effects.keys()
        if any(one in of_packs and one not in edition.scenarios() for one in terms.scenario.split("+")):
            terms = msgspec.structs.replace(terms, scenario=edition.default_scenario)  # it has gone with its pack
        check_terms(terms, host=host, agreed=room.charter.terms, packs=packs)
        room.charter.terms, room.charter.packs = terms, packs
        for seat in room.charter.seats:
            seat.ready = False
            if seat.army and seat.army.edition != terms.edition:
                seat.army = None


def as_stored(army: Army) -> bytes:
    """An army made in code has not been checked, and one that cannot be read back would lose all that holds it."""
    try:
        decoded(data := msgspec.json.encode(army), Army)
    except Damaged as error:
        raise BadInput(tr("this army cannot be used: {error}", error=error)) from None
    return data


def bring(room: Room, seat: int, army: Army) -> None:
    as_stored(army)
    with room.changing():
        _require_lobby(room)
        check_edition(army, room.charter.terms)
        room.charter.seats[seat].army, room.charter.seats[seat].ready = army, False


def set_ready(room: Room, seat: int, terms: Terms, *, ready: bool) -> None:
    """`terms` are those that the player saw, so that nobody agrees to ones changed at the last moment."""
    with room.changing():
        _require_lobby(room)
        charter = room.charter
        mine, theirs = charter.seats[seat], charter.seats[1 - seat]
        if ready and terms != charter.terms:
            raise Denied("terms-changed")
        if ready and mine.army is None:
            raise Denied("no-army")
        if ready and mine.army and terms.points and (cost := room.edition.cost(mine.army)) > terms.points:
            raise Denied("over-points", cost=cost, limit=terms.points)
        first, second = (one.army for one in charter.seats)
        if ready and theirs.ready and first and second:
            room.begin(room.edition.set_up((first, second), terms.scenario, terms.table, charter.west, terms.options))
            follow_orders(room)
        mine.ready = ready
