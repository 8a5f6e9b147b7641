"""What an army costs in a game of Incarnation, and what it may include (sections 23.1.3, 24.1.1 and 26)."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import slug
from aarklash.editions.base import Playable
from aarklash.editions.skirmish.incarnation.equipping import equip, fighter_at, named
from aarklash.editions.skirmish.incarnation.experience import KIND, card_of, fits, held
from aarklash.editions.skirmish.incarnation.roles import allies, company, is_personality, ledger_of, pupils, side_of
from aarklash.editions.skirmish.incarnation.starting import skirmish
from aarklash.editions.skirmish.incarnation.terms import Incarnation, Quest, Shadow, Side
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Message

__all__ = ["cost", "followers_allowed", "is_personality", "objections", "problems", "shadow_problems"]
_DEAREST_SHADOW = 3


def _paraded(edition: Playable, army: Army, side: Side) -> Table:
    table = skirmish(edition).paraded(army)
    table.setup = replace(table.setup, incarnation=Incarnation(sides=(side, Side())))
    equip(table, 0)
    return table


def _mentor(table: Table, seat: int) -> int | None:
    quest = side_of(table, seat).quest
    return None if quest is None or quest.mentor is None else fighter_at(table, seat, quest.mentor)


def _cost(table: Table, seat: int) -> int:
    quest, mentor = side_of(table, seat).quest, _mentor(table, seat)
    spared = table.cost(mentor) // 2 if quest and quest.act == 3 and mentor is not None else 0
    return sum(map(table.cost, company(table, seat))) - spared


def _followers_allowed(table: Table, seat: int, quest: Quest) -> int | None:
    hero, allowed = ledger_of(table, seat).hero, 0
    for one in (hero, *allies(table, seat)):
        card = table[one].profile
        dis = card.dis * (2 if is_personality(card) and table.has(one, "leadership") else 1)
        if one != hero and quest.act == 1:
            allowed += 1
        elif not dis:
            return None
        else:
            allowed += dis if one == hero or quest.act == 3 else ceil(dis / 2)
    return allowed


def _of_the_quest(table: Table, seat: int, quest: Quest) -> Iterator[Message]:
    hero, mentor = ledger_of(table, seat).hero, _mentor(table, seat)
    if mentor is not None and (mentor == hero or not is_personality(table[mentor].profile)):
        yield Message("limit.mentor", {"name": table[mentor].profile.name})
    others = [one for one in allies(table, seat) if one != mentor]
    if (quest.act == 1 and others) or (quest.act == 3 and len(others) > 1):
        yield Message(f"limit.allies-{quest.act}", {"names": ", ".join(table[one].profile.name for one in others)})
    followers, allowed = len(company(table, seat)) - len(pupils(table, seat)), _followers_allowed(table, seat, quest)
    if allowed is not None and followers > allowed:
        yield Message("limit.followers", {"count": followers, "limit": allowed})
    if quest.gift and quest.gift.kind == "spell" and table[hero].profile.pow is None:
        yield Message("limit.gift-spell", {"name": table[hero].profile.name})


def objections(table: Table, seat: int) -> Iterator[Message]:
    """What Incarnation has against a side that is equipped."""
    side = side_of(table, seat)
    if card := side.scenario:
        # Or a dear hero could never play again the card that he is condemned to.
        alone = side.quest is not None and len(company(table, seat)) == 1
        if not alone and (spent := _cost(table, seat)) > (limit := card.points + side.bonus.points):
            facts = {"army": table.setup.armies[seat].name, "card": card.name, "cost": spent, "limit": limit}
            yield Message("limit.points", facts)
        present = {slug(table[one].profile.name) for one in company(table, seat)}
        if card.personality and slug(card.personality) not in present:
            yield Message("limit.personality", {"card": card.name, "name": card.personality})
    for fighter in company(table, seat):
        for key, copies in Counter(one.effect for one in held(table, fighter) if not one.label).items():
            if not fits(table, fighter, key):
                yield Message("limit.conditions", {"who": table[fighter].profile.name, "name": key})
            if copies > 1 and not card_of(table, key).several:
                yield Message("limit.twice", {"who": table[fighter].profile.name, "name": key})
    if side.quest:
        yield from _of_the_quest(table, seat, side.quest)


def cost(edition: Playable, army: Army, side: Side) -> int:
    """With its experience, its Elixirs at half, the gift for nothing, and in Act III the mentor at half."""
    return _cost(_paraded(edition, army, side), 0)


def problems(edition: Playable, army: Army, side: Side) -> list[Message]:
    return list(objections(_paraded(edition, army, side), 0))


def followers_allowed(edition: Playable, army: Army, side: Side) -> int | None:
    """None is no limit."""
    return None if side.quest is None else _followers_allowed(_paraded(edition, army, side), 0, side.quest)


def shadow_problems(edition: Playable, hero: Card, shadow: Shadow) -> list[Message]:
    def worth(card: Card) -> int:
        alone = replace(card, count=1, staff=(), crew=(), unit=None)
        return edition.cost(
            Army(name=card.fighter.name, edition=edition.id, people=card.fighter.people, cards=(alone,))
        )

    least, name = worth(hero), shadow.card.fighter.name
    spent = worth(shadow.card) + (named(edition, KIND, shadow.experience).cost if shadow.experience else 0)
    found = [] if is_personality(shadow.card.fighter) else [Message("limit.shadow", {"name": name})]
    if not least < spent <= _DEAREST_SHADOW * least:
        facts = {"name": name, "cost": spent, "least": least + 1, "limit": _DEAREST_SHADOW * least}
        found.append(Message("limit.shadow-cost", facts))
    return found
