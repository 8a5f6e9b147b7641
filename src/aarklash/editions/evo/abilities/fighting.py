"""Abilities of the charge, the blow and the pursuit, and special equipment."""

from functools import partial

from msgspec.structs import replace

from aarklash.editions.common.conditions import All, Has, InMelee, Not
from aarklash.editions.common.define import active, effect, mark, passive
from aarklash.editions.common.enemies import NAMES_AN_ENEMY, is_called
from aarklash.editions.common.hooks import TEST, VALUE, About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds, Makes, Sets, X
from aarklash.editions.evo.wound_table import DamageRollEvo
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Gains, Overrides, Script
from aarklash.editions.skirmish.rules.characteristics import force
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import OneDoesNotFail, Rerolls, Styled, SureUpToValue, Turns, source_of
from aarklash.editions.skirmish.rules.wounds import heal, hit_points, may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.concentration import DECISIONS, concentration
from aarklash.editions.skirmish.talents.dying import DYING, fight_on
from aarklash.editions.skirmish.talents.enmities import BANE, learn_one
from aarklash.editions.skirmish.talents.resolve import RESOLVES
from aarklash.editions.skirmish.talents.swordplay import KILLING_BLOW, MOMENTUM
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": (*DECISIONS, "resolution")}
_SPOILS = {"survival-instinct": 0, "fierce": 0, "implacable": 1, "rallying-cry": 0}
_LAST_HIT_POINTS, _STAGGER = 2, 2.5


def _gather_strength(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.gain(bearer, "charging-blow", Until.COMBAT, int(borne.x))
    yield from ()


def _refuse_to_die(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    """What the blow took beyond his last hit point comes off the new ones."""
    if about.figure >= hit_points(table, bearer) + _LAST_HIT_POINTS:
        return False
    offer = Answer("adopt", bearer, name=borne.effect)
    if not (yield from agrees(table[bearer].seat, "adopt", offer, routine=True, name=borne.effect)):
        return False
    table.update(bearer, wound=about.figure)
    return (yield from fight_on(table, bearer, borne, about))


def _stagger(table: Table, bearer: int, borne: Borne, reach: float) -> float:
    return min(reach, _STAGGER * force(table, bearer))


def _whole_mov(table: Table, bearer: int, borne: Borne, reach: float) -> float:
    return table.mov(bearer)


def _win_ties(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, wins_ties=True)


def _hate(table: Table, bearer: int, borne: Borne, roll: DamageRollEvo) -> DamageRollEvo:
    """It is Bane, so the two do not add up."""
    shift = (f"effect.{BANE.id}", 1)
    if shift in roll.shifts or table[roll.target].seat == table[bearer].seat:
        return roll
    return replace(roll, shifts=(*roll.shifts, shift)) if is_called(table[roll.target].profile, borne.label) else roll


def _outlive(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """One who flees the field does not fall, and is noticed when the next phase begins."""
    me = table[bearer]
    if any(one.effect == "avenged" and one.label == borne.label for one in me.effects):
        return
    gone = [one for one in table.state.fighters if one.out and one.seat != me.seat]
    if (enemy := next((one for one in gone if is_called(one.profile, borne.label)), None)) is None:
        return
    table.gain(bearer, "avenged", label=borne.label)
    if enemy.slain_by == bearer:
        table.emit("event.avenged", subject=bearer, target=enemy.id)
        for _ in range(2):
            if may_heal(table, bearer):
                heal(table, bearer)
    yield from learn_one(table, bearer, _SPOILS)


def _exceptional(points: int, table: Table, bearer: int, borne: Borne, roll: DamageRollEvo) -> DamageRollEvo:
    return replace(roll, exceptional=(*roll.exceptional, (source_of(borne), points)))


def _cleave(table: Table, bearer: int, borne: Borne, roll: DamageRollEvo) -> DamageRollEvo:
    return replace(roll, grievous=(*roll.grievous, (source_of(borne), 1)))


_equipment = partial(effect, "equipment", "special equipment")

EFFECTS = (
    passive(
        N_("Assassin"),
        N_("After a charge, his first Damage roll in his first combat is a deadly blow: two dice kept of three."),
        Gains(Hook.CHARGED_HOME, KILLING_BLOW.id, Until.COMBAT),
    ),
    KILLING_BLOW,
    BANE,
    passive(
        N_("Born killer"),
        N_("One more combat die. Passes any COU test that is no harder than the COU he uses, even a commander's."),
        Adds(Hook.COMBAT_DICE, 1),
        SureUpToValue(on=(Stat.COU,)),
    ),
    passive(
        N_("Brutal"),
        N_("A 5 opens like a 6 on his ATT tests. His Force is 1 higher for inflicting charge penalties."),
        Rerolls(5, on=(Stat.ATT,)),
        Adds(Hook.FORCE_CHARGING, 1),
    ),
    passive(
        N_("Brutish charge"),
        N_("After a charge, has one more attack die in his first combat."),
        Gains(Hook.CHARGED_HOME, MOMENTUM.id, Until.COMBAT),
    ),
    MOMENTUM,
    passive(
        N_("Charging strength/X"),
        N_("From his charge to the end of his first combat, his STR is X and he makes no Master strike."),
        Script(Hook.CHARGED_HOME, _gather_strength),
    ),
    mark(
        N_("Charging blow/X"),
        N_("Until the end of his first combat, his STR is X and he makes no Master strike."),
        Sets(VALUE[Stat.STR], X()),
    ),
    *concentration(
        N_(
            "Each round, has X points to share among the characteristics that his card lists, when he likes, but never "
            "POW or FAI. ATT and DEF rise only between exchanges. The points last for the round."
        ),
        barred=(Stat.POW,),
    ),
    passive(
        N_("Ferocious"),
        N_("In hand-to-hand combat, his results of Stunned take 1 hit point."),
        Turns(Harm.STUNNED, Harm.LIGHT, when=InMelee()),
    ),
    active(
        N_("Fierce"),
        N_("When he loses his last hit point, may fight on with 2 more until the maintenance phase."),
        Script(Hook.SURVIVES, _refuse_to_die, when=Not(Has("dying"))),
    ),
    mark(
        N_("Dying"),
        N_(
            "Has 2 more hit points, cannot be healed, pursues 2.5 cm for each point of Force, and falls in maintenance."
        ),
        *DYING,
        Adds(Hook.HIT_POINTS, _LAST_HIT_POINTS),
        Overrides(Hook.PURSUIT_MOVE, _stagger),
        strips=("frenetic",),
        tags=("fatal",),
    ),
    passive(
        N_("Fine blade"),
        N_("A 1 does not open downward on his ATT tests. Wounds hinder his ATT by 1 less, unless he is Possessed."),
        OneDoesNotFail(on=(Stat.ATT,)),
        Adds(Hook.WOUND_PENALTY, -1, when=All((Styled(Stat.ATT), Not(Has("possessed"))))),
    ),
    passive(
        N_("Frenetic"),
        N_("Pursues for his whole MOV."),
        Changes(Hook.PURSUIT_MOVE, _whole_mov),
        aliases=("Frénétique",),
    ),
    active(N_("Implacable/X"), N_("May pursue X more times in a combat phase."), Adds(Hook.PURSUITS, X()), default_x=1),
    passive(
        N_("Personal enemy/X"),
        N_(
            "Has Bane against the fighter X. When X leaves play he gains Fierce, Rallying cry, Implacable/1 or "
            "Survival instinct, and heals 2 hit points if he did the killing."
        ),
        Changes(Hook.DAMAGE_DEALT, _hate),
        Script(Hook.FALLS, _outlive),
        Script(Hook.PHASE_BEGINS, _outlive),
        **NAMES_AN_ENEMY,
    ),
    mark(N_("Avenged"), N_("He has had his reward for outliving this Personal enemy.")),
    passive(
        N_("Reflexes"),
        N_("A 5 opens like a 6 on his INI tests, and he wins a tie against anyone without this ability."),
        Rerolls(5, on=(Stat.INI,)),
        Changes(TEST[Stat.INI], _win_ties),
    ),
    active(
        N_("Resolute/X"),
        N_("Once a round, may add X to an INI, ATT, DEF or COU test before he rolls it."),
        RESOLVES,
        aliases=("Résolu",),
    ),
    passive(
        N_("Ruthless"),
        N_("Every charge, engagement or pursuit of his inflicts charge penalties, but on the Steadfast."),
        Makes(Hook.ALWAYS_SHAKES),
    ),
    _equipment(
        N_("Sword-axe"),
        N_("A hand-to-hand blow of his that takes 3 hit points or more takes another."),
        Changes(Hook.DAMAGE_DEALT, _cleave, when=InMelee()),
        aliases=("sword-axes",),
    ),
    _equipment(
        N_("Sacred weapon"),
        N_("A double on his hand-to-hand Damage rolls takes 2 more hit points."),
        Changes(Hook.DAMAGE_DEALT, partial(_exceptional, 2), when=InMelee()),
        aliases=("sacred-weapons",),
    ),
    _equipment(
        N_("Sacred armour"),
        N_("A double on a Damage roll against him takes 2 hit points fewer."),
        Changes(Hook.DAMAGE_TAKEN, partial(_exceptional, -2)),
        aliases=("sacred-armor",),
    ),
)
