"""The second edition at a real table. A miracle or a shot takes the round on to its own phase."""

from collections.abc import Sequence
from types import MappingProxyType

from aarklash.editions.c2.counter_shooting import offer_at_a_real_table
from aarklash.editions.c2.mystic.incantation import PROLONGED, RAPID, pace_of
from aarklash.editions.c2.mystic.timing import powers_at_hand
from aarklash.editions.c2.shooting import ACCURATE, QUICK
from aarklash.editions.common.mystic.powers import School, power_of
from aarklash.editions.skirmish.companion.staging import Staging
from aarklash.editions.skirmish.companion.stated import StatedTable
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.deeds import CAST, RAN, WALKED, Deed
from aarklash.editions.skirmish.rules.firing import can_fire
from aarklash.editions.skirmish.rules.moments import for_everyone
from aarklash.editions.skirmish.state import Phase
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import StepRule, step
from aarklash.kernel.requests import Rule

# For each way to fire: how he has moved, and at what pace he shoots.
_ROUTINES: dict[str, tuple[tuple[str, ...], str]] = {
    "fire": ((), ""),
    "fire-accurately": ((), ACCURATE.mark),
    "fire-quickly": ((), QUICK.mark),
    "walked-and-fires": ((WALKED,), ""),
    "walked-and-fires-accurately": ((WALKED,), ACCURATE.mark),
    "walked-and-fires-quickly": ((WALKED,), QUICK.mark),
    "ran-and-fires": ((WALKED, RAN), ""),
}
# More T.F. than any miracle asks.
_PLENTY = 99


class Staging2(Staging):
    rests = MappingProxyType({**Staging.rests, "divination.rest": Phase.DIVINATION, "shooting.rest": Phase.SHOOTING})

    def steps(self) -> dict[str, StepRule]:
        return super().steps() | {
            "round.divination": self._divination,
            "round.shooting": _shooting,
            "counter-shot.consider": offer_at_a_real_table,
            "stated.call": _call,
            "stated.cast": _cast,
            "stated.shooting-turn": _shooting_turn,
        }

    def _divination(self, table: StatedTable) -> None:
        """Faith is renewed, and the players say who calls."""
        self._steps["round.divination"](table)
        table.state.agenda = tuple(one for one in table.state.agenda if one.name != "divination.order")

    def routines(self, table: StatedTable, fighter: int) -> list[str]:
        def able(moves: tuple[str, ...]) -> bool:
            trial = self._in_his_turn(table, fighter)
            _moved(trial, fighter, moves)
            return can_fire(trial, fighter)

        armed = table[fighter].profile.weapon is not None
        return [verb for verb, (moves, _) in _ROUTINES.items() if armed and able(moves)]

    def deeds(self, table: StatedTable, fighter: int) -> Sequence[Deed]:
        """Before the divination phase, nobody knows how much faith he will have."""
        if step("round.divination") in table.state.agenda:
            table.update(fighter, faith=_PLENTY)
        return [deed for school in (School.SPELL, School.MIRACLE) for deed in powers_at_hand(table, fighter, school)]

    def then_fire(self, table: StatedTable, fighter: int, routine: str) -> Answer:
        moves, pace = _ROUTINES[routine]
        _moved(table, fighter, moves)
        self.then_in(table, "round.shooting", "shooting.rest", step("stated.shooting-turn", fighter, pace, 1))
        return Answer("open-fire", fighter)

    def then_invoke(self, table: StatedTable, fighter: int, power: str) -> None:
        if power_of(table, power).school is School.MIRACLE:
            self.then_in(table, "round.divination", "divination.rest", step("stated.call", fighter))
        else:
            self.then_in(table, "round.shooting", "shooting.rest", step("stated.cast", fighter))


def _moved(table: StatedTable, fighter: int, moves: tuple[str, ...]) -> None:
    table.update(fighter, did=(*(one for one in table[fighter].did if one not in (WALKED, RAN)), *moves))


def _shooting(table: StatedTable) -> None:
    """The players keep to the order of Initiative themselves."""
    table.state.phase = Phase.SHOOTING
    table.then(for_everyone(Hook.PHASE_BEGINS))


def _call(table: StatedTable, fighter: int) -> None:
    table.state.phase = Phase.DIVINATION
    table.then(step("divination.act", fighter))


def _cast(table: StatedTable, fighter: int) -> Rule[None]:
    """The pace of his first spell holds for the round."""
    table.state.phase = Phase.SHOOTING
    if CAST not in table[fighter].did and not pace_of(table, fighter):
        paces = [Answer("pace", fighter, name=pace.mark) for pace in (PROLONGED, RAPID)]
        answer = yield from choose(
            table[fighter].seat, "incantation-pace", [Answer("usual-pace"), *paces], subject=fighter
        )
        if answer.name:
            table.note(fighter, answer.name)
            table.emit("event.announces-pace", subject=fighter, name=answer.name)
    table.then(step("shooting.turn", fighter, pace_of(table, fighter), 0))


def _shooting_turn(table: StatedTable, fighter: int, pace: str, shots: int) -> None:
    table.state.phase = Phase.SHOOTING
    table.then(step("shooting.turn", fighter, pace, shots))
