"""Summoned fighters, and how many a summoner controls (chapter 9)."""

from copy import copy

from aarklash.cards.profiles import RANK_CATEGORY, Profile
from aarklash.editions.skirmish.conditions import Condition
from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.mystic.powers import Cast, Outcome
from aarklash.editions.skirmish.rules.characteristics import force
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY
from aarklash.editions.skirmish.rules.moving import offer_place
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import Fighter
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

_CONTROL = {1: 2, 2: 4, 3: 8, 4: 16}


@varies
def commands_more(table: Table, summoner: int) -> bool:
    """Whether he controls 1 more Force than his rank allows."""
    return table[summoner].profile.character


@varies
def card_for_the_summoned(table: Table, summoner: int) -> int:
    return table[summoner].card


@varies
def appear(table: Table, fighter: int, near: int, reach: float) -> Rule[bool]:
    """Put a newcomer down. False means that there is no room."""
    return offer_place(table, fighter, "summon", [table.box(near)], reach)


def control_left(table: Table, summoner: int) -> int:
    """The Force that a summoner can still control."""
    card = table[summoner].profile
    limit = table.modify(Hook.CONTROL, summoner, _CONTROL[RANK_CATEGORY[card.rank]] + commands_more(table, summoner))
    return limit - sum(force(table, one.id) for one in table.state.fighters if one.summoner == summoner and not one.out)


def _newcomer(table: Table, summoner: int, card: Profile) -> Fighter:
    master = table[summoner]
    namesakes = sum(one.profile.name == card.name for one in table.state.fighters)
    effects = table.edition.cards.read(card).effects
    return Fighter(
        0,
        master.seat,
        card_for_the_summoned(table, summoner),
        f"{card.name} {namesakes + 1}",
        card,
        effects,
        summoner=summoner,
        arrived=table.state.round,
        activated=True,
        did=(ACTED_ALREADY,),
    )


class Controls(Condition, frozen=True):
    """The bearer can control one more such creature."""

    card: Profile

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        trial = Table(table.ruleset, table.setup, copy(table.state))
        trial.enlist(_newcomer(table, bearer, self.card))
        return control_left(trial, bearer) >= 0


class Summons(Outcome, frozen=True):
    """A creature appears within `reach`, out of contact. It shares its summoner's card."""

    card: Profile
    reach: float

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        creature = table.enlist(_newcomer(table, cast.caster, self.card))
        table.emit("event.summons", subject=cast.caster, target=creature)
        if not (yield from appear(table, creature, fighter, self.reach)):
            eliminate(table, creature, "event.no-room")
        return None
