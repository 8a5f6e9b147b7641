"""The capacities of named Characters."""

from msgspec.structs import replace

from aarklash.editions.common.conditions import Has, InMelee
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Adds
from aarklash.editions.ragnarok.abilities.assassin import first_rolls
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.attacks import DEVASTATES
from aarklash.editions.ragnarok.melee.combat import AFTER_ATTACKS, standing
from aarklash.editions.ragnarok.melee.devastation import riposte
from aarklash.editions.ragnarok.melee.frays import opponents
from aarklash.editions.ragnarok.pieces import Amends, Changes, Script, Styled
from aarklash.editions.ragnarok.rules.wound_table import Damage
from aarklash.editions.ragnarok.special.define import NO_DEFENCE, capacity
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Piece
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
# A style of attack, and the deed of having made them.
_ADDITIONAL = "additional-attack"
_ADDITIONAL_STR = 7
# More kills in a row than any fray allows.
_UNLIMITED = 99


@steps("combat.additional-attack")
def additional_attack(field: Field, attacker: int) -> Rule[None]:
    """It goes to the enemy of the combat at hand, or if he has fallen to another opponent."""
    enemies = standing(field, 1 - field[attacker].seat)
    if targets := sorted(opponents(field, attacker), key=lambda one: (one not in enemies, -field[one].wounds)):
        yield from riposte(field, attacker, targets[0], _ADDITIONAL)


def _with_their_own_strength(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    return replace(damage, strength=((f"effect.{borne.effect}", _ADDITIONAL_STR),))


def _no_more(field: Field, bearer: int, borne: Borne, about: About, devastates: bool) -> Rule[bool]:
    yield from ()
    return False


def _additional_attacks(count: int) -> tuple[Piece, ...]:
    def lashes_out(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
        yield from ()
        for one in standing(field, field[bearer].seat):
            if _ADDITIONAL not in field[one].did and field.modify(Hook.MAY_ATTACK, one, True):
                field.note(one, _ADDITIONAL)
                field.then(*[step("combat.additional-attack", one)] * count)

    return (
        Script(AFTER_ATTACKS, lashes_out),
        Changes(Hook.DAMAGE_DEALT, _with_their_own_strength, when=Styled((_ADDITIONAL,))),
        Amends(DEVASTATES, _no_more, when=Styled((_ADDITIONAL,))),
    )


def _rages(
    field: Field, bearer: int, borne: Borne, about: About, handfuls: tuple[Damage, ...]
) -> Rule[tuple[Damage, ...]]:
    yield from ()
    return first_rolls(field, bearer, borne, about, handfuls, dice=max(handfuls[0].dice, 2))


_MUTATED = Has("mutated")

EFFECTS = (
    capacity(
        N_("Kayl Kartan"),
        N_("At the end of his first combat of a round, he makes one more attack, of STR 7."),
        *_additional_attacks(1),
        of=("Kayl Kartan",),
    ),
    capacity(
        N_("Sasia Samaris"),
        N_("At the end of her first combat of a round, she makes two more attacks, of STR 7."),
        *_additional_attacks(2),
        of=("Sasia Samaris",),
    ),
    capacity(
        N_("The Enraged"),
        N_("His first Damage Roll of each combat phase is the better of two dice."),
        Amends(Hook.BEFORE_DAMAGE, _rages, when=InMelee()),
        of=("Hirh-Karn the Enraged", "Hirh-Karn"),
    ),
    capacity(
        N_("The Rage of the Desert"),
        N_("In a round in which he uses Mutagenic, he places no die in defence, and is Implacable without limit."),
        replace(NO_DEFENCE, when=_MUTATED),
        Adds(Hook.RELENTLESS, _UNLIMITED, when=_MUTATED),
        of=("Arkeon Sanath",),
    ),
)
