"""Abilities of hand-to-hand combat (guide, "Abilities list"; section 12)."""

from functools import partial

from msgspec.structs import replace

from aarklash.editions.c2.abilities.personalities import PERSONALITY
from aarklash.editions.c2.attacks import (
    ANY_DIFFICULTY,
    ATTACK_ANNOUNCED,
    ATTACK_SUCCEEDS,
    BEFORE_DEFENCE_ROLLS,
    SINGLES_OUT,
)
from aarklash.editions.c2.dice import Test2
from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.conditions import All, AnyOf, Has, InMelee, Not, OtherHas, PlaysWith
from aarklash.editions.common.define import active, mark, passive
from aarklash.editions.common.enemies import NAMES_AN_ENEMY, is_called
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.pieces import Adds, Ends, Makes, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, MayAdopt, Script
from aarklash.editions.skirmish.rules.assaults import assault_of
from aarklash.editions.skirmish.rules.pieces import DamageDice, OneDoesNotFail, Rerolls, Styled
from aarklash.editions.skirmish.rules.wounds import heal, may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.editions.skirmish.talents.concentration import DECISIONS, Concentrates, concentration
from aarklash.editions.skirmish.talents.dying import DYING, fight_on
from aarklash.editions.skirmish.talents.enmities import BANE
from aarklash.editions.skirmish.talents.swordplay import LOPSIDED, MAY_GO_INTO_FURY, SWAPS, earn_attack_die, feint
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": DECISIONS}
_OLDER, _SWAPPED = PlaysWith(FIRST_EDITION), "swapped-att-and-def"


def _single_out(effect: str, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """The mark is `by` the enemy that he has charged."""
    named, foes = assault_of(table, bearer).target, table.foes(bearer)
    table.gain(bearer, effect, Until.ROUND, by=named if named in foes or not foes else foes[0])
    yield from ()


def _strikes_victim(table: Table, bearer: int, about: About) -> bool:
    return about.other == table.giver(bearer, "killing-blow")


def _faces_victim(table: Table, bearer: int, about: About) -> bool:
    victim, combat = table.giver(bearer, "momentum"), table.state.combat
    return victim in (table.foes(bearer) if combat is None else [hand.fighter for hand in combat.hands])


def _bear_down(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """The extra die is the first that he attacks with. One who could only defend has none."""
    if table.hand(bearer).attack and len(table.fighting(1 - table[bearer].seat)) > 1:
        table.gain(bearer, "bearing-down", Until.COMBAT, by=borne.by)
    yield from ()


def _must_parry(table: Table, bearer: int, about: About) -> bool:
    return table.hand(bearer).defence > 0 and any(one.target == bearer for one in table.combat.swings)


def _safe_again(table: Table, bearer: int, borne: Borne, test: Test2) -> Test2:
    return replace(test, later_one_fails=False)


def _avenge(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    fallen = table[bearer if about.other is None else about.other]
    if fallen.slain_by != bearer or not is_called(fallen.profile, borne.label):
        return
    table.emit("event.avenged", subject=bearer, target=fallen.id)
    while may_heal(table, bearer):
        heal(table, bearer)
    effects = table.ruleset.effects
    printed = [one for one in fallen.effects if one.printed and one.effect in effects]
    spoils = {
        Answer("learn", bearer, name=one.effect): one
        for one in printed
        if effects[one.effect].kind == "ability" and not table.has(bearer, one.effect)
    }
    if spoils:
        stolen = spoils[(yield from choose(table[bearer].seat, "spoils", list(spoils), subject=bearer))]
        table.bear(bearer, (*table[bearer].effects, replace(stolen, printed=False)))
        table.emit("event.gains", subject=bearer, name=stolen.effect)


_ON_VICTIM = All((InMelee(), AnyOf((_OLDER, Holds(_strikes_victim)))))
_WARY = AnyOf((OtherHas("assassin"), OtherHas("consciousness")))

EFFECTS = (
    passive(
        N_("Additional limb"),
        N_("Before Initiative, may swap his ATT and DEF until the end of the round."),
        MayAdopt(Hook.BEFORE_COMBAT, _SWAPPED, Until.ROUND, when=All((LOPSIDED, Not(Has(_SWAPPED))))),
        aliases=("extra-arms", "additional-member", "Membre supplémentaire", "Extra arm"),
    ),
    mark(N_("Swapped ATT and DEF"), N_("For the round, his ATT and DEF change places."), *SWAPS),
    passive(
        N_("Ambidextrous"),
        N_("Each blow that he parries earns an attack die, unless by a sustained defence."),
        Script(Hook.PARRIED, earn_attack_die, when=Styled("")),
        aliases=("Ambidextre",),
    ),
    passive(
        N_("Assassin"),
        N_(
            "His first Damage roll on the enemy that he has charged (first edition: on anyone) takes three dice, of "
            "which he keeps two. An Assassin is immune, and so is a fighter with Consciousness."
        ),
        Script(Hook.CHARGED_HOME, partial(_single_out, "killing-blow")),
    ),
    mark(
        N_("Killing blow"),
        N_("His next Damage roll on the enemy that he has charged takes three dice, of which he keeps two."),
        DamageDice(3, when=All((_ON_VICTIM, Not(_WARY)))),
        Ends(Hook.DAMAGE_ROLLED, when=_ON_VICTIM),
    ),
    BANE,
    passive(
        N_("Born killer"),
        N_("One more combat die. A 1 does not fail his Courage tests."),
        Adds(Hook.COMBAT_DICE, 1),
        OneDoesNotFail(on=(Stat.COU,)),
        aliases=("natural-born-killer", "Tueur né"),
    ),
    passive(
        N_("Brutal"),
        N_("May roll a 5 again on Attack tests, and a 1 on rolling again does not fail."),
        Rerolls(5, on=(Stat.ATT,)),
        Changes(TEST[Stat.ATT], _safe_again),
        aliases=("brutish-lout", "Brute épaisse"),
    ),
    passive(
        N_("Brutish charge"),
        N_("One more attack die, against the enemy that he has charged (first edition: against anyone)."),
        Script(Hook.CHARGED_HOME, partial(_single_out, "momentum")),
        aliases=("bestial-charge",),
    ),
    mark(
        N_("Momentum"),
        N_("One more attack die, against the enemy that he has charged."),
        Adds(Hook.ATTACK_DICE, 1, when=AnyOf((_OLDER, Holds(_faces_victim)))),
        Script(Hook.BEFORE_EXCHANGE, _bear_down, when=All((Not(_OLDER), Holds(_faces_victim)))),
        Lapses((Hook.BEFORE_EXCHANGE,)),
    ),
    mark(
        N_("Bearing down"),
        N_("His next attack can only go to the enemy that he has charged."),
        Changes(SINGLES_OUT, lambda table, bearer, borne, only: borne.by),
        Lapses((ATTACK_ANNOUNCED,)),
    ),
    *concentration(
        N_(
            "Each round, has X points to share among the characteristics that his card lists, before any roll. They "
            "last for the round, and Leadership does not pass them on."
        ),
        Concentrates(BEFORE_DEFENCE_ROLLS, (Stat.DEF,), when=Holds(_must_parry)),
    ),
    active(
        N_("Feint"),
        N_("May turn any successful attack, before it is parried, into the loss of an enemy attack or defence die."),
        Script(ATTACK_SUCCEEDS, feint),
    ),
    passive(
        N_("Fencer"),
        N_("May choose a difficulty below his target's DEF."),
        Makes(ANY_DIFFICULTY),
        aliases=("duelist", "duellist", "Bretteur", "Swashbuckler"),
    ),
    passive(
        N_("Fierce"),
        N_("When Killed Outright, fights on with a Critical Wound until the end of the round, whatever he suffers."),
        Script(Hook.SURVIVES, fight_on),
    ),
    mark(
        N_("Dying"),
        N_("Killed Outright: cannot be healed, and falls at the end of the round."),
        *DYING,
        tags=("fatal",),
    ),
    passive(N_("Implacable/X"), N_("May pursue X more times in a round."), Adds(Hook.PURSUITS, X()), default_x=1),
    passive(
        N_("Personal enemy/X"),
        N_("A Character who kills X heals all his wounds, and takes one of the abilities on X's card for the game."),
        Script(Hook.FALLS, _avenge, when=PERSONALITY),
        **NAMES_AN_ENEMY,
    ),
    passive(
        N_("War fury"),
        N_("Before Initiative, may go into a fury for the round: one more combat die, and all of them in attack."),
        MAY_GO_INTO_FURY,
        aliases=("berserk", "Furie guerrière"),
    ),
    mark(
        N_("Fury"),
        N_("For the round, one more combat die, and all of them in attack."),
        Adds(Hook.COMBAT_DICE, 1),
        Makes(Hook.ALL_IN_ATTACK),
    ),
)
