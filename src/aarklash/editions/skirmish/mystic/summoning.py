"""Summoned fighters, and how many a summoner controls (chapter 9)."""

from collections.abc import Callable
from copy import copy

from msgspec.structs import replace

from aarklash.cards.profiles import BASE_SIZE, RANK_CATEGORY, Profile
from aarklash.editions.common.asks import AskProfile
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast, Outcome
from aarklash.editions.skirmish.ground.movement import objection
from aarklash.editions.skirmish.ground.spots import choose_spot, origin_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import force
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY
from aarklash.editions.skirmish.rules.moving import offer_place, places_round, put_down
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import Fighter, Zone
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose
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


def newcomer(table: Table, summoner: int, card: Profile) -> Fighter:
    """A creature of his, for `Table.enlist`."""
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


def profile_of(table: Table, summoner: int, card: Profile | AskProfile) -> Profile:
    return card.of(table, summoner) if isinstance(card, AskProfile) else card


def can_control(table: Table, summoner: int, *cards: Profile, freed: int = 0, replaced: int = 0) -> bool:
    """Whether he can control these newcomers too, once he has given up `freed` Force and `replaced` miniatures."""
    if not table.may_field(table[summoner].seat, len(cards) - replaced):
        return False
    trial = Table(table.ruleset, table.setup, copy(table.state))
    for card in cards:
        trial.enlist(newcomer(table, summoner, card))
    return control_left(trial, summoner) + freed >= 0


def summon(
    table: Table, summoner: int, card: Profile, near: int, reach: float, also: Callable[[Pose], None] | None = None
) -> Rule[int | None]:
    """Bring a creature within `reach` of a fighter, and return it, or None for no room. `also` may refuse a place."""
    creature = table.enlist(newcomer(table, summoner, card))
    table.emit("event.summons", subject=summoner, target=creature)
    fussy = also and offer_place(table, creature, "summon", [table.box(near)], reach, also=also)
    if (yield from fussy or appear(table, creature, near, reach)):
        return creature
    eliminate(table, creature, "event.no-room")
    return None


def mark_a_place(table: Table, cast: Cast, card: Profile, reach: float) -> Rule[Cast]:
    """The caster's player puts a counter where a creature is to appear, within `reach` of him."""
    trial = Table(table.ruleset, table.setup, copy(table.state))
    double = trial.enlist(newcomer(table, cast.caster, card))

    def has_room_there(at: Pose) -> None:
        if refusal := objection(trial, double, at):
            raise refusal

    counter = Zone(cast.power, cast.caster, size=BASE_SIZE[card.base])
    spots = places_round(trial, double, [origin_of(table, cast.caster)], reach - max(counter.size) / 2)
    at = yield from choose_spot(table, counter, reach, sight=False, also=has_room_there, spots=spots)
    if at is not None:
        table.emit("event.template", subject=cast.caster, x=at.x, y=at.y, radius=counter.size[0] / 2)
    return replace(cast, point=at)


def summon_at(table: Table, summoner: int, card: Profile, at: Pose) -> Rule[int | None]:
    """Bring a creature to a place, and return it, or None if that has been taken."""
    creature = table.enlist(newcomer(table, summoner, card))
    table.emit("event.summons", subject=summoner, target=creature)
    if objection(table, creature, at):
        eliminate(table, creature, "event.no-room")
        return None
    yield from put_down(table, creature, at)
    return creature


def has_room(table: Table, summoner: int, card: Profile, reach: float) -> bool:
    """Whether there is a place for this creature within `reach` of him."""
    trial = Table(table.ruleset, table.setup, copy(table.state))
    return next(appear(trial, trial.enlist(newcomer(table, summoner, card)), summoner, reach), None) is not None


class Controls(Condition, frozen=True):
    """The bearer can control one more such creature."""

    card: Profile | AskProfile

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return can_control(table, bearer, profile_of(table, bearer, self.card))


class Summons(Outcome, frozen=True):
    """A creature appears within `reach`, out of contact. It shares its summoner's card."""

    card: Profile | AskProfile
    reach: float

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        yield from summon(table, cast.caster, profile_of(table, cast.caster, self.card), fighter, self.reach)
        return None
