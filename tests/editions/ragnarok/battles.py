"""Sets Units on a battlefield, and plays the real rules on them with scripted dice and answers."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.cards.armies import Army, Card, UnitPlan
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.ragnarok.ground.placing import placed
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import ahead_of, form_up
from aarklash.editions.ragnarok.state import FIRST_UNIT, Order, Phase, Scenario, Setup, Shape
from aarklash.geometry.shapes import Pose, pose
from aarklash.kernel.edition import Ruleset, step
from tests import scenes
from tests.stage import Stage, profile

_OF_A_CARD = ("spells", "miracles", "artefacts", "capacities", "leaders", "chief", "army_standard", "crew")


def card(line="", count=1, **fields):
    """A card from a line such as "ATT 4, FEAR 6, Brutal". What it leaves out is 3, MOV is 10 and the cost 10."""
    own = {key: fields.pop(key) for key in _OF_A_CARD if key in fields}
    own = {key: tuple(value) if isinstance(value, list) else value for key, value in own.items()}
    return Card(profile(line, **fields), count, **own)


class Go(NamedTuple):
    """An answer that puts the centre of a Unit's ranks here."""

    x: float
    y: float
    facing: int
    shape: Shape | None = None
    unit: int | None = None

    def answer_to(self, decision):
        if hasattr(decision, "subjects") and self.unit in (None, *decision.subjects):
            return placed(self.unit or decision.subject, Pose(self.x, self.y, self.facing), self.shape)
        return None


class Battle(Stage):
    """Add Units, then play steps, as on a `Stage`. Seat 0 faces along x, and seat 1 against it.

    Add seat 0's Units first. A handful of dice is one tuple, as in {"att": [(4, 2, 6)]}. `battle.table` is the `Field`.
    """

    def __init__(self, *, off=(), scenery=(), options=(), scenario=None):
        plain, self.options = ruleset_for("ragnarok"), tuple(options)
        self.ruleset = Ruleset(plain.edition, frozenset(off)) if off else plain
        self.strict, self.scenario = not off, scenario or Scenario(id="annihilation")
        self.battlefield = Battlefield(name="Stage", length=120, width=120, scenery=tuple(scenery))
        self.match, self.log, self._units, self._table = None, [], [], None

    def add(self, seat, *cards, at=None, facing=None, front=None, scattered=False, before=None, gap=0):
        """A Unit of these cards: at (x, y), or `gap` cm `before` another and facing it, or off the table."""
        assert self._table is None, "add every Unit before using the table"
        assert all(other[0] <= seat for other in self._units), "add seat 0's Units first"
        where = at and pose(*at, 180 * seat if facing is None else facing)
        self._units.append((seat, cards, UnitPlan(front=front, scattered=scattered), where, before, gap))
        return FIRST_UNIT + len(self._units) - 1

    def clash(self, first, second, gap=0, **more):
        """Two Units of one card or a list of cards, each in one rank, face to face."""
        sides = [side if isinstance(side, list) else [side] for side in (first, second)]
        fronts = [sum(len(one.profiles) for one in side) for side in sides]
        one = self.add(0, *sides[0], at=(40, 60), **{"front": fronts[0], **more})
        return one, self.add(1, *sides[1], before=one, gap=gap, front=fronts[1])

    def _army(self, seat):
        units = [(cards, plan) for own, cards, plan, *_ in self._units if own == seat] or [((card(),), UnitPlan())]
        cards = tuple(replace(one, unit=number) for number, (some, _) in enumerate(units) for one in some)
        plans, people = tuple(plan for _, plan in units), cards[0].fighter.people
        return Army(name=f"Camp {seat}", edition="ragnarok", people=people, cards=cards, units=plans)

    @property
    def table(self):
        if self._table is None:
            edition = self.ruleset.edition
            setup = Setup((self._army(0), self._army(1)), self.battlefield, self.scenario, self.options)
            field = self._table = edition.board(self.ruleset, setup, edition.opening(self.ruleset, setup))
            field.state.round, field.state.phase = 1, Phase.MOVEMENT
            for unit, (_, _, _, where, before, gap) in enumerate(self._units, FIRST_UNIT):
                field.update_unit(unit, numbers=len(field.unit(unit).members))
                if before:
                    there, depths = field.pose(before), ranks_of(field, before).depth + ranks_of(field, unit).depth
                    where = ahead_of(there, there.facing, depths / 2 + gap, there.facing + 180)
                    field.place(unit, ranks_of(field, unit).at(where), where)
                elif where:
                    form_up(field, unit, where)
        return self._table

    def unit(self, unit):
        return self.table.unit(unit)

    def give(self, unit, *orders):
        """Lay Orders, such as "charge", face down."""
        self.table.update_unit(unit, orders=tuple(map(Order, orders)))

    def act(self, unit, *orders, **script):
        """Activate one Unit, with these Orders."""
        self.give(unit, *orders)
        return self.play(step("unit.reveal", unit), phase=Phase.MOVEMENT, **script)

    def phase(self, name, **script):
        """A whole phase, such as "second-firing" or "combat"."""
        return self.play(step("round.phase", name), **script)

    def fire(self, unit, order="fire", **script):
        """The second firing phase, for a Unit that has carried out this Order."""
        self.table.update_unit(unit, order=Order(order), activated=True)
        return self.phase("second-firing", **script)

    def combat(self, **script):
        return self.phase("combat", **script)

    def moment(self, hook, **script):
        return self.play(step("moment.all", str(hook)), **script)

    def pools(self, stat, **params):
        """This play's handfuls of tests, each with its `count`, `passed`, `difficulty` and `terms`."""
        return self.events("pool", stat=stat, **params)

    def wounds(self):
        """The Wounds of each Damage Roll of this play."""
        return [wounds for event in self.events("damage", "damage-altered") for wounds in event["wounds"]]


scene = partial(scenes.scene, on=Battle)
