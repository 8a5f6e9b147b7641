"""Tournaments, as the club keeps them."""

from time import time
from typing import Any

import msgspec

from aarklash.bots import bots
from aarklash.club.documents import Kind
from aarklash.club.names import identity
from aarklash.club.office import Club
from aarklash.club.tournaments import games, heats
from aarklash.club.tournaments.entries import role_of
from aarklash.club.tournaments.lists import Scrutineer
from aarklash.club.tournaments.model import Clock, Tournament
from aarklash.club.tournaments.wording import say
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.rooms.arranged import Fixture
from aarklash.rooms.charter import new_token


class Tournaments(Kind[Tournament]):
    name, type = games.KIND, Tournament

    def admits(self, document: Tournament, token: str) -> bool:
        return role_of(document, token) is not None

    def summary(self, document: Tournament) -> dict[str, Any]:
        return {
            "edition": document.regulations.terms.edition,
            "stage": heats.stage(document),
            "entrants": len(document.entrants),
            "heat": len(document.heats),
            "heats": heats.planned(document),
        }

    def fixtures(self, document: Tournament) -> list[Fixture]:
        return [one.fixture for one in document.pairings() if one.fixture]

    def settle(self, club: Club, document: Tournament) -> bool:
        return games.settle(club, document)

    def leave(self, document: Tournament) -> None:
        document.watcher = document.invitation = ""
        for entrant in document.entrants:
            entrant.token = ""
        for heat in document.heats:
            heat.clock = heat.clock and Clock(heat.clock.seconds(time()))
            for one in heat.pairings:
                one.forget_game()

    def arrive(self, document: Tournament) -> None:
        self.leave(document)
        document.watcher, document.invitation = new_token(), new_token()
        ids: set[int] = set()
        names: set[str] = set()
        Scrutineer(document).edition.agreed(document.regulations.terms.options)
        for one in document.entrants:
            if one.id in ids or identity(one.name) in names:
                raise BadInput(say("file.entrant", id=one.id, name=one.name))
            ids.add(one.id)
            names.add(identity(one.name))
            one.token = new_token()
            if one.bot and one.bot not in bots():
                raise BadInput(say("file.bot", name=one.name, bot=one.bot))
            try:
                one.list = msgspec.Raw(msgspec.json.encode(one.army() if one.has_list else None))
            except (msgspec.DecodeError, RecursionError) as error:
                raise BadInput(say("file.list", name=one.name, cause=cause_of(error))) from None
        for number, heat in enumerate(document.heats, 1):
            seated = [*heat.idle, *(key for one in heat.pairings for key in one.players)]
            if len(ids.intersection(seated)) < len(seated):
                raise BadInput(say("file.unknown", number=number))
        pairings = [one.id for one in document.pairings()]
        if len(set(pairings)) < len(pairings):
            raise BadInput(say("file.pairing"))
        document.serial = max([document.serial, *ids, *pairings])


TOURNAMENTS = Tournaments()
