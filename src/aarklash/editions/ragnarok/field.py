"""The battlefield that rules play on: Units and fighters by id, where they stand, and the effects on them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from aarklash.editions.common.arena import Arena, box_at, total_of
from aarklash.editions.common.battlefield import terrain_of
from aarklash.editions.common.hooks import NOTHING, VALUE, About, Stat
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.state import FIRST_UNIT, Fighter, Rect, Setup, State, Unit
from aarklash.geometry.shapes import Box, Pose, distance, near, touch
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Borne, Kit, Until
from aarklash.kernel.messages import Event, Term
from aarklash.kernel.requests import Rule

if TYPE_CHECKING:
    from aarklash.editions.ragnarok.edition import Ragnarok

T = TypeVar("T")
# Bases that share less of an edge than this meet only at a corner (8.1.4).
_LEAST_CONTACT = 0.9
# The tag of rituals and communions.
RITE = "rite"


def bounds_of(boxes: Iterable[Box], margin: float = 0.0) -> Rect:
    xs, ys = zip(*[corner for box in boxes for corner in box.corners], strict=True)
    return (
        round(min(xs) - margin, 3),
        round(min(ys) - margin, 3),
        round(max(xs) + margin, 3),
        round(max(ys) + margin, 3),
    )


def spacing(a: Rect, b: Rect) -> float:
    """The distance between two bounds, which is never more than that between what they hold."""
    return distance(0, 0, max(a[0] - b[2], b[0] - a[2], 0), max(a[1] - b[3], b[1] - a[3], 0))


def in_contact(a: Box, b: Box) -> bool:
    return near(a, b, 0) and (shared := touch(a, b)) is not None and shared[2] >= _LEAST_CONTACT


class Field(Arena):
    """It works nothing out in advance, since every view makes one."""

    edition: "Ragnarok"
    state: State
    setup: Setup

    def __init__(self, ruleset: Ruleset, setup: Setup, state: State, log: list[Event] | None = None) -> None:
        super().__init__(ruleset, state, log)
        self.setup = setup
        self.terrain = terrain_of(setup.battlefield)
        self._depth = 0
        self._kits: dict[int, tuple[object, object, Kit]] = {}
        self._memo: tuple[object, object, dict[Any, Any]] = (None, None, {})

    def memo(self) -> dict[Any, Any]:
        """For what is worked out from the fighters and the Units alone. It is emptied when any of them changes."""
        state = self.state
        if self._memo[0] is not state.fighters or self._memo[1] is not state.units:
            self._memo = (state.fighters, state.units, {})
        return self._memo[2]

    # Fighters, Units and camps.

    def __getitem__(self, fighter: int) -> Fighter:
        return self.state.fighters[fighter]

    def unit(self, unit: int) -> Unit:
        return self.state.units[unit - FIRST_UNIT]

    def unit_of(self, fighter: int) -> Unit:
        return self.state.units[self.state.fighters[fighter].unit - FIRST_UNIT]

    def update(self, fighter: int, **changes: Any) -> None:
        self.update_each({fighter: changes})

    def update_each(self, changes: Mapping[int, Mapping[str, Any]]) -> None:
        fighters = list(self.state.fighters)
        for fighter, its in changes.items():
            fighters[fighter] = replace(fighters[fighter], **its)
        self.state.fighters = tuple(fighters)

    def update_unit(self, unit: int, **changes: Any) -> Unit:
        units = list(self.state.units)
        units[unit - FIRST_UNIT] = changed = replace(units[unit - FIRST_UNIT], **changes)
        self.state.units = tuple(units)
        return changed

    def standing(self, seat: int) -> list[Unit]:
        """A seat's Units on the table, without inert things."""
        return [one for one in self.state.units if one.seat == seat and one.pose is not None and not self.inert(one)]

    def inert(self, unit: Unit) -> bool:
        card = self.state.fighters[unit.members[0]].profile
        if card.machine and all(map(self.crewed, unit.members)):
            return True
        return not card.cost and self.modify(Hook.INERT, unit.members[0], False)

    def crewed(self, fighter: int) -> bool:
        """An immobile machine, which does nothing without its servants (9.1.2)."""
        machine = self.state.fighters[fighter].profile.machine
        return machine is not None and machine.crew > 0

    def around(self, area: Rect, margin: float = 0.0) -> list[Unit]:
        """The Units that may have a base in an area, at any altitude."""
        left, top, right, bottom = area[0] - margin, area[1] - margin, area[2] + margin, area[3] + margin
        return [
            one
            for one in self.state.units
            if (b := one.bounds) and b[0] <= right and b[2] >= left and b[1] <= bottom and b[3] >= top
        ]

    def troops(self, unit: int) -> list[int]:
        return [one for one in self.unit(unit).members if not self[one].independent]

    def engaged_with(self, unit: int) -> list[int]:
        """The enemy Units in contact with any of its members, in order."""
        return sorted({self[foe].unit for one in self.unit(unit).members for foe in self[one].foes})

    def voice(self, unit: int, stat: Stat = Stat.INI) -> int:
        """Whose figure is the Unit's: its troops', or with none the lowest among its Independents (1.H)."""
        members = self.unit(unit).members
        if not self[members[0]].independent:
            return members[0]
        return min(members, key=lambda one: (self.crewed(one), self.value(one, stat)))

    def groups(self, fighters: Iterable[int]) -> list[list[int]]:
        """Those who act as one: troops of a Unit under the same effects, and each Independent by himself (8.2.3)."""
        found: dict[Any, list[int]] = {}
        for fighter in fighters:
            me = self.state.fighters[fighter]
            found.setdefault(fighter if me.independent else (me.unit, me.effects), []).append(fighter)
        return list(found.values())

    def fellows(self, fighter: int) -> list[int]:
        """His group."""
        return next((group for group in self.groups(self.unit_of(fighter).members) if fighter in group), [fighter])

    def all(self, hook: str, unit: int, start: bool = False, about: About = NOTHING) -> bool:
        return all(self.modify(hook, group[0], start, about) for group in self.groups(self.unit(unit).members))

    def note(self, bearer: int, deed: str) -> None:
        """Remember until the end of the round that a Unit or a fighter did something."""
        if bearer >= FIRST_UNIT:
            self.update_unit(bearer, did=(*self.unit(bearer).did, deed))
        else:
            self.update(bearer, did=(*self[bearer].did, deed))

    def cost(self, fighter: int) -> int:
        me = self[fighter]
        return self.modify(Hook.COST, fighter, me.profile.cost + me.extras)

    def worth(self, unit: int) -> int:
        return sum([self.cost(one) for one in self.unit(unit).members])

    # Places.

    def box(self, fighter: int) -> Box:
        me = self.state.fighters[fighter]
        if me.pose is None:
            raise LookupError(f"fighter {fighter} is not on the table")
        return box_at(me.pose, me.profile.base)

    def boxes(self, unit: int) -> list[Box]:
        members = [self.state.fighters[one] for one in self.unit(unit).members]
        return [box_at(one.pose, one.profile.base) for one in members if one.pose is not None]

    def pose(self, unit: int) -> Pose:
        if (at := self.unit(unit).pose) is None:
            raise LookupError(f"Unit {unit} is not on the table")
        return at

    def place(self, unit: int, places: Mapping[int, Pose | None], at: Pose | None = None) -> None:
        """Move some members of a Unit, or with None lift them. `at` is its new centre."""
        level = self.unit(unit).level
        self.update_each({one: {"pose": to, "level": level} for one, to in places.items()})
        boxes = self.boxes(unit)
        me = self.update_unit(
            unit, pose=(at or self.unit(unit).pose) if boxes else None, bounds=bounds_of(boxes) if boxes else None
        )
        near_by = self.around(me.bounds, 0.1) if me.bounds else []
        enemies = [
            (other, self.box(other))
            for one in near_by
            if one.seat != me.seat and one.level == level
            for other in one.members
            if self[other].pose
        ]
        if enemies or me.engaged:
            self._meet(places, enemies)

    def _meet(self, moved: Iterable[int], enemies: Sequence[tuple[int, Box]]) -> None:
        foes: dict[int, tuple[int, ...]] = {}
        for one in moved:
            box = self.box(one) if self[one].pose else None
            was, now = self[one].foes, tuple([other for other, base in enemies if box and in_contact(box, base)])
            if was != now:
                foes[one] = now
                for other in {*was} ^ {*now}:
                    foes[other] = tuple(sorted({*foes.get(other, self[other].foes)} ^ {one}))
        self.update_each({one: {"foes": now} for one, now in foes.items()})
        for unit in {self[one].unit for one in foes}:
            self.update_unit(unit, engaged=any(self[one].foes for one in self.unit(unit).members))

    def enlist(self, unit: Unit) -> int:
        """Add an empty Unit to the game, under the next id."""
        number = FIRST_UNIT + len(self.state.units)
        self.state.units += (replace(unit, id=number, members=(), bounds=None, engaged=False),)
        return number

    def recruit(self, newcomer: Fighter) -> int:
        """Add a fighter to the game and to his Unit, under the next id. He has no place yet."""
        number = len(self.state.fighters)
        self.state.fighters += (replace(newcomer, id=number, pose=None),)
        self.transfer([number], newcomer.unit)
        self._note_auras(number)
        return number

    def transfer(self, fighters: Sequence[int], unit: int) -> None:
        """Make fighters members of another Unit, where they stand."""
        left = sorted({self[one].unit for one in fighters} - {unit})
        if left and not all(self[one].independent for one in fighters):
            for changed in (*left, unit):
                self._dissipate(changed)
        self.update_each({one: {"unit": unit} for one in fighters})
        for was in left:
            self.update_unit(was, members=tuple([one for one in self.unit(was).members if one not in fighters]))
        members = sorted({*self.unit(unit).members, *fighters}, key=lambda one: (self[one].independent, one))
        self.update_unit(unit, members=tuple(members))
        for changed in (*left, unit):
            me, boxes = self.unit(changed), self.boxes(changed)
            engaged = any(self[one].foes for one in me.members)
            self.update_unit(changed, engaged=engaged, bounds=bounds_of(boxes) if boxes else None)
            if not me.members:
                self.update_unit(changed, pose=None, orders=(), shown=(), volleys=())

    def _dissipate(self, unit: int) -> None:
        """What a ritual or a communion gave a Unit ends when it divides or joins another (5.5.5)."""
        known = self.ruleset.edition_effects
        self.bear(unit, tuple([one for one in self.unit(unit).effects if RITE not in known[one.effect].tags]))

    # Effects. The bearer of `gain` and `lose` is a fighter or a Unit.

    def kit(self, fighter: int) -> Kit:
        me = self.state.fighters[fighter]
        own, shared = me.effects, self.state.units[me.unit - FIRST_UNIT].effects
        # Hashing all his effects for each hook would take longer than most hooks do.
        last = self._kits.get(fighter)
        if last is None or last[0] is not own or last[1] is not shared:
            last = self._kits[fighter] = (own, shared, self.ruleset.kit(own + shared))
        return last[2]

    def has(self, fighter: int, effect: str) -> bool:
        return effect in self.kit(fighter).ids

    def borne_by(self, bearer: int) -> tuple[Borne, ...]:
        return self.unit(bearer).effects if bearer >= FIRST_UNIT else self[bearer].effects

    def expire(self, bearer: int, *ends: Until) -> None:
        self.bear(bearer, tuple([one for one in self.borne_by(bearer) if one.until not in ends]))

    def bear(self, bearer: int, effects: tuple[Borne, ...]) -> None:
        if effects == self.borne_by(bearer):
            return
        if bearer >= FIRST_UNIT:
            self.update_unit(bearer, effects=effects)
        else:
            self.update(bearer, effects=effects)
            self._note_auras(bearer)

    def _note_auras(self, fighter: int) -> None:
        if bool(self.kit(fighter).auras) != (fighter in self.state.radiant):
            self.state.radiant = tuple(sorted({*self.state.radiant} ^ {fighter}))

    def _auras(self) -> dict[str, list[tuple[int, Any, Borne]]]:
        """By hook, with their sources."""
        memo, key = self.memo(), ("auras", self.state.radiant)
        if (found := memo.get(key)) is None:
            found = memo[key] = {}
            for source in self.state.radiant:
                for hook, auras in self.kit(source).auras.items():
                    found.setdefault(hook, []).extend([(source, *pair) for pair in auras])
        return found

    def _pieces(self, hook: str, fighter: int) -> Sequence[tuple[Any, Borne]]:
        kit = self.kit(fighter)
        own = kit.hooks.get(hook, ())
        if not self.state.radiant or Hook.UNALTERABLE in kit.hooks:
            return own
        if not (auras := self._auras().get(hook)):
            return own
        # Auras of one effect do not add up.
        shed = {
            (felt.effect, id(aura.gives)): (aura.gives, felt)
            for source, aura, borne in auras
            if (felt := aura.felt(self, source, borne, fighter))
        }
        return sorted([*own, *shed.values()], key=lambda pair: pair[0].order) if shed else own

    def _working(self, hook: str, fighter: int, about: About) -> Iterator[tuple[Any, Borne]]:
        for piece, borne in self._pieces(hook, fighter):
            if piece.when is None or piece.when.holds(self, fighter, about):
                yield piece, borne

    def listens(self, hook: str, fighter: int) -> bool:
        return bool(self._pieces(hook, fighter))

    def modify(self, hook: str, fighter: int, value: T, about: About = NOTHING) -> T:
        """A value, once the fighter's effects on this hook have had their say."""
        for piece, borne in self._pieces(hook, fighter):
            if piece.when is None or piece.when.holds(self, fighter, about):
                value = piece.modify(self, fighter, borne, value)
        return value

    def explain(self, hook: str, fighter: int, value: int, about: About = NOTHING) -> list[Term]:
        """What each effect adds to a figure."""
        terms = []
        for piece, borne in self._working(hook, fighter, about):
            before, value = value, piece.modify(self, fighter, borne, value)
            if value != before:
                terms.append((f"effect.{borne.effect}", value - before))
        return terms

    def trigger(self, hook: str, fighter: int, about: About = NOTHING) -> Rule[bool]:
        """Play a fighter's triggers for a moment. Where the moment is a question, the first to say yes settles it."""
        for piece, borne in self._working(hook, fighter, about):
            if (yield from self._fire(piece, fighter, borne, about)):
                return True
        return False

    def witness(self, hook: str, fighters: Iterable[int], about: About = NOTHING) -> Rule[bool]:
        """Play a moment once for each group among these fighters, and tell whether any said yes."""
        settled = False
        for group in self.groups(fighters):
            if (first := next((one for one in group if not self[one].out), None)) is not None:
                settled |= yield from self.trigger(hook, first, about)
        return settled

    def amend(self, hook: str, fighter: int, value: T, about: About = NOTHING) -> Rule[T]:
        """Like `modify`, where a piece may roll and ask first."""
        for piece, borne in self._working(hook, fighter, about):
            value = yield from piece.amend(self, fighter, borne, about, value)
        return value

    def value(self, fighter: int, stat: Stat, about: About = NOTHING) -> int:
        """A characteristic as it stands. None goes below 0."""
        value: int = self.modify(VALUE[stat], fighter, self.on_card(fighter, stat), about)
        return max(value, 0)

    def terms(self, fighter: int, stat: Stat, about: About = NOTHING) -> tuple[Term, ...]:
        """A characteristic as its printed value and the changes to it."""
        printed = self.on_card(fighter, stat)
        terms = [(f"stat.{stat}", printed), *self.explain(VALUE[stat], fighter, printed, about)]
        if (total := total_of(terms)) < 0:
            terms.append(("source.floor", -total))
        return tuple(terms)
