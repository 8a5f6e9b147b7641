"""Mutagenic/X. The books let its points be spent at any time: they are offered wherever that could matter."""

from collections.abc import Callable
from math import ceil

from aarklash.editions.common.conditions import All, Did, Has, InMelee, Is, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import Adds, Makes, Trigger, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.exchanges import WEAPONS_OWN_STR
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

# A moment: he has just been given a die.
GIVEN_A_DIE = "given-a-mutagen-die"
# The kinds of decision that one standing order answers.
DECISIONS = ("mutagen-die", "mutagen-roll", "mutate", "mutate-test")
_DIE, _POINTS = "mutagen-die", "mutagen-points"
# Its own hooks: whether a 1 on the die gives nothing, and the most points that one characteristic may take.
ONE_FAILS, MOST_IN_ONE = "mutagen-one-fails", "mutagen-most-in-one"
# The least total that gives any points; whether he may take a die; and one that says that the ability works.
LEAST_POINTS, TAKES_MUTAGEN, MUTATES = "mutagen-least", "takes-mutagen", "mutates"
# How many dice he rolls, of which the best counts.
MUTAGEN_DICE = "mutagen-dice"
HOLDS_DIE, HAS_ROLLED = Has(_DIE), Did("rolled-mutagen")
_RAISED = {
    Stat.MOV: N_("Mutated MOV/X"),
    Stat.INI: N_("Mutated INI/X"),
    Stat.ATT: N_("Mutated ATT/X"),
    Stat.STR: N_("Mutated STR/X"),
    Stat.DEF: N_("Mutated DEF/X"),
    Stat.RES: N_("Mutated RES/X"),
}


def camps_share(table: Table, bearer: int, ability: str) -> tuple[float, list[int]]:
    """The hundreds of A.P. of the camp's mutants, and those who can take a die. Only the first of them is told."""
    seat = table[bearer].seat
    in_play = [one.id for one in table.state.fighters if one.seat == seat and not one.out]
    mutants = [fighter for fighter in in_play if table.has(fighter, ability)]
    able = [fighter for fighter in mutants if table[fighter].pose is not None and MUTATES in table.kit(fighter).hooks]
    if bearer != able[0]:
        return 0, []
    takers = [fighter for fighter in able if table.modify(TAKES_MUTAGEN, fighter, True)]
    return sum(table.cost(fighter) for fighter in mutants) / 100, takers


def hand_out_dice(
    table: Table, bearer: int, borne: Borne, about: About, rounded: Callable[[float], int] = ceil
) -> Rule[None]:
    hundreds, takers = table.once(camps_share, bearer, borne.effect)
    seat, dice, able = table[bearer].seat, rounded(hundreds), [*takers]
    for left in range(min(dice, len(able)), 0, -1):
        options = [Answer("bestow", target=fighter, name=_DIE) for fighter in able]
        answer = options[0] if left == len(able) else (yield from choose(seat, "mutagen-die", options, left=left))
        yield from assign_die(table, able.pop(options.index(answer)))


def assign_die(table: Table, mutant: int) -> Rule[None]:
    give_die(table, mutant)
    yield from table.trigger(GIVEN_A_DIE, mutant)


def give_die(table: Table, mutant: int) -> None:
    table.confer(mutant, _DIE, Until.ROUND)


def offer_roll(table: Table, mutant: int) -> Rule[None]:
    """Ask whether he rolls his die now, if he holds one."""
    if not table.has(mutant, _DIE) or (ability := table.kit(mutant).find("mutagenic")) is None:
        return
    options = [Answer("roll-mutagen", mutant), Answer("wait", mutant)]
    if (yield from choose(table[mutant].seat, "mutagen-roll", options, subject=mutant)).verb == "wait":
        return
    table.lose(mutant, _DIE)
    table.note(mutant, HAS_ROLLED.deed)
    yield from roll_points(table, mutant, int(ability.x))


def roll_points(table: Table, mutant: int, x: int) -> Rule[None]:
    faces = yield Roll("mutagenic", table[mutant].seat, table.modify(MUTAGEN_DICE, mutant, 1))
    points = 0 if max(faces) == 1 and table.modify(ONE_FAILS, mutant, True) else max(max(faces) + x, 0)
    points *= points >= table.modify(LEAST_POINTS, mutant, 0)
    keep_points(table, mutant, points_of(table, mutant) + points)
    table.emit("event.mutagen", subject=mutant, rolls=(faces,), points=points)


class _Mutates(Trigger, frozen=True):
    """Offers to roll the die, then to spend points on the characteristics that matter at this moment."""

    moment: str
    stats: tuple[Stat, ...]

    def hooks(self) -> tuple[str, ...]:
        return (self.moment,)

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        yield from offer_roll(table, bearer)
        for stat in self.stats:
            yield from spend_points(table, bearer, borne, stat)


def spend_points(table: Table, bearer: int, borne: Borne, stat: Stat, *, for_test: bool = False) -> Rule[int]:
    """Offer his points for one characteristic, and say how many were spent."""
    if not (points := points_of(table, bearer)):
        return 0
    raised, wait = f"mutated-{stat}", Answer("wait", bearer)
    already = table.count(bearer, raised)
    most = min(already + points, table.modify(MOST_IN_ONE, bearer, 2 + max(int(borne.x), 0), About(style=stat)))
    options = [
        wait,
        *(Answer("mutate", bearer, values=(total,), name=raised) for total in range(already + 1, most + 1)),
    ]
    kind, options = ("mutate-test", options[::-1]) if for_test else ("mutate", options)
    answer = yield from choose(table[bearer].seat, kind, options, subject=bearer, stat=str(stat), points=points)
    if answer == wait:
        return 0
    keep_points(table, bearer, points + already - answer.values[0])
    table.gain(bearer, raised, Until.ROUND, answer.values[0])
    table.emit("event.mutates", subject=bearer, stat=str(stat), points=answer.values[0])
    return answer.values[0] - already


def points_of(table: Table, mutant: int) -> int:
    return table.count(mutant, _POINTS)


def keep_points(table: Table, bearer: int, points: int) -> None:
    table.lose(bearer, _POINTS)
    if points:
        table.gain(bearer, _POINTS, Until.ROUND, points)


MUTATIONS = (
    Makes(MUTATES),
    _Mutates(Hook.ACTIVATED, (Stat.MOV,)),
    _Mutates(Hook.DISENGAGING, (Stat.INI, Stat.STR)),
    _Mutates(Hook.BEFORE_INITIATIVE, (Stat.INI,)),
    _Mutates(Hook.PLACING, ()),
    _Mutates(Hook.BEFORE_EXCHANGE, (Stat.ATT, Stat.DEF)),
    _Mutates(Hook.STRIKING, (Stat.STR,), when=All((InMelee(), Not(Is(WEAPONS_OWN_STR))))),
    _Mutates(Hook.STRUCK, (Stat.RES,)),
    _Mutates(Hook.PURSUING, (Stat.MOV,)),
)
MUTAGEN_MARKS = (
    mark(N_("Mutagen die"), N_("Has a Mutagenic die to roll this round.")),
    mark(N_("Mutagen points/X"), N_("Has X Mutagenic points to spend this round.")),
    *(mark(name, N_("Raised by X."), Adds(VALUE[stat], X())) for stat, name in _RAISED.items()),
)
