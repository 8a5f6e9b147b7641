"""Adventures and club campaigns. A player's link acts for him alone, and the organiser's for anyone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import convert

from aarklash.bots import bots
from aarklash.cards import library
from aarklash.cards.armies import Army, Card
from aarklash.club.campaigns import battles, companies, written
from aarklash.club.campaigns.keeping import CAMPAIGNS, open_game, player_with
from aarklash.club.campaigns.model import Battle, Campaign, Vow
from aarklash.club.office import Club, organises
from aarklash.editions.lookup import edition_of, editions
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.editions.skirmish.incarnation.terms import Shadow
from aarklash.packs import adventures, ruleset_with
from aarklash.rooms.charter import Denied, Terms, new_token
from aarklash.rooms.lobby import packs_for
from aarklash.web.builder.routes import playable
from aarklash.web.campaign import shapes as bodies
from aarklash.web.campaign import views
from aarklash.web.club.routes import Token, as_json, news
from aarklash.web.home.routes import HostCheck, army_by_id
from aarklash.web.shared.guard import Rate
from aarklash.web.shared.shapes import Word


class Caller(NamedTuple):
    key: str
    token: str
    host: bool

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
        host = self.host
        return army_by_id(given, campaign.packs, host=host) if isinstance(given, str) else playable(given, host=host)

    def shadow(self, campaign: Campaign, player: int, body: bodies.ShadowBody) -> Shadow:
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


def campaign_routes(club: Club, is_host: HostCheck) -> APIRouter:
    club.keeps(CAMPAIGNS)
    router, pace = APIRouter(prefix="/api/campaigns", tags=["campaigns"]), Rate(20, 400)

    def caller(key: str, token: Token, host: Annotated[bool, Depends(is_host)]) -> Caller:
        if not host:
            pace.spend((key, token))
        return Caller(key, token, host)

    _beginnings(router, club, is_host)
    _players(router, club, Annotated[Caller, Depends(caller)])
    _battles(router, club, Annotated[Caller, Depends(caller)])
    return router


@contextmanager
def _organising(club: Club, who: Caller) -> Iterator[Campaign]:
    with club.changing(CAMPAIGNS, who.key) as campaign:
        who.organises(campaign)
        yield campaign


@contextmanager
def _acting(club: Club, who: Caller, player: int) -> Iterator[Campaign]:
    with club.changing(CAMPAIGNS, who.key) as campaign:
        who.acts_for(campaign, player)
        yield campaign


def _beginnings(router: APIRouter, club: Club, is_host: HostCheck) -> None:
    Host = Annotated[bool, Depends(is_host)]
    guests = Rate(2, 60)

    def created(campaign: Campaign) -> dict[str, str]:
        return {"id": club.create(CAMPAIGNS, campaign).id, "token": campaign.organiser}

    @router.get("/choices")
    def choices(host: Host, edition: Word | None = None) -> Response:
        """The editions that have campaigns, the book's own first, and the adventures of one of them."""
        found = [one for one in map(edition_of, editions()) if isinstance(one, Skirmish)]
        found.sort(key=lambda one: one.adapts_incarnation)
        chosen = next((one.id for one in found if one.id == edition), found[0].id)
        stories = []
        for key, (pack, story) in adventures.shelved(chosen, own=host).items():
            rules = Campaign(name=story.name, edition=chosen, packs=(pack,)).rules
            stories.append({"id": key} | views.Cards(rules).adventure(story))
        lines = [{"id": one.id, "name": one.name, "adapted": one.adapts_incarnation} for one in found]
        return as_json({"editions": lines, "edition": chosen, "adventures": stories, "bots": list(bots())})

    @router.post("/adventures", status_code=201)
    def begin_adventure(new: bodies.NewAdventure, host: Host) -> dict[str, str]:
        """Begin a written adventure. The reply's token is the organiser's, who plays the hero."""
        if not host:
            guests.spend("new")
        if (found := adventures.shelved(new.edition, own=host).get(new.adventure)) is None:
            raise Denied("no-such-choice", name=new.adventure)
        key = new.adventure.partition("/")[2]
        campaign = Campaign(name=found[1].name, hosted=host, edition=new.edition, packs=found[:1], adventure=key)
        if new.bot and new.seed is not None:
            campaign.seed = str(new.seed)
        written.begin(campaign, new.gift, new.elixir, new.bot)
        return created(campaign)

    @router.post("", status_code=201)
    def begin_campaign(new: bodies.NewCampaign, host: Host) -> dict[str, str]:
        """Begin a club campaign. The reply's token is the organiser's."""
        if not host:
            guests.spend("new")
        packs = packs_for(Terms(packs=tuple(sorted(set(new.packs)))), host=host)
        if not isinstance(rules := edition_of(ruleset_with(new.edition, packs)), Skirmish):
            raise Denied("no-campaigns", edition=rules.name)
        campaign = Campaign(name=new.name, hosted=host, edition=new.edition, packs=packs)
        campaign.points, campaign.merciful, campaign.scoring = new.points, new.merciful, new.scoring()
        for name in new.players:
            companies.enter(campaign, name)
        return created(campaign)


def _players(router: APIRouter, club: Club, Who: Any) -> None:
    async def look(who: Caller, after: int, player: int | None) -> Response:
        def reader(campaign: Campaign) -> views.Reader:
            if player is None:
                return who.reader(campaign)
            who.acts_for(campaign, player)
            return who.reader(campaign)._replace(player=player)

        def seen() -> dict[str, Any]:
            campaign = club.read(CAMPAIGNS, who.key)
            return views.sight(campaign, reader(campaign))

        if after:  # a stranger does not get to wait
            await run_in_threadpool(lambda: reader(club.read(CAMPAIGNS, who.key)))
        version = await news(club, who.key, after)
        return as_json(await run_in_threadpool(seen) | {"version": version})

    @router.get("/{key}")
    async def watch(who: Who, after: int = 0) -> Response:
        """All that your link may know. With `after`, a `version` that you have, it waits for a newer one."""
        return await look(who, after, None)

    @router.get("/{key}/players/{player}")
    async def watch_as(who: Who, player: int, after: int = 0) -> Response:
        """The same, as one player sees it: for himself, or for the organiser who acts for him."""
        return await look(who, after, player)

    @router.put("/{key}/settings", status_code=204)
    def settle(who: Who, new: bodies.Settings) -> None:
        """The organiser changes the name, the A.P., mercy and the scoring. Sheets and standings follow."""
        with _organising(club, who) as campaign:
            companies.require_club(campaign)
            campaign.name, campaign.points = new.name, new.points
            campaign.merciful, campaign.scoring = new.merciful, new.scoring()

    @router.post("/{key}/players", status_code=201)
    def enter(who: Who, new: bodies.NewPlayer) -> dict[str, int]:
        """The organiser enters a person or a bot, at any time."""
        with _organising(club, who) as campaign:
            number = companies.enter(campaign, new.name, new.bot)
            if new.army:
                companies.recruit(campaign, number, who.army(campaign, new.army))
        return {"player": number}

    @router.patch("/{key}/players/{player}", status_code=204)
    def change(who: Who, player: int, new: bodies.PlayerChange) -> None:
        """The organiser retires a player, brings him back, or gives him another link."""
        with _organising(club, who) as campaign:
            one = campaign.player(player)
            if new.retired is not None:
                companies.require_club(campaign)
                one.retired = new.retired
            if new.new_link:
                one.token = new_token()

    @router.post("/{key}/players/{player}/soldiers", status_code=204)
    def recruit(who: Who, player: int, new: bodies.Recruits) -> None:
        """Add an army to a company."""
        with _acting(club, who, player) as campaign:
            companies.recruit(campaign, player, who.army(campaign, new.army))

    @router.get("/{key}/players/{player}/choices")
    def quest_choices(who: Who, player: int) -> Response:
        """The gifts, Elixirs and Shadows that a player's quest may have."""
        who.reader(campaign := club.read(CAMPAIGNS, who.key))
        return as_json(views.choices(campaign, player, library.fighters(own=who.host).values()))

    @router.post("/{key}/players/{player}/quest", status_code=204)
    def begin_quest(who: Who, player: int, new: bodies.NewQuest) -> None:
        """Choose a hero, his mentor, his gift and his Elixir."""
        with _acting(club, who, player) as campaign:
            companies.require_club(campaign)
            companies.begin_quest(campaign, player, convert(new.model_dump(), Vow))

    @router.delete("/{key}/players/{player}/quest", status_code=204)
    def abandon_quest(who: Who, player: int) -> None:
        """Give a quest up. The hero keeps his experience."""
        with _acting(club, who, player) as campaign:
            companies.abandon_quest(campaign, player)

    @router.post("/{key}/players/{player}/shadow/trial")
    def try_shadow(who: Who, player: int, new: bodies.ShadowBody) -> Response:
        """What a Shadow may carry, and what would be wrong with him."""
        campaign = club.read(CAMPAIGNS, who.key)
        return as_json(views.equipment(campaign, player, who.shadow(campaign, player, new)))

    @router.put("/{key}/players/{player}/shadow", status_code=204)
    def cast_shadow(who: Who, player: int, new: bodies.ShadowBody) -> None:
        """The adversary chooses the Shadow of this player's hero, once."""
        with club.changing(CAMPAIGNS, who.key) as campaign:
            companies.cast_shadow(campaign, player, who.shadow(campaign, player, new))


def _battles(router: APIRouter, club: Club, Who: Any) -> None:
    @router.post("/{key}/battles", status_code=201)
    def challenge(who: Who, new: bodies.Challenge) -> dict[str, int]:
        """Arrange a battle between two players who have none."""
        with _acting(club, who, new.player) as campaign:
            battle = battles.challenge(campaign, new.player, new.opponent)
            if new.scenario is not None:
                battles.choose(campaign, battle, 0, new.scenario)
        return {"battle": battle.number}

    @router.delete("/{key}/battles/{number}", status_code=204)
    def call_off(who: Who, number: int) -> None:
        """Call off a battle that has no result. A player may until the cards are revealed."""
        with club.changing(CAMPAIGNS, who.key) as campaign:
            reader, battle = who.reader(campaign), campaign.battle(number)
            if not battles.may_call_off(campaign, battle, reader.player):
                who.organises(campaign)
            if battle.report:
                raise Denied("battle-over")
            campaign.battles.remove(battle)

    @router.put("/{key}/battles/{number}/scenario", status_code=204)
    def choose(who: Who, number: int, new: bodies.Mission) -> None:
        """Choose a scenario card in secret."""
        with club.changing(CAMPAIGNS, who.key) as campaign:
            battle, seat = who.seat(campaign, number, new.player)
            battles.choose(campaign, battle, seat, new.scenario)

    @router.post("/{key}/battles/{number}/trial")
    def try_army(who: Who, number: int, new: bodies.Muster) -> Response:
        """What these soldiers would cost, and what would be wrong with them."""
        campaign = club.read(CAMPAIGNS, who.key)
        battle, seat = who.seat(campaign, number, new.player)
        return as_json(views.verdict(campaign, battles.trial(campaign, battle, seat, new.soldiers)))

    @router.put("/{key}/battles/{number}/army", status_code=204)
    def muster(who: Who, number: int, new: bodies.Muster) -> None:
        """Choose the soldiers of a battle in secret."""
        with club.changing(CAMPAIGNS, who.key) as campaign:
            battle, seat = who.seat(campaign, number, new.player)
            battles.muster(campaign, battle, seat, new.soldiers)

    @router.post("/{key}/battles/{number}/game")
    def play(who: Who, number: int, new: bodies.Opening) -> dict[str, Any]:
        """Play it here. Its result reports itself. The reply has the tokens of the seats that you may take."""
        with club.changing(CAMPAIGNS, who.key) as campaign:
            reader, battle = who.reader(campaign), campaign.battle(number)
            if new.one_screen or (seat := battle.seat_of(reader.player)) is None:
                who.organises(campaign)
            fixture = open_game(club, campaign, battle, one_screen=new.one_screen)
        tokens = [one if reader.organiser or place == seat else None for place, one in enumerate(fixture.tokens)]
        return {"id": fixture.game, "tokens": tokens, "watcher": fixture.watcher}

    @router.put("/{key}/battles/{number}/result", status_code=204)
    def type_in(who: Who, number: int, new: bodies.ResultBody) -> None:
        """The result of a game with miniatures, from either player. Only the organiser may correct one."""
        with club.changing(CAMPAIGNS, who.key) as campaign:
            reader, battle = who.reader(campaign), campaign.battle(number)
            if not battles.may_type(campaign, battle, reader.player):
                who.organises(campaign)
            if battle.report and not new.correction:
                raise Denied("battle-over")
            battles.type_in(campaign, battle, (new.sides[0].told(), new.sides[1].told()))
