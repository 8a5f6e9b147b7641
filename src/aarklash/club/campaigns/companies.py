"""A club campaign's players: their companies, and the quests that they begin (26.1.2)."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from aarklash.bots import make_bot
from aarklash.cards.armies import MOST_FIGHTERS, Army, Card
from aarklash.cards.library import starter_fighters
from aarklash.cards.profiles import Profile, slug
from aarklash.club.campaigns.model import MOST_PLAYERS, MOST_QUESTS, Campaign, Player, Vow
from aarklash.club.campaigns.sheets import INCARNATION, Sheet, Soldier
from aarklash.club.names import identity, tidy
from aarklash.editions.skirmish.incarnation import limits, starting
from aarklash.editions.skirmish.incarnation.terms import Prize, Shadow, Side, Warrior
from aarklash.kernel.errors import BadInput
from aarklash.rooms.charter import Denied, Terms, new_token
from aarklash.rooms.lobby import check_edition


def require_club(campaign: Campaign) -> None:
    if campaign.adventure:
        raise Denied("written")


def enter(campaign: Campaign, name: str, bot: str | None = None) -> int:
    require_club(campaign)
    if len(campaign.players) >= MOST_PLAYERS:
        raise Denied("campaign-full", limit=MOST_PLAYERS)
    name = tidy(name)
    if identity(name) in {identity(one.name) for one in campaign.players}:
        raise Denied("namesake-player", name=name)
    if bot:
        make_bot(bot)
    campaign.players.append(Player(name=name, bot=bot))
    return len(campaign.players) - 1


def renew_link(campaign: Campaign, number: int) -> None:
    """The old link has shown the tokens of his seats, so those are replaced too."""
    campaign.player(number).token = new_token()
    for battle in campaign.battles:
        if battle.fixture and (seat := battle.seat_of(number)) is not None:
            battle.fixture = battle.fixture.renewed(seat)


def recruit(campaign: Campaign, number: int, army: Army) -> None:
    """Add an army to a company. A Personality joins once, so one who is lost stays lost (26.4.5.1)."""
    require_club(campaign)
    player = campaign.player(number)
    check_edition(army, Terms(campaign.edition))
    known, recruits = {slug(one.fighter.name) for one in player.soldiers}, []
    for card in one_by_one(army.cards):
        if not (limits.is_personality(card.fighter) and slug(card.fighter.name) in known):
            known.add(slug(card.fighter.name))
            recruits.append(card)
    if sum(len(one.profiles) for one in (*player.soldiers, *recruits)) > MOST_FIGHTERS:
        raise Denied("company-full", limit=MOST_FIGHTERS)
    if not player.soldiers:
        player.people, player.affiliation = army.people, army.affiliation
    player.soldiers += recruits


def one_by_one(cards: Iterable[Card]) -> list[Card]:
    """A staff or a crew stays with the first of its card."""
    return [
        replace(card, count=1, staff=card.staff * (not copy), crew=card.crew * (not copy))
        for card in cards
        for copy in range(card.count)
    ]


def prizes(campaign: Campaign, hero: Soldier) -> tuple[list[Prize], list[Prize]]:
    """The gifts and the Elixirs that he may choose among."""
    every = [one for one, _, _ in starting.prizes(campaign.rules) if one != INCARNATION]
    fitting = [one for one in every if one.kind != "spell" or hero.card.fighter.pow]
    return fitting, [one for one in fitting if one not in hero.elixirs] if hero.personality else [INCARNATION]


def begin_quest(campaign: Campaign, number: int, vow: Vow) -> None:
    sheet, adversary = Sheet(campaign, number), campaign.player(vow.adversary)
    if sheet.vow or campaign.next_battle(number):
        raise Denied("quest-under-way" if sheet.vow else "battle-first", name=sheet.player.name)
    if len(sheet.player.vows) >= MOST_QUESTS:
        raise Denied("too-many-quests", limit=MOST_QUESTS)
    living = {place: one for place, one in enumerate(sheet.soldiers) if not one.lost}
    if vow.hero not in living:
        raise Denied("no-such-choice", name=vow.hero)
    if vow.mentor == vow.hero or vow.mentor not in living or not living[vow.mentor].personality:
        raise Denied("no-mentor")
    if vow.adversary == number or adversary.retired:
        raise Denied("own-shadow")
    hero = living[vow.hero]
    gifts, elixirs = prizes(campaign, hero)
    for prize, offered in ((vow.gift, gifts), (vow.elixir, elixirs)):
        if prize not in offered:
            raise Denied("no-such-prize", name=hero.name)
    names = {slug(name) for one in sheet.soldiers for name in (one.name, one.card.fighter.name)}
    if vow.elixir == INCARNATION and slug(vow.title) in {"", *names}:
        raise Denied("no-title")
    sheet.player.vows.append(vow)
    if adversary.bot and not campaign.adventure:
        vow.shadow = Shadow(card=Card(_bots_shadow(campaign, number, hero)))


def priced(campaign: Campaign, hero: Soldier) -> Card:
    """The hero at what he costs with all that he has won, which is what a Shadow is measured against."""
    card = replace(hero.card, staff=(), crew=())
    army = Army(name=hero.name, edition=campaign.edition, people=card.fighter.people, cards=(card,))
    side = Side(warriors=(Warrior(at=0, experience=tuple(hero.experience), elixirs=tuple(hero.elixirs)),))
    return Card(replace(campaign.rules.converter.fighter(card.fighter), cost=limits.cost(campaign.rules, army, side)))


def cost_of(campaign: Campaign, soldier: Soldier) -> int:
    """With all that he has won, and his war-staff or crew."""
    card = soldier.card
    worn = soldier.experience or soldier.elixirs or card.extras
    own = priced(campaign, soldier).fighter if worn else campaign.rules.converter.fighter(card.fighter)
    return own.cost + sum(one.cost for one in card.staff + card.crew)


def _bots_shadow(campaign: Campaign, number: int, hero: Soldier) -> Profile:
    measure = priced(campaign, hero)
    lawful = [
        one
        for one in personalities(campaign, number, starter_fighters().values())
        if not limits.shadow_problems(campaign.rules, measure, Shadow(card=Card(one)))
    ]
    if not lawful:
        raise Denied("no-shadow", name=hero.name)
    lots = Random(f"{campaign.seed} shadow {number} {len(campaign.players[number].vows)}")
    return lawful[int(lots.random() * len(lawful))]


def personalities(campaign: Campaign, number: int, library: Iterable[Profile]) -> list[Profile]:
    """Those who might be this player's Shadow: the other companies', then the edition's."""
    rules = campaign.rules
    theirs = [card.fighter for place, one in enumerate(campaign.players) if place != number for card in one.soldiers]
    own = [one for one in library if rules.converter.fighter(one) == one]
    found = dict.fromkeys((*theirs, *rules.house.fighters.values(), *own))
    return [one for one in found if limits.is_personality(one) and not one.machine]


def cast_shadow(campaign: Campaign, number: int, shadow: Shadow) -> None:
    """Once he is chosen, nothing about him changes."""
    sheet, rules = Sheet(campaign, number), campaign.rules
    if sheet.vow is None or sheet.vow.shadow:
        raise Denied("shadow-chosen")
    if shadow.experience and shadow.experience not in starting.experience_cards(rules):
        raise Denied("no-such-choice", name=shadow.experience)
    if unknown := rules.unplayed(shadow.card):
        raise Denied("no-such-choice", name=unknown[0])
    if faults := limits.shadow_problems(rules, priced(campaign, sheet.soldiers[sheet.vow.hero]), shadow):
        raise BadInput(" ".join(map(rules.words().say, faults)))
    sheet.vow.shadow = shadow


def abandon_quest(campaign: Campaign, number: int) -> None:
    require_club(campaign)
    sheet = Sheet(campaign, number)
    if campaign.next_battle(number):
        raise Denied("battle-first", name=sheet.player.name)
    if sheet.vow:
        sheet.vow.abandoned = True
