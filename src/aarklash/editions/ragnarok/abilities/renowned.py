"""The renowned equipment of hand-to-hand combat (8.I, 10-3.2.1)."""

from msgspec.structs import replace

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.conditions import InMelee
from aarklash.editions.common.define import effect
from aarklash.editions.ragnarok.abilities.toughness import EXCEPTIONAL_WOUNDS
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Changes, Wounds
from aarklash.editions.ragnarok.rules.wound_table import Damage
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.messages import N_


def _halves_res(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    less = total_of(damage.resilience) // 2
    return replace(damage, resilience=(*damage.resilience, (f"effect.{borne.effect}", -less))) if less else damage


EFFECTS = (
    effect(
        "equipment",
        "",
        N_("Sacred weapons"),
        N_("In hand-to-hand combat, his target's RES is halved, rounded up."),
        Changes(Hook.DAMAGE_DEALT, _halves_res, when=InMelee()),
        aliases=("sacred-weapon",),
    ),
    effect(
        "equipment",
        "",
        N_("Sacred armour"),
        N_("Before each Damage Roll against him, a 5 or a 6 on 1d6 cancels it: an Immunity to Exceptional Wounds."),
        grants=(Grant("immunity", label=EXCEPTIONAL_WOUNDS),),
        aliases=("sacred-armor",),
    ),
    effect(
        "equipment",
        "",
        N_("Sword-axes"),
        N_("On his Damage Rolls in hand-to-hand combat, a 5 counts as a 6, and may be rolled again."),
        Wounds(opens=(5,), when=InMelee()),
        aliases=("sword-axe",),
    ),
)
