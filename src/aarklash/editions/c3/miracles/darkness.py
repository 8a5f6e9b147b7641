"""The litany of Darkness."""

from functools import partial
from typing import ClassVar

from aarklash.editions.c3.miracles.pieces import ENEMY_IN_AURA
from aarklash.editions.common.conditions import All, AnyOf, Has, Not, Other, OtherHas, Prints
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Chosen, School, Targets
from aarklash.editions.common.mystic.reserves import FAITH
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.conditions import Free, Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.mystic.define import miracle
from aarklash.editions.skirmish.mystic.invoking import Invokes, offer
from aarklash.editions.skirmish.mystic.opposing import RECOVERY
from aarklash.editions.skirmish.mystic.outcomes import Bestows, Then, ToEach, Upkeep, Worked
from aarklash.editions.skirmish.mystic.targeting import attempt
from aarklash.editions.skirmish.pieces import Amends, Changes, Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import CALLED
from aarklash.editions.skirmish.rules.disengagement import DISENGAGE
from aarklash.editions.skirmish.rules.fear import fear_of, go_into_rout
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.rules.moments import moments
from aarklash.editions.skirmish.rules.moving import offer_place
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled
from aarklash.editions.skirmish.rules.trials import Rolled, passes, take
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, Pose, distance
from aarklash.geometry.sight import Sight
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_miracle = partial(miracle, "Meanders of Darkness")
# The moment at which Ruin's Damage roll comes, once the step that made the test is over.
_RUINED = "ruined"
_RUIN_TESTS = (Stat.INI, Stat.ATT, Stat.DEF, Stat.COU, Stat.DIS, Stat.POW, Stat.FAITH)
_RUIN_FACE, _RUIN_STRENGTH = 6, 6
_SHADOW_STEP = 10
_REGENERATION = 5


def _morale(table: Table, cast: Cast) -> int:
    fear = fear_of(table, cast.caster)
    return table.value(cast.caster, Stat.COU) if fear is None else fear


def _can_be_cowed(table: Table, bearer: int, about: About) -> bool:
    immune = table.modify(Hook.FEARLESS, bearer, False, about)
    return not immune and not routed(table, bearer) and not is_obstacle(table, bearer)


def _cow(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    # Not `courage_test`: the FEAR that he has braved before is of no help.
    test = led_test(table, fighter, Stat.COU, [(f"effect.{cast.power}", table.printed(cast.caster, Stat.COU))])
    if not (yield from passes(table, test)) and not table[fighter].out:
        yield from go_into_rout(table, fighter)


def _damn(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    test = led_test(table, fighter, Stat.DIS, [(f"effect.{cast.power}", cast.result + 1)])
    result = yield from take(table, test)
    if not test.passed(result):
        yield from inflict(table, cast.power, fighter, cast.result - (result or 0), cast.caster)


def _call_to_disengage(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    before = table[bearer].did.count(attempt(borne.effect))
    yield from offer(table, bearer, borne.effect)
    if table[bearer].did.count(attempt(borne.effect)) > before:
        table.note(bearer, CALLED)


def _elude(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if table.foes(fighter):
        yield from Bestows(Until.PHASE).apply(table, cast, fighter)
        return
    box, bound = table.box(fighter), table[fighter].bound

    def near(at: Pose) -> None:
        if (far := distance(box.x, box.y, at.x, at.y)) > _SHADOW_STEP + TOLERANCE:
            raise Refused("refusal.too-far", reach=_SHADOW_STEP, far=far)

    # He stays at his altitude, whatever change he has announced for his move.
    table.update(fighter, bound=None)
    yield from offer_place(table, fighter, "shadow-step", [box], _SHADOW_STEP, also=near)
    table.update(fighter, bound=bound)


class _OnceSettled(Amends, frozen=True):
    """After any effect that may cancel the test."""

    order: ClassVar[int] = 1


def _court_ruin(table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    yield from ()
    test, thrown = rolled.test, rolled.thrown
    if test.stat in _RUIN_TESTS and about.style != RECOVERY and _RUIN_FACE in thrown.faces:
        table.then(*moments(table, _RUINED, [bearer] * thrown.faces.count(_RUIN_FACE)))
    return rolled


def _suffer_ruin(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.emit("event.ruin-strikes", subject=bearer, name=borne.effect)
    yield from inflict(table, borne.effect, bearer, _RUIN_STRENGTH, borne.by)


def _regenerates_poorly(table: Table, bearer: int, about: About) -> bool:
    held = table.kit(bearer).find("regeneration")
    return held is None or held.x > _REGENERATION


class _Prevails(Changes, frozen=True):
    """After even those effects that blind him."""

    order: ClassVar[int] = 3


EFFECTS = (
    _miracle(
        N_("Aura of the Dark Princes"),
        N_(
            "Each enemy in the faithful's aura of faith tests his Courage against the faithful's printed COU or FEAR, "
            "and is in rout if he fails. Only Immunity/Fear spares him the test."
        ),
        aspects=(0, 1, 1),
        fervour=3,
        difficulty=Worked(_morale),
        outcomes=(ToEach(All((ENEMY_IN_AURA, Other(Holds(_can_be_cowed)))), Then(_cow)),),
        texts={"difficulty": N_("Faithful's COU or FEAR")},
        cost=19,
    ),
    _miracle(
        N_("Inferno of Damnation"),
        N_(
            "An enemy must beat the divination roll with a Discipline test, or suffer a Damage roll whose STR is the "
            "difference. The Living-dead and Constructs are spared."
        ),
        aspects=(0, 2, 1),
        fervour=1,
        reach=20,
        aim=Aim.ENEMY,
        needs=Not(AnyOf((OtherHas("living-dead"), OtherHas("construct")))),
        outcomes=(Then(_damn),),
        texts={"difficulty": N_("None: the higher the better")},
        cost=15,
    ),
    _miracle(
        N_("Elusive Shadow"),
        N_(
            "Called just before the faithful disengages, it gives +6 on that test. Called while he is free, it puts "
            "him up to 10 cm away, whatever lies between, and is no move."
        ),
        Bonus(6, on=(Stat.INI, Stat.STR), when=Styled(DISENGAGE)),
        ready=(Invokes(when=Free()), Script(Hook.DISENGAGING, _call_to_disengage)),
        aspects=(0, 1, 1),
        fervour=2,
        difficulty=7,
        outcomes=(Then(_elude),),
        cost=10,
    ),
    _miracle(
        N_("Ruin"),
        N_(
            "For the round, an enemy suffers a Damage roll of STR 6 whenever a 6 comes up on his Initiative, Attack, "
            "Defence, Courage, Discipline, Power or divination test, but not when he recovers mana."
        ),
        _OnceSettled(Hook.AFTER_TEST, _court_ruin),
        Script(_RUINED, _suffer_ruin),
        aspects=(0, 1, 1),
        fervour=1,
        difficulty=7,
        reach=15,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        cost=10,
    ),
    _miracle(
        N_("Force of Darkness"),
        N_("For the round, a friend has +X STR. X is the Fervour chosen, up to 5."),
        Adds(VALUE[Stat.STR], X()),
        aspects=(1, 0, 0),
        fervour=Chosen(),
        choices=tuple(range(1, 6)),
        difficulty=Chosen(plus=4),
        reach=20,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        texts={"price": N_("Free"), "difficulty": N_("Fervour + 4")},
        cost=10,
    ),
    _miracle(
        N_("Intimidation"),
        N_(
            "For the round, an enemy has a penalty on Initiative, Attack, Defence and Aim tests. X is the Fervour "
            "chosen: 2 for -1, or 3 for -2."
        ),
        Bonus(X(times=-1, plus=1), on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM)),
        aspects=(1, 0, 0),
        fervour=Chosen(),
        choices=(2, 3),
        difficulty=7,
        reach=10,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        texts={"price": N_("2 or 3")},
        cost=10,
    ),
    _miracle(
        N_("Possession"),
        N_(
            "For the rest of the game, a friend is Possessed. If his card prints that already, he has +1 on "
            "Initiative, Attack and Defence tests."
        ),
        Bonus(1, on=(Stat.INI, Stat.ATT, Stat.DEF), when=Prints("possessed")),
        grants=("possessed",),
        aspects=(1, 0, 0),
        fervour=3,
        difficulty=8,
        reach=15,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("possession")),
        until=Until.GAME,
        cost=15,
    ),
    _miracle(
        N_("Blood of the Abyss"),
        N_("For the round, a friend has Regeneration/5, unless he has as good already."),
        grants=(Grant("regeneration", _REGENERATION, lowers=True),),
        aspects=(1, 0, 0),
        fervour=1,
        difficulty=Targets(Stat.RES),
        reach=10,
        aim=Aim.FRIEND,
        needs=Other(Holds(_regenerates_poorly)),
        until=Until.ROUND,
        texts={"difficulty": N_("Target's RES")},
        cost=7,
    ),
    _miracle(
        N_("Eye of Darkness"),
        N_("The faithful need not see the targets of his miracles. It ends with the round, unless he pays 2 T.F."),
        _Prevails(Hook.SIGHT, lambda *_: Sight.CLEAR, when=Styled(School.MIRACLE)),
        Upkeep({FAITH: 2}),
        aspects=(1, 0, 0),
        fervour=1,
        difficulty=6,
        needs=Not(Has("eye-of-darkness")),
        until=Until.GAME,
        cost=12,
    ),
)
