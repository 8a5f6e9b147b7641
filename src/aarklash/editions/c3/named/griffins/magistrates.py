"""The magistrates of the Griffin, and their sentences."""

from msgspec.structs import replace

from aarklash.cards.extras import Extra
from aarklash.cards.profiles import slug
from aarklash.editions.c3.named.griffins import GRIFFINS
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.conditions import All, Friend, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import NO_RANGE, Aim, Cast
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import InAuraOfFaith, in_aura_of_faith
from aarklash.editions.skirmish.pieces import Amends, Changes, Radiates, Script
from aarklash.editions.skirmish.rules.deeds import FIRED
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.firing import RANGES_AT, can_fire, weapon_of
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import gap
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_MAGISTRATES = ("Magistrate", "Magistrat")
_VERDICT = "magistrates-die"
_TESTS = (Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM, Stat.COU, Stat.DIS, Stat.POW, Stat.FAITH)
_FURTHER = (10, 15, 20)


def _two_sentences(table: Table, bearer: int, borne: Borne, miracles: list[Extra]) -> list[Extra]:
    return miracles[1:] if all(slug(one.name).startswith("sentence") for one in miracles) else miracles


def _deliberate(table: Table, magistrate: int, borne: Borne, about: About) -> Rule[None]:
    if (face := (yield from roll_die(table, magistrate, borne.effect))) > 1:
        table.gain(magistrate, _VERDICT, Until.ROUND, face)


def _is_worth_it(test: Test, face: int) -> bool:
    """A high face where the margin counts, and otherwise any that passes a test which a 2 would fail."""
    return face >= 4 if test.margin or not test.against else test.bonus + 2 < test.difficulty


def _answer_paradox(table: Table, test: Test, faces: dict[int, int]) -> Rule[Test]:
    """The enemy has fixed the result, and two such dice cancel out."""
    options = [Answer("answer-paradox", one, values=(faces[one],)) for one in sorted(faces, key=faces.__getitem__)]
    options.append(Answer("decline", test.fighter))
    answer = yield from choose(test.seat, "verdict", options, subject=test.fighter, stat=test.stat.value)
    if not answer.values or answer.subject is None:
        return test
    table.lose(answer.subject, _VERDICT)
    table.emit("event.verdict-cancels", subject=answer.subject)
    return replace(test, fixed=0)


def _replace_the_die(table: Table, fighter: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    if test.stat not in _TESTS or test.doomed:
        return test
    seat = table[fighter].seat
    faces = {one: table.count(one, _VERDICT) for one in table.standing(seat) if in_aura_of_faith(table, one, fighter)}
    if test.fixed:
        return (yield from _answer_paradox(table, test, {one: face for one, face in faces.items() if face}))
    options = [
        Answer("use-verdict", one, fighter, (face, face + test.bonus))
        for one, face in sorted(faces.items(), key=lambda pair: pair[1])
        if face and test.passed(face + test.bonus)
    ]
    options = [*options, Answer("roll-as-usual", fighter)]
    options.sort(key=lambda one: bool(one.values) and (-1 if _is_worth_it(test, one.values[0]) else 1))
    answer = yield from choose(seat, "verdict", options, subject=fighter, stat=test.stat.value)
    if not answer.values or answer.subject is None:
        return test
    table.lose(answer.subject, _VERDICT)
    table.emit("event.verdict", subject=answer.subject, target=fighter, face=answer.values[0])
    return replace(test, fixed=answer.values[0])


def _lengthen(table: Table, bearer: int, borne: Borne, ranges: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(own + more for own, more in zip(ranges, _FURTHER, strict=True))


def _worth(table: Table, cast: Cast) -> float:
    """By the marksmen who have still to fire, and for whom the range would change."""
    marksmen = [
        one for one in table.standing(table[cast.caster].seat) if can_fire(table, one) and FIRED not in table[one].did
    ]
    ready = [one for one in marksmen if one == cast.caster or not table[one].activated]
    helped = [
        one
        for one in ready
        if gap(table.box(one), table.box(cast.target)) - weapon_of(table, one).ranges[0] > 0
        and within(table, one, cast.target, weapon_of(table, one).ranges[2] + _FURTHER[2])
    ]
    return 0.04 * table.cost(cast.target) * len(helped)


STANDING_ORDERS = {"talents": ("verdict",)}

EFFECTS = (
    GRIFFINS.innate(
        N_("The Order of Just Punishment"),
        N_(
            "Knows one miracle or two sentences. Before each Tactical roll he rolls a die, and keeps it unless it is a "
            "1. Once in the round, it may stand in for the roll of a test, his own or a friend's in his aura of faith."
        ),
        Changes(Limit.MIRACLES, _two_sentences),
        Script(Hook.STRATEGY, _deliberate),
        bearers=_MAGISTRATES,
        lacks=N_("any sentence but that of the Condemned"),
        aliases=("L'Ordre du Juste Châtiment",),
    ),
    mark(
        N_("Magistrate's die/X"),
        N_("This round, an X may stand in for the roll of one test of a friend in his aura of faith."),
        Radiates(Amends(Hook.BEFORE_TEST, _replace_the_die), All((Friend(), InAuraOfFaith()))),
        id=_VERDICT,
    ),
    GRIFFINS.miracle(
        N_("Sentence of the Condemned"),
        N_("For the round, shots at an enemy whom he sees have ranges that are 10, 15 and 20 cm longer."),
        Changes(RANGES_AT, _lengthen, when=Not(Friend())),
        fervour=2,
        difficulty=6,
        reach=NO_RANGE,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        worth=_worth,
        bearers=_MAGISTRATES,
        aliases=("Sentence du condamné",),
        cost=15,
    ),
)
