"""From a company to the army of one battle."""

from collections.abc import Iterable

from msgspec.structs import replace

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import slug
from aarklash.club.campaigns.model import Campaign, Force
from aarklash.club.campaigns.sheets import Sheet
from aarklash.editions.lookup import builder_for
from aarklash.editions.skirmish.incarnation import limits
from aarklash.editions.skirmish.incarnation.terms import Quest, ScenarioCard, Side, Warrior
from aarklash.kernel.messages import Message
from aarklash.packs import ruleset_with
from aarklash.rooms.charter import Denied


def force_of(campaign: Campaign, sheet: Sheet, card: ScenarioCard, chosen: Iterable[int]) -> Force:
    """These soldiers as an army, whatever its limits. A hero is always among them."""
    vow, player = sheet.vow, sheet.player
    numbers = sorted({*chosen, *([vow.hero] if vow else ())})
    if not numbers:
        raise Denied("nobody-mustered")
    for number in numbers:
        if not 0 <= number < len(sheet.soldiers):
            raise Denied("no-such-choice", name=number)
        if sheet.soldiers[number].lost:
            raise Denied("soldier-lost", name=sheet.soldiers[number].name)
    cards, places = _on_cards(campaign, sheet, numbers)
    warriors = [
        Warrior(at=at, experience=tuple(one.experience), elixirs=tuple(one.elixirs))
        for at, number in enumerate(places)
        if number is not None and ((one := sheet.soldiers[number]).experience or one.elixirs)
    ]
    quest = None
    if vow:
        mentor = places.index(vow.mentor) if vow.mentor in places else None
        quest = Quest(act=card.act, hero=places.index(vow.hero), mentor=mentor, gift=vow.gift, shadow=vow.shadow)
    army = Army(
        name=player.name,
        edition=campaign.edition,
        people=player.people,
        points=max(card.points + sheet.bonus.points, 1),
        cards=tuple(cards),
        affiliation=player.affiliation,
    )
    side = Side(scenario=card, warriors=tuple(warriors), quest=quest, bonus=sheet.bonus)
    return Force(army, side, tuple(places), limits.cost(campaign.rules, army, side))


def _on_cards(campaign: Campaign, sheet: Sheet, numbers: list[int]) -> tuple[list[Card], list[int | None]]:
    """Warriors who are alike share reference cards again, as many to each as the edition allows."""
    per_card = builder_for(ruleset_with(campaign.edition, campaign.packs)).per_card
    groups: list[list[int]] = []
    unfilled: dict[Card, list[int]] = {}
    for number in numbers:
        soldier = sheet.soldiers[number]
        card, hero = soldier.card, sheet.vow and sheet.vow.hero == number
        if hero or soldier.personality or len(card.profiles) > 1:
            groups.append([number])
        elif card in unfilled and len(unfilled[card]) < per_card(card.fighter):
            unfilled[card].append(number)
        else:
            unfilled[card] = [number]
            groups.append(unfilled[card])
    cards = [replace(sheet.soldiers[group[0]].card, count=len(group)) for group in groups]
    places: list[int | None] = []
    for card, group in zip(cards, groups, strict=True):
        places += [*group, *[None] * (len(card.profiles) - len(group))]
    return cards, places


def in_the_shadows(campaign: Campaign, sheet: Sheet, card: ScenarioCard) -> list[int]:
    """Those who come to his next battle as the other hero's Shadow, and so not as themselves too."""
    battle = campaign.next_battle(sheet.number)
    if battle is None or not battle.revealed:
        return []
    theirs = next(one for one in battle.parts if one.player != sheet.number)
    vow = None if theirs.vow is None else campaign.players[theirs.player].vows[theirs.vow]
    if not (vow and vow.shadow and theirs.scenario and theirs.scenario.act == 3):
        return []
    name = slug(vow.shadow.card.fighter.name)
    living = {number: one for number, one in enumerate(sheet.soldiers) if not one.lost}
    found = [number for number, one in living.items() if one.personality and slug(one.name) == name]
    # One whom the battle cannot do without meets his double.
    needed = name == slug(card.personality) or (sheet.vow and sheet.vow.hero in found) or len(found) == len(living)
    return [] if needed else found


def problems(campaign: Campaign, force: Force) -> list[Message]:
    return limits.problems(campaign.rules, force.army, force.side)


def suggested(campaign: Campaign, sheet: Sheet, card: ScenarioCard) -> list[int]:
    """As many as the limits allow: the hero and the mentor, the Personalities, the experienced, then the dearest."""
    vow = sheet.vow

    def precedence(number: int) -> tuple[bool, bool, bool, int, int]:
        one = sheet.soldiers[number]
        mentor, named = bool(vow and vow.mentor == number), slug(one.name) == slug(card.personality)
        return not named, not mentor, not one.personality, -len(one.experience), -one.card.fighter.cost

    def faults(numbers: list[int]) -> set[str]:
        return {one.id for one in problems(campaign, force_of(campaign, sheet, card, numbers))}

    chosen = [vow.hero] if vow else []
    away = {*chosen, *in_the_shadows(campaign, sheet, card)}
    others = [number for number, one in enumerate(sheet.soldiers) if not one.lost and number not in away]
    known = faults(chosen) if chosen else set()
    for number in sorted(others, key=precedence):
        trial = force_of(campaign, sheet, card, [*chosen, number])
        if trial.cost <= card.points + sheet.bonus.points:
            found = {one.id for one in problems(campaign, trial)}
            if found <= known or not chosen:
                chosen, known = [*chosen, number], found
    return sorted(chosen)
