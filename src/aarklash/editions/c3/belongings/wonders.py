"""The wonders that relics work (chapter 10)."""

from aarklash.editions.c3.abilities import mutagen
from aarklash.editions.c3.belongings.limits import FAITHFUL
from aarklash.editions.common.conditions import All, AnyOf, Is, Not, OfPeople, Other, OtherHas
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import IN_AURA, NO_RANGE, Aim, Cast, School
from aarklash.editions.common.pieces import Adds, Makes, Trigger
from aarklash.editions.skirmish.conditions import Free, Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import Believer, in_aura_of_faith
from aarklash.editions.skirmish.mystic.define import wonder
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.opposing import INVOCATION, RECOVERY
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.pieces import Amends, Changes, Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled
from aarklash.editions.skirmish.rules.trials import passes, roll_die
from aarklash.editions.skirmish.rules.wounds import eliminate, inflict, rises, wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.mutagen import keep_points, points_of
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_PROVOKED = "provoked-the-emblem"
_MUTAGENIC = next(one for one in mutagen.EFFECTS if one.id == "mutagenic")
_MYSTIC = AnyOf((FAITHFUL, Holds(lambda table, bearer, about: is_magician(table, bearer))))


def _in_his_aura(table: Table, borne: Borne, fighter: int | None) -> bool:
    """Whether a fighter is in the aura of whoever worked this wonder."""
    return borne.by is not None and fighter is not None and in_aura_of_faith(table, borne.by, fighter)


def _punish_a_shot(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if _in_his_aura(table, borne, about.other):
        yield from inflict(table, borne.effect, bearer, 4, borne.by)


def _aims_at_his_aura(table: Table, borne: Borne, cast: Cast) -> bool:
    return any(_in_his_aura(table, borne, target) for target in cast.targets if target != cast.caster)


def _note_the_targets(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    """The power may kill or move them before the caster is punished."""
    yield from ()
    if _aims_at_his_aura(table, borne, about.detail):
        table.note(bearer, _PROVOKED)
    return test


def _punish_a_power(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    did = table[bearer].did
    if _PROVOKED in did or _aims_at_his_aura(table, borne, about.detail):
        table.update(bearer, did=tuple(deed for deed in did if deed != _PROVOKED))
        yield from inflict(table, borne.effect, bearer, 4, borne.by)


def _may_be_consumed(table: Table, bearer: int, about: About) -> bool:
    return about.other is not None and about.other != bearer and table[about.other].summoner is None


def _consume(table: Table, cast: Cast, victim: int) -> Rule[None]:
    points = points_of(table, cast.caster) + table.value(victim, Stat.DIS) + 2
    if not (yield from rises(table, victim)):
        eliminate(table, victim, "event.amber-consumes")
    keep_points(table, cast.caster, points)
    table.gain(cast.caster, cast.power, Until.ROUND)
    table.emit("event.amber-points", subject=cast.caster, points=points)
    # Mutagenic offers MOV as an activation begins, which is past, but he may still have his move to make.
    if table.state.turn is not None and cast.caster in table.turn.waiting:
        for piece in _MUTAGENIC.pieces:
            if isinstance(piece, Trigger) and Hook.ACTIVATED in piece.hooks():
                yield from piece.fire(table, cast.caster, Borne(cast.power), About())


def _torture(table: Table, cast: Cast, victim: int) -> Rule[None]:
    stats = [Stat.COU if table[cast.caster].profile.fear is None else Stat.FEAR, Stat.DIS]
    face = yield from roll_die(table, cast.caster, cast.power)
    difficulty = face + max(table.value(cast.caster, stat) for stat in stats)
    tests = [led_test(table, victim, stat, [(f"effect.{cast.power}", difficulty)]) for stat in (Stat.COU, Stat.DIS)]
    tests.sort(key=lambda test: (not test.sure, -test.bonus))
    options = [Answer("withstand", victim, values=(test.bonus,), name=test.stat.value) for test in tests]
    answer = yield from choose(table[victim].seat, "torture", options, subject=victim, difficulty=difficulty)
    if not (yield from passes(table, tests[options.index(answer)])):
        yield from wound_directly(table, cast.power, victim, Harm.LIGHT)


AEGIS = wonder(
    N_("Wonder of the Aegis"),
    N_("For the round, has one more defence die in each combat, for a plain parry only."),
    Adds(Hook.WARD_DICE, 1),
    fervour=2,
    reach=IN_AURA,
    aim=Aim.FRIEND,
    needs=All((Free(), Believer())),
    until=Until.ROUND,
)
VELLUM = wonder(
    N_("Wonder of the Vellum"),
    N_("For the rest of the game, re-rolls nothing while in the aura of the faithful who holds the Vellum."),
    Changes(Hook.MAY_REROLL, lambda table, bearer, borne, may: may and not _in_his_aura(table, borne, bearer)),
    fervour=4,
    reach=IN_AURA,
    aim=Aim.ENEMY,
    sight=False,
    needs=Not(OtherHas("wonder-of-the-vellum")),
    until=Until.GAME,
)
EMBLEM = wonder(
    N_("Wonder of the Emblem"),
    N_("For the round, suffers a Damage roll of STR 4 for each shot, spell or miracle at anyone in the Emblem's aura."),
    Script(Hook.FIRING, _punish_a_shot),
    Amends(Hook.BEFORE_TEST, _note_the_targets, Styled(INVOCATION)),
    Script(Hook.INVOKING, _punish_a_power, when=Not(Styled(School.WONDER))),
    fervour=2,
    reach=NO_RANGE,
    aim=Aim.ENEMY,
    until=Until.ROUND,
)
REMAINS = wonder(
    N_("Wonder of the Remains"),
    N_("For the round, has Sequence/1 and places all his dice in attack."),
    Makes(Hook.ALL_IN_ATTACK),
    grants=(Grant("sequence", 1),),
    fervour=2,
    reach=IN_AURA,
    aim=Aim.FRIEND,
    sight=False,
    needs=All((Other(OfPeople(("wolfen", "devourers"))), Not(OtherHas("sequence")))),
    until=Until.ROUND,
)
ASHES = wonder(
    N_("Wonder of the Ashes"),
    N_("For the round, -2 to Power tests and divination rolls, but for mana recovery."),
    Bonus(-2, on=(Stat.POW, Stat.FAITH), when=Not(Styled(RECOVERY))),
    fervour=3,
    reach=IN_AURA,
    aim=Aim.ENEMY,
    needs=Other(_MYSTIC),
    until=Until.ROUND,
)
AMBER = wonder(
    N_("Wonder of the Amber"),
    N_("Has given a Possessed friend to the Abyss, and spends his DIS + 2 like the points of Mutagenic/0 this round."),
    *(piece for piece in _MUTAGENIC.pieces if Hook.STRATEGY not in piece.hooks()),
    fervour=2,
    reach=IN_AURA,
    aim=Aim.FRIEND,
    needs=All((OtherHas("possessed"), Holds(_may_be_consumed))),
    outcomes=(Then(_consume),),
)
CLAWS = wonder(
    N_("Wonder of the Claws"),
    N_(
        "An enemy who can feel fear takes a Light Wound, unless he passes a Courage or Discipline test against 1d6 "
        "plus the best of the faithful's COU, FEAR and DIS."
    ),
    fervour=3,
    reach=IN_AURA,
    aim=Aim.ENEMY,
    needs=All((Free(), Not(Other(Is(Hook.FEARLESS))))),
    outcomes=(Then(_torture),),
)
EFFECTS = (AEGIS, VELLUM, EMBLEM, REMAINS, ASHES, AMBER, CLAWS)
