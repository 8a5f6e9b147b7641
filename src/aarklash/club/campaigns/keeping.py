"""Campaigns among the club's documents, and their games among the server's."""

from random import Random
from typing import Any

from aarklash.club.campaigns import battles, written
from aarklash.club.campaigns.model import Battle, Campaign
from aarklash.club.campaigns.sheets import Sheet
from aarklash.club.campaigns.vetting import vet
from aarklash.club.documents import Kind
from aarklash.club.office import Club
from aarklash.editions.skirmish.incarnation import reports
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.rooms.arranged import Fixture, arrange, progress
from aarklash.rooms.charter import Denied, Occasion, Terms, new_token, same


class Campaigns(Kind[Campaign]):
    name, type = "campaign", Campaign

    def admits(self, document: Campaign, token: str) -> bool:
        return same(token, document.watcher) or player_with(document, token) is not None

    def summary(self, document: Campaign) -> dict[str, Any]:
        fought = sum(one.report is not None for one in document.battles)
        line = {"edition": document.edition, "players": len(document.players), "battles": fought, "quest": None}
        if document.adventure:
            quest = Sheet(document, written.HERO).quests[-1]
            return line | {"quest": quest.end or f"act-{quest.act}"}
        return line

    def fixtures(self, document: Campaign) -> list[Fixture]:
        return [one.fixture for one in document.battles if one.fixture]

    def settle(self, club: Club, document: Campaign) -> bool:
        waiting = {one.fixture: one for one in document.battles if one.fixture and not one.report}
        games = progress(club.hall, waiting)
        for fixture, battle in waiting.items():
            if fixture.game not in games:  # the host has deleted it, so it can be played again
                battle.fixture = None
            elif games[fixture.game].result:
                room = club.hall.find(fixture.game)
                with room.lock:
                    if room.game.result:
                        dice = battles.dice_of(document, battle)
                        battle.report = reports.report(document.rules, room.game.setup, room.game.state, dice)
        return any(one.report or not one.fixture for one in waiting.values())

    def leave(self, document: Campaign) -> None:
        self._relink(document, "")

    def arrive(self, document: Campaign) -> None:
        self._relink(document, None)
        try:
            vet(document)
        except Denied as denied:
            raise BadInput(
                tr("it does not describe a campaign that can be played ({cause})", cause=denied.reason)
            ) from None

    def _relink(self, document: Campaign, token: str | None) -> None:
        document.watcher = new_token() if token is None else token
        for player in document.players:
            player.token = new_token() if token is None else token
        for battle in document.battles:
            battle.fixture = None


CAMPAIGNS = Campaigns()


def player_with(campaign: Campaign, token: str) -> int | None:
    return next((number for number, one in enumerate(campaign.players) if same(token, one.token)), None)


def open_game(club: Club, campaign: Campaign, battle: Battle, *, one_screen: bool = False) -> Fixture:
    """Asking twice leads to the same game."""
    if battle.report:
        raise Denied("battle-over")
    if battle.fixture is None:
        setup, packs = battles.set_up(campaign, battle), campaign.packs
        first, second = (campaign.players[one.player].bot for one in battle.parts)
        table, helped = battles.table_of(campaign, battle), bool(campaign.adventure or first or second)
        terms = Terms(
            edition=campaign.edition,
            scenario=campaign.rules.default_scenario,
            table=table,
            packs=tuple(one.id for one in packs),
            measuring=helped,
            hints=helped,
        )
        # Between people, the dice must not follow from anything that the exported file holds.
        seed = (
            Random(f"{campaign.seed} game {battle.number}").getrandbits(128) if campaign.adventure and second else None
        )
        occasion = Occasion(CAMPAIGNS.name, campaign.id, campaign.name, strict=not campaign.adventure)
        arranged = arrange(
            club.hall,
            occasion,
            terms,
            setup,
            hosted=campaign.hosted,
            packs=packs,
            bots=(first, second),
            one_screen=one_screen,
            seed=seed,
        )
        battle.fixture = club.open_game(campaign, arranged)
    return battle.fixture
