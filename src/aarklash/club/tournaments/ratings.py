"""Elo ratings across tournaments. They are worked out anew from the results, so they follow a correction."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec import Struct

from aarklash.club.names import identity
from aarklash.club.office import Club
from aarklash.club.tournaments.entries import role_of
from aarklash.club.tournaments.kind import TOURNAMENTS
from aarklash.club.tournaments.model import Tournament
from aarklash.club.tournaments.standings import by_id, fates
from aarklash.kernel.errors import BadInput
from aarklash.rooms.charter import Denied

START, K = 1500, 32
_SHARE = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Rating(Struct):
    edition: str
    name: str
    rating: float = START
    wins: int = 0
    draws: int = 0
    losses: int = 0
    events: int = 0


def rate(tournaments: Iterable[Tournament]) -> list[Rating]:
    """For each edition, the best first. A player is known by his name. Byes and forfeits count for nothing."""
    ratings: dict[tuple[str, str], Rating] = {}
    seen: set[tuple[str, str]] = set()
    heats = [(heat, one, names) for one in tournaments for names in [by_id(one)] for heat in one.heats]
    for heat, tournament, entrants in sorted(heats, key=lambda one: one[0].paired):
        edition = tournament.regulations.terms.edition
        for pairing in heat.pairings:
            if pairing.outcome is None or pairing.outcome.forfeit or pairing.outcome.winner == "neither":
                continue
            names = [entrants[key].name for key in pairing.players]
            pair = [ratings.setdefault((edition, identity(name)), Rating(edition, name)) for name in names]
            expected = 1 / (1 + 10 ** ((pair[1].rating - pair[0].rating) / 400))
            for one, name, fate, due in zip(pair, names, fates(pairing.outcome), (expected, 1 - expected), strict=True):
                one.name = name
                one.rating += K * (_SHARE[fate] - due)
                one.wins += fate == "win"
                one.draws += fate == "draw"
                one.losses += fate == "loss"
                one.events += (tournament.origin, identity(name)) not in seen
                seen.add((tournament.origin, identity(name)))
    return sorted(ratings.values(), key=lambda one: (one.edition, -one.rating, identity(one.name)))


def counted(club: Club, tokens: Mapping[str, str], *, host: bool) -> list[Tournament]:
    """The host's rated tournaments, for anyone with a link to one; and the guests' that the reader has a link to.

    Of the copies of one tournament, the one changed last counts.
    """
    found: dict[str, Tournament] = {}
    member = host
    for key, kind, _ in club.store.documents() if host or tokens else ():
        if kind == TOURNAMENTS.name:
            with suppress(Denied, BadInput):  # just deleted, or a newer release's
                one = club.read(TOURNAMENTS, key)
                held = key in tokens and role_of(one, tokens[key]) is not None
                member |= held and one.hosted
                if one.regulations.rated and (held or one.hosted):
                    found.setdefault(one.origin, one)
    return [one for one in found.values() if member or not one.hosted]
