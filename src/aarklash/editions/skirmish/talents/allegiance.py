"""Pieces of the abilities that decide which army a fighter may join."""

from collections.abc import Callable
from functools import partial
from statistics import mode, multimode

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

Acquirable = Callable[[str], bool]


def _teaches(table: Table, companion: int, acquirable: Acquirable) -> list[Borne]:
    """What a Stateless fighter could acquire from this one: as printed, without what a Character adds to it."""
    cards, effects = table.edition.cards, table.ruleset.effects
    printed = [one for one in map(cards.parse, table[companion].profile.abilities) if one and one.effect in effects]
    return [one for one in printed if effects[one.effect].kind == "ability" and acquirable(one.effect)]


def _blend_in(acquirable: Acquirable, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    me = table[bearer]
    hosts = [one.id for one in table.state.fighters if one.seat == me.seat and one.id != bearer]
    taught = [_teaches(table, one, acquirable) for one in hosts]
    gifts = {}
    for name in multimode(name for card in taught for name in dict.fromkeys(one.effect for one in card)):
        gift = mode(one for card in taught for one in card if one.effect == name)
        several = table.ruleset.effects[name].several
        own = [one for one in me.effects if one.effect == name and (one.label == gift.label or not several)]
        # What a Character has by right gives way to a higher X.
        if not any(one.printed or one.x >= gift.x for one in own):
            kept = [one for one in me.effects if one not in own]
            gifts[Answer("acquire", bearer, name=name)] = (*kept, replace(gift, printed=False))
    if gifts:
        answer = yield from choose(me.seat, "blend-in", list(gifts), subject=bearer)
        table.bear(bearer, gifts[answer])
        table.emit("event.gains", subject=bearer, name=answer.name)


def blends_in(acquirable: Acquirable) -> Script:
    """He acquires his army's most common ability, of those whose ids are `acquirable`."""
    return Script(Hook.MUSTERED, partial(_blend_in, acquirable))
