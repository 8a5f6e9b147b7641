"""A combat lifted off the table, so that the same match-up is the same position wherever it is fought.

All that is left behind has a stand-in that raises `LeftOut` at any use. So a combat that can be played in the ring goes
as it would on the table, and no effect has to say what it looks at.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, NoReturn

from msgspec import Struct
from msgspec.structs import asdict, replace

from aarklash.editions.outlooks import LeftOut
from aarklash.editions.skirmish.ground.layout import Layout
from aarklash.editions.skirmish.hearing import EVERYTHING
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.state import NO_CARD, Fighter, Setup, State
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Ruleset, Step
from aarklash.kernel.effects import Borne

# The fields that are taken along as they are. None holds an id or a place.
_OF_A_FIGHTER = {"seat", "profile", "out", "wound", "breaches", "extras", "level", "bound", "gems", "faith"}
_OF_HIS_ROUND = {"did", "assaulted", "charged", "fought", "pursuits"}
# The steps whose last argument is a fighter, and which have no other id.
_FOR_A_FIGHTER = ("combat.place", "moment.one")
_USES = (
    "getattr bool str format index int float len iter contains getitem eq ne lt le gt ge neg "
    "add radd sub rsub mul rmul truediv rtruediv floordiv rfloordiv mod rmod"
)


def _trip(*_: Any) -> NoReturn:
    raise LeftOut


def _is_no_card(_: Any, other: object) -> bool:
    return other != NO_CARD and _trip()


_TRIPS = {f"__{use}__": _trip for use in _USES.split()} | {"__hash__": object.__hash__}
_LEFT: Any = type("Left", (), _TRIPS)()
_SomeCard = type("SomeCard", (), _TRIPS | {"__eq__": _is_no_card, "__hash__": lambda _: 0})


@cache
def _some_card(_: int) -> Any:
    """It tells only that a combatant has a card. Each has his own, of one hash, so that a set of cards trips too."""
    return _SomeCard()


class Ringed(State, kw_only=True):
    """The combatants are numbered from 0, in their order. One stand-in after them is everybody else."""

    # The hooks on which somebody may have a say that depends on where he stands.
    overheard: frozenset[str]


class Ring(Table):
    state: Ringed

    def __init__(self, ruleset: Ruleset, setup: Setup, state: Ringed, log: Any = None) -> None:
        super(Table, self).__init__(ruleset, state, log)
        combatants = state.fighters[:-1]
        self.setup, self.terrain, self._depth, self.heard = setup, _LEFT, 0, EVERYTHING
        boxes = [None if one.pose is None else _LEFT for one in combatants]
        self.layout = Layout([*boxes, _LEFT], {one.id: one.level for one in combatants if one.level})
        self._kits = [ruleset.kit(one.effects) for one in combatants]
        self._find_auras()

    def _find_auras(self) -> None:
        self.aura_hooks = {hook for kit in self._kits for hook in kit.auras} | self.state.overheard

    def _pieces(self, hook: str, fighter: int) -> list[tuple[Any, Borne]] | None:
        if hook in self.aura_hooks:
            raise LeftOut
        return super()._pieces(hook, fighter)

    def mourners(self) -> list[int]:
        if Hook.FALLS in self.aura_hooks:
            raise LeftOut
        return [one.id for seat in (0, 1) for one in self.state.fighters[:-1] if one.seat == seat and not one.out]


def ring_of(table: Table) -> tuple[Ring, dict[int, int]] | None:
    """The combat under way, and each combatant's number in it. None if an id may lie where it cannot be renumbered."""
    state, combat = table.state, table.combat
    numbers = {one: number for number, one in enumerate(sorted(hand.fighter for hand in combat.hands))}
    if (
        combat.swings
        or any(hand.struck for hand in combat.hands)
        or any(table[one].out != (table[one].pose is None) for one in numbers)
        or any(letter.isdigit() for one in numbers for deed in table[one].did for letter in deed)
        or any(one.args and (one.name not in _FOR_A_FIGHTER or one.args[-1] not in numbers) for one in state.agenda)
    ):
        return None
    mourned = any(Hook.FALLS in table.kit(one).hooks for one in table.mourners() if one not in numbers)
    changes: dict[str, Any] = {
        "agenda": tuple(_renumbered(one, numbers) for one in state.agenda),
        "fighters": (*(_combatant(table[one], numbers) for one in numbers), _LEFT),
        "combat": replace(combat, hands=tuple(replace(one, fighter=numbers[one.fighter]) for one in combat.hands)),
        "zones": _LEFT if any(one.tie and one.owner in numbers for one in state.zones) else (),
        "overheard": frozenset([*table.aura_hooks, *[Hook.FALLS] * mourned]),
    }
    ringed = Ringed(**_only(state, {"phase", "combats"}) | changes)
    return Ring(table.ruleset, Setup(**_only(table.setup, {"options", "reconstructions"})), ringed), numbers


def _only(record: Struct, kept: set[str]) -> dict[str, Any]:
    """No stand-in can notice `is None`, so None stays."""
    return {name: value if name in kept or value is None else _LEFT for name, value in asdict(record).items()}


def _renumbered(one: Step, numbers: Mapping[int, int]) -> Step:
    return Step(one.name, (*one.args[:-1], numbers[int(one.args[-1])])) if one.args else one


def _combatant(one: Fighter, numbers: Mapping[int, int]) -> Fighter:
    effects = tuple(old if old.by is None else replace(old, by=numbers.get(old.by, _LEFT)) for old in one.effects)
    card = NO_CARD if one.card == NO_CARD else _some_card(numbers[one.id])
    changes: dict[str, Any] = {"id": numbers[one.id], "card": card, "effects": effects}
    return Fighter(**_only(one, _OF_A_FIGHTER | _OF_HIS_ROUND) | changes)
