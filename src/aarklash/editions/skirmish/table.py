"""The table that skirmish rules play on: fighters by id, and the effects on them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from operator import is_not
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from aarklash.editions.common.arena import ON_CARD, Arena, box_at, total_of
from aarklash.editions.common.battlefield import terrain_of
from aarklash.editions.common.hooks import NOTHING, VALUE, About, Stat
from aarklash.editions.skirmish.ground.layout import Layout
from aarklash.editions.skirmish.hearing import EVERYTHING, Heard, also, heard_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.state import NO_CARD, Combat, Fighter, Hand, Setup, State, Tie, Turn, Zone
from aarklash.geometry.shapes import Box, Pose
from aarklash.kernel.edition import Board, Ruleset
from aarklash.kernel.effects import Borne, Kit, Until
from aarklash.kernel.messages import Event, Term
from aarklash.kernel.requests import Rule

if TYPE_CHECKING:
    from aarklash.editions.skirmish.edition import Skirmish

T = TypeVar("T")
# An aura on these hooks lets its bearer react to the fighter, and does not alter him.
_ABOUT_OTHERS = (Hook.MOVED, Hook.ASSAULTING)
# What a change of altitude takes off MOV.
CLIMB = 5
# Whoever has a piece on this hook is mere scenery, and nobody's opponent.
SCENERY = "scenery"
# The hooks on a characteristic as printed. A piece on one must be on its `VALUE` too.
PRINTED = {stat: f"printed.{stat}" for stat in Stat}
_MOV = VALUE[Stat.MOV]
_SOURCE = {stat: f"stat.{stat}" for stat in Stat}


_LAST_TABLE = "last-table"
_UNKNOWN = object()


# Each seat's fighters on the table.
_Sides = tuple[list[int], list[int]]


class _Seating(Struct, frozen=True):
    """What a table worked out from its fighters and its zones."""

    fighters: tuple[Fighter, ...]
    zones: tuple[Zone, ...]
    layout: Layout
    kits: list[Kit]
    auras: set[str]
    heard: Heard
    sides: _Sides | None


class Table(Arena):
    edition: "Skirmish"
    state: State
    setup: Setup
    # A table that is watched, or that answers for its kits itself, rules nobody out.
    heard: Heard
    # While a rule works out many things on one position, what they share.
    memo: dict[Any, Any] | None = None
    _sides: _Sides | None = None

    def __init__(self, ruleset: Ruleset, setup: Setup, state: State, log: list[Event] | None = None) -> None:
        super().__init__(ruleset, state, log)
        self.setup, self.terrain, self._depth = setup, terrain_of(setup.battlefield), 0
        plain = type(self) is Table and type(state) is State
        # A bot's boards are made one after another, each on much the same position as the last.
        last = ruleset.made.get(_LAST_TABLE) if plain else None
        if last is None or not self._take_over(last):
            self.layout, self._sides = _layout_of(state, self.edition.half_is_contact), None
            self._kits = [ruleset.kit(one.effects) for one in state.fighters]
            self.heard = heard_of(self._kits) if plain else EVERYTHING
            self._find_auras()
        if plain and (last is None or last.fighters is not state.fighters or last.zones is not state.zones):
            ruleset.made[_LAST_TABLE] = self._seating()

    def fork(self, state: State, log: list[Event] | None) -> Board[Any]:
        if self.heard is EVERYTHING:
            return super().fork(state, log)
        table, mine = object.__new__(Table), self.state
        table.ruleset, table.edition = self.ruleset, self.edition
        table.state, table.log = state, log
        table.setup, table.terrain, table._depth = self.setup, self.terrain, 0
        table.layout, table._sides, table._kits = self.layout, self._sides, self._kits
        table.aura_hooks, table.heard = self.aura_hooks, self.heard
        if state.zones is mine.zones and (state.fighters is mine.fighters or table._catch_up(mine.fighters)):
            return table
        return super().fork(state, log)

    def _seating(self) -> _Seating:
        state = self.state
        return _Seating(state.fighters, state.zones, self.layout, self._kits, self.aura_hooks, self.heard, self._sides)

    def _take_over(self, last: _Seating) -> bool:
        if self.state.zones is not last.zones:
            return False
        self.layout, self._sides, self._kits = last.layout, last.sides, last.kits
        self.aura_hooks, self.heard = last.auras, last.heard
        return self.state.fighters is last.fighters or self._catch_up(last.fighters)

    def _catch_up(self, before: tuple[Fighter, ...]) -> bool:
        """Work out only what differs from the table that had these fighters, unless that is much."""
        fighters = self.state.fighters
        if len(fighters) != len(before):
            return False
        moves = 0
        for number in compress(range(len(fighters)), map(is_not, fighters, before)):
            one, old = fighters[number], before[number]
            if one.profile is not old.profile or one.level != old.level:
                return False
            if one.seat != old.seat or (one.pose is None) != (old.pose is None):
                self._sides = None
            if one.effects is not old.effects:
                self._set_kit(number, self.ruleset.kit(one.effects))
            if one.pose is not old.pose:
                if (moves := moves + 1) > 3:
                    return False
                self.layout = self.layout.moved(number, _base_of(one))
        return True

    def _set_kit(self, fighter: int, kit: Kit) -> None:
        # Tables share the list.
        kits = self._kits = self._kits.copy()
        was, kits[fighter] = kits[fighter], kit
        if self.heard is not EVERYTHING and (fresh := kit.hooked - was.hooked):
            self.heard = also(self.heard, fresh, fighter)
        if was.auras or kit.auras:
            self._find_auras()

    def _find_auras(self) -> None:
        """A hook that nobody radiates on costs one look-up. Rules see this through `listens`, so it must be exact."""
        self.aura_hooks = {hook for kit in self._kits for hook in kit.auras}
        for zone in self.state.zones:
            self.aura_hooks.update(self.kit_of(zone).hooks)
        self.heard = also(self.heard, self.aura_hooks)

    @contextmanager
    def at_rest(self) -> Iterator[None]:
        """Keep a `memo`, for a stretch of a rule that changes nothing and yields nothing."""
        self.memo = {}
        try:
            yield
        finally:
            del self.memo

    def recall(self, work: Callable[..., T], *args: Hashable) -> T:
        """What `work` makes of the table and these arguments. `at_rest`, it is worked out only once."""
        if self.memo is None:
            return work(self, *args)
        found: T = self.memo.get((work, args), _UNKNOWN)
        if found is _UNKNOWN:
            found = self.memo[work, args] = work(self, *args)
        return found

    # Fighters and camps.

    def __getitem__(self, fighter: int) -> Fighter:
        return self.state.fighters[fighter]

    def update(self, fighter: int, **changes: Any) -> None:
        self._put(fighter, replace(self.state.fighters[fighter], **changes))
        if "seat" in changes or "pose" in changes:
            self._sides = None

    def _put(self, fighter: int, changed: Fighter) -> None:
        fighters = list(self.state.fighters)
        fighters[fighter] = changed
        self.state.fighters = tuple(fighters)

    def update_all(self, these: Iterable[int], **changes: Any) -> None:
        """The same changes to each, of anything but a seat or a pose."""
        fighters = list(self.state.fighters)
        for one in these:
            fighters[one] = replace(fighters[one], **changes)
        self.state.fighters = tuple(fighters)

    def standing(self, seat: int) -> list[int]:
        """A seat's fighters on the table."""
        if self.heard is EVERYTHING:
            return self._side(seat)
        if (sides := self._sides) is None:
            sides = self._sides = (self._side(0), self._side(1))
        return sides[seat].copy()

    def _side(self, seat: int) -> list[int]:
        return [one.id for one in self.state.fighters if one.seat == seat and one.pose is not None]

    def everyone(self) -> list[int]:
        """All who are on the table, by seat."""
        return self.standing(0) + self.standing(1)

    def may_field(self, seat: int, more: int = 1) -> bool:
        """Whether a tournament's limit lets a player have so many more miniatures. A creature is its summoner's."""
        if (most := self.setup.most_miniatures) is None:
            return True
        fielded = [one for one in self.state.fighters if not one.out and one.card != NO_CARD]
        owners = [one.seat if one.summoner is None else self[one.summoner].seat for one in fielded]
        return owners.count(seat) + more <= most

    def mourners(self) -> list[int]:
        """Those who are told when a fighter falls."""
        return self.everyone()

    def place(self, fighter: int, at: Pose | None) -> None:
        self._put(fighter, moved := replace(self.state.fighters[fighter], pose=at))
        if (at is None) != (self.layout.boxes[fighter] is None):
            self._sides = None
        self.layout = self.layout.moved(fighter, _base_of(moved))
        if self.state.zones:
            self._carry_zones(fighter)

    def set_level(self, fighter: int, level: int) -> None:
        self.update(fighter, level=level)
        self.layout = _layout_of(self.state, self.edition.half_is_contact)

    def enlist(self, newcomer: Fighter) -> int:
        """Add a fighter to the game, under the next id."""
        number = len(self.state.fighters)
        self.state.fighters += (replace(newcomer, id=number),)
        self._kits = [*self._kits, self.ruleset.kit(newcomer.effects)]
        self._sides = None
        self.heard = also(self.heard, self._kits[-1].hooks, number)
        self._find_auras()
        self.layout = _layout_of(self.state, self.edition.half_is_contact)
        return number

    def note(self, fighter: int, deed: str) -> None:
        """Remember until the end of the round that a fighter did something."""
        self.update(fighter, did=(*self[fighter].did, deed))

    def cost(self, fighter: int) -> int:
        """A fighter's A.P., with all that he carries and knows."""
        me = self[fighter]
        return self.modify(Hook.COST, fighter, me.profile.cost + me.extras)

    def box(self, fighter: int) -> Box:
        return self.layout.box(fighter) if (box := self.layout.boxes[fighter]) is None else box

    def pose(self, fighter: int) -> Pose:
        box = self.layout.box(fighter)
        return Pose(box.x, box.y, box.facing)

    def foes(self, fighter: int) -> list[int]:
        """The opponents in contact with a fighter."""
        if not (touches := self.layout.touches(fighter)):
            return []
        fighters, foes = self.state.fighters, []
        seat = fighters[fighter].seat
        for one in touches:
            if one.contact and fighters[one.other].seat != seat:
                foes.append(one.other)
        return self._unless_scenery(fighter, foes) if foes and SCENERY in self.heard else foes

    def _unless_scenery(self, fighter: int, foes: list[int]) -> list[int]:
        return [one for one in foes if all(SCENERY not in self._kits[who].hooks for who in (fighter, one))]

    # Zones.

    def kit_of(self, zone: Zone) -> Kit:
        return self.ruleset.kit((Borne(zone.effect, zone.x, by=zone.owner),))

    def is_in(self, zone: Zone, fighter: int) -> bool:
        base, nature = self.layout.boxes[fighter], self.ruleset.edition_effects[zone.effect].card
        return (
            base is not None and (nature.aloft or not self[fighter].level) and zone.patch.touches(base, nature.margin)
        )

    def set_zones(self, zones: tuple[Zone, ...]) -> None:
        # As a loaded game has them, so that its record is the same.
        self.state.zones = tuple([one.in_floats() for one in zones])
        self._find_auras()

    def keep_zones(self, kept: Callable[[Zone], bool]) -> None:
        """The others end."""
        for zone in [one for one in self.state.zones if not kept(one)]:
            self.set_zones(tuple([one for one in self.state.zones if one.id != zone.id]))
            self.emit("event.zone-ends", name=zone.effect)
            if zone.body is not None:
                self.update(zone.body, out=True)

    def _carry_zones(self, fighter: int) -> None:
        base = self.layout.boxes[fighter]

        def lasts(zone: Zone) -> bool:
            if zone.owner != fighter or not zone.tie:
                return zone.body != fighter
            return base is not None and (zone.tie != Tie.STILL or (zone.at.x, zone.at.y) == (base.x, base.y))

        self.keep_zones(lasts)
        if base is not None:
            ties = (fighter, Tie.FOLLOWS)
            self.state.zones = tuple(
                [one.carried(base) if (one.owner, one.tie) == ties else one for one in self.state.zones]
            )

    # The turn and the combat under way.

    @property
    def turn(self) -> Turn:
        if (turn := self.state.turn) is None:
            raise LookupError("no turn is under way")
        return turn

    def update_turn(self, **changes: Any) -> None:
        self.state.turn = replace(self.turn, **changes)

    def stop_waiting(self, fighter: int) -> None:
        """He has had his move in this turn, or has given it up."""
        waiting = list((turn := self.turn).waiting)
        while fighter in waiting:
            waiting.remove(fighter)
        self.state.turn = replace(turn, waiting=tuple(waiting))

    @property
    def combat(self) -> Combat:
        if (combat := self.state.combat) is None:
            raise LookupError("no combat is under way")
        return combat

    def hand(self, fighter: int) -> Hand:
        combat = self.state.combat
        for hand in () if combat is None else combat.hands:
            if hand.fighter == fighter:
                return hand
        raise LookupError(f"fighter {fighter} is not in the combat")

    def update_hand(self, fighter: int, **changes: Any) -> None:
        combat = self.combat
        hands = list(combat.hands)
        for place, hand in enumerate(hands):
            if hand.fighter == fighter:
                hands[place] = replace(hand, **changes)
        self.state.combat = replace(combat, hands=tuple(hands))

    def fighting(self, seat: int) -> list[int]:
        """A seat's fighters who are left in the combat."""
        fighters, combat, left = self.state.fighters, self.state.combat, []
        for hand in () if combat is None else combat.hands:
            if (one := fighters[hand.fighter]).seat == seat and not one.out:
                left.append(one.id)
        return left

    # Effects.

    def kit(self, fighter: int) -> Kit:
        return self._kits[fighter]

    def borne_by(self, fighter: int) -> tuple[Borne, ...]:
        return self.state.fighters[fighter].effects

    def has(self, fighter: int, effect: str) -> bool:
        return effect in self._kits[fighter].ids

    def routed(self, fighter: int) -> bool:
        return "rout" in self._kits[fighter].ids

    def enjoys(self, fighter: int, effect: str) -> bool:
        """Like `has`, counting an ability that another's aura lends him."""
        if self.has(fighter, effect):
            return True
        hooks = [hook for piece in self.ruleset.edition_effects[effect].pieces for hook in piece.hooks()]
        return any(borne.effect == effect for hook in hooks for _, borne in self._pieces(hook, fighter) or ())

    def count(self, fighter: int, effect: str) -> int:
        """The X of an effect that a fighter bears, or 0."""
        for one in self.state.fighters[fighter].effects:
            if one.effect == effect and not one.known:
                return int(one.x)
        return 0

    def giver(self, fighter: int, effect: str) -> int | None:
        """Who put an effect on a fighter."""
        held = self.kit(fighter).find(effect)
        return None if held is None else held.by

    def expire(self, fighter: int, *ends: Until) -> None:
        for borne in self.state.fighters[fighter].effects:
            if borne.until in ends:
                return self._end_effects(fighter, ends)
        return None

    def expire_all(self, *ends: Until) -> None:
        for one in self.state.fighters:
            for borne in one.effects:
                if borne.until in ends:
                    self._end_effects(one.id, ends)
                    break

    def _end_effects(self, fighter: int, ends: tuple[Until, ...]) -> None:
        self.bear(fighter, tuple([one for one in self[fighter].effects if one.until not in ends]))

    def bear(self, fighter: int, effects: tuple[Borne, ...]) -> None:
        if effects != (me := self.state.fighters[fighter]).effects:
            self._put(fighter, replace(me, effects=effects))
            self._set_kit(fighter, self.ruleset.kit(effects))

    def _pieces(self, hook: str, fighter: int) -> list[tuple[Any, Borne]] | None:
        own = self._kits[fighter].hooks.get(hook)
        if hook not in self.aura_hooks or (Hook.UNALTERABLE in self._kits[fighter].hooks and hook not in _ABOUT_OTHERS):
            return own
        # Auras of one effect do not add up: the strongest counts.
        shed: dict[tuple[str, int], tuple[Any, Borne]] = {}
        for source, kit in enumerate(self._kits):
            for aura, borne in kit.auras.get(hook, ()):
                if (felt := aura.felt(self, source, borne, fighter)) is not None:
                    key = (felt.effect, id(aura.gives))
                    if key not in shed or (felt.x - shed[key][1].x) * aura.strength > 0:
                        shed[key] = (aura.gives, felt)
        for zone in self.state.zones:
            if (lent := self.kit_of(zone).hooks.get(hook)) and self.is_in(zone, fighter):
                shed |= {(borne.effect, id(piece)): (piece, borne) for piece, borne in lent}
        return sorted([*(own or ()), *shed.values()], key=lambda pair: pair[0].order) if shed else own

    def modify(self, hook: str, fighter: int, value: T, about: About = NOTHING) -> T:
        """A value, once the fighter's effects on this hook have had their say."""
        if hook not in self._kits[fighter].hooks and hook not in self.aura_hooks:
            return value
        for piece, borne in self._pieces(hook, fighter) or ():
            if piece.when is None or piece.when.holds(self, fighter, about):
                value = piece.modify(self, fighter, borne, value)
        return value

    def explain(self, hook: str, fighter: int, value: int, about: About = NOTHING) -> list[Term]:
        """What each effect adds to a figure."""
        terms: list[Term] = []
        if hook not in self.heard:
            return terms
        for piece, borne in self._pieces(hook, fighter) or ():
            if piece.when is None or piece.when.holds(self, fighter, about):
                before, value = value, piece.modify(self, fighter, borne, value)
                if value != before:
                    terms.append((f"effect.{borne.effect}", value - before))
        return terms

    def trigger(self, hook: str, fighter: int, about: About = NOTHING) -> Rule[bool]:
        """Play a fighter's triggers for a moment. Where the moment is a question, the first to say yes settles it."""
        value = False
        if hook not in self._kits[fighter].hooks and hook not in self.aura_hooks:
            return value
        for piece, borne in self._pieces(hook, fighter) or ():
            if value or (self.state.fighters[fighter].out and hook != Hook.RETURNS):
                break
            if piece.when is None or piece.when.holds(self, fighter, about):
                value = yield from self._fire(piece, fighter, borne, about)
        return value

    def amend(self, hook: str, fighter: int, value: T, about: About = NOTHING) -> Rule[T]:
        """Like `modify`, where a piece may roll and ask first."""
        for piece, borne in self._pieces(hook, fighter) or ():
            if not self[fighter].out and (piece.when is None or piece.when.holds(self, fighter, about)):
                value = yield from piece.amend(self, fighter, borne, about, value)
        return value

    def witness(self, hook: str, fighters: Iterable[int], about: About) -> Rule[None]:
        """Play a moment for each of these fighters who has anything on it."""
        for fighter in fighters if hook in self.heard else ():
            if hook in self._kits[fighter].hooks or hook in self.aura_hooks:
                yield from self.trigger(hook, fighter, about)

    def bearers(self, hook: str) -> Sequence[int]:
        """In order, every fighter who `listens` on a hook, on the table or not, and maybe some others."""
        if hook not in self.heard:
            return ()
        return self.heard[hook] or range(len(self.state.fighters))

    def listens(self, hook: str, fighter: int) -> bool:
        """Whether a fighter may have anything on a hook."""
        return hook in self._kits[fighter].hooks or hook in self.aura_hooks

    def printed(self, fighter: int, stat: Stat) -> Any:
        """A characteristic on the card, with the changes that count as printed."""
        return self.modify(PRINTED[stat], fighter, self.on_card(fighter, stat))

    def value(self, fighter: int, stat: Stat) -> int:
        """A characteristic as it stands. None goes below 0."""
        value: int = self.modify(VALUE[stat], fighter, self.on_card(fighter, stat))
        return max(value, 0)

    def mov(self, fighter: int) -> float:
        me = self.state.fighters[fighter]
        if not me.level and me.bound is None:
            mov = self.modify(_MOV, fighter, me.profile.mov)
            return mov if mov >= 0.0 else 0.0
        return self.mov_towards(fighter, me.bound)

    def mov_towards(self, fighter: int, level: int | None) -> float:
        """The MOV of a fighter who changes to this altitude on the way, or with None of one who stays at his own."""
        card, aloft = self[fighter].profile, self[fighter].level or level is not None
        mov = card.mov_flying if aloft and card.mov_flying is not None else card.mov
        levels = 0 if level is None else max(abs(level - self[fighter].level), 1)
        return max(self.modify(_MOV, fighter, mov) - CLIMB * levels, 0.0)

    def terms(self, fighter: int, stat: Stat) -> list[Term]:
        """A characteristic as its printed value and the changes to it."""
        printed = ON_CARD[stat](self.state.fighters[fighter].profile)
        terms = [(_SOURCE[stat], printed)]
        if (hook := VALUE[stat]) in self._kits[fighter].hooks or hook in self.aura_hooks:
            terms += self.explain(hook, fighter, printed)
            if len(terms) > 1 and (total := total_of(terms)) < 0:
                terms.append(("source.floor", -total))
        return terms


def _layout_of(state: State, half_will_do: bool) -> Layout:
    fighters = state.fighters
    airborne = {one.id: one.level for one in fighters if one.level}
    return Layout([_base_of(one) for one in fighters], airborne, half_will_do)


def _base_of(fighter: Fighter) -> Box | None:
    return None if fighter.pose is None else box_at(fighter.pose, fighter.profile.base)
