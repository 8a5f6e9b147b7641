"""Aimed, rapid and indirect shots, and those of an assault ("Expansion: Special Shots")."""

from collections.abc import Callable
from math import ceil
from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.common.conditions import All, Did, Has, InMelee, Not
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.common.pieces import Adds, AtMost, Denies, Sets
from aarklash.editions.evo.firing import AIM_TESTS, CLOSE, COVERED, DISTRIBUTION, FIRES_CLOSE, MEDIUM, shot_test
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Overrides, Script
from aarklash.editions.skirmish.rules import firing
from aarklash.editions.skirmish.rules.activation import MAY_ANNOUNCE, TOOK_COVER
from aarklash.editions.skirmish.rules.assaults import ANNOUNCED, REACHED
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.deeds import FIRED
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Offers, Styled
from aarklash.editions.skirmish.rules.routines import Routine
from aarklash.editions.skirmish.rules.wounds import BY_EFFECT
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.editions.skirmish.talents.reaction import fire_at_assailant, fire_on_the_way, seen_coming
from aarklash.geometry.sight import Sight
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Rule

readings = Readings()
# The marks of those who fire such a shot.
AIMING, HASTY, LOBBING, RUSHING = "aiming", "two-quick-shots", "lobbing", "firing-on-the-way"
# A hook: the marks of the special shots that are cumulative for him. A figure: the difficulty of assault firing.
CUMULATIVE, ASSAULT_SHOT = "cumulative-shots", "assault-shot"
DISENGAGED = "disengaged"
_ASSAULT_WEAPONS = (
    *("breath", "gun", "handgun", "pistol", "crossbow", "javelin", "axe", "dagger", "dart", "spear", "harpoon"),
    *("arsenal", "chackram", "chakram", "star", "pilum", "projection"),
)
_PARABOLIC_WEAPONS = ("sling", "grenade", "granade", "bow", "longbow", "shortbow", "vial")


@readings(firing.take_a_shot)
def take_a_shot(table: Table, fighter: int, *, moving: bool) -> Rule[bool]:
    """A cumulative firing action may be any special shot that is cumulative for him."""
    kinds: tuple[str, ...] = table.modify(CUMULATIVE, fighter, ())
    settled = any(table.has(fighter, one) for one in (AIMING, HASTY, LOBBING))
    if not kinds or settled or not (firing.can_fire(table, fighter) and firing.sees_a_target(table, fighter)):
        return (yield from shared(firing.take_a_shot)(table, fighter, moving=moving))
    options = [*(Answer("special-shot", fighter, name=kind) for kind in kinds), Answer("plain-shot", fighter)]
    kind = (yield from choose(table[fighter].seat, "kind-of-shot", options, subject=fighter)).name
    if kind:
        table.gain(fighter, kind, Until.PHASE)
    fired = yield from shared(firing.take_a_shot)(table, fighter, moving=moving)
    table.lose(fighter, kind)
    return fired


def _half_his_aim(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, terms=(*roll.terms, ("effect.aimed-shot", ceil(table.printed(bearer, Stat.AIM) / 2))))


def _over_obstacles(table: Table, bearer: int, borne: Borne, seen: Sight) -> Sight:
    return seen or Sight.PARTIAL


def assault_test(table: Table, fighter: int, target: int) -> Test:
    return shot_test(table, fighter, target, [("effect.assault-firing", table.modify(ASSAULT_SHOT, fighter, 7))])


def reaction_test(table: Table, fighter: int, target: int) -> Test:
    return shot_test(table, fighter, target, [("effect.reaction-firing", 7)])


def note_disengagement(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.note(bearer, DISENGAGED)


def _assault_firing(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is not None:
        table.gain(bearer, RUSHING, Until.PHASE)
        yield from fire_on_the_way(table, bearer, about.other, assault_test)
        table.lose(bearer, RUSHING)


def _reaction_firing(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if table.state.phase is not Phase.ACTIVATION or not {FIRED, TOOK_COVER}.isdisjoint(table[bearer].did):
        return
    options = [Answer("react", bearer, one) for one in seen_coming(table, bearer, (False,))]
    answer = yield from choose(table[bearer].seat, "react", [*options, Answer("hold-fire", bearer)], subject=bearer)
    if answer.target is not None:
        table.gain(bearer, "has-reacted", Until.ROUND)
        yield from fire_at_assailant(table, bearer, answer.target, reaction_test(table, bearer, answer.target))


def _cumulative_only(table: Table, bearer: int, borne: Borne, ways: tuple[Routine, ...]) -> tuple[Routine, ...]:
    fires = table.modify(Hook.SHOTS, bearer, 1) > 0
    left = [way for way in ways if not way.exclusive and way.verb != "run"]
    return tuple(way for way in left if fires or way.parts[0] != "fire")


def _shot(name: str, summary: str, right: Callable[[Profile], bool], *pieces: Piece, **more: Any) -> Effect:
    """`right` says which marksmen may make it without an ability."""
    return effect(
        "shot",
        "special shots",
        name,
        summary,
        *pieces,
        by_right=lambda card: 0 if card.marksman and right(card) else None,
        **more,
    )


def _exclusive(verb: str, adopts: str) -> Offers:
    """It is not offered where it is cumulative, which is never worse."""
    needed = Holds(lambda table, bearer, _: adopts not in table.modify(CUMULATIVE, bearer, ()))
    return Offers(Routine(verb, ("fire",), adopts=adopts, exclusive=True), when=needed)


def _is_no_pure_mystic(card: Profile) -> bool:
    return not is_mystic(card) or card.prints("warrior-mage", "warrior-monk")


_ONE_ACTION = (AtMost(Hook.SHOTS, 1), Lapses((Hook.ACTED,)))
EFFECTS = (
    _shot(
        N_("Aimed shot"),
        N_(
            "An exclusive action, with any weapon. Half his printed AIM, rounded up, is added to the shot's STR, and "
            "1 to his distribution roll."
        ),
        lambda card: True,
        _exclusive("take-aim", AIMING),
    ),
    mark(
        N_("Aiming"),
        N_("This shot gains half his printed AIM as STR, and 1 on its distribution roll."),
        Changes(Hook.DAMAGE_DEALT, _half_his_aim, when=All((Not(InMelee()), Not(Styled(BY_EFFECT))))),
        Adds(DISTRIBUTION, 1),
        *_ONE_ACTION,
    ),
    _shot(
        N_("Rapid reloading"),
        N_(
            "An exclusive action, for any Character but a pure mystic. He makes two Aim tests against one target, 2 "
            "harder at close range and 1 harder at medium."
        ),
        lambda card: card.character and _is_no_pure_mystic(card),
        _exclusive("rapid-reloading", HASTY),
        id="rapid-reloading-shot",
    ),
    mark(
        N_("Two quick shots"),
        N_("Two Aim tests against one target, 2 harder at close range and 1 harder at medium."),
        Adds(AIM_TESTS, 1),
        Adds(Hook.SHOT, 2, when=Styled(CLOSE)),
        Adds(Hook.SHOT, 1, when=Styled(MEDIUM)),
        *_ONE_ACTION,
    ),
    _shot(
        N_("Indirect shot"),
        N_(
            "An exclusive action, with a bow, a sling, a grenade or a vial. He may fire at an enemy that he does not "
            "see, who counts as Covered, but not at close range."
        ),
        lambda card: firing.is_named(card.weapon, _PARABOLIC_WEAPONS),
        _exclusive("lob", LOBBING),
    ),
    mark(
        N_("Lobbing"),
        N_("This shot needs no line of sight, and is lost at close range."),
        Overrides(Hook.SIGHT, _over_obstacles, when=Styled("fire")),
        Sets(COVERED, 0, when=Has("consciousness")),
        Denies(FIRES_CLOSE),
        *_ONE_ACTION,
    ),
    _shot(
        N_("Assault firing"),
        N_(
            "With a pistol, a crossbow, a thrown weapon or the like, he may fire once at the visible target of his "
            "assault, unless he has disengaged. The difficulty is 7, cover does not count, and a distribution roll "
            "has +1."
        ),
        lambda card: firing.is_named(card.weapon, _ASSAULT_WEAPONS),
        Script(Hook.DISENGAGING, note_disengagement),
        Script(Hook.CLOSING_IN, _assault_firing, when=All((Styled(ANNOUNCED), Not(Did(DISENGAGED))))),
    ),
    mark(N_("Firing on the way"), N_("This shot has +1 on its distribution roll."), Adds(DISTRIBUTION, 1)),
    _shot(
        N_("Reaction firing"),
        N_(
            "If he is engaged, rather than charged, before his activation, he may fire at an assailant whom he saw "
            "coming. The difficulty is 7, and cover does not count. It uses up a firing action."
        ),
        lambda card: True,
        Script(REACHED, _reaction_firing),
    ),
    mark(
        N_("Has reacted"),
        N_("Has used a firing action, and can take no exclusive action this round."),
        Adds(Hook.SHOTS, -1),
        Denies(MAY_ANNOUNCE),
        Overrides(Hook.ROUTINES, _cumulative_only),
    ),
)
