"""Whether a fighter may have a card, by its own figures: paths, cults, peoples, bearers and Elements."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.common.arena import Arena
from aarklash.editions.common.building.alliances import path_for_cards
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.mystic.powers import Power
from aarklash.editions.common.mystic.reserves import ELEMENTS, NEUTRAL, elements_of
from aarklash.editions.common.names import key_of, names_him
from aarklash.kernel.messages import Message

Aspects = tuple[int, ...]
_OPEN_PATHS = ("primagic", "elemental")
_SAME_PATH = {"tellurism": "telluric", "mutation": "mutations", "circæus": "circaeus"}


def elements_needed(power: Power) -> tuple[str, ...]:
    return tuple(name for name in ELEMENTS[:NEUTRAL] if name in power.price)


@lru_cache(maxsize=1024)
def _path(name: str) -> str:
    bare = slug(name).removesuffix("-magic")
    return _SAME_PATH.get(bare, bare)


def worships(card: Profile, cults: Sequence[str]) -> bool:
    own = {"universal", key_of(card.cult or ""), key_of(path_for_cards(card.people))}
    return not own.isdisjoint(map(key_of, cults))


def too_low(aspects: Aspects, needed: Aspects | None) -> bool:
    return needed is not None and any(own < least for own, least in zip(aspects, needed, strict=True))


def _masters_a_path(table: Arena, fighter: int, paths: Sequence[str]) -> bool:
    card = table[fighter].profile
    own = table.modify(Limit.PATHS, fighter, card.paths)
    return card.pow is not None and not {*_OPEN_PATHS, *map(_path, own)}.isdisjoint(map(_path, paths))


def card_problems(table: Arena, fighter: int, extra: Extra) -> Iterator[Message]:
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
