"""Concentration/X. The book lets its points be spent at any time: they are offered wherever that could matter."""

from functools import partial

from aarklash.editions.common.conditions import InMelee
from aarklash.editions.common.define import active, mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.labels import read_points
from aarklash.editions.common.pieces import Adds, Trigger, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Amends
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.fear import face_rising_fear, fear_levels
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import before_assaults, gains_by_more, raised
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# Yes or no: whether his points may go to the characteristic that is the style.
CONCENTRATES_ON = "concentrates-on"
# The kinds of decision that one standing order answers.
DECISIONS = ("concentrate", "concentrate-test")
_RAISED = {
    Stat.MOV: N_("Concentrated MOV/X"),
    Stat.INI: N_("Concentrated INI/X"),
    Stat.ATT: N_("Concentrated ATT/X"),
    Stat.STR: N_("Concentrated STR/X"),
    Stat.DEF: N_("Concentrated DEF/X"),
    Stat.RES: N_("Concentrated RES/X"),
    Stat.AIM: N_("Concentrated AIM/X"),
    Stat.COU: N_("Concentrated COU/X"),
    Stat.FEAR: N_("Concentrated FEAR/X"),
    Stat.DIS: N_("Concentrated DIS/X"),
    Stat.POW: N_("Concentrated POW/X"),
}
_MARKS = {stat: f"concentrated-{stat}" for stat in _RAISED}


def _offer(table: Table, bearer: int, borne: Borne, stat: Stat, *, for_test: bool = False) -> Rule[int]:
    """Offer what points are left for one characteristic, and say how many were spent."""
    if not table.modify(CONCENTRATES_ON, bearer, not borne.label or stat in borne.label.split(), About(style=stat)):
        return 0
    points = int(borne.x) - sum(table.count(bearer, one) for one in _MARKS.values())
    already, wait = table.count(bearer, _MARKS[stat]), Answer("wait", bearer)
    options = [wait]
    options += [Answer("mutate", bearer, values=(already + more,), name=_MARKS[stat]) for more in range(1, points + 1)]
    kind, options = ("concentrate-test", options[::-1]) if for_test else ("concentrate", options)
    answer = yield from choose(table[bearer].seat, kind, options, subject=bearer, stat=str(stat), points=points)
    if answer == wait:
        return 0
    table.gain(bearer, answer.name, Until.ROUND, answer.values[0])
    table.emit("event.concentrates", subject=bearer, stat=str(stat), points=answer.values[0])
    return answer.values[0] - already


class Concentrates(Trigger, frozen=True):
    moment: str
    stats: tuple[Stat, ...]

    def hooks(self) -> tuple[str, ...]:
        return (self.moment,)

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        for stat in self.stats:
            if self.moment is not Hook.BEFORE_EXCHANGE or _may_test(table, bearer, stat):
                yield from _offer(table, bearer, borne, stat)


def _may_test(table: Table, bearer: int, stat: Stat) -> bool:
    """Whether he has dice left for this. A defence die may earn an attack."""
    hand = table.hand(bearer)
    return hand.defence + hand.spare + hand.ward + (hand.attack if stat is Stat.ATT else 0) > 0


def _before_test(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    # A test made with another's value, such as a commander's, gains nothing from his own.
    own = test.terms[0][0] == f"stat.{test.stat}"
    if not own or test.stat not in (Stat.AIM, Stat.COU, Stat.DIS, Stat.POW) or not gains_by_more(test):
        return test
    # FEAR stands for Courage, so either word on the card will do.
    stat = Stat.FEAR if test.stat is Stat.COU and Stat.FEAR in borne.label.split() else test.stat
    spent = yield from _offer(table, bearer, borne, stat, for_test=True)
    return raised(test, _MARKS[stat], spent) if spent else test


def _before_assault(table: Table, bearer: int, borne: Borne, assailant: int, target: int) -> Rule[None]:
    if table[bearer].profile.fear is not None:
        before = fear_levels(table)
        if (yield from _offer(table, bearer, borne, Stat.FEAR)):
            yield from face_rising_fear(table, before)


def _adds(stat: Stat) -> list[Adds]:
    return [Adds(VALUE[one], X()) for one in ((stat, Stat.COU) if stat is Stat.FEAR else (stat,))]


def concentration(summary: str, *more: Concentrates, barred: tuple[Stat, ...] = ()) -> tuple[Effect, ...]:
    """The ability and its marks. A card that lists no characteristics may raise any that is not barred."""
    ability = active(
        N_("Concentration/X"),
        summary,
        Concentrates(Hook.ACTIVATED, (Stat.MOV,)),
        Concentrates(Hook.DISENGAGING, (Stat.INI, Stat.STR)),
        Concentrates(Hook.BEFORE_INITIATIVE, (Stat.INI,)),
        Concentrates(Hook.BEFORE_EXCHANGE, (Stat.ATT, Stat.DEF)),
        Concentrates(Hook.STRIKING, (Stat.STR,), when=InMelee()),
        Concentrates(Hook.STRUCK, (Stat.RES,)),
        Concentrates(Hook.PURSUING, (Stat.MOV,)),
        Amends(Hook.BEFORE_TEST, _before_test),
        *before_assaults(_before_assault),
        *more,
        takes_word=True,
        card=partial(read_points, barred),
    )
    return ability, *(mark(name, N_("Raised by X."), *_adds(stat)) for stat, name in _RAISED.items())
