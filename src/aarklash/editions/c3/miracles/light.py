"""The litany of Light."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from aarklash.editions.c3.abilities.morale import FANATICISM
from aarklash.editions.c3.abilities.venom import EPHEMERAL
from aarklash.editions.c3.miracles.pieces import ENEMY_IN_AURA, KIN_IN_AURA, giving
from aarklash.editions.common.conditions import All, AnyOf, Did, Has, InMelee, Not, Other, Prints
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.mystic.powers import IN_AURA, Aim, Boost, Cast, Targets
from aarklash.editions.common.mystic.reserves import FAITH, Bill, pay
from aarklash.editions.common.pieces import Trigger, X
from aarklash.editions.skirmish.conditions import Free, Holds, within
from aarklash.editions.skirmish.ground.movement import objection
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import miracle
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.mystic.outcomes import Healable, Heals, Then, affects
from aarklash.editions.skirmish.pieces import Changes, Radiates, Script, lends
from aarklash.editions.skirmish.rules.assaults import assault_of, call_off
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Bonus, DamageBonus, Styled
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import HEADINGS, Pose, bearing, pose
from aarklash.kernel.decisions import Answer, Area, Placement, choose
from aarklash.kernel.effects import Borne, Effect, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

_miracle = partial(miracle, "Ways of Light")
_MIGHT, _MOST_MIGHT, _MIGHT_REACH = "celestial-might", 3, 20
# In `did`: he has resisted an Aura of Severity in this maintenance phase.
_SPARED = "spared-severity"
_HEALING_FACE = 5
# More dice than any faithful has the T.F. for in practice.
_MOST_HEALING_DICE = 30
_SWERVES = sorted(range(-165, 181, 15), key=lambda swerve: (swerve % 45 > 0, abs(swerve)))


def _one_more_die(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, dice=test.dice + 1)


def _push_back(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    assault, box = assault_of(table, fighter), table.box(fighter)
    faced = table.box(assault.target if table[assault.target].pose else table.foes(fighter)[0])
    back = bearing(faced.x, faced.y, box.x, box.y)

    def towards(heading: int) -> Pose:
        ux, uy = HEADINGS[heading % 360]
        return pose(box.x + ux, box.y + uy, bearing(box.x + ux, box.y + uy, faced.x, faced.y))

    def check(at: Pose) -> Pose:
        # The place that is picked only gives the direction.
        at = at if at in places else towards(bearing(box.x, box.y, at.x, at.y))
        if refusal := objection(table, fighter, at):
            raise refusal
        return at

    call_off(table, fighter)
    table.lose(fighter, "dive")
    table.emit("event.renounces", subject=fighter)
    places = [at for swerve in _SWERVES if objection(table, fighter, at := towards(back + swerve)) is None]
    if places:
        area = Area((0, 0, *table.terrain.size))
        at = yield Placement(table[cast.caster].seat, "push-back", fighter, area, check, lambda: iter(places))
        table.place(fighter, at)
        table.emit("event.appears", subject=fighter, path=[(at.x, at.y)], facing=at.facing)


def _wither(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """Ephemeral's roll, for one who does not resist the miracle."""
    if borne.by is None or not (yield from affects(table, Cast(borne.by, borne.via, (bearer,)), bearer)):
        table.note(bearer, _SPARED)
        return
    for piece in EPHEMERAL.pieces:
        if isinstance(piece, Trigger):
            yield from piece.fire(table, bearer, borne, about)


def _by_a_power(effect: Effect) -> bool:
    return effect.kind in ("spell", "miracle") or "magic" in effect.tags


def _powers_on(table: Table, fighter: int) -> list[str]:
    effects = table.ruleset.effects
    borne = dict.fromkeys(one.effect for one in table[fighter].effects if not one.known)
    return [name for name in borne if name in effects and _by_a_power(effects[name])]


def _under_a_power(table: Table, bearer: int, about: About) -> bool:
    return bool(_powers_on(table, bearer))


def _dissipate(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    yield from ()
    for name in _powers_on(table, fighter):
        table.withdraw(fighter, name)


def _roll_to_heal(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    faces: tuple[int, ...] = yield Roll(cast.power, table[cast.caster].seat, cast.x)
    table.emit("event.ability-roll", subject=fighter, name=cast.power, rolls=(faces,), difficulty=_HEALING_FACE)
    yield from Heals(sum(face >= _HEALING_FACE for face in faces)).apply(table, cast, fighter)


class _OnceItLands(Script, frozen=True):
    """After any effect that may cancel the blow."""

    order: ClassVar[int] = 1


def _gather_might(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat, given = table[bearer].seat, 0
    for one in table.standing(seat):
        most = min(table[one].faith, _MOST_MIGHT - given)
        if not most or routed(table, one) or not within(table, one, bearer, _MIGHT_REACH):
            continue
        options = [Answer("lend-might", one, bearer, (points, 2 * points)) for points in range(most, 0, -1)]
        answer = yield from choose(seat, "lend-might", [*options, Answer("decline", one)], subject=one, target=bearer)
        if answer.values:
            yield from pay(table, one, Bill(faith=answer.values[0]))
            given += answer.values[0]
            table.gain(bearer, _MIGHT, Until.COMBAT, 2 * given)


def _spend_might(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.lose(bearer, _MIGHT)


EFFECTS = (
    _miracle(
        N_("Avenging Arm"),
        N_("For the round, a friend rolls one more die for each counter-attack."),
        Changes(TEST[Stat.DEF], _one_more_die, when=Styled("counter-attack")),
        aspects=(1, 0, 0),
        fervour=2,
        difficulty=7,
        reach=15,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        cost=12,
    ),
    _miracle(
        N_("Martial Exaltation"),
        N_("For the round, friends of the faithful's people have Fanaticism while they are in his aura of faith."),
        *lends(FANATICISM, KIN_IN_AURA),
        aspects=(0, 1, 0),
        fervour=2,
        difficulty=7,
        until=Until.ROUND,
        cost=9,
    ),
    _miracle(
        N_("Renouncement"),
        N_("Called when an enemy's assault arrives. It is cancelled, and he is pushed 1 cm and moves no further."),
        ready=(Occasion(Hook.ENEMY_ARRIVED, on_other=True),),
        aspects=(0, 1, 0),
        fervour=3,
        difficulty=Targets(Stat.ATT, 2),
        reach=15,
        aim=Aim.ENEMY,
        needs=Other(Not(Free())),
        until=Until.ROUND,
        outcomes=(Then(_push_back),),
        texts={"difficulty": N_("Target's ATT + 2")},
        cost=18,
    ),
    _miracle(
        N_("Aura of Severity"),
        N_("For the round, enemies in the faithful's aura of faith have Ephemeral/X. X is 6, or 5 for 3 more T.F."),
        Radiates(Script(Hook.ADVERSE_UPKEEP, _wither), ENEMY_IN_AURA, EPHEMERAL.id, lowest_counts=True),
        *(
            Radiates(piece, All((ENEMY_IN_AURA, Other(Not(Did(_SPARED))))), EPHEMERAL.id)
            for piece in EPHEMERAL.pieces
            if not isinstance(piece, Trigger)
        ),
        aspects=(0, 0, 1),
        fervour=2,
        difficulty=8,
        reach=IN_AURA,
        x=6,
        boosts=(Boost(5, {FAITH: 3}),),
        until=Until.ROUND,
        texts={"range": N_("Aura of faith")},
        cost=16,
    ),
    _miracle(
        N_("Purifying Clarity"),
        N_("Ends every spell and miracle that a friend or an enemy is under."),
        aspects=(0, 0, 1),
        fervour=2,
        difficulty=7,
        reach=15,
        aim=Aim.ANYONE,
        needs=Other(Holds(_under_a_power)),
        outcomes=(Then(_dissipate),),
        cost=8,
    ),
    _miracle(
        N_("Wish of the Healer"),
        N_("Roll X dice: each 5 or 6 heals a friend by one degree. X is 1, and 1 more for each further T.F."),
        aspects=(1, 0, 0),
        fervour=2,
        difficulty=Targets(Stat.RES),
        reach=15,
        aim=Aim.FRIEND,
        needs=Healable(),
        x=1,
        boosts=tuple(Boost(1 + points, {FAITH: points}) for points in range(1, _MOST_HEALING_DICE)),
        outcomes=(Then(_roll_to_heal),),
        texts={"difficulty": N_("Target's RES")},
        cost=11,
    ),
    _miracle(
        N_("Weapon of Angels"),
        N_("For the round, a friend has Master strike/0. If his card prints it already, its X is 3 higher."),
        grants=(Grant("master-strike", raises=3, raises_only_printed=True),),
        aspects=(0, 0, 1),
        fervour=1,
        difficulty=Targets(Stat.ATT, 2),
        reach=20,
        aim=Aim.FRIEND,
        needs=Other(AnyOf((Not(Has("master-strike")), Prints("master-strike")))),
        until=Until.ROUND,
        texts={"difficulty": N_("Target's ATT + 2")},
        cost=10,
    ),
    _miracle(
        N_("Celestial Inspiration"),
        N_(
            "For the round, a friend has +1 on Initiative, Attack and Defence tests. When a blow of his lands, the "
            "faithful of his camp within 20 cm may spend up to 3 T.F. in all, each for +2 to its damage."
        ),
        Bonus(1, on=(Stat.INI, Stat.ATT, Stat.DEF)),
        _OnceItLands(Hook.STRIKING, _gather_might),
        aspects=(1, 0, 0),
        fervour=2,
        difficulty=Targets(Stat.COU),
        reach=20,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        texts={"difficulty": N_("Target's COU")},
        cost=12,
    ),
    mark(
        N_("Celestial might/X"),
        N_("+X to the damage of this blow."),
        DamageBonus(X(), when=InMelee()),
        Script(Hook.DAMAGE_ROLLED, _spend_might),
        Script(Hook.ATTACK_OVER, _spend_might),
    ),
    _miracle(
        N_("Celestial Archer"),
        N_("For the round, a friend has Harassment."),
        **giving("harassment"),
        aspects=(0, 1, 0),
        fervour=2,
        difficulty=6,
        reach=15,
        cost=8,
    ),
)
