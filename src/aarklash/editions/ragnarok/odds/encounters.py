"""How far to play on from a volley or a clash of Units, and what to look for there."""

from collections.abc import Collection, Iterator
from copy import copy
from functools import partial
from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.hooks import Stat
from aarklash.editions.encounters import Encounter, Handful
from aarklash.editions.outlooks import Rolled
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.dice import Die, Pool, Test
from aarklash.editions.ragnarok.rules.wound_table import Damage, Harm
from aarklash.editions.ragnarok.state import Morale, Phase, Volley
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.edition import step

# A is the Unit that acts, and B its target.
OF_FIRE = ("b-tests", "b-routs", "b-destroyed")
OF_A_CLASH = (
    *("a-advantage", "b-advantage", "even", "no-combat"),
    *("a-routs", "b-routs", "a-destroyed", "b-destroyed"),
)
_OUTCOMES = frozenset(OF_A_CLASH[:4])
_IN_A_CLASH = (Phase.RALLYING, Phase.COMBAT)


def handful(field: Field, request: Any) -> Handful | None:
    if isinstance(request, Pool):
        # A natural 1 matters to artillery, and to a shot into a fray.
        shot = request.test.stat is Stat.AIM
        ones = shot and (field.listens(Hook.VOLLEY, request.test.subject) or any(u.engaged for u in field.state.units))
        return Handful(Pool(request.test, 1), request.count, lambda die: Die(die.by, ones and die.one and die.by < 0))
    if isinstance(request, Damage):
        by, enough = request.subject, request.enough
        faces = field.listens(Hook.DAMAGED, request.target) or (by is not None and field.listens(Hook.HARMS, by))
        alike = (lambda harm: harm) if faces else (lambda harm: Harm(min(harm.wounds, enough)))
        return Handful(replace(request, count=1), request.count, alike)
    return None


class _Pair:
    """The Unit that acts and its target, with those who stood in each at the start."""

    def __init__(self, field: Field, unit: int, target: int) -> None:
        self.units = {"a": unit, "b": target}
        self._members = [[one for one in field.unit(each).members if able(field, one)] for each in (unit, target)]
        self.size = sum(map(len, self._members))
        self._routed = {side for side, one in self.units.items() if field.unit(one).morale is Morale.ROUT}

    def losses(self, field: Field) -> tuple[int, int]:
        own, theirs = (sum([not able(field, one) for one in members]) for members in self._members)
        return own, theirs

    def fates(self, field: Field) -> Iterator[str]:
        for side, unit in self.units.items():
            if not field.unit(unit).members:
                yield f"{side}-destroyed"
            elif field.unit(unit).morale is Morale.ROUT and side not in self._routed:
                yield f"{side}-routs"


def volley_of(field: Field, unit: int, volley: Volley) -> Encounter:
    """One volley and the rout test that follows. A Unit that routs is not followed in its flight."""
    pair, seat = _Pair(field, unit, volley.unit), field.unit(unit).seat
    field.update_unit(unit, volleys=(volley,))
    field.update_unit(volley.unit, activated=True)
    field.state.agenda = (step("firing.resolve", unit), step("firing.morale"))

    def watch(after: Field, rolled: Rolled, facts: frozenset[str]) -> Collection[str]:
        tests = any(isinstance(one, Test) and one.stat is Stat.COU and one.subject == volley.unit for one, _ in rolled)
        hurt = [one.params["subject"] for one in after.log or () if one.id in ("event.wounded", "event.killed")]
        strays = any(after[one].seat == seat for one in hurt)
        return {*facts, *pair.fates(after), *["b-tests"] * tests, *["hurts-a-friend"] * strays}

    return Encounter(field.ruleset, field.setup, copy(field.state), watch, pair.losses, handful, pair.size, OF_FIRE)


def clash_of(field: Field, unit: int, target: int, last_round: int) -> Encounter:
    """The agenda as it stands, and later rounds of their fray, until one Unit routs or none is in contact."""
    pair = _Pair(field, unit, target)
    watch = partial(_follow, pair, last_round)
    start = field.ruleset, field.setup, copy(field.state)
    return Encounter(*start, watch, pair.losses, handful, pair.size, OF_A_CLASH, advised=True)


def _follow(pair: _Pair, last_round: int, field: Field, _: Rolled, facts: frozenset[str]) -> Collection[str]:
    """The advantage is that of the last round that was fought."""
    state, found = field.state, {*facts, *pair.fates(field)}
    for event in field.log or ():
        if event.id in ("event.advantage", "event.even"):
            seats = {field.unit(one).seat: f"{side}-advantage" for side, one in pair.units.items()}
            found = {*(found - _OUTCOMES), seats.get(event.params["seat"], "even")}
    agenda = tuple(one for one in state.agenda if one.name != "round.phase" or one.args[0] in _IN_A_CLASH)
    coming, decided = agenda[0].name if agenda else "", bool(found - _OUTCOMES)
    if coming == "fray.thrusts" and (decided or state.round >= last_round):
        agenda = ()
    elif coming == "scenario.judge":
        going_on = not decided and state.round < last_round and field.unit(pair.units["a"]).engaged
        agenda = (step("round.begin"),) * going_on
    state.agenda = agenda
    return found if agenda or found & _OUTCOMES else {*found, "no-combat"}
