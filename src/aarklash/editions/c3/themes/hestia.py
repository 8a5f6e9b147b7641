"""The House of Hestia."""

from collections.abc import Iterator

from aarklash.editions.c3.themes.bonds import Faction
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.names import Called
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.tactics.trying import gain_of
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

HESTIA = Faction("Obscure House: Hestia", "acheron", "Hestia", "army-of-the-dead", ("Ganzhyr",))
_SKELETONS = (
    *("Skeleton spearman", "Skeleton spearmen", "Skeleton warrior", "Skeleton in armour"),
    *("Lancier squelette", "Guerrier squelette", "Squelette en armure"),
)
_MOST = 3
_PURSUITS = (N_("Blazing pursuit I"), N_("Blazing pursuit II"), N_("Blazing pursuit III"))


def _ways(table: Table, bearer: int) -> Iterator[Answer]:
    """The values are the points taken from ATT, then those that go to INI and to Implacable/X."""
    for points in range(1, min(table.value(bearer, Stat.ATT), _MOST) + 1):
        for ini in range(points, -1, -1):
            yield Answer("destructor", bearer, values=(points, ini, points - ini))
        yield Answer("strategist", bearer, values=(points, 0, 0))


def _take(table: Table, bearer: int, answer: Answer) -> Rule[None]:
    points, ini, pursuits = answer.values
    table.gain(bearer, "blazing-toll", Until.ROUND, points)
    if answer.verb == "strategist":
        table.gain(bearer, "blazing-strategy", Until.ROUND, points)
    if ini:
        table.gain(bearer, "blazing-speed", Until.ROUND, ini)
    if pursuits:
        table.gain(bearer, f"blazing-pursuit-{'i' * pursuits}", Until.ROUND)
    table.emit(f"event.{answer.verb}", subject=bearer, points=points, ini=ini, pursuits=pursuits)
    yield from ()


def _blaze(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    options = [Answer("decline", bearer), *_ways(table, bearer)]
    answer = yield from choose(table[bearer].seat, "blazing-lord", options, subject=bearer)
    if answer.values:
        yield from _take(table, bearer, answer)


def _best_blaze(odds: Prospects, decision: Decision) -> Answer:
    def gain(answer: Answer) -> float:
        return gain_of(odds, lambda trial: _take(trial, answer.subject or 0, answer)) if answer.values else 0.0

    return max((one for one in decision.options if one.values[:1] == one.values[1:2]), key=gain)


TACTICS = {"blazing-lord": _best_blaze}
STANDING_ORDERS = {"talents": ("blazing-lord",)}
EFFECTS = (
    HESTIA.shared(
        N_("Army of the dead"),
        N_("Costs nothing. Skeleton spearmen, skeleton warriors and skeletons in armour cost 2 A.P. less."),
        Adds(Hook.COST, -2, when=Called(_SKELETONS)),
        dues=0,
    ),
    HESTIA.solo(
        N_("Blazing lord"),
        N_(
            "Before each Tactical roll, may give up 1 to 3 ATT for the round. A Destructor shares the points between "
            "INI and Implacable/X (3 at most); a Strategist adds them to his Discipline tests."
        ),
        Script(Hook.STRATEGY, _blaze),
        cost=3,
    ),
    HESTIA.element(
        N_("Fire"),
        N_("A magician Character masters Fire in place of one of his Elements other than Darkness."),
        "darkness",
        id="fire-of-hestia",
        aliases=("Fire (Hestia)",),
    ),
    mark(N_("Blazing toll/X"), N_("ATT -X for the round."), Adds(VALUE[Stat.ATT], X(-1))),
    mark(N_("Blazing speed/X"), N_("INI +X for the round."), Adds(VALUE[Stat.INI], X())),
    mark(N_("Blazing strategy/X"), N_("+X on Discipline tests for the round."), Bonus(X(), on=(Stat.DIS,))),
    *(
        mark(name, N_("Adds to Implacable/X for the round."), grants=(Grant("implacable", x, raises=x, cap=_MOST),))
        for x, name in enumerate(_PURSUITS, 1)
    ),
)
