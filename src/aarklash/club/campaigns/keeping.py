"""Campaigns among the club's documents, and their games among the server's."""

from random import Random
from typing import Any

from aarklash.bots import make_bot
from aarklash.club.campaigns import battles, written
from aarklash.club.campaigns.model import Battle, Campaign, Part
from aarklash.club.campaigns.sheets import Sheet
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
            _vet(document)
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


def _vet(campaign: Campaign) -> None:
    """A file of the right shape may still point at players and soldiers that it does not have."""
    players, _ = campaign.players, campaign.rules
    for number, player in enumerate(players):
        if player.bot:
            make_bot(player.bot)
        for vow in player.vows:
            if max(vow.hero, vow.mentor) >= len(player.soldiers) or vow.adversary >= len(players):
                raise _astray(f"players[{number}].vows")
    numbers = [one.number for one in campaign.battles]
    if numbers != sorted(set(numbers)) or max(numbers, default=0) > campaign.numbered:
        raise BadInput(tr('at "battles": their numbers do not rise'))
    for place, battle in enumerate(campaign.battles):
        whole = battle.parts[0].player != battle.parts[1].player and (battle.forces or not battle.report)
        if not (whole and all(_sound(campaign, one) for one in battle.parts)):
            raise _astray(f"battles[{place}]")
    if campaign.adventure and not (written.adventure_of(campaign) and len(players) == 2 and players[0].vows):
        raise BadInput(tr('at "players": an adventure has two, and the first has its quest'))
    for number in range(len(players)):
        Sheet(campaign, number)


def _astray(place: str) -> BadInput:
    return BadInput(tr('at "{place}": it names a player, a quest or a soldier that the campaign lacks', place=place))


def _sound(campaign: Campaign, part: Part) -> bool:
    if part.player >= len(campaign.players):
        return False
    player, force = campaign.players[part.player], part.force
    if part.vow is not None and part.vow >= len(player.vows):
        return False
    if force is None:
        return True
    if force.side.quest and force.side.quest.hero >= len(force.soldiers):
        return False
    known = all(one is None or one < len(player.soldiers) for one in force.soldiers)
    return known and part.scenario is not None and len(force.soldiers) == len(force.army.profiles)
