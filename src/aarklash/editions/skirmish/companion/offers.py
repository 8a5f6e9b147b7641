"""What a fighter at a real table may set out to do."""

from collections.abc import Sequence

from aarklash.editions.skirmish.companion.mapless import Mapless
from aarklash.editions.skirmish.companion.stated import StatedTable
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.rules.activation import routines
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import Deed, deeds
from aarklash.editions.skirmish.rules.firing import can_fire
from aarklash.editions.skirmish.state import Phase, Turn
from aarklash.kernel.effects import Until


class Offers(Mapless):
    invoking_verbs: Sequence[str] = ("cast", "call", "work")

    def _in_his_turn(self, table: StatedTable, fighter: int) -> StatedTable:
        """Whatever a distance might allow is offered: the players are asked when it comes to it."""
        trial = self.board(table.setup, table.state)
        trial.state.turn, trial.state.phase = Turn(table[fighter].seat, (fighter,), (fighter,)), Phase.ACTIVATION
        trial.presumed = True
        return trial

    def routines(self, table: StatedTable, fighter: int) -> list[str]:
        """His ways to fire. Walking first is the same to the dice as walking afterwards."""
        if table[fighter].profile.weapon is None:
            return []
        table = self._in_his_turn(table, fighter)
        ways = routines(table, fighter) if can_fire(table, fighter) else ()
        return list(dict.fromkeys(way.verb for way in ways if way.parts[0] == "fire"))

    def powers(self, table: StatedTable, fighter: int) -> dict[str, list[int]]:
        """Those that he can use now, each with its possible targets."""
        table = self._in_his_turn(table, fighter)
        names = [deed.answer.name for deed in self.deeds(table, fighter) if deed.answer.verb in self.invoking_verbs]
        return {name: list(dict.fromkeys(way.target for way in casts(table, fighter, name))) for name in names}

    def deeds(self, table: StatedTable, fighter: int) -> Sequence[Deed]:
        return deeds(table, fighter) if table.listens(Hook.DEEDS, fighter) else ()

    def lasting(self, table: StatedTable) -> list[str]:
        """The powers of this game that stay on their target for the round."""
        known = [borne.effect for one in table.state.fighters for borne in one.effects if borne.known]
        cards = {name: self.ruleset.effects[name].card for name in known if name in self.ruleset.effects}
        return [name for name, card in cards.items() if getattr(card, "until", None) is Until.ROUND]

    def may_assault(self, table: StatedTable, fighter: int) -> bool:
        return not (routed(table, fighter) or is_inert(table, fighter))
