"""Who calls at a campaign. A player's link acts for him alone, and the organiser's for anyone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple

from fastapi import Depends

from aarklash.cards import library
from aarklash.cards.armies import Army, Card
from aarklash.club.campaigns import written
from aarklash.club.campaigns.keeping import CAMPAIGNS, player_with
from aarklash.club.campaigns.model import Battle, Campaign
from aarklash.club.office import Club, organises
from aarklash.editions.skirmish.incarnation.terms import Shadow
from aarklash.rooms.charter import Denied
from aarklash.web.campaign import shapes, views
from aarklash.web.shared.armies import army_given
from aarklash.web.shared.asking import AT_THE_CLUB, Host, TheClub, ThePace, Token


class Caller(NamedTuple):
    key: str
    token: str
    host: bool
    club: Club

    def read(self) -> Campaign:
        return self.club.read(CAMPAIGNS, self.key)

    @contextmanager
    def organising(self) -> Iterator[Campaign]:
        with self.club.changing(CAMPAIGNS, self.key) as campaign:
            self.organises(campaign)
            yield campaign

    @contextmanager
    def acting(self, player: int) -> Iterator[Campaign]:
        with self.club.changing(CAMPAIGNS, self.key) as campaign:
            self.acts_for(campaign, player)
            yield campaign

    def reader(self, campaign: Campaign) -> views.Reader:
        organiser, player = organises(campaign, self.token, host=self.host), player_with(campaign, self.token)
        if not (organiser or CAMPAIGNS.admits(campaign, self.token)):
            raise Denied("no-such-event")
        if organiser and player is None and campaign.adventure:
            player = written.HERO
        return views.Reader(organiser, player)

    def organises(self, campaign: Campaign) -> None:
        if not self.reader(campaign).organiser:
            raise Denied("organiser-only")

    def acts_for(self, campaign: Campaign, player: int) -> None:
        reader = self.reader(campaign)
        if not reader.organiser and reader.player != player:
            raise Denied("not-your-company")
        campaign.player(player)

    def seat(self, campaign: Campaign, number: int, player: int) -> tuple[Battle, int]:
        self.acts_for(campaign, player)
        if (seat := (battle := campaign.battle(number)).seat_of(player)) is None:
            raise Denied("not-your-battle")
        return battle, seat

    def army(self, campaign: Campaign, given: str | dict[str, Any]) -> Army:
        return army_given(given, campaign.packs, host=self.host)

    def shadow(self, campaign: Campaign, player: int, body: shapes.ShadowBody) -> Shadow:
        """Only the hero's adversary chooses."""
        self.reader(campaign)
        if not (vows := campaign.player(player).vows):
            raise Denied("shadow-chosen")
        self.acts_for(campaign, vows[-1].adversary)
        known = views.shadows(campaign, player, library.fighters(own=self.host).values())
        if (found := known.get(body.fighter)) is None:
            raise Denied("no-such-choice", name=body.fighter)
        card = Card(found, spells=tuple(filter(None, body.spells)), artefacts=tuple(filter(None, body.artefacts)))
        return Shadow(card=card, experience=body.experience)


async def _calling(key: str, token: Token, host: Host, club: TheClub, pace: ThePace) -> Caller:
    pace.campaigning.spend_unless(host, key, token)
    return Caller(key, token, host, club)


async def _in_turn(who: Annotated[Caller, Depends(_calling)], _: Annotated[None, AT_THE_CLUB]) -> Caller:
    return who


# One who waits for news takes a turn only while he reads.
Waiter = Annotated[Caller, Depends(_calling)]
Who = Annotated[Caller, Depends(_in_turn)]
