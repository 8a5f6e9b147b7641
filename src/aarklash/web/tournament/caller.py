"""Who calls at a tournament, and what his link lets him do."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Annotated, NamedTuple

from fastapi import Depends

from aarklash.cards.armies import Army
from aarklash.club.office import Club
from aarklash.club.tournaments.entries import Role, role_of
from aarklash.club.tournaments.kind import TOURNAMENTS
from aarklash.club.tournaments.lists import Scrutineer
from aarklash.club.tournaments.model import Entrant, Tournament
from aarklash.rooms.charter import Denied
from aarklash.web.shared.armies import army_given
from aarklash.web.shared.asking import AT_THE_CLUB, Host, TheClub, ThePace, Token
from aarklash.web.shared.pace import Pace, Rate
from aarklash.web.tournament.shapes import ListBody


class Caller(NamedTuple):
    key: str
    token: str
    host: bool
    club: Club
    pace: Pace

    def _role(self, tournament: Tournament) -> Role:
        if (role := role_of(tournament, self.token, host=self.host)) is None:
            raise Denied("no-such-event")
        return role

    def read(self, rate: Rate) -> tuple[Tournament, Role]:
        tournament = self.club.read(TOURNAMENTS, self.key)
        rate.spend(self.key, role := self._role(tournament))
        return tournament, role

    @contextmanager
    def change(self, *others: str) -> Iterator[tuple[Tournament, Role]]:
        """Only the organiser gets in, and the roles named."""
        with self.club.changing(TOURNAMENTS, self.key) as tournament:
            role = self._role(tournament)
            if not role.organises and role.name not in others:
                raise Denied("organiser-only")
            self.pace.changing.spend(self.key, role)
            yield tournament, role

    def army(self, tournament: Tournament, body: ListBody) -> Army:
        if body.army is not None:
            return army_given(body.army, tournament.packs, host=self.host)
        self.pace.printing.spend_unless(self.host, self.key, "draw")
        return Scrutineer(tournament).random_list(body.people, Random(secrets.randbits(64)), host=self.host)


async def _calling(key: str, token: Token, host: Host, club: TheClub, pace: ThePace) -> Caller:
    return Caller(key, token, host, club, pace)


async def _in_turn(caller: Annotated[Caller, Depends(_calling)], _: Annotated[None, AT_THE_CLUB]) -> Caller:
    return caller


# One who waits for news takes a turn only while he reads.
Waits = Annotated[Caller, Depends(_calling)]
Calls = Annotated[Caller, Depends(_in_turn)]


def own(tournament: Tournament, role: Role, entrant: int) -> Entrant:
    if not role.organises and role.entrant != entrant:
        raise Denied("organiser-only")
    return tournament.entrant(entrant)
