"""Who may join a card's war-staff or its crew, in any edition."""

from collections.abc import Mapping

from msgspec.structs import replace

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.armies import MOST_FIGHTERS, Army, Card
from aarklash.cards.entries import MOST_COMPANY
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.building import Builder


def parts(card: Card) -> list[str]:
    """Which of "staff" and "crew" it may have."""
    machine = card.fighter.machine
    has = {"staff": card.unit is None and card.fighter.prints("leadership"), "crew": machine and machine.crew}
    return [part for part, there in has.items() if there]


def _as_servant(one: Profile, machine: Profile) -> tuple[int, ...]:
    """No card says whose servant it is. The likeliest has AIM but no weapon, and shares a word with the machine."""
    words, gunner = set(slug(one.name).split("-")), one.aim is not None and not one.weapon
    shared = {word for word in slug(machine.name).split("-") if len(word) > 3} & words
    return (not (gunner or "servant" in words), one.character, -len(shared), one.aim is None, one.cost)


def candidates(builder: Builder, army: Army, index: int, fighters: Mapping[str, Profile]) -> dict[str, list[str]]:
    """For "staff" and "crew", the ids of those who may join this card now."""
    card, found = army.cards[index], dict[str, list[str]](staff=[], crew=[])
    peoples, editions = (army.people, card.fighter.people), (army.edition, card.fighter.edition or DEFAULT_EDITION)
    comrades = {
        key: one
        for key, one in fighters.items()
        if one.people in peoples and (one.edition or DEFAULT_EDITION) in editions
    }

    def faults(*staff: Profile) -> set[str]:
        alone = replace(army, cards=(replace(card, staff=(*card.staff, *staff)),))
        return {one.rule for one in builder.check(alone).problems if one.card == 0 and not one.waived}

    if "staff" in parts(card) and len(card.staff) < MOST_COMPANY and len(card.profiles) < MOST_FIGHTERS:
        before = faults()
        found["staff"] = [key for key, one in comrades.items() if one.role and faults(one) <= before]
    if "crew" in parts(card) and len(card.crew) < MOST_COMPANY:
        men = {key: one for key, one in comrades.items() if not one.machine}
        found["crew"] = sorted(men, key=lambda key: _as_servant(men[key], card.fighter))
    return found
