"""The weapons and the crown of the Dominants, Kanizhar's secretions, and the gaze of the cyclops."""

from msgspec.structs import replace

from aarklash.editions.c3.named.mid_nor import IBENSEH, MID_NOR
from aarklash.editions.c3.named.shared.dark_arts import friends_in_contact, is_fearless, leads_further, pick
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.conditions import All, Did, Has, InMelee, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import structure
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.assaults import prey_of
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.combat import FRAYS_SPLIT, drop_the_fallen
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.exchanges import riposte
from aarklash.editions.skirmish.rules.frays import fray_of
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled
from aarklash.editions.skirmish.rules.trials import ROLL_WENT_BADLY, contend
from aarklash.editions.skirmish.rules.wounds import wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.healing import REGENERATION
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()

_EYE_REACH = 20
_STARED, _STARED_AT, _FED = "stared", "stared-at", "fed-on-a-friend"
_UNBLINKING = mark(N_("Unblinking"), N_("Is immune to the Eye of the Abyss."))
_TRANSFIXED = mark(
    N_("Transfixed"),
    N_("For the round, -1 on Initiative, Attack, Defence, Aim, Power and divination tests."),
    Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM, Stat.POW, Stat.FAITH)),
    id="transfixed-by-the-eye",
)
_SPIT = mark(N_("Corrosive spit"), N_("+3 STR for the round."), Adds(VALUE[Stat.STR], 3))


def _strike_again(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    victim = about.other
    if victim is None or table.state.combat is None or table[victim].out or about.figure == Harm.KILLED:
        return
    if not (table.has(victim, "construct") or table.has(victim, "dying") or structure(table, victim)):
        riposte(table, bearer, victim, borne.effect)


def _fight_first(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    drop_the_fallen(table)
    if len(table.state.combats) > 1 and any(bearer in combat for combat in table.state.combats):
        offer = Answer("use", bearer, name=borne.effect)
        if (yield from agrees(table[bearer].seat, "aralith", offer)):
            table.then(step("aralith.fray", bearer, *fray_of(table, bearer, set().union(*table.state.combats))))


@steps("aralith.fray")
def fight_the_fray(table: Table, *fray: int) -> Rule[None]:
    """Its combats come one after another, in the order that its bearer's player picks. `fray` begins with him."""
    drop_the_fallen(table)
    combats = sorted((one for one in table.state.combats if set(one) & set(fray)), key=lambda one: fray[0] not in one)
    if combats:
        answer = yield from choose(table[fray[0]].seat, "select", [Answer("fight", values=one) for one in combats])
        table.then(step("combat.begin", answer.values[0]), step("aralith.fray", *fray))


def _in_his_gaze(table: Table, cyclops: int) -> list[int]:
    """Those with a fight on their hands come first, and then the dearest."""
    if _STARED in table[cyclops].did:
        return []
    seen = table.foes(cyclops) or [
        one
        for one in prey_of(table, cyclops)
        if within(table, cyclops, one, _EYE_REACH) and line_of_sight(table, cyclops, one)
    ]
    fresh = [one for one in seen if _STARED_AT not in table[one].did and not table.has(one, _UNBLINKING.id)]
    shakable = [one for one in fresh if not is_fearless(table, one, cyclops)]
    return sorted(shakable, key=lambda one: (not table.foes(one), -table.cost(one)))


def _stare(table: Table, cyclops: int, borne: Borne) -> Rule[None]:
    if (target := (yield from pick(table, cyclops, "stare", _in_his_gaze(table, cyclops)))) is None:
        return
    table.note(cyclops, _STARED)
    table.note(target, _STARED_AT)
    table.emit("event.stares", subject=cyclops, target=target)
    tests = [
        roll_of(table, one, Stat.COU, value=[("stat.cou", table.printed(one, Stat.COU))]) for one in (cyclops, target)
    ]
    # Born killer and the like pass a test against a difficulty, and this has none.
    if (yield from contend(table, replace(tests[0], sure=""), replace(tests[1], sure=""))):
        table.confer(target, _UNBLINKING.id)
    else:
        table.confer(target, _TRANSFIXED.id, Until.ROUND)


def _secrete(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    fluids = (_FLUIDS, _SPIT) if table[bearer].wound > bool(table.foes(bearer)) else (_SPIT, _FLUIDS)
    options = [*(Answer("adopt", bearer, name=one.id) for one in fluids), Answer("decline", bearer)]
    if name := (yield from choose(table[bearer].seat, "secrete", options, subject=bearer)).name:
        table.confer(bearer, name, Until.ROUND)


def _feed(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    if (friend := (yield from pick(table, bearer, "feed-on", friends_in_contact(table, bearer)))) is None:
        return False
    table.note(bearer, _FED)
    yield from wound_directly(table, borne.effect, friend, Harm.LIGHT)
    return True


_FLUIDS = mark(
    N_("Vital fluids"),
    N_("Regeneration/5 for the round. Once, he may give a friend in contact a Light Wound to try a failed roll again."),
    Script(ROLL_WENT_BADLY, _feed, when=All((Styled(REGENERATION), Not(Did(_FED))))),
    grants=(Grant(REGENERATION, 5, lowers=True),),
)

EFFECTS = (
    MID_NOR.artefact(
        N_("Sefhrà the Demonic"),
        N_(
            "Whenever his blow wounds without killing, he attacks the same opponent again at once, unless that is a "
            "Construct or has structure points."
        ),
        Script(Hook.WOUNDED, _strike_again, when=InMelee()),
        bearers=("Sabahal",),
        cost=30,
        aliases=("Sefhrà", "Sefhrà la Démoniaque"),
    ),
    MID_NOR.artefact(
        N_("Aralith"),
        N_("His fray may be fought before any other, whoever won the Tactical roll. He pursues his whole MOV."),
        Script(FRAYS_SPLIT, _fight_first),
        Changes(Hook.PURSUIT_MOVE, lambda table, bearer, borne, reach: max(reach, table.mov(bearer))),
        bearers=IBENSEH,
        cost=16,
    ),
    MID_NOR.innate(
        N_("The Eye of the Abyss"),
        N_(
            "Once a round, in his activation, he tests his printed FEAR against the printed COU or FEAR of an enemy "
            "that he sees within 20 cm, or of one in contact if he is engaged. If he wins, that one has -1 on most "
            "tests for the round, and otherwise is immune for good."
        ),
        Does(
            _stare,
            worth=lambda table, cyclops: 0.7,
            when=Holds(lambda table, bearer, about: bool(_in_his_gaze(table, bearer))),
        ),
        AfterAssault(),
        bearers=("Cyclops of Mid-Nor", "Cyclope de Mid-Nor"),
        aliases=("L'Oeil des Profondeurs", "L'Œil des Profondeurs"),
    ),
    _UNBLINKING,
    _TRANSFIXED,
    MID_NOR.artefact(
        N_("The Crown of Conquerors"),
        N_("His leadership reaches 5 cm further, and his Authority gives two counters."),
        leads_further(5),
        Adds(Hook.COUNTERS, 1, when=Has("authority")),
        tags=("commanding",),
        bearers=("Karas",),
        cost=15,
        aliases=("Couronne des Conquérants", "La Couronne des Conquérants"),
    ),
    MID_NOR.innate(
        N_("The Larva of the Imsur"),
        N_(
            "As he is activated, he takes +3 STR or Regeneration/5 for the round. With the second, he may once give a "
            "friend in contact a Light Wound to try a failed roll again."
        ),
        Script(Hook.ACTIVATED, _secrete),
        bearers=("Kanizhar",),
        aliases=("La Larve de l'Ymsur", "The Larva of the Ymsur"),
    ),
    _SPIT,
    _FLUIDS,
    MID_NOR.untold(
        N_("Blessing of the Ymsur"),
        N_("A disciple of the Ymsur may use it in his activation, before or after he moves."),
        N_("what it does"),
    ),
)
