"""The artefacts of Cyanhur, Kobalt, Xherus and Bazûka, and the gas-blowers."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Weapon
from aarklash.editions.c3.named.no_dan_kar import GOBLINS
from aarklash.editions.c3.named.shared.activating import once_a_round
from aarklash.editions.c3.named.shared.blasts import ahead, harm_each, near, stakes
from aarklash.editions.common.conditions import AnyOf, Did, Has, InMelee, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import NOTHING, About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds, AtMost, Denies, Makes, Modifier
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.spots import choose_spot
from aarklash.editions.skirmish.ground.zones import LaysAround, lay, zone
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Reprints, Script
from aarklash.editions.skirmish.rules.deeds import FIRED, RAN, Deed
from aarklash.editions.skirmish.rules.exchanges import NO_RIPOSTE
from aarklash.editions.skirmish.rules.firing import LOOSING, SHOT_LANDED, can_fire
from aarklash.editions.skirmish.rules.pieces import Bonus, DamageBonus
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.state import Zone
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_BOMBS, _THROW = "fuse-bombs", 15.0
_CLUSTER = Weapon(N_("Cluster bomb"), 10, (_THROW, _THROW, _THROW))
_BLOWERS = ("Gas-blower", "Souffleur gobelin")
_FRENZY, _SPRAY = "frenzy-vapour-zone", 5
_CLEANERS = "the-no-dan-kar-cleaners"
_BREATHES = Not(AnyOf(tuple(map(Has, ("living-dead", "construct", _CLEANERS)))))

_SMOKE = zone(N_("Smoke bomb"), N_("Blocks lines of sight on the ground for the round."), look="smoke", hides=0)
_GASES = (
    zone(
        N_("Stinging cloud"),
        N_("Whoever breathes it has one combat die less."),
        Adds(Hook.COMBAT_DICE, -1, when=_BREATHES),
        look="mire",
        favours=-1,
    ),
    zone(
        N_("Frenzy vapour"),
        N_("Whoever breathes it places all his combat dice in attack, whatever else says."),
        Makes(Hook.ALL_IN_ATTACK, when=_BREATHES),
        Denies(Hook.ALL_IN_DEFENCE, when=_BREATHES),
        look="fire",
    ),
    zone(N_("Veil of soot"), N_("Blocks lines of sight on the ground."), look="smoke", hides=0),
)


def _is_a_dud(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    if (yield from roll_for(table, bearer, _BOMBS, 2)):
        return False
    table.emit("event.dud", subject=bearer)
    return True


def _scatter(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is not None:
        yield from harm_each(table, _BOMBS, near(table, about.other, 3, about.detail), 3, bearer)


def _throw_smoke(table: Table, bearer: int) -> Rule[None]:
    cloud = Zone(_SMOKE.id, bearer, radius=5)
    if (at := (yield from choose_spot(table, cloud, _THROW))) is None:
        return
    table.note(bearer, FIRED)
    yield from table.trigger(Hook.FIRING, bearer)
    if not table[bearer].out and not (yield from _is_a_dud(table, bearer, Borne(_BOMBS), NOTHING)):
        lay(table, replace(cloud, at=at))
    yield from table.trigger(Hook.ATTACK_OVER, bearer)


class _ThrowsSmoke(Modifier, frozen=True):
    """It takes the place of a shot, so it goes with a walk and not with an assault or a run."""

    def hooks(self) -> tuple[str, ...]:
        return (Hook.DEEDS,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        if not can_fire(table, bearer) or RAN in table[bearer].did:
            return value
        return (*value, Deed(Answer("use", bearer, name=_SMOKE.id), partial(_throw_smoke, table, bearer)))


def _blow(gas: str, table: Table, bearer: int) -> Rule[None]:
    yield from ()
    LaysAround(gas, _SPRAY, half=True).on(table, bearer)


def _worth_of_gas(table: Table, bearer: int, gas: str) -> float:
    """A frenzy undoes a fighter who lives by his parries. Trying the other gases shows what they bring."""
    if gas != _FRENZY:
        return 0.0
    caught = [one for one in ahead(table, bearer, _SPRAY) if table.foes(one) and _BREATHES.holds(table, one, NOTHING)]
    guards = {one: table.value(one, Stat.DEF) - table.value(one, Stat.ATT) for one in caught}
    return sum(stakes(table, bearer, [one]) * min(guard, 4) for one, guard in guards.items()) / 20


def _calm_down(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    offer = Answer("adopt", bearer, name="fury-renounced")
    if (yield from agrees(table[bearer].seat, "adopt", offer, advised=False, name=borne.effect)):
        table.lose(bearer, "fury")
        table.gain(bearer, "fury-renounced", Until.COMBAT)
        table.gain(bearer, "becalmed", Until.ROUND)
        table.emit("event.gains", subject=bearer, name="fury-renounced")


EFFECTS = (
    GOBLINS.artefact(
        N_("Fuse Bombs"),
        N_(
            "One bomb a round, as a 15 cm shot at short range. It fails on a 1. A cluster bomb that hits has STR 10, "
            "and STR 3 against all within 3 cm. A smoke bomb needs no Aim test, and blocks sight within 5 cm of a "
            "point for the round."
        ),
        Script(LOOSING, _is_a_dud),
        Script(SHOT_LANDED, _scatter),
        _ThrowsSmoke(),
        Denies(Hook.MAY_FIRE, when=Did(FIRED)),
        AtMost(
            Hook.PACE,
            1,
            when=Holds(lambda table, bearer, about: FIRED in table[bearer].did and RAN in table[bearer].did),
        ),
        reprints=lambda card: replace(card, weapon=_CLUSTER),
        bearers=("Cyanhur",),
        aliases=("Bombes à mèche",),
        cost=11,
    ),
    _SMOKE,
    GOBLINS.artefact(
        N_("The Chiming Armour"),
        N_("Gives War cry/6. No parry of his attacks earns an attack, and he can never be a Scout."),
        Makes(NO_RIPOSTE),
        grants=(Grant("war-cry", 6, raises=6, cap=6),),
        strips=("scout",),
        bearers=("Kobalt",),
        aliases=("Armure carillonnante (L')", "L'Armure carillonnante"),
        cost=15,
    ),
    GOBLINS.artefact(
        N_("The Sceptre of Communion"),
        N_("Gives +2 DIS and Authority, which count as printed."),
        Reprints(Stat.DIS, 2),
        grants=(Grant("authority", printed=True),),
        bearers=("Xherus",),
        aliases=("Sceptre de communion",),
        cost=13,
    ),
    GOBLINS.innate(
        N_("The No-Dan-Kar Cleaners"),
        N_(
            "Once in his activation, he may fill the 5 cm ahead of him for the round with a Veil of soot, a Stinging "
            "cloud or Frenzy vapour. The last two spare gas-blowers, the Living-dead and Constructs."
        ),
        *once_a_round(*((gas.id, partial(_blow, gas.id)) for gas in _GASES), worth=_worth_of_gas),
        bearers=_BLOWERS,
        aliases=("Les Nettoyeurs de No-Dan-Kar",),
    ),
    *_GASES,
    GOBLINS.artefact(
        N_("Tzûnami"),
        N_(
            "In a War fury, no parry of his attacks earns an attack. He may renounce the fury as he places his dice, "
            "for -1 on Attack tests and Damage rolls in that combat, and has none for the rest of the round."
        ),
        Makes(NO_RIPOSTE, when=Has("fury")),
        Script(Hook.PLACING, _calm_down, when=Has("fury")),
        bearers=("Bazûka",),
        cost=19,
    ),
    mark(
        N_("Fury renounced"),
        N_("In this combat he places his dice freely, and has -1 on Attack tests and Damage rolls."),
        Bonus(-1, on=(Stat.ATT,)),
        DamageBonus(-1, when=InMelee()),
        strips=("fury",),
    ),
    mark(N_("Becalmed"), N_("Cannot use War fury for the rest of the round."), strips=("war-fury", "fury")),
)
