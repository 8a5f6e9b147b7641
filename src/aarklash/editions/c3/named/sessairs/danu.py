"""The cards of those who serve the goddesses: the oracles of Danu and the Fianna totem-bearers."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from aarklash.editions.c3.belongings.limits import ONE_AN_ARMY
from aarklash.editions.c3.named.sessairs import KELTS
from aarklash.editions.c3.named.shared.modes import Mode, put_under
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.conditions import All, Friend, Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast, powers_known
from aarklash.editions.skirmish.conditions import Holds, OtherWithin, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.mystic.invoking import invoke
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.pieces import Amends, Radiates
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.rules.trials import Rolled, may_roll_again, roll_again, roll_for
from aarklash.editions.skirmish.rules.wounds import heal, inflict, may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.luck import stakes
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_FAVOUR, _FAVOURED, _REACH, _FERVOUR = "favour-of-danu", "favoured", 10, 2
_INVOKED = mark(N_("Totem invoked"), N_("Has made her one appeal to the Matrae."), tags=("spent",))
_NEEDED = 4


def _has_the_faith(table: Table, oracle: int, about: About) -> bool:
    return table[oracle].faith > 0


def _favour(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    yield from ()
    table.note(fighter, _FAVOURED)


def _ask_a_favour(table: Table, fighter: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    test, (lost, improvable) = rolled.test, stakes(rolled)
    own_call = isinstance(about.detail, Cast) and about.detail.power == _FAVOUR
    if test.stat is Stat.STR or own_call or not (lost or improvable) or not may_roll_again(table, rolled):
        return rolled
    oracles = [one for one in table.standing(table[fighter].seat) if within(table, one, fighter, _REACH)]
    ways = {
        Answer("favour-of-danu", one, fighter): found
        for one in oracles
        if _FAVOUR in powers_known(table, one) and (found := list(casts(table, one, _FAVOUR, [fighter])))
    }
    # One die at -1 must stand a fair chance.
    worthwhile = lost and test.bonus + 4 >= (test.difficulty if rolled.rival is None else rolled.rival + 1)
    options = [*ways, Answer("keep")] if worthwhile else [Answer("keep"), *ways]
    facts = {"subject": fighter, "stat": test.stat.value, "total": rolled.thrown.result or 0}
    answer = yield from choose(test.seat, _FAVOUR, options, **facts)
    if answer not in ways or not (yield from invoke(table, ways[answer])) or _FAVOURED not in table[fighter].did:
        return rolled
    again = replace(test, dice=1, worst=False, terms=(*test.terms, (f"effect.{_FAVOUR}", -1)))
    return (yield from roll_again(replace(rolled, test=again)))


def _siobhan(table: Table, bearer: int, fighter: int) -> Rule[None]:
    if may_heal(table, fighter) and (yield from roll_for(table, fighter, "siobhan", _NEEDED)):
        heal(table, fighter)


def _fiann(table: Table, bearer: int, fighter: int) -> Rule[None]:
    yield from ()
    put_under(table, fighter, "fiann")


def _neraidh(table: Table, bearer: int, fighter: int) -> Rule[None]:
    if (yield from roll_for(table, bearer, "neraidh", _NEEDED)):
        yield from inflict(table, "neraidh", fighter, 0, bearer)


_Gift = Callable[[Table, int, int], Rule[None]]


def _appeal(goddess: str, gift: _Gift, table: Table, bearer: int, *, enemies: bool) -> Rule[None]:
    table.gain(bearer, _INVOKED.id)
    table.emit("event.totem-appeal", subject=bearer, name=goddess)
    for one in [one for one in table.standing(table[bearer].seat ^ enemies) if within(table, bearer, one, _REACH)]:
        if not (table[one].out or is_obstacle(table, one)):
            yield from gift(table, bearer, one)


def _goddess(goddess: Effect, gift: _Gift, *, enemies: bool = False) -> Mode:
    return Mode(goddess.id, partial(_appeal, goddess.id, gift, enemies=enemies), when=Not(Has(_INVOKED.id)))


_SIOBHAN = mark(N_("Siobhan"), N_("Each friend within 10 cm of the totem heals by one degree on a roll of 4 or more."))
_FIANN = mark(N_("Fiann"), N_("For the round, +1 on Attack and Defence tests."), Bonus(1, on=(Stat.ATT, Stat.DEF)))
_NERAIDH = mark(
    N_("Neraidh"), N_("Each enemy within 10 cm of the totem suffers a Damage roll of STR 0 on a roll of 4 or more.")
)

EFFECTS = (
    KELTS.miracle(
        N_("Favour of Danu"),
        N_(
            "Called just after a test of the oracle or a friend, unless it is of STR. The test is made again for good, "
            "with one die and at -1."
        ),
        ready=(
            Radiates(
                Amends(Hook.AFTER_TEST, _ask_a_favour), All((Friend(), Holds(_has_the_faith), OtherWithin(_REACH)))
            ),
        ),
        fervour=_FERVOUR,
        difficulty=5,
        reach=_REACH,
        aim=Aim.FRIEND,
        outcomes=(Then(_favour),),
        frequency=UNLIMITED,
        bearers=("Oracle Danu",),
        aliases=("Faveur de Danu",),
        cost=9,
    ),
    KELTS.artefact(
        N_("The Totem of the Matrae"),
        N_(
            "Once a game, in her activation, for those within 10 cm. Siobhan: each friend heals by one degree on 4 or "
            "more. Fiann: friends have +1 on Attack and Defence tests for the round. Neraidh: each enemy suffers a "
            "Damage roll of STR 0 on 4 or more. One to an army."
        ),
        _goddess(_SIOBHAN, _siobhan),
        _goddess(_FIANN, _fiann),
        _goddess(_NERAIDH, _neraidh, enemies=True),
        AfterAssault((_SIOBHAN.id, _FIANN.id, _NERAIDH.id)),
        ONE_AN_ARMY,
        bearers=("Fianna totem",),
        aliases=("Totem des Matrae",),
        cost=19,
    ),
    _SIOBHAN,
    _FIANN,
    _NERAIDH,
    _INVOKED,
)
