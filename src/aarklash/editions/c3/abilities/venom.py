"""Abilities that make wounds worse, or mend them."""

from math import ceil

from msgspec.structs import replace

from aarklash.editions.skirmish.conditions import Has, Not
from aarklash.editions.skirmish.define import active, mark, passive
from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.pieces import Changes, Denies, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.rules.wounds import heal, inflict, may_heal, worsen
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

IMMUNE_TO_TOXIC = "immune-to-toxic"
_TOXIC, _DIE, _BLOW = "toxic", "toxic-die", "toxic-blow"
# What a fighter has done this round, in `did`.
_TENDED = "tended"


def _hand_out_dice(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat = table[bearer].seat
    able = [one.id for one in table.state.fighters if one.seat == seat and not one.out and table.has(one.id, _TOXIC)]
    if [one for one in able if table[one].pose is not None][:1] != [bearer]:  # once for the camp
        return
    dice = ceil(sum(table.cost(fighter) for fighter in able) / 100)
    able.sort(key=lambda fighter: (not table.foes(fighter), table[fighter].pose is None, -_potency(table, fighter)))
    for left in range(min(dice, len(able)), 0, -1):
        options = [Answer("bestow", target=fighter, name=_DIE) for fighter in able]
        answer = options[0] if left == len(able) else (yield from choose(seat, "toxic-die", options, left=left))
        chosen = able.pop(options.index(answer))
        table.gain(chosen, _DIE, Until.ROUND)
        table.emit("event.gains", subject=chosen, name=_DIE)


def _potency(table: Table, fighter: int) -> int:
    toxic = table.kit(fighter).find(_TOXIC)
    return int(toxic.x) if toxic else 0


def _envenom(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is not None and table.modify(IMMUNE_TO_TOXIC, about.other, False):
        return
    use, keep = Answer("use-toxic", bearer), Answer("keep-toxic", bearer)
    if (yield from choose(table[bearer].seat, "toxic", [use, keep], subject=bearer)) == use:
        # An effect may have given him a second die, which he keeps.
        table.bear(bearer, tuple(one for one in table[bearer].effects if one != borne))
        table.gain(bearer, _BLOW, Until.ROUND)
        table.emit("event.envenoms", subject=bearer)


def _count_roll(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """Only the first Damage roll carries the poison. The mark's X says that it has been made."""
    if borne.x:
        table.lose(bearer, _BLOW)
    else:
        table.gain(bearer, _BLOW, Until.ROUND, 1)
    yield from ()


def _poison(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.lose(bearer, _BLOW)
    target = about.other
    if target is not None and not table[target].out and not table.modify(IMMUNE_TO_TOXIC, target, False):
        table.emit("event.poisons", subject=bearer, target=target)
        yield from inflict(table, _TOXIC, target, _potency(table, bearer), bearer, bare=True)


def _wither(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    for _ in range(2):
        if table[bearer].out or not (yield from roll_for(table, bearer, borne.effect, int(borne.x))):
            return
        yield from worsen(table, borne.effect, bearer)


def _cure(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat = table[bearer].seat
    near = [bearer, *(touch.other for touch in table.layout.touches(bearer) if touch.contact)]
    patients = [
        one
        for one in near
        if table[one].seat == seat
        and table[one].profile.machine is None
        and _TENDED not in table[one].did
        and may_heal(table, one, borne.effect)
    ]
    patients.sort(key=lambda one: (-table[one].wound, -table.cost(one)))
    options = [*(Answer("tend", bearer, one) for one in patients), Answer("tend-nobody", bearer)]
    ask = choose if len(patients) > 1 else choose_routinely
    patient = (yield from ask(seat, "tend", options, subject=bearer)).target
    if patient is None:
        return
    table.note(patient, _TENDED)
    table.emit("event.tends", subject=bearer, target=patient)
    if (yield from roll_for(table, bearer, borne.effect, int(borne.x))):
        heal(table, patient)


def _one_degree_worse(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, degrees=(*roll.degrees, (source_of(borne), 1)))


EPHEMERAL = passive(
    N_("Ephemeral/X"),
    N_(
        "In each maintenance phase, his wounds worsen by one degree on a roll of X or more, and if they do he rolls "
        "once more. Regeneration does nothing for him."
    ),
    Script(Hook.ADVERSE_UPKEEP, _wither),
    Denies(Hook.HEALS, when=Styled("regeneration")),
)
EFFECTS = (
    active(
        N_("Cure/X"),
        N_(
            "In the maintenance phase, heals himself or a friend in contact by one degree on a roll of X or more. "
            "Nobody is tended twice in a round, and a machine never is."
        ),
        Script(Hook.ACTIVE_UPKEEP, _cure),
    ),
    EPHEMERAL,
    passive(
        N_("Toxic/X"),
        N_(
            "Each round, the camp hands out one die for every 100 A.P. of such fighters. It is spent on an attack or "
            "a shot before the test. If that wounds, a second Damage roll follows, with STR X against RES 0."
        ),
        Script(Hook.STRATEGY, _hand_out_dice),
    ),
    mark(
        N_("Toxic die"),
        N_("May make one attack or shot toxic this round."),
        *(Script(moment, _envenom, when=Not(Has(_BLOW))) for moment in (Hook.ATTACKING, Hook.FIRING)),
    ),
    mark(
        N_("Toxic blow"),
        N_("If this attack or shot wounds, the poison makes a second Damage roll."),
        Script(Hook.DAMAGE_ROLLED, _count_roll),
        Script(Hook.WOUNDED, _poison),
        Lapses((Hook.ATTACK_OVER,)),
    ),
    passive(
        N_("Vulnerable"),
        N_("Each Light, Serious or Critical Wound that he suffers is one degree worse."),
        Changes(Hook.DAMAGE_TAKEN, _one_degree_worse),
    ),
)
