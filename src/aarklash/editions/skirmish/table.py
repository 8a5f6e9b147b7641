"""The table that skirmish rules play on: fighters by id, and the effects on them."""

from collections.abc import Callable, Container, Iterable, Set
from itertools import compress
from operator import is_not
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.skirmish.battlefield import terrain_of
from aarklash.editions.skirmish.hooks import NOTHING, VALUE, About, Hook, Stat
from aarklash.editions.skirmish.layout import Layout, box_at
from aarklash.editions.skirmish.state import Camp, Combat, Fighter, Hand, Setup, State, Tie, Turn, Zone
from aarklash.geometry.shapes import Box, Pose
from aarklash.kernel.edition import Board, Ruleset
from aarklash.kernel.effects import Borne, Kit, Until
from aarklash.kernel.errors import Runaway
from aarklash.kernel.messages import Event, Term
from aarklash.kernel.requests import Rule

if TYPE_CHECKING:
    from aarklash.editions.skirmish.edition import Skirmish

T = TypeVar("T")
MOST_TRIGGER_DEPTH = 20
# An aura on these hooks lets its bearer react to the fighter, and does not alter him.
_ABOUT_OTHERS = (Hook.MOVED, Hook.ASSAULTING)
# What a change of altitude takes off MOV.
CLIMB = 5
# Whoever has a piece on this hook is mere scenery, and nobody's opponent.
SCENERY = "scenery"
# The hooks on a characteristic as printed. A piece on one must be on its `VALUE` too.
PRINTED = {stat: f"printed.{stat}" for stat in Stat}
ON_CARD: dict[Stat, Callable[[Profile], Any]] = {
    Stat.MOV: lambda card: card.mov,
    Stat.INI: lambda card: card.ini,
    Stat.ATT: lambda card: card.att,
    Stat.STR: lambda card: card.strength,
    Stat.DEF: lambda card: card.defence,
    Stat.RES: lambda card: card.res,
    Stat.AIM: lambda card: card.aim or 0,
    Stat.COU: lambda card: card.morale,
    Stat.FEAR: lambda card: card.fear or 0,
    Stat.DIS: lambda card: card.dis,
    Stat.POW: lambda card: card.pow or 0,
    Stat.FAITH: lambda card: sum(card.aspects or ()),
}


_LAST_TABLE = "last-table"


class _Seating(NamedTuple):
    """What a table worked out from its fighters."""

    fighters: tuple[Fighter, ...]
    zones: tuple[Zone, ...]
    layout: Layout
    kits: tuple[Kit, ...]
    auras: set[str]
    heard: Container[str]


class _EveryHook(Container[str]):
    def __contains__(self, hook: object) -> bool:
        return True


class Table(Board[State]):
    # No fighter and no aura has anything on a hook that is not in here, so a rule need not ask each in turn.
    heard: Container[str] = _EveryHook()

    def __init__(self, ruleset: Ruleset, setup: Setup, state: State, log: list[Event] | None = None) -> None:
        super().__init__(ruleset, state, log)
        self.setup = setup
        self.terrain = terrain_of(setup.battlefield)
        self._depth = 0
        if type(self) is Table and type(state) is State:
            self._take_over(ruleset.made.get(_LAST_TABLE))
        else:
            self.layout = _layout_of(state, self.edition.half_is_contact)
            self._kits = [ruleset.kit(one.effects) for one in state.fighters]
            self._find_auras()

    def _take_over(self, last: "_Seating | None") -> None:
        """Clones and a bot's boards are made one after another, on much the same position as the last."""
        ruleset, fighters, zones = self.ruleset, self.state.fighters, self.state.zones
        if last is None or len(last.fighters) != len(fighters) or last.zones or zones:
            self.layout = _layout_of(self.state, self.edition.half_is_contact)
            self._kits = [ruleset.kit(one.effects) for one in fighters]
            self.heard = frozenset().union(*[kit.hooks for kit in self._kits])
            self._find_auras()
        else:
            self.layout, self._kits, self.aura_hooks, self.heard = last.layout, [*last.kits], last.auras, last.heard
            if fighters is last.fighters:
                return
            moved = []
            for number in compress(range(len(fighters)), map(is_not, fighters, last.fighters)):
                one, old = fighters[number], last.fighters[number]
                if one.effects is not old.effects:
                    self._set_kit(number, ruleset.kit(one.effects))
                if one.pose is not old.pose or one.level != old.level or one.profile is not old.profile:
                    moved.append(number)
            if len(moved) > 2 or any(fighters[one].level != last.fighters[one].level for one in moved):
                self.layout = _layout_of(self.state, self.edition.half_is_contact)
                self.heard = frozenset(self.aura_hooks).union(*[kit.hooks for kit in self._kits])
            else:
                for number in moved:
                    self.layout = self.layout.moved(number, _base_of(fighters[number]))
        ruleset.made[_LAST_TABLE] = _Seating(fighters, zones, self.layout, (*self._kits,), self.aura_hooks, self.heard)

    def _hear(self, hooks: Set[str]) -> None:
        if isinstance(self.heard, frozenset) and not hooks <= self.heard:
            self.heard = self.heard.union(hooks)

    def _set_kit(self, fighter: int, kit: Kit) -> None:
        was, self._kits[fighter] = self._kits[fighter], kit
        self._hear(kit.hooks.keys())
        if was.auras or kit.auras:
            self._find_auras()

    def _find_auras(self) -> None:
        """A hook that nobody radiates on costs one look-up. Rules see this through `listens`, so it must be exact."""
        self.aura_hooks = {hook for kit in self._kits for hook in kit.auras}
        for zone in self.state.zones:
            self.aura_hooks.update(self.kit_of(zone).hooks)
        self._hear(self.aura_hooks)

    @property
    def edition(self) -> "Skirmish":
        return self.ruleset.edition  # type: ignore[return-value]

    def plays_with(self, option: str) -> bool:
        return option in self.setup.options and option in self.ruleset.effects

    # Fighters and camps.

    def __getitem__(self, fighter: int) -> Fighter:
        return self.state.fighters[fighter]

    def update(self, fighter: int, **changes: Any) -> None:
        fighters = list(self.state.fighters)
        fighters[fighter] = replace(fighters[fighter], **changes)
        self.state.fighters = tuple(fighters)

    def update_camp(self, seat: int, **changes: Any) -> Camp:
        camps = list(self.state.camps)
        camps[seat] = replace(camps[seat], **changes)
        self.state.camps = tuple(camps)
        return camps[seat]

    def standing(self, seat: int) -> list[int]:
        """A seat's fighters on the table."""
        return [one.id for one in self.state.fighters if one.seat == seat and one.pose is not None]

    def mourners(self) -> list[int]:
        """Those who are told when a fighter falls."""
        return self.standing(0) + self.standing(1)

    def place(self, fighter: int, at: Pose | None) -> None:
        self.update(fighter, pose=at)
        self.layout = self.layout.moved(fighter, _base_of(self[fighter]))
        if self.state.zones:
            self._carry_zones(fighter)

    def set_level(self, fighter: int, level: int) -> None:
        self.update(fighter, level=level)
        self.layout = _layout_of(self.state, self.edition.half_is_contact)

    def enlist(self, newcomer: Fighter) -> int:
        """Add a fighter to the game, under the next id."""
        number = len(self.state.fighters)
        self.state.fighters += (replace(newcomer, id=number),)
        self._kits.append(self.ruleset.kit(newcomer.effects))
        self._hear(self._kits[-1].hooks.keys())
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
        return self.layout.box(fighter)

    def pose(self, fighter: int) -> Pose:
        box = self.layout.box(fighter)
        return Pose(box.x, box.y, box.facing)

    def foes(self, fighter: int) -> list[int]:
        """The opponents in contact with a fighter."""
        fighters = self.state.fighters
        seat = fighters[fighter].seat
        if not (touches := self.layout.touches(fighter)):
            return []
        foes = [one.other for one in touches if one.contact and fighters[one.other].seat != seat]
        if foes and SCENERY in self.heard:
            return [one for one in foes if all(SCENERY not in self._kits[who].hooks for who in (fighter, one))]
        return foes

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
        if self.state.turn is None:
            raise LookupError("no turn is under way")
        return self.state.turn

    def update_turn(self, **changes: Any) -> None:
        self.state.turn = replace(self.turn, **changes)

    @property
    def combat(self) -> Combat:
        if self.state.combat is None:
            raise LookupError("no combat is under way")
        return self.state.combat

    def hand(self, fighter: int) -> Hand:
        return next(hand for hand in self.combat.hands if hand.fighter == fighter)

    def update_hand(self, fighter: int, **changes: Any) -> None:
        hands = [replace(hand, **changes) if hand.fighter == fighter else hand for hand in self.combat.hands]
        self.state.combat = replace(self.combat, hands=tuple(hands))

    def fighting(self, seat: int) -> list[int]:
        """A seat's fighters who are left in the combat."""
        fighters = [self.state.fighters[hand.fighter] for hand in self.combat.hands]
        return [one.id for one in fighters if one.seat == seat and not one.out]

    # Effects.

    def kit(self, fighter: int) -> Kit:
        return self._kits[fighter]

    def has(self, fighter: int, effect: str) -> bool:
        return effect in self._kits[fighter].ids

    def enjoys(self, fighter: int, effect: str) -> bool:
        """Like `has`, counting an ability that another's aura lends him."""
        if self.has(fighter, effect):
            return True
        hooks = [hook for piece in self.ruleset.edition_effects[effect].pieces for hook in piece.hooks()]
        return any(borne.effect == effect for hook in hooks for _, borne in self._pieces(hook, fighter) or ())

    def count(self, fighter: int, effect: str) -> int:
        """The X of an effect that a fighter bears, or 0."""
        return next((int(one.x) for one in self[fighter].effects if one.effect == effect and not one.known), 0)

    def gain(
        self, fighter: int, effect: str, until: Until = Until.GAME, x: int = 0, label: str = "", by: int | None = None
    ) -> None:
        """Give a fighter an effect. It replaces one of the same name and label that would end at the same time."""
        same = (effect, until, label, False)
        kept = [one for one in self[fighter].effects if (one.effect, one.until, one.label, one.known) != same]
        self.bear(fighter, (*kept, Borne(effect, x, until, label=label, by=by)))

    def lose(self, fighter: int, effect: str) -> None:
        self.bear(fighter, tuple([one for one in self[fighter].effects if one.effect != effect or one.known]))

    def expire(self, fighter: int, *ends: Until) -> None:
        effects = self.state.fighters[fighter].effects
        for borne in effects:
            if borne.until in ends:
                self.bear(fighter, tuple([one for one in effects if one.until not in ends]))
                return

    def bear(self, fighter: int, effects: tuple[Borne, ...]) -> None:
        if effects != self[fighter].effects:
            self.update(fighter, effects=effects)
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
        for piece, borne in self._pieces(hook, fighter) or ():
            if value or (self[fighter].out and hook != Hook.RETURNS):
                break
            if piece.when is None or piece.when.holds(self, fighter, about):
                self._depth += 1
                if self._depth > MOST_TRIGGER_DEPTH:
                    raise Runaway(MOST_TRIGGER_DEPTH)
                try:
                    value = bool((yield from piece.fire(self, fighter, borne, about)))
                except Runaway as runaway:
                    runaway.chain.append(self.ruleset.edition_effects[borne.effect].name)
                    raise
                self._depth -= 1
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
            if self.listens(hook, fighter):
                yield from self.trigger(hook, fighter, about)

    def listens(self, hook: str, fighter: int) -> bool:
        """Whether a fighter may have anything on a hook."""
        return hook in self._kits[fighter].hooks or hook in self.aura_hooks

    def on_card(self, fighter: int, stat: Stat) -> Any:
        return ON_CARD[stat](self[fighter].profile)

    def printed(self, fighter: int, stat: Stat) -> Any:
        """A characteristic on the card, with the changes that count as printed."""
        return self.modify(PRINTED[stat], fighter, self.on_card(fighter, stat))

    def value(self, fighter: int, stat: Stat) -> int:
        """A characteristic as it stands. None goes below 0."""
        value: int = self.modify(VALUE[stat], fighter, self.on_card(fighter, stat))
        return max(value, 0)

    def mov(self, fighter: int) -> float:
        me = self[fighter]
        if not me.level and me.bound is None:
            return max(self.modify(VALUE[Stat.MOV], fighter, me.profile.mov), 0.0)
        return self.mov_towards(fighter, me.bound)

    def mov_towards(self, fighter: int, level: int | None) -> float:
        """The MOV of a fighter who changes to this altitude on the way, or with None of one who stays at his own."""
        card, aloft = self[fighter].profile, self[fighter].level or level is not None
        mov = card.mov_flying if aloft and card.mov_flying is not None else card.mov
        levels = 0 if level is None else max(abs(level - self[fighter].level), 1)
        return max(self.modify(VALUE[Stat.MOV], fighter, mov) - CLIMB * levels, 0.0)

    def terms(self, fighter: int, stat: Stat) -> list[Term]:
        """A characteristic as its printed value and the changes to it."""
        printed = self.on_card(fighter, stat)
        terms = [(f"stat.{stat}", printed), *self.explain(VALUE[stat], fighter, printed)]
        if len(terms) > 1 and (total := total_of(terms)) < 0:
            terms.append(("source.floor", -total))
        return terms


def _layout_of(state: State, half_will_do: bool) -> Layout:
    fighters = state.fighters
    airborne = {one.id: one.level for one in fighters if one.level}
    return Layout([_base_of(one) for one in fighters], airborne, half_will_do)


def _base_of(fighter: Fighter) -> Box | None:
    return None if fighter.pose is None else box_at(fighter.pose, fighter.profile.base)


def total_of(terms: Iterable[Term]) -> int:
    total = 0
    for _, amount in terms:
        total += amount
    return total
