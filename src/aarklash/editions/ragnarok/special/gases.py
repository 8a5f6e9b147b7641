"""The gases of the goblin gas-blowers."""

from collections.abc import Sequence

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.field import Field, bounds_of
from aarklash.editions.ragnarok.ground.room import ahead_of
from aarklash.editions.ragnarok.ground.sight import OPAQUE, SCREENS, Screen
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Changes, Radiates, Rolls, Script, When
from aarklash.editions.ragnarok.special.define import NO_DEFENCE, at_start_of, bestow, capacity
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.measures import able
from aarklash.geometry.shapes import Box, Pose, overlap
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": ("gas",)}
_CLEANERS, _VEIL, _STINGING, _FRENZY = "the-no-dan-kar-cleaners", "veil-of-soot", "stinging-cloud", "frenzy-vapour"
_UNAFFECTED = (_CLEANERS, "living-dead", "construct")
# A playing card, which lies lengthwise against the front of his base.
_WIDTH, _LENGTH = 6.3, 8.8


def _cloud(field: Field, blower: int) -> Box:
    box = field.box(blower)
    at = ahead_of(Pose(box.x, box.y, box.facing), box.facing, box.half_depth + _LENGTH / 2, box.facing)
    return Box(at, _WIDTH, _LENGTH)


def _breathers(field: Field, blowers: Sequence[int]) -> list[int]:
    clouds = [_cloud(field, one) for one in blowers]
    units = [one for one in field.around(bounds_of(clouds)) if one.level == field[blowers[0]].level]
    return [
        one
        for unit in units
        for one in unit.members
        if able(field, one) and field.kit(one).ids.isdisjoint(_UNAFFECTED) and not field[one].profile.machine
        if any(overlap(cloud, field.box(one)) for cloud in clouds)
    ]


def _blows(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """A gas is suggested only if it catches more enemies than friends."""
    unit = field.unit_of(bearer)
    if borne.effect in unit.did:
        return
    field.note(unit.id, borne.effect)
    blowers = [one for one in unit.members if able(field, one) and field.has(one, borne.effect)]
    caught = _breathers(field, blowers)
    enemies = sum([field[one].seat != unit.seat for one in caught])
    gases = [Answer("gas", unit.id, name=one) for one in ((_STINGING, _FRENZY, _VEIL) if caught else (_VEIL,))]
    none, friends = Answer("no-gas", unit.id), len(caught) - enemies
    ask, options = (choose, [*gases, none]) if enemies > friends else (choose_routinely, [none, *gases])
    answer = yield from ask(unit.seat, "gas", options, subject=unit.id, enemies=enemies, friends=friends)
    if answer.name:
        bestow(field, blowers if answer.name == _VEIL else caught, answer.name, Until.ROUND)


def _veils(field: Field, bearer: int, borne: Borne, screens: tuple[Screen, ...]) -> tuple[Screen, ...]:
    """Only one aura of an effect is felt, so it speaks for every cloud."""
    blowers = [one for one in field.state.radiant if field[one].pose and field.has(one, _VEIL)]
    return (*screens, *(Screen(_cloud(field, one), OPAQUE, miniature=False) for one in blowers))


_NO_BLOWER = When(lambda field, bearer, about: about.other is not None and not field.has(about.other, _CLEANERS))

EFFECTS = (
    capacity(
        N_("The No-Dan-Kar Cleaners"),
        N_(
            "When everyone has moved, his Unit may blow one gas for the round, over 6.3 by 8.8 cm in front of each "
            "gas-blower: a Veil of soot, which blocks sight; a Stinging cloud, for -1 on Initiative, Aim, Attack and "
            "Defence dice; or a Frenzy vapour, which puts every die in attack. Gas-blowers are immune, and the "
            "Living-dead and Constructs feel only the veil."
        ),
        Script(Hook.PHASE_BEGINS, _blows, when=at_start_of(Phase.DIVINATION)),
        of=("Goblin gas-blower", "Goblin gas-blowers", "Gas-blower", "Gas-blowers"),
    ),
    mark(
        N_("Veil of soot"),
        N_("For the round, no line of sight crosses the cloud in front of him."),
        Radiates(Changes(SCREENS, _veils), _NO_BLOWER),
    ),
    mark(
        N_("Stinging cloud"),
        N_("For the round, -1 on the dice of his Initiative, Aim, Attack and Defence tests."),
        Rolls((Stat.INI, Stat.AIM, Stat.ATT, Stat.DEF), bonus=-1),
    ),
    mark(N_("Frenzy vapour"), N_("For the round, all his combat dice go in attack."), NO_DEFENCE),
)
