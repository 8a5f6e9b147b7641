"""What the abilities that raise a figure at the last moment have in common."""

from collections.abc import Callable

from msgspec.structs import replace

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Trigger
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Radiates, Script
from aarklash.editions.skirmish.rules.assaults import assault_of
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Piece
from aarklash.kernel.requests import Rule


def is_initiative(test: Test) -> bool:
    return test.stat is Stat.INI and not test.against


def gains_by_more(test: Test) -> bool:
    """Whether a bonus could change what comes of a test."""
    if test.doomed:
        return False
    open_ended = test.margin > 0 or (not test.against and test.stat is not Stat.ATT)
    return open_ended or test.bonus + (2 if test.one_fails else 1) < test.difficulty


def raised(test: Test, effect: str, amount: int) -> Test:
    """A test whose characteristic has risen since it was worked out."""
    return replace(test, terms=(*test.terms, (f"effect.{effect}", amount)), characteristic=test.characteristic + amount)


class Lapses(Trigger, frozen=True):
    """Like `Ends`, for a mark too brief to be worth a line in the log."""

    moments: tuple[str, ...]

    def hooks(self) -> tuple[str, ...]:
        return self.moments

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        table.lose(bearer, borne.effect)
        yield from ()


def _is_assailed_by(table: Table, bearer: int, about: About) -> bool:
    assaults = table.state.turn.assaults if table.state.turn else ()
    return any((one.fighter, one.target) == (about.other, bearer) for one in assaults)


def before_assaults(rule: Callable[[Table, int, Borne, int, int], Rule[None]]) -> tuple[Piece, ...]:
    """Plays `rule(table, bearer, borne, assailant, target)` before an assault by the bearer or on him."""

    def own(table: Table, assailant: int, borne: Borne, about: About) -> Rule[None]:
        return rule(table, assailant, borne, assailant, assault_of(table, assailant).target)

    def lent(table: Table, assailant: int, borne: Borne, about: About) -> Rule[None]:
        target = assault_of(table, assailant).target
        for held in table.kit(target).held:
            if held.effect == borne.effect and not table[target].out:
                yield from rule(table, target, held, assailant, target)

    # The target has no moment of his own so early, so he lends the piece to his assailant.
    return Script(Hook.ASSAULTING, own), Radiates(Script(Hook.ASSAULTING, lent), Holds(_is_assailed_by))
