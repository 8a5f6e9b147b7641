"""The Asp of Sin Assyris."""

from msgspec.structs import replace

from aarklash.cards.profiles import Profile, Weapon
from aarklash.editions.c3.named.dirz import DIRZ
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.conditions import AnyOf, Did, Is, Not, Other
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.characteristics import roll_of, routed
from aarklash.editions.skirmish.rules.combat import PLACED
from aarklash.editions.skirmish.rules.exchanges import ATTACKS_APART, Strike
from aarklash.editions.skirmish.rules.firing import SHOT, WEAPON
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.rules.wounds import hit, inflict
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.editions.skirmish.talents.immunity import IMMUNE_TO_TOXIC
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Steps
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
_ASP, _DIE, _POISON = "the-asp", "asp-firing-die", "asp-poison"
_IN_A_FRAY, _POISON_STR = 7, 2
_STAND_IN = Weapon("The Asp", 4, (15.0, 30.0, 45.0))
_FIGURES = (
    Ask("asp-str", N_("The STR of the Asp"), _STAND_IN.strength),
    Ask("asp-short", N_("Its short range"), _STAND_IN.ranges[0], most=200),
    Ask("asp-medium", N_("Its medium range"), _STAND_IN.ranges[1], most=200),
    Ask("asp-long", N_("Its long range"), _STAND_IN.ranges[2], most=200),
)


def _armed(card: Profile) -> Profile:
    return card if card.weapon else replace(card, weapon=_STAND_IN)


def _as_given(table: Table, bearer: int, borne: Borne, weapon: Weapon) -> Weapon:
    """The weapon on his card is the Asp, but for the figures that his army gives."""
    printed = zip(_FIGURES, (weapon.strength, *weapon.ranges), strict=True)
    strength, *ranges = (replace(ask, default=figure).of(table, bearer) for ask, figure in printed)
    short, medium, long = sorted(ranges)
    return replace(weapon, strength=int(strength), ranges=(short, medium, long))


def _asp(table: Table, fighter: int) -> Weapon:
    return table.modify(WEAPON, fighter, table[fighter].profile.weapon or _STAND_IN)


def _load(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    hand = table.hand(bearer)
    if not hand.attack or routed(table, bearer) or not table.modify(Hook.MAY_FIRE, bearer, True):
        return
    # A shot cannot be parried, which is worth a few points of STR.
    pays = table.value(bearer, Stat.AIM) >= 3 and _asp(table, bearer).strength + 3 >= table.value(bearer, Stat.STR)
    if (yield from agrees(table[bearer].seat, "asp-die", Answer("adopt", bearer, name=_DIE), advised=pays)):
        table.update_hand(bearer, attack=hand.attack - 1)
        table.confer(bearer, _DIE, Until.COMBAT)


def _offer(table: Table, bearer: int, borne: Borne, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
    return (*strikes, Strike(_ASP, dice=0, step="asp.shoot"))


@steps("asp.shoot")
def shoot_in_a_fray(table: Table, fighter: int, target: int, style: str, strength: int) -> Rule[None]:
    table.lose(fighter, _DIE)
    table.emit("event.attack-with", subject=fighter, target=target, name=style)
    yield from table.trigger(Hook.FIRING, fighter, About(target))
    test = roll_of(table, fighter, Stat.AIM, about=About(target))
    test = replace(test, against=((f"effect.{_ASP}", _IN_A_FRAY),))
    if not table[fighter].out and (yield from passes(table, test)) and not table[target].out:
        yield from hit(
            table, fighter, target, [("source.weapon", _asp(table, fighter).strength)], melee=False, style=SHOT
        )
    yield from table.trigger(Hook.ATTACK_OVER, fighter, About(target, style=SHOT))


def _offer_poison(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if (yield from agrees(table[bearer].seat, "asp-poison", Answer("adopt", bearer, name=_POISON))):
        table.note(bearer, _POISON)
        table.confer(bearer, _POISON, Until.ROUND)


def _poison(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.lose(bearer, _POISON)
    if about.other is not None and not table.modify(IMMUNE_TO_TOXIC, about.other, False):
        yield from inflict(table, _POISON, about.other, _POISON_STR, bearer, bare=True)


EFFECTS = (
    DIRZ.artefact(
        N_("The Asp"),
        N_(
            "A range weapon. In a combat, one of his attack dice may become a shot at an opponent, whose difficulty is "
            "always 7 and which never strays. Once a round a shot may be poisoned: if it wounds, a second Damage roll "
            "of STR 2 follows against RES 0, unless the target has Immunity to Toxic."
        ),
        Changes(WEAPON, _as_given),
        Script(PLACED, _load),
        Script(Hook.FIRING, _offer_poison, when=Not(AnyOf((Did(_POISON), Other(Is(IMMUNE_TO_TOXIC)))))),
        reprints=_armed,
        bearers=("Assyris",),
        asks=_FIGURES,
        aliases=("L'Aspic", "Aspic (L')"),
        cost=Ask("asp-cost", N_("The cost of the Asp"), 10),
    ),
    mark(
        N_("Asp firing die"),
        N_("In place of one attack of this combat, shoots at an opponent."),
        Adds(ATTACKS_APART, 1),
        Changes(Hook.STRIKES, _offer),
    ),
    mark(
        N_("Asp poison"),
        N_("If this shot wounds, a second Damage roll of STR 2 follows, against RES 0."),
        Script(Hook.WOUNDED, _poison),
        Lapses((Hook.ATTACK_OVER,)),
    ),
)
