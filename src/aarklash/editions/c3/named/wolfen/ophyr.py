"""The cards that come with Ophyr the Guardian."""

from functools import partial
from typing import NamedTuple

from aarklash.editions.c3.named.shared.lifting import come_down, has_room_at, lift_off
from aarklash.editions.c3.named.shared.modes import Mode, Targets, pick_target
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.c3.named.wolfen import WOLFEN
from aarklash.editions.common.conditions import All, Did, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast
from aarklash.editions.common.mystic.reserves import AIR, WATER, Bill, can_pay, only, pay, plus
from aarklash.editions.common.pieces import Adds, Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN
from aarklash.editions.skirmish.rules.moving import STOPPED
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Effect, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

_RAISED, _REACH = "raised-the-sceptre", 10
_CLAWS, _CLAWS_ATT, _CLAWS_STR = 3, 5, 6


def _come_down(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    table.lose(fighter, borne.effect)
    yield from come_down(table, fighter)


_OFFERING = mark(
    N_("Celestial offering"),
    N_("For 2 gems of Air, a fighter is lifted to altitude 1. Without Flight, he hangs there until the round ends."),
    Makes(STOPPED),
    Script(Hook.RETURNS, _come_down),
)
_RADIATION = mark(N_("Lunar radiation"), N_("For 3 gems of Water, a fighter suffers a Damage roll of STR 2d6."))
_APOGEE = mark(
    N_("Stellar apogee"),
    N_("For 4 gems of Air and 3 of Water, a fighter is lifted to altitude 1, and suffers a Damage roll of STR 3d6."),
)


class _Power(NamedTuple):
    """With gems of Air it lifts its target, and its `dice` give the STR of a Damage roll."""

    name: str
    air: int
    water: int
    dice: int

    @property
    def bill(self) -> Bill:
        return Bill(plus(only(AIR, self.air), only(WATER, self.water)))

    def affordable(self, table: Table, bearer: int, about: About) -> bool:
        return can_pay(table, bearer, self.bill)

    def can_affect(self, table: Table, bearer: int, about: About) -> bool:
        target = about.other
        if target is None or table.modify(Hook.UNALTERABLE, target, False):
            return False
        return not self.air or (not table[target].level and has_room_at(table, target, 1))


def _use(power: _Power, targets: Targets, table: Table, bearer: int) -> Rule[None]:
    if (target := (yield from pick_target(table, bearer, power.name, targets.of(table, bearer)))) is None:
        return
    table.note(bearer, _RAISED)
    yield from pay(table, bearer, power.bill)
    if power.air:
        lift_off(table, target)
        if not table.modify(Hook.FLIES, target, False):
            table.gain(target, _OFFERING.id, Until.ROUND)
    if power.dice:
        faces: tuple[int, ...] = yield Roll(power.name, table[bearer].seat, power.dice)
        table.emit("event.effect-roll", subject=bearer, name=power.name, rolls=(faces,))
        yield from inflict(table, power.name, target, sum(faces), bearer)


def _power(mode: Effect, *, air: int = 0, water: int = 0, dice: int = 0) -> Mode:
    power = _Power(mode.id, air, water, dice)
    targets = Targets(_REACH, Holds(power.can_affect))
    return Mode(mode.id, partial(_use, power, targets), when=All((Not(Did(_RAISED)), Holds(power.affordable), targets)))


def _claw(table: Table, cast: Cast, victim: int) -> Rule[None]:
    defence, seat = table.terms(victim, Stat.DEF), table[cast.caster].seat
    terms = ((f"effect.{cast.power}", _CLAWS_ATT),)
    attack = table.edition.test(stat=Stat.ATT, fighter=cast.caster, seat=seat, terms=terms, margin=ANY_MARGIN)
    for _ in range(_CLAWS):
        if table[victim].out:
            return
        if (result := (yield attack)) is None:
            continue
        parry = roll_of(table, victim, Stat.DEF, [("source.attack", result)], value=defence)
        if is_inert(table, victim) or not (yield from passes(table, parry)):
            yield from inflict(table, cast.power, victim, _CLAWS_STR, cast.caster)


EFFECTS = (
    WOLFEN.artefact(
        N_("Sceptre of Nocturnal Sacrifice"),
        N_(
            "+2 STR. Once in his activation, on a fighter within 10 cm. Celestial offering (2 Air): he is lifted to "
            "altitude 1, and without Flight cannot move for the round. Lunar radiation (3 Water): a Damage roll of STR "
            "2d6. Stellar apogee (4 Air and 3 Water): both, with STR 3d6."
        ),
        Adds(VALUE[Stat.STR], 2),
        _power(_OFFERING, air=2),
        _power(_RADIATION, water=3, dice=2),
        _power(_APOGEE, air=4, water=3, dice=3),
        AfterAssault((_OFFERING.id, _RADIATION.id, _APOGEE.id)),
        bearers=("Ophyr",),
        aliases=("Sceptre de Sacrifice Nocturne",),
        cost=35,
    ),
    _OFFERING,
    _RADIATION,
    _APOGEE,
    WOLFEN.spell(
        N_("Spiritual Claws"),
        N_(
            "An enemy faces three attacks of ATT 5 that nothing modifies, with one Defence die against each. Each that "
            "gets through is a Damage roll of STR 6."
        ),
        paths=("whispers", "howls"),
        price={"water": 2, "air": 2},
        difficulty=10,
        reach=10,
        aim=Aim.ENEMY,
        outcomes=(Then(_claw, harms=True),),
        frequency=UNLIMITED,
        intensity=5,
        aliases=("Griffes spirituelles",),
        cost=25,
    ),
)
