"""The limits on an army that need no catalogue of spells or artefacts (chapters 8 and 12)."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from aarklash.cards.armies import Army, Card
from aarklash.kernel.messages import Message


def problems(army: Army) -> Iterator[Message]:
    limit, profiles = army.points or army.cost, army.profiles
    if army.cost > limit:
        yield Message("army.points", {"cost": army.cost, "limit": limit})
    if len(profiles) > (most := 5 * ceil(limit / 100)):
        yield Message("army.contingent", {"count": len(profiles), "limit": most})
    if (cost := sum(one.cost for one in profiles if one.character)) * 2 > limit:
        yield Message("army.characters", {"cost": cost, "limit": limit // 2})
    if (cost := sum(one.cost for one in profiles if one.people != army.people)) * 10 > limit * 3:
        yield Message("army.allies", {"cost": cost, "limit": limit * 3 // 10})
    for name, count in Counter(one.name for one in profiles if one.character).items():
        if count > 1:
            yield Message("army.unique", {"name": name})
    for card in army.cards:
        if card.count > 3:
            yield Message("army.card", {"name": card.fighter.name, "count": card.count})
        if card.staff and not _is_war_staff(card):
            yield Message("army.war-staff", {"name": card.fighter.name})


def _is_war_staff(card: Card) -> bool:
    roles = [one.role for one in card.profiles]
    return roles[0] is None and len(set(roles)) == len(roles) and all(one.prints("leadership") for one in card.profiles)
