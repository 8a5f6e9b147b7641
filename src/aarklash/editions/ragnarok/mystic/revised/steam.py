"""The revised powers for those who carry steam equipment (10-3.2.1, 10-3.2.3, 10-3.2.4)."""

from collections.abc import Callable
from functools import partial

from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.mystic.powers import IN_AURA, Aim, Cast
from aarklash.editions.common.pieces import Adds
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines.gear import all_carry
from aarklash.editions.ragnarok.machines.steam import PRESSURE, STEAM, Pressure, boilers, rolled_for
from aarklash.editions.ragnarok.mystic.define import ON_HIS_TURN, at_start_of, target_is
from aarklash.editions.ragnarok.mystic.outcomes import Then
from aarklash.editions.ragnarok.mystic.powers import Worked
from aarklash.editions.ragnarok.mystic.revised.common import Tie, between_them, miracle, spell
from aarklash.editions.ragnarok.mystic.working import Maintained
from aarklash.editions.ragnarok.pieces import Changes, Overrides, When
from aarklash.editions.ragnarok.state import Phase
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_

_TRANSFER = Tie("pressure-transfer", "pressure-lent")
_COMPRESSOR = "thermo-compressor"
# Pressure Rolls are made in these phases. His own turn comes before most shots of the second firing phase.
_BEFORE_THE_ROLLS = (ON_HIS_TURN, at_start_of(Phase.FIRST_FIRING, Phase.MOVEMENT, Phase.COMBAT))


def _pieces(field: Field, fighter: int) -> int:
    return sum([one.effect == STEAM for one in boilers(field, fighter)])


def _has_steam(field: Field, fighter: int, least: int = 1) -> bool:
    """An Independent with so many pieces of steam equipment."""
    return field[fighter].independent and _pieces(field, fighter) >= least


def _can_lend(field: Field, caster: int, target: int) -> bool:
    free = _TRANSFER.target(field, caster) is None and not field.has(target, _TRANSFER.power)
    return free and caster != target and _has_steam(field, target)


def _in_a_fight(field: Field, cast: Cast) -> int:
    """The magician keeps his own steam if he needs it."""
    return field.cost(cast.target) // 10 * bool(field[cast.target].foes and not field[cast.caster].foes)


def _alters(change: Callable[[Pressure], Pressure]) -> Changes:
    return Changes(PRESSURE, lambda field, bearer, borne, pressure: change(pressure))


def _gathered(field: Field, bearer: int, borne: Borne, pressure: Pressure) -> Pressure:
    return pressure._replace(dice=pressure.dice + _pieces(field, bearer) - 1)


def _shut_off(when: When) -> Overrides:
    return Overrides(PRESSURE, lambda field, bearer, borne, pressure: pressure._replace(dice=0), when=when)


def _compressed(field: Field, fighter: int) -> bool:
    return all_carry(field, fighter, _COMPRESSOR) and not field.has(fighter, "thermo-compression")


_forge = partial(spell, aim=Aim.FRIEND, reach=10, paths=("telluric", "forge"))

EFFECTS = (
    _forge(
        N_("Thermo-compression"),
        N_(
            "For the round, a friendly Unit whose members all have a thermo-compressor, Independents too, may make "
            "each Pressure Roll again, once. The second result stands. The figures are those of Confrontation 3."
        ),
        _alters(lambda pressure: pressure._replace(retries=True)),
        needs=target_is(_compressed),
        ready=_BEFORE_THE_ROLLS,
        until=Until.ROUND,
        units=True,
        price={"earth": 1},
        difficulty=5,
        paths=("forge",),
        intensity=1,
        cost=6,
        share=0.06,
    ),
    effect(
        "equipment",
        "steam equipment",
        N_("Thermo-compressor"),
        N_("For a fighter with steam equipment. Thermo-compression works on a Unit only if every member has one."),
        Requires(When(lambda field, bearer, about: _pieces(field, bearer) > 0), "army.no-steam-equipment"),
        aliases=("compressor", "thermo-compression module"),
        cost=6,
        chapter=10,
    ),
    _forge(
        N_("Pressure Transfer"),
        N_(
            "Another Independent with steam equipment adds a die to each Pressure Roll. Meanwhile the magician cannot "
            "use his own. The figures for casting it are this project's own."
        ),
        _alters(lambda pressure: pressure._replace(dice=pressure.dice + 1)),
        Maintained({"earth": 1}),
        does=(Then(_TRANSFER.bind, Worked(_in_a_fight)),),
        needs=between_them(_can_lend),
        ready=_BEFORE_THE_ROLLS,
        until=Until.GAME,
        price={"earth": 1},
        difficulty=6,
        intensity=1,
        cost=6,
        share=0,
    ),
    mark(
        N_("Pressure lent"),
        N_("While his Pressure Transfer lasts, he makes no Pressure Roll."),
        _shut_off(_TRANSFER.holds),
        _TRANSFER.lapses,
    ),
    _forge(
        N_("Selective Compression"),
        N_(
            "For the round, an Independent with several pieces of steam equipment uses only the first that he rolls "
            "for, and adds a die for each of the others. The figures are this project's own."
        ),
        Changes(PRESSURE, _gathered),
        _shut_off(When(lambda field, bearer, about: bool(rolled_for(field, bearer) - {about.style}))),
        needs=target_is(lambda field, target: _has_steam(field, target, 2) and not rolled_for(field, target)),
        ready=_BEFORE_THE_ROLLS,
        until=Until.ROUND,
        price={"earth": 1},
        difficulty=6,
        intensity=1,
        cost=5,
        share=0.05,
    ),
    _forge(
        N_("Mechanical Frenzy"),
        N_(
            "It affects only an Independent. For the round, a friend with steam equipment has another combat die. "
            "That effect and the figures are this project's own."
        ),
        Adds(Hook.COMBAT_DICE, 1),
        needs=target_is(_has_steam),
        until=Until.ROUND,
        price={"earth": 2},
        difficulty=7,
        intensity=2,
        cost=12,
    ),
    miracle(
        N_("Uren's Protection"),
        N_(
            "It falls on a whole friendly Unit in his aura of faith, and so on all who share a Pressure Roll. For the "
            "round none of those rolls is an incident. That effect and the figures are this project's own."
        ),
        Overrides(PRESSURE, lambda field, bearer, borne, pressure: pressure._replace(incidents=())),
        needs=target_is(lambda field, target: any(_pieces(field, one) for one in field.unit_of(target).members)),
        until=Until.ROUND,
        units=True,
        aim=Aim.FRIEND,
        aspects=(1, 0, 0),
        fervour=1,
        difficulty=7,
        reach=IN_AURA,
        paths=("uren", "odnir"),
        cost=10,
        share=0.08,
    ),
)
