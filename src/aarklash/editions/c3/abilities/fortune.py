"""Abilities that change a test just before or just after its dice."""

from aarklash.editions.skirmish.conditions import Did, Not
from aarklash.editions.skirmish.define import active, passive
from aarklash.editions.skirmish.hooks import About, Hook, Stat
from aarklash.editions.skirmish.pieces import Amends, Denies
from aarklash.editions.skirmish.rules.trials import Rolled, may_roll_again, roll_again
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.concentration import concentration
from aarklash.editions.skirmish.talents.resolve import RESOLVES
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_LUCK = "luck"


def _try_luck(table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    test, result = rolled.test, rolled.thrown.result or 0
    if test.stat is Stat.STR or not may_roll_again(table, rolled):
        return rolled
    if rolled.rival is None:
        lost = not test.passed(result)
        # A mana recovery roll has no difficulty, and the higher it is the better.
        improvable = result < test.difficulty + test.margin or (test.stat is Stat.POW and not test.against)
    else:
        lost, improvable = result < rolled.rival, result == rolled.rival
    if not (lost or improvable):
        return rolled
    use, keep = Answer("use-luck", bearer), Answer("keep-luck", bearer)
    facts = {"subject": bearer, "stat": str(test.stat)}
    if (yield from choose(test.seat, "luck", [use, keep] if lost else [keep, use], total=result, **facts)) == keep:
        return rolled
    table.note(bearer, _LUCK)
    table.emit("event.uses-luck", **facts)
    return (yield from roll_again(rolled))


EFFECTS = (
    *concentration(
        N_(
            "Each round, has X points to share among the characteristics that his card lists, when he likes. ATT and "
            "DEF rise only between exchanges. The points last for the round."
        )
    ),
    passive(N_("Cursed"), N_("Never rolls a die again, whatever would allow it."), Denies(Hook.MAY_REROLL)),
    active(
        N_("Luck"),
        N_("Once a round, may cancel a test that he has just made, unless it is of STR, and make it again for good."),
        Amends(Hook.AFTER_TEST, _try_luck, when=Not(Did(_LUCK))),
    ),
    active(
        N_("Resolution/X"),
        N_("Once a round, may add X to an Initiative, Attack, Defence or Courage test before he rolls it."),
        RESOLVES,
    ),
)
