"""The positions that odds are asked about, set up with the game's own rules."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any, cast

from msgspec.structs import replace

from aarklash.cards.armies import Army, Card, UnitPlan
from aarklash.cards.profiles import Profile
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.questions import Staged, aimed_at, by_default, nobody, stat_tested
from aarklash.editions.encounters import MOST_TROOPS, Encounter, Troop
from aarklash.editions.questions import Trial
from aarklash.editions.ragnarok.activation import charges
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import ahead_of
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.muster import is_independent
from aarklash.editions.ragnarok.odds.encounters import clash_of, volley_of
from aarklash.editions.ragnarok.rules.dice import passes, test_of
from aarklash.editions.ragnarok.rules.moments import for_everyone
from aarklash.editions.ragnarok.rules.shots import Aim, marksmen, volleys
from aarklash.editions.ragnarok.rules.wound_table import ROWS, SLAIN, column_of, wounds_at
from aarklash.editions.ragnarok.rules.wounds import damage_of, harms_of
from aarklash.editions.ragnarok.state import FIRING_ORDERS, FIRST_UNIT, Order, Phase, Scenario, Setup, State
from aarklash.editions.ragnarok.units.measures import domination, mov
from aarklash.editions.ragnarok.victory.scenarios import ANNIHILATION
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from aarklash.kernel.errors import BadInput
from aarklash.kernel.messages import Message
from aarklash.kernel.requests import Rule

_PLAIN = Battlefield(name="Odds", length=500, width=500)
A, B = FIRST_UNIT, FIRST_UNIT + 1
# The MOV of a stat line that gives none.
_USUAL_MOV = 10.0


class UnitQuestions(Staged):
    asks = ("fire", "clash", "test", "damage")
    healths = MappingProxyType({})
    harms = ("none", *map(str, range(1, wounds_at(ROWS[-1], column_of(SLAIN)) + 1)))
    counts, placing = "wound", "dice"

    def _refusal(self, key: str, **params: Any) -> BadInput:
        return BadInput(cast("Any", self.ruleset.edition).words().say(Message(f"odds.{key}", params)))

    def _army(self, seat: int, troop: Troop) -> Army:
        card = troop.fighter
        self.check(card)
        if card.machine and card.machine.crew:
            raise self._refusal("crewed", name=card.name)
        if not 1 <= troop.numbers <= MOST_TROOPS or (troop.front is not None and troop.front < 1):
            raise self._refusal("numbers", most=MOST_TROOPS)
        cards = (Card(replace(card, mov=card.mov or _USUAL_MOV), troop.numbers, unit=0, leaders=int(troop.led)),)
        plan = UnitPlan(front=troop.front, scattered=troop.scattered)
        return Army(name="AB"[seat], edition=self.ruleset.edition.id, people=card.people, cards=cards, units=(plan,))

    def _muster(self, a: Troop, b: Troop) -> Field:
        """Neither camp has a Commander-in-Chief, who would give his Unit a second die for its Courage."""
        setup = Setup((self._army(0, a), self._army(1, b)), _PLAIN, Scenario(id=ANNIHILATION))
        field = Field(self.ruleset, setup, cast(State, self.ruleset.edition.opening(self.ruleset, setup)))
        field.state.agenda, field.state.round, field.state.phase = (), 1, Phase.MOVEMENT
        for seat, unit in enumerate((A, B)):
            field.update_camp(seat, chief=None)
            field.update_unit(unit, numbers=len(field.unit(unit).members))
        return field

    def _face(self, field: Field, gap: float, shift: float = 0.0) -> Field:
        """Stand the two Units face to face in the middle of the plain, with `gap` cm between their first ranks."""
        first, second = ranks_of(field, A), ranks_of(field, B)
        if first.depth + second.depth + gap > _PLAIN.length or max(first.width, second.width) > _PLAIN.width:
            raise self._refusal("no-room")
        here = Pose(round((_PLAIN.length - gap - second.depth) / 2, 2), _PLAIN.width / 2)
        there = ahead_of(here, 0, (first.depth + second.depth) / 2 + gap, 180)
        there = ahead_of(there, 90, shift)
        field.place(A, first.at(here), here)
        field.place(B, second.at(there), there)
        return field

    def test(self, kind: str, value: int, difficulty: int, modifier: int, dice: int, abilities: Sequence[str]) -> Trial:
        stat = stat_tested(kind)
        field = self._face(self._muster(Troop(nobody(abilities=tuple(abilities)), 1), Troop(nobody(), 1)), 50)

        def rule(field: Field) -> Rule[bool]:
            figures = {"terms": ((f"stat.{stat}", value),), "on_die": (("", modifier),), "dice": dice}
            return passes(field, 0, test_of(field, 0, stat, ("", difficulty), about=About(), **figures))

        def outcome(_: Field, passed: bool) -> str:
            return "success" if passed else "failure"

        return Trial(self.ruleset, field.setup, field.state, rule, lambda *_: None, outcome)

    def damage(self, strength: int, resilience: int, attacker: Sequence[str], defender: Sequence[str]) -> Trial:
        """The Wounds are those of the table, however few the target could take."""
        target = nobody(name="This target", res=resilience, abilities=tuple(defender))
        one = nobody(strength=strength, abilities=aimed_at(target, attacker, self.enforces))
        field, about = self._face(self._muster(Troop(one, 1), Troop(target, 1)), 0), About(1, melee=True)

        def rule(field: Field) -> Rule[int]:
            damage = damage_of(field, 0, 1, field.terms(0, Stat.STR, about), about, enough=SLAIN)
            return max([harm.wounds for harm in (yield from harms_of(field, damage, about))], default=0)

        def outcome(_: Field, wounds: int) -> str:
            return "killed" if wounds >= SLAIN else str(wounds or "none")

        return Trial(self.ruleset, field.setup, field.state, rule, by_default, outcome)

    def is_troop(self, fighter: Profile) -> bool:
        return not (is_independent(fighter) or fighter.machine)

    def fire(self, firing: Troop, target: Troop, far: float, order: str) -> Encounter:
        if order not in FIRING_ORDERS:
            raise self._refusal("order", name=order, orders=", ".join(sorted(FIRING_ORDERS)))
        if not firing.fighter.marksman:
            raise self._refusal("no-marksmen", name=firing.fighter.name)
        field = self._face(self._muster(firing, target), far)
        field.state.phase = Phase.FIRST_FIRING if order == Order.RAPID_FIRE else Phase.SECOND_FIRING
        field.update_unit(A, order=Order(order), activated=True)
        if (volley := next(volleys(field, A, marksmen(field, A)), None)) is None:
            raise self._refusal("no-shot", name=firing.fighter.name, far=f"{far:g}")
        aim = Aim(field, A, B)
        shots, seen = aim.shots(volley.marksmen, volley.independent), aim.in_sight(volley.marksmen, volley.independent)
        given = {"marksmen": len(volley.marksmen), "difficulties": sorted({total_of(one.against) for one in shots})}
        return volley_of(field, A, volley)._replace(given=given | {"in_sight": len(seen)})

    def clash(self, a: Troop, b: Troop, charger: int | None, rounds: int) -> Encounter:
        field = self._muster(a, b)
        if charger is None:
            # Ranks that meet only at their corners are moved over by half a base.
            if not self._face(field, 0).unit(A).engaged:
                self._face(field, 0, 1.25)
        else:
            unit, target = (B, A) if charger else (A, B)
            reach = charges.charge_reach(field, unit)
            self._face(field, min(mov(field, unit), reach / 2))
            field.update_unit(unit, order=Order.CHARGE, activated=True)
            # It stands its ground if it routs, so that the combat takes place.
            field.update_unit(target, activated=True)
            charges.assail(field, unit, target, reach, charging=True)
        ending = (step("round.phase", Phase.COMBAT.value), for_everyone(Hook.UPKEEP), step("round.end"))
        field.state.agenda = (for_everyone(Hook.STRATEGY), *field.state.agenda, *ending)
        given = {"fronts": [field.unit(one).shape.front for one in (A, B)]}
        given["domination"] = [domination(field, one) for one in (A, B)]
        return clash_of(field, A, B, rounds)._replace(given=given)
