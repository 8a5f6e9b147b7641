"""A bonus on one test a round, announced before the roll."""

from msgspec.structs import replace

from aarklash.editions.common.conditions import Did, Not
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Amends
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import gains_by_more, is_initiative
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

_RESOLUTION = "resolution"
_RESOLUTE = (Stat.INI, Stat.ATT, Stat.DEF, Stat.COU)


def _resolve(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    if test.stat not in _RESOLUTE or not gains_by_more(test):
        return test
    bonus = int(borne.x)
    use, keep = Answer("use-resolution", bearer, values=(bonus,)), Answer("keep-resolution", bearer)
    # The Initiative is followed by tests that need it more.
    options = [keep, use] if is_initiative(test) else [use, keep]
    if (yield from choose(test.seat, "resolution", options, subject=bearer, stat=str(test.stat))) == keep:
        return test
    table.note(bearer, _RESOLUTION)
    return replace(test, terms=(*test.terms, (source_of(borne), bonus)))


RESOLVES = Amends(Hook.BEFORE_TEST, _resolve, when=Not(Did(_RESOLUTION)))
