"""Which spells and miracles a mystic may learn (chapter 12)."""

from collections.abc import Iterator, Sequence

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.c3.alliances import FORBIDDEN_ELEMENTS, PATH_OF
from aarklash.editions.c3.army_hooks import Limit
from aarklash.editions.c3.mystic.powers import School, power_of
from aarklash.editions.c3.mystic.reserves import ELEMENTS, NEUTRAL, elements_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Message

Aspects = tuple[int, ...]
_OPEN_PATHS = ("primagic", "elemental")
_SAME_PATH = {"tellurism": "telluric", "mutation": "mutations", "circæus": "circaeus"}


def known(table: Table, fighter: int, school: School) -> list[str]:
    powers = [one.effect for one in table[fighter].effects if one.known]
    return [effect for effect in powers if power_of(table, effect).school is school]


def _path(name: str) -> str:
    bare = slug(name).removesuffix("-magic")
    return _SAME_PATH.get(bare, bare)


def spell_problems(table: Table, fighter: int) -> Iterator[Message]:
    card, spells = table[fighter].profile, known(table, fighter, School.SPELL)
    for element in FORBIDDEN_ELEMENTS.get(card.people, ()):
        if element in map(slug, card.elements):
            yield Message("army.forbidden-element", {"name": card.name, "element": element})
    paths, mastered = {*_OPEN_PATHS, *map(_path, card.paths)}, elements_of(table, fighter)
    for spell in spells:
        power, facts = power_of(table, spell), {"name": card.name, "what": spell}
        if card.pow is None:
            yield Message("army.no-magician", facts)
            continue
        if paths.isdisjoint(map(_path, power.paths)):
            yield Message("army.spell-path", facts)
        if power.peoples and card.people not in power.peoples:
            yield Message("army.reserved", facts)
        for number, name in enumerate(ELEMENTS[:NEUTRAL]):
            if name in power.price and number not in mastered:
                yield Message("army.spell-element", {**facts, "element": name})
    if card.pow is not None:
        most = card.pow * (1 if table.modify(Hook.BATTLE_MAGIC, fighter, False) else 2)
        if (count := sum(power_of(table, spell).intensity for spell in spells)) > most:
            yield Message("army.intensity", {"name": card.name, "count": count, "limit": most})


def worships(card: Profile, cults: Sequence[str]) -> bool:
    return not {"universal", slug(card.cult or ""), PATH_OF.get(card.people)}.isdisjoint(cults)


def aspects_to_learn_with(table: Table, faithful: int) -> list[Aspects]:
    printed: list[Aspects] = [table[faithful].profile.aspects or (0, 0, 0)]
    return table.modify(Limit.ASPECTS, faithful, printed)


def beyond(table: Table, faithful: int, aspects: Aspects) -> list[str]:
    """His miracles that these Aspects are too low for."""
    return [
        miracle
        for miracle in known(table, faithful, School.MIRACLE)
        if any(own < needed for own, needed in zip(aspects, power_of(table, miracle).aspects, strict=True))
    ]


def miracle_problems(table: Table, fighter: int) -> Iterator[Message]:
    card, miracles = table[fighter].profile, known(table, fighter, School.MIRACLE)
    too_high = min((beyond(table, fighter, one) for one in aspects_to_learn_with(table, fighter)), key=len)
    for miracle in miracles:
        power, facts = power_of(table, miracle), {"name": card.name, "what": miracle}
        if card.aspects is None:
            yield Message("army.no-faithful", facts)
            continue
        if not worships(card, power.paths):
            yield Message("army.cult", facts)
        if power.peoples and card.people not in power.peoples:
            yield Message("army.reserved", facts)
        if miracle in too_high:
            yield Message("army.aspects", facts)
    if len(miracles) > 1 and table.modify(Hook.BATTLE_FAITH, fighter, False):
        yield Message("army.one-miracle", {"name": card.name, "count": len(miracles)})
