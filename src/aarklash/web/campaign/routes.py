"""Adventures and club campaigns."""

from typing import Any

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import convert

from aarklash.bots import bots
from aarklash.cards import library
from aarklash.club.campaigns import battles, companies, written
from aarklash.club.campaigns.keeping import CAMPAIGNS, open_game
from aarklash.club.campaigns.model import Campaign, Vow
from aarklash.club.office import Club
from aarklash.editions.lookup import edition_of, editions
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.packs import adventures, ruleset_with
from aarklash.rooms.charter import Denied, Terms
from aarklash.rooms.lobby import packs_for
from aarklash.rooms.news import Bulletin
from aarklash.web.campaign import shapes, views
from aarklash.web.campaign.caller import Caller, Waiter, Who
from aarklash.web.shared.asking import AT_THE_CLUB, Host, TheClub, ThePace
from aarklash.web.shared.news import news
from aarklash.web.shared.pace import Pace
from aarklash.web.shared.replies import as_json
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import Word

router = routes_at("/api/campaigns", "campaigns")


def _created(club: Club, campaign: Campaign) -> dict[str, str]:
    return {"id": club.create(CAMPAIGNS, campaign).id, "token": campaign.organiser}


@router.get("/choices", dependencies=[AT_THE_CLUB])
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


@router.post("/adventures", status_code=201, dependencies=[AT_THE_CLUB])
def begin_adventure(new: shapes.NewAdventure, host: Host, club: TheClub, pace: ThePace) -> dict[str, str]:
    """Begin a written adventure. The reply's token is the organiser's, who plays the hero."""
    pace.new_events.spend_unless(host)
    if (found := adventures.shelved(new.edition, own=host).get(new.adventure)) is None:
        raise Denied("no-such-choice", name=new.adventure)
    key = new.adventure.partition("/")[2]
    campaign = Campaign(name=found[1].name, hosted=host, edition=new.edition, packs=found[:1], adventure=key)
    if new.bot and new.seed is not None:
        campaign.seed = str(new.seed)
    written.begin(campaign, new.gift, new.elixir, new.bot)
    return _created(club, campaign)


@router.post("", status_code=201, dependencies=[AT_THE_CLUB])
def begin_campaign(new: shapes.NewCampaign, host: Host, club: TheClub, pace: ThePace) -> dict[str, str]:
    """Begin a club campaign. The reply's token is the organiser's."""
    pace.new_events.spend_unless(host)
    packs = packs_for(Terms(packs=tuple(sorted(set(new.packs)))), host=host)
    if not isinstance(rules := edition_of(ruleset_with(new.edition, packs)), Skirmish):
        raise Denied("no-campaigns", edition=rules.name)
    campaign = Campaign(name=new.name, hosted=host, edition=new.edition, packs=packs)
    campaign.points, campaign.merciful, campaign.scoring = new.points, new.merciful, new.scoring()
    for name in new.players:
        companies.enter(campaign, name)
    return _created(club, campaign)


async def _look(who: Caller, request: Request, pace: Pace, after: int, player: int | None) -> Response:
    def reader(campaign: Campaign) -> views.Reader:
        if player is None:
            return who.reader(campaign)
        who.acts_for(campaign, player)
        return who.reader(campaign)._replace(player=player)

    def glance() -> Bulletin:
        if after:  # a stranger does not get to wait
            reader(who.read())
        return who.club.desk(who.key)

    def see(version: int) -> Response:
        campaign = who.read()
        return as_json(views.sight(campaign, reader(campaign)) | {"version": version})

    async with pace.club.turn(host=who.host):
        desk = await run_in_threadpool(glance)
    version = await news(request, desk, after)
    async with pace.club.turn(host=who.host):
        return await run_in_threadpool(see, version)


@router.get("/{key}")
async def watch(who: Waiter, request: Request, pace: ThePace, after: int = 0) -> Response:
    """All that your link may know. With `after`, a `version` that you have, it waits for a newer one."""
    return await _look(who, request, pace, after, None)


@router.get("/{key}/players/{player}")
async def watch_as(who: Waiter, request: Request, pace: ThePace, player: int, after: int = 0) -> Response:
    """The same, as one player sees it: for himself, or for the organiser who acts for him."""
    return await _look(who, request, pace, after, player)


@router.put("/{key}/settings", status_code=204)
def settle(who: Who, new: shapes.Settings) -> None:
    """The organiser changes the name, the A.P., mercy and the scoring. Sheets and standings follow."""
    with who.organising() as campaign:
        companies.require_club(campaign)
        campaign.name, campaign.points = new.name, new.points
        campaign.merciful, campaign.scoring = new.merciful, new.scoring()


@router.post("/{key}/players", status_code=201)
def enter(who: Who, new: shapes.NewPlayer) -> dict[str, int]:
    """The organiser enters a person or a bot, at any time."""
    with who.organising() as campaign:
        number = companies.enter(campaign, new.name, new.bot)
        if new.army:
            companies.recruit(campaign, number, who.army(campaign, new.army))
    return {"player": number}


@router.patch("/{key}/players/{player}", status_code=204)
def change(who: Who, player: int, new: shapes.PlayerChange) -> None:
    """The organiser retires a player, brings him back, or gives him another link."""
    with who.organising() as campaign:
        one = campaign.player(player)
        if new.retired is not None:
            companies.require_club(campaign)
            one.retired = new.retired
        if new.new_link:
            companies.renew_link(campaign, player)


@router.post("/{key}/players/{player}/soldiers", status_code=204)
def recruit(who: Who, player: int, new: shapes.Recruits) -> None:
    """Add an army to a company."""
    with who.acting(player) as campaign:
        companies.recruit(campaign, player, who.army(campaign, new.army))


@router.get("/{key}/players/{player}/choices")
def quest_choices(who: Who, player: int) -> Response:
    """The gifts, Elixirs and Shadows that a player's quest may have."""
    who.reader(campaign := who.read())
    return as_json(views.choices(campaign, player, library.fighters(own=who.host).values()))


@router.post("/{key}/players/{player}/quest", status_code=204)
def begin_quest(who: Who, player: int, new: shapes.NewQuest) -> None:
    """Choose a hero, his mentor, his gift and his Elixir."""
    with who.acting(player) as campaign:
        companies.require_club(campaign)
        companies.begin_quest(campaign, player, convert(new.model_dump(), Vow))


@router.delete("/{key}/players/{player}/quest", status_code=204)
def abandon_quest(who: Who, player: int) -> None:
    """Give a quest up. The hero keeps his experience."""
    with who.acting(player) as campaign:
        companies.abandon_quest(campaign, player)


@router.post("/{key}/players/{player}/shadow/trial")
def try_shadow(who: Who, player: int, new: shapes.ShadowBody) -> Response:
    """What a Shadow may carry, and what would be wrong with him."""
    campaign = who.read()
    return as_json(views.equipment(campaign, player, who.shadow(campaign, player, new)))


@router.put("/{key}/players/{player}/shadow", status_code=204)
def cast_shadow(who: Who, player: int, new: shapes.ShadowBody) -> None:
    """The adversary chooses the Shadow of this player's hero, once."""
    with who.club.changing(CAMPAIGNS, who.key) as campaign:
        companies.cast_shadow(campaign, player, who.shadow(campaign, player, new))


@router.post("/{key}/battles", status_code=201)
def challenge(who: Who, new: shapes.Challenge) -> dict[str, int]:
    """Arrange a battle between two players who have none."""
    with who.acting(new.player) as campaign:
        battle = battles.challenge(campaign, new.player, new.opponent)
        if new.scenario is not None:
            battles.choose(campaign, battle, 0, new.scenario)
    return {"battle": battle.number}


@router.delete("/{key}/battles/{number}", status_code=204)
def call_off(who: Who, number: int) -> None:
    """Call off a battle that has no result. A player may until the cards are revealed."""
    with who.club.changing(CAMPAIGNS, who.key) as campaign:
        reader, battle = who.reader(campaign), campaign.battle(number)
        if not battles.may_call_off(campaign, battle, reader.player):
            who.organises(campaign)
        battles.call_off(campaign, battle)


@router.put("/{key}/battles/{number}/scenario", status_code=204)
def choose(who: Who, number: int, new: shapes.Mission) -> None:
    """Choose a scenario card in secret."""
    with who.club.changing(CAMPAIGNS, who.key) as campaign:
        battle, seat = who.seat(campaign, number, new.player)
        battles.choose(campaign, battle, seat, new.scenario)


@router.post("/{key}/battles/{number}/trial")
def try_army(who: Who, number: int, new: shapes.Muster) -> Response:
    """What these soldiers would cost, and what would be wrong with them."""
    campaign = who.read()
    battle, seat = who.seat(campaign, number, new.player)
    return as_json(views.verdict(campaign, battles.trial(campaign, battle, seat, new.soldiers)))


@router.put("/{key}/battles/{number}/army", status_code=204)
def muster(who: Who, number: int, new: shapes.Muster) -> None:
    """Choose the soldiers of a battle in secret."""
    with who.club.changing(CAMPAIGNS, who.key) as campaign:
        battle, seat = who.seat(campaign, number, new.player)
        battles.muster(campaign, battle, seat, new.soldiers)


@router.post("/{key}/battles/{number}/game")
def play(who: Who, number: int, new: shapes.Opening) -> dict[str, Any]:
    """Play it here. Its result reports itself. The reply has the tokens of the seats that you may take."""
    with who.club.changing(CAMPAIGNS, who.key) as campaign:
        reader, battle = who.reader(campaign), campaign.battle(number)
        if new.one_screen or (seat := battle.seat_of(reader.player)) is None:
            who.organises(campaign)
        fixture = open_game(who.club, campaign, battle, one_screen=new.one_screen)
    tokens = [one if reader.organiser or place == seat else None for place, one in enumerate(fixture.tokens)]
    return {"id": fixture.game, "tokens": tokens, "watcher": fixture.watcher}


@router.put("/{key}/battles/{number}/result", status_code=204)
def type_in(who: Who, number: int, new: shapes.ResultBody) -> None:
    """The result of a game with miniatures, from either player. Only the organiser may correct one."""
    with who.club.changing(CAMPAIGNS, who.key) as campaign:
        reader, battle = who.reader(campaign), campaign.battle(number)
        if not battles.may_type(campaign, battle, reader.player):
            who.organises(campaign)
        if battle.report and not new.correction:
            raise Denied("battle-over")
        battles.type_in(campaign, battle, (new.sides[0].told(), new.sides[1].told()))
