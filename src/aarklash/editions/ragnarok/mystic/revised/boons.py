"""The revised spells that strengthen a friend (10-3.2.3)."""

from msgspec.structs import replace

from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast
from aarklash.editions.common.pieces import Adds
from aarklash.editions.ragnarok.activation import charges
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.combat import price_of_a_die
from aarklash.editions.ragnarok.mystic.define import (
    target_is,
)
from aarklash.editions.ragnarok.mystic.invoking import Occasion
from aarklash.editions.ragnarok.mystic.parties import is_alone
from aarklash.editions.ragnarok.mystic.revised.common import (
    LIFELESS,
    UNLIMITED,
    is_one_of,
    judged,
    spell,
)
from aarklash.editions.ragnarok.pieces import (
    Amends,
    Changes,
    Script,
    When,
    Wounds,
)
from aarklash.editions.ragnarok.rules.wound_table import Damage
from aarklash.editions.ragnarok.rules.wounds import is_immune, remove
from aarklash.editions.ragnarok.state import Morale, Order, Phase
from aarklash.editions.ragnarok.units.measures import category_of
from aarklash.editions.ragnarok.units.states import EXTRA_DIE
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def _doomed(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if field.state.round >= field.setup.scenario.rounds:
        for one in field.fellows(bearer):
            field.emit("event.succumbs", subject=one, name=borne.effect)
            remove(field, one)


def _holds_up(field: Field, cast: Cast) -> int:
    """His life is the price, so he must keep a far dearer enemy busy."""
    if field.has(cast.target, cast.power) or field.state.round >= field.setup.scenario.rounds:
        return 0
    return max(map(field.cost, field[cast.target].foes), default=0) // 4 - field.cost(cast.target)


def _spare_a_wound(field: Field, bearer: int, borne: Borne, about: About, wounds: int) -> Rule[int]:
    yield from ()
    if not wounds:
        return 0
    field.lose(bearer, borne.effect)
    field.emit("event.ignores-wound", subject=bearer, name=borne.effect)
    return wounds - 1


def _chastise(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    return replace(
        damage, dice=max(damage.dice, 2), fatal_doubles=(6,), sources=(*damage.sources, f"effect.{borne.effect}")
    )


def _blind_spot(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    return replace(damage, fatal=tuple(sorted({*damage.fatal, 6})), sources=(*damage.sources, f"effect.{borne.effect}"))


def _sheltered(field: Field, cast: Cast) -> int:
    """The Eye is worth its risk to one whom troops shield, and who has another spell to aim."""
    me = field[cast.caster]
    return 3 * (bool(field.troops(me.unit)) and not me.foes and sum([one.known for one in me.effects]) > 1)


def _stampede(field: Field, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    yield from ()
    unit = field.unit_of(bearer)
    if about.style == Order.CHARGE or unit.engaged or unit.morale is Morale.CONTROL or not is_alone(field, bearer):
        return False
    if not field.modify(charges.MAY_ASSAIL, bearer, True, About(style=Order.CHARGE)):
        return False
    if not charges.targets(field, unit.id, charges.charge_reach(field, unit.id)):
        return False
    field.update_unit(unit.id, order=Order.CHARGE, shown=())
    field.then(step("unit.order", unit.id))
    return True


def _faces_fear(field: Field, cast: Cast) -> int:
    unit, me = field.unit_of(cast.target), field[cast.target]
    if field.state.phase is not Phase.FIRST_FIRING or unit.bounds is None or not is_alone(field, me.id):
        return 0
    near = [one for one in field.around(unit.bounds, 2 * me.profile.mov) if one.seat != me.seat]
    return field.cost(me.id) // 10 * any(field[one.members[0]].profile.fear is not None for one in near)


def _must_buy_a_die(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if (price := price_of_a_die(field, [bearer])) is not None:
        field.confer(bearer, EXTRA_DIE, Until.ROUND, price)


EFFECTS = (
    spell(
        N_("Chitinous Eruption"),
        N_(
            "A friend of rank category 1 has +2 RES, and Damage Rolls against him are read one row higher. He is a "
            "Loss when the last round ends. The figures for casting it are this project's own."
        ),
        Adds(VALUE[Stat.RES], 2),
        Wounds(taken=True, rows=-1),
        Script(Hook.UPKEEP, _doomed),
        does=(judged(_holds_up),),
        needs=target_is(lambda field, target: category_of(field, target) == 1),
        until=Until.GAME,
        aim=Aim.FRIEND,
        price={"darkness": 2},
        difficulty=7,
        reach=15,
        frequency=2,
        paths=("technomancy",),
        intensity=2,
        cost=8,
        share=0,
    ),
    spell(
        N_("Danu's Blood"),
        N_(
            "The magician, or a friend in contact, ignores the next Wound that he takes. The figures, but for the "
            "range, are this project's own."
        ),
        Amends(Hook.SUFFERS, _spare_a_wound),
        Changes(Hook.DAMAGE_TAKEN, lambda field, bearer, borne, damage: replace(damage, enough=damage.enough + 1)),
        until=Until.GAME,
        aim=Aim.FRIEND,
        price={"any": 3},
        difficulty=8,
        paths=("shamanism", "druidism"),
        intensity=2,
        cost=12,
    ),
    spell(
        N_("Fulminating Possession"),
        N_(
            "For the round, a friend who has a Discipline rate is Possessed and has Bravery. The figures are those of "
            "Confrontation 3."
        ),
        grants=("possessed", "bravery"),
        needs=target_is(
            lambda field, target: field[target].profile.dis > 0 and not is_one_of(field, target, *LIFELESS)
        ),
        until=Until.ROUND,
        aim=Aim.FRIEND,
        price={"fire": 3},
        difficulty=8,
        reach=25,
        frequency=2,
        paths=("elemental",),
        intensity=4,
        cost=17,
        share=0.08,
    ),
    spell(
        N_("Incandescent Chastisement"),
        N_(
            "For the round, the Damage Rolls of the magician's blows are the better of two dice, and a double 6 kills. "
            "The figures are those of Confrontation 3."
        ),
        Changes(Hook.DAMAGE_DEALT, _chastise, when=When(lambda field, bearer, about: about.melee)),
        until=Until.ROUND,
        price={"fire": 2},
        difficulty=6,
        paths=("redemption",),
        intensity=2,
        cost=8,
    ),
    spell(
        N_("Spirit of the Buffalo"),
        N_(
            "For the round, a friendly orc Character is immune to fear. If he is a Unit by himself and has an enemy "
            "to charge, he charges whatever his Order. The figures are those of Confrontation 3."
        ),
        Script(Hook.ORDER_REVEALED, _stampede),
        grants=(Grant("immunity", label="fear"),),
        does=(judged(_faces_fear),),
        needs=target_is(
            lambda field, target: field[target].profile.character and is_one_of(field, target, "bran-o-kor")
        ),
        until=Until.ROUND,
        aim=Aim.FRIEND,
        price={"any": 1},
        difficulty=7,
        reach=15,
        frequency=UNLIMITED,
        paths=("instinctive",),
        intensity=3,
        cost=12,
        share=0,
    ),
    spell(
        N_("The Sad Gaze"),
        N_(
            "Cast as a round begins. For that round a wounded friendly Character is Possessed, and must buy his "
            "additional combat die. The figures are those of Confrontation 3."
        ),
        Script(Hook.BEFORE_INITIATIVE, _must_buy_a_die),
        grants=("possessed",),
        needs=target_is(lambda field, target: field[target].profile.character and field[target].wounds > 0),
        ready=(Occasion(Hook.STRATEGY),),
        until=Until.ROUND,
        aim=Aim.FRIEND,
        price={"light": 4},
        difficulty=7,
        reach=10,
        frequency=UNLIMITED,
        paths=("circaeus",),
        intensity=4,
        cost=6,
        share=0.08,
    ),
    spell(
        N_("Tenebrous Eye"),
        N_(
            "The magician has Consciousness, but a 6 on a Damage Roll against him kills him. It is closed to one with "
            "Immunity/Head. The figures are this project's own."
        ),
        Changes(Hook.DAMAGE_TAKEN, _blind_spot),
        grants=("consciousness",),
        does=(judged(_sheltered),),
        needs=target_is(
            lambda field, target: not is_immune(field, target, "head") and not field.has(target, "tenebrous-eye")
        ),
        until=Until.GAME,
        price={"darkness": 2},
        difficulty=6,
        paths=("technomancy",),
        intensity=1,
        cost=6,
        share=0,
    ),
)
