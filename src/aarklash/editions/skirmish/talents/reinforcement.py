"""Reinforcement, by which the fallen return."""

from collections.abc import Callable, Sequence

from aarklash.editions.common.define import mark
from aarklash.editions.common.offers import agrees
from aarklash.editions.skirmish.muster import muster
from aarklash.editions.skirmish.rules.moving import offer_place, places_round
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.state import NO_CARD
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

GONE = mark(N_("Gone"), N_("Will not return as a reinforcement."))
# A hook: the bases that he may return by, and how near to one.
RETURNS_AT = "returns-at"
_ROLLED = "reinforcement-rolled"
# The places that are proposed lie this near.
_AT_HAND = 10


def bases_of(table: Table, seat: int) -> list[Box]:
    return [table.box(one) for one in table.standing(seat) if table[one].card != NO_CARD]


def roll_for_the_cheapest(
    table: Table, bearer: int, borne: Borne, cost: Callable[[int], int], *, may_keep: bool = False
) -> Rule[int | None]:
    """The first to come to this makes the one roll of his camp. The outcome is who returns.

    With `may_keep`, the player says whether a low roll removes the fighter for good.
    """
    seat = table[bearer].seat
    camp = [one for one in table.state.fighters if one.seat == seat]
    waiting = [one.id for one in camp if one.out and table.has(one.id, borne.effect) and not table.has(one.id, GONE.id)]
    if not waiting or any(_ROLLED in one.did for one in camp):
        return None
    table.note(bearer, _ROLLED)
    least = min(map(cost, waiting))
    cheapest = {table[one].profile: one for one in reversed(waiting) if cost(one) == least}
    options = [Answer("reinforce", one) for one in sorted(cheapest.values())]
    fighter = (yield from choose(seat, "reinforce", options)).subject
    assert fighter is not None
    face = yield from roll_die(table, fighter, borne.effect)
    if face > 4:
        return fighter
    if face <= 2 and (not may_keep or (yield from _gives_up(table, fighter, dearer=max(map(cost, waiting)) > least))):
        table.gain(fighter, GONE.id)
        table.emit("event.never-returns", subject=fighter)
    else:
        table.emit("event.not-yet-back", subject=fighter)
    return None


def _gives_up(table: Table, fighter: int, *, dearer: bool) -> Rule[bool]:
    """It is worth it only to make way for a `dearer` one."""
    return (yield from agrees(table[fighter].seat, "give-up", Answer("give-up", fighter), advised=dearer))


def refit(table: Table, fighter: int) -> None:
    """He has again all that he was mustered with. What he may do once a game stays done."""
    me, cards, effects = table[fighter], table.edition.cards, table.ruleset.edition_effects
    mustered = muster(table.setup, cards.outfit, cards.reprinted)
    own = mustered[fighter].effects if fighter < len(mustered) else cards.read(me.profile).effects
    kept = [one for one in me.effects if one not in own and (one.known or "spent" in effects[one.effect].tags)]
    table.bear(fighter, (*own, *kept))


def come_back(table: Table, fighter: int, around: Sequence[Box], reach: float) -> Rule[None]:
    """Unhurt, and within `reach` of one of these bases."""
    table.update(fighter, out=False, wound=0, breaches=0, braved=-1, gems=(), faith=0, slain_by=None, aboard=None)
    table.update(fighter, bound=None, arrived=table.state.round)
    table.set_level(fighter, 0)
    table.emit("event.returns", subject=fighter)
    near = places_round(table, fighter, around, _AT_HAND) if reach > _AT_HAND else ()
    if not (yield from offer_place(table, fighter, "return", around, reach, suggestions=near)):
        table.update(fighter, out=True)
        table.emit("event.not-yet-back", subject=fighter)
