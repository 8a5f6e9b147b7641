"""Which spells and miracles a mystic may learn (chapter 12). `unenforced` are his cards that have no effect."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.skirmish.building.alliances import FORBIDDEN_ELEMENTS, path_for_cards
from aarklash.editions.skirmish.building.army_hooks import Limit, key_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.powers import Power, School, power_of, powers_known
from aarklash.editions.skirmish.mystic.reserves import ELEMENTS, NEUTRAL, elements_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Message
from aarklash.kernel.readings import varies

Aspects = tuple[int, ...]
_OPEN_PATHS = ("primagic", "elemental")
_SAME_PATH = {"tellurism": "telluric", "mutation": "mutations", "circæus": "circaeus"}


def known(table: Table, fighter: int, school: School) -> list[str]:
    return [effect for effect in powers_known(table, fighter) if power_of(table, effect).school is school]


def elements_needed(power: Power) -> tuple[str, ...]:
    return tuple(name for name in ELEMENTS[:NEUTRAL] if name in power.price)


@lru_cache(maxsize=1024)
def _path(name: str) -> str:
    bare = slug(name).removesuffix("-magic")
    return _SAME_PATH.get(bare, bare)


def _learnt(table: Table, fighter: int, kind: Kind, unenforced: Iterable[Extra]) -> list[Extra]:
    """All his spells or all his miracles, as cards."""
    effects = [table.ruleset.edition_effects[one] for one in known(table, fighter, School(kind.value))]
    cards = [
        Extra(
            kind=kind,
            name=one.name,
            peoples=one.card.peoples,
            paths=one.card.paths,
            elements=elements_needed(one.card),
            intensity=one.card.intensity,
            aspects=one.card.aspects if kind is Kind.MIRACLE else None,
        )
        for one in effects
    ]
    return cards + [one for one in unenforced if one.kind is kind]


def worships(card: Profile, cults: Sequence[str]) -> bool:
    own = {"universal", key_of(card.cult or ""), key_of(path_for_cards(card.people))}
    return not own.isdisjoint(map(key_of, cults))


def aspects_to_learn_with(table: Table, faithful: int) -> list[Aspects]:
    printed: list[Aspects] = [table[faithful].profile.aspects or (0, 0, 0)]
    return table.modify(Limit.ASPECTS, faithful, printed)


def too_low(aspects: Aspects, needed: Aspects | None) -> bool:
    return needed is not None and any(own < least for own, least in zip(aspects, needed, strict=True))


def beyond(table: Table, faithful: int, aspects: Aspects) -> list[str]:
    """His miracles that these Aspects are too low for."""
    return [one for one in known(table, faithful, School.MIRACLE) if too_low(aspects, power_of(table, one).aspects)]


def _masters_a_path(table: Table, fighter: int, paths: Sequence[str]) -> bool:
    card = table[fighter].profile
    own = table.modify(Limit.PATHS, fighter, card.paths)
    return card.pow is not None and not {*_OPEN_PATHS, *map(_path, own)}.isdisjoint(map(_path, paths))


def card_problems(table: Table, fighter: int, extra: Extra) -> Iterator[Message]:
    """What a card's own figures have against its bearer, but for Intensity and Aspects, which depend on his others."""
    card = table[fighter].profile
    facts = {"name": card.name, "what": extra.name}
    if card.pow is None and (extra.kind is Kind.SPELL or (extra.elements and extra.kind is not Kind.MIRACLE)):
        yield Message("army.no-magician", facts)
        return
    if card.aspects is None and (extra.kind in (Kind.MIRACLE, Kind.VIRTUE) or any(extra.aspects or ())):
        yield Message("army.no-faithful", facts)
        return
    if extra.paths:
        magic = extra.kind is not Kind.MIRACLE and _masters_a_path(table, fighter, extra.paths)
        faith = extra.kind is not Kind.SPELL and card.aspects is not None and worships(card, extra.paths)
        if not (magic or faith):
            of_magic = extra.kind is Kind.SPELL or card.aspects is None
            yield Message("army.spell-path" if of_magic else "army.cult", facts)
    if extra.peoples and not {key_of(card.people), key_of(path_for_cards(card.people))} & {*map(key_of, extra.peoples)}:
        yield Message("army.reserved", facts)
    titles: set[str] = table.modify(Limit.TITLES, fighter, set())
    if extra.bearers and not names_him(extra, card) and titles.isdisjoint(map(key_of, extra.bearers)):
        yield Message("army.bearer", facts)
    if needed := {*map(key_of, extra.elements)}:
        mastered = elements_of(table, fighter)
        for number, name in enumerate(ELEMENTS[:NEUTRAL]):
            if name in needed and number not in mastered:
                yield Message("army.spell-element", {**facts, "element": name})


@lru_cache(maxsize=8192)
def bare_name(name: str) -> str:
    """A fighter's name without the brackets that tell his versions apart, as in "Kyran (II)"."""
    return key_of(name.partition("(")[0]) or key_of(name) or name


def names_him(extra: Extra, card: Profile) -> bool:
    return not {key_of(card.name), bare_name(card.name)}.isdisjoint(map(key_of, extra.bearers))


@varies
def spell_problems(table: Table, fighter: int, unenforced: Sequence[Extra]) -> Iterator[Message]:
    card, spells = table[fighter].profile, _learnt(table, fighter, Kind.SPELL, unenforced)
    for element in FORBIDDEN_ELEMENTS.get(card.people, ()):
        if element in map(key_of, card.elements):
            yield Message("army.forbidden-element", {"name": card.name, "element": element})
    for spell in spells:
        yield from card_problems(table, fighter, spell)
    if card.pow is not None:
        most = card.pow * (1 if table.modify(Hook.BATTLE_MAGIC, fighter, False) else 2)
        most = table.modify(Limit.INTENSITY, fighter, most)
        if (count := sum(spell.intensity for spell in spells)) > most:
            yield Message("army.intensity", {"name": card.name, "count": count, "limit": most})


def miracle_problems(table: Table, fighter: int, unenforced: Sequence[Extra]) -> Iterator[Message]:
    card, miracles = table[fighter].profile, _learnt(table, fighter, Kind.MIRACLE, unenforced)
    for miracle in miracles:
        yield from card_problems(table, fighter, miracle)
    if card.aspects is not None:
        demanding = miracles + [one for one in unenforced if one.kind is not Kind.MIRACLE]
        ways = aspects_to_learn_with(table, fighter)
        for one in min(([one for one in demanding if too_low(way, one.aspects)] for way in ways), key=len):
            yield Message("army.aspects", {"name": card.name, "what": one.name})
    if len(miracles) > 1 and table.modify(Hook.BATTLE_FAITH, fighter, False):
        counted, facts = (
            len(table.modify(Limit.MIRACLES, fighter, miracles)),
            {"name": card.name, "count": len(miracles)},
        )
        if counted == len(miracles):
            yield Message("army.one-miracle", facts)
        elif counted > 1:
            yield Message("army.most-miracles", facts | {"limit": len(miracles) - counted + 1})
