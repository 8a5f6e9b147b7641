"""Scouts, those who spot them, and hidden fighters ("Hidden Fighters")."""

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.conditions import All, AnyOf, Friend, Not
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Ends, Makes, Sets, X
from aarklash.editions.evo.sizes import HEIGHT
from aarklash.editions.skirmish.conditions import FoeWithin, Free, Holds, OtherWithin, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Gains, Radiates, Script
from aarklash.editions.skirmish.rules import approach
from aarklash.editions.skirmish.rules.moments import moments
from aarklash.editions.skirmish.rules.moving import offer_move
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.awareness import SENSES, Sensed, Senses, sight_if_facing
from aarklash.editions.skirmish.talents.nerve import CRIES_OUT
from aarklash.geometry.shapes import Pose
from aarklash.geometry.sight import Sight
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Rule

steps, readings = Steps(), Readings()
_NEAR, _NULL_HEIGHT = 10, 1
_INFILTRATES = "infiltrates"
# The moment at which he has tried to cure someone, or someone has tried to cure him.
TENDED = "tended"


@readings(approach.scouting_zone)
def scouting_zone(table: Table, fighter: int) -> approach.Zone | None:
    """He need not use the ability, so all of his army's zone is open to him."""
    zone = shared(approach.scouting_zone)(table, fighter)
    if zone is None:
        return None
    home, clear = table.setup.scenario.deployment[table[fighter].seat], zone.settle

    def settle(at: Pose) -> Pose:
        return at if box_at(at, table[fighter].profile.base).within(*home) else clear(at)

    return zone._replace(settle=settle)


@readings(approach.last_moves)
def last_moves(table: Table) -> list[Step]:
    return [step("approach.infiltrate")]


@steps("approach.infiltrate")
def infiltrate(table: Table) -> None:
    """The loser of the Tactical Roll goes first."""
    winner = table.state.tactician
    table.then(*moments(table, _INFILTRATES, table.standing(1 - winner) + table.standing(winner)))


def _infiltrate(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from offer_move(table, bearer, "infiltrate", borne.x, "event.infiltrates")


def _reveal(table: Table, fighter: int) -> None:
    table.withdraw(fighter, "hidden")


def _spot(table: Table, spotter: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    for enemy in table.standing(1 - table[spotter].seat):
        if table.has(enemy, "hidden") and within(table, spotter, enemy, _NEAR):
            _reveal(table, enemy)
            if table.state.phase is Phase.ACTIVATION:
                table.gain(enemy, "just-spotted", Until.PHASE, by=spotter)


def _point_out(table: Table, caster: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    for target in about.detail.targets:
        if table[target].seat == table[caster].seat and table.has(target, "hidden"):
            _reveal(table, target)


def _in_the_spotters_turn(table: Table, bearer: int, borne: Borne, value: bool) -> bool:
    return value or (table.state.turn is not None and borne.by in table.turn.fighters)


def _forget(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if not _in_the_spotters_turn(table, bearer, borne, False):
        table.lose(bearer, borne.effect)


_FOE_NEAR = All((Not(Friend()), OtherWithin(_NEAR)))
_A_WAY_THROUGH = Holds(lambda table, bearer, about: bool(sight_if_facing(table, bearer, about)))
_IN_COMBAT_PHASE = Holds(lambda table, bearer, about: table.state.phase is Phase.COMBAT)

EFFECTS = (
    passive(
        N_("Consciousness/X"),
        N_(
            "Has a clear line of sight all round within X cm, or 20, though a shot still needs a way through. A Scout "
            "who is that near at the end of the deployment cannot hide."
        ),
        Sets(SENSES, X()),
        Sets(Hook.SIGHT, Sight.CLEAR, when=All((Senses(), AnyOf((Not(Styled("fire")), _A_WAY_THROUGH))))),
        default_x=20,
        tags=("distance",),
    ),
    passive(
        N_("Infiltration/X"),
        N_("Once everyone is deployed, may move X cm, though not into contact. The loser of the Tactical Roll first."),
        Script(_INFILTRATES, _infiltrate, when=Free()),
        tags=("distance",),
    ),
    passive(
        N_("Scout"),
        N_(
            "May deploy anywhere that is 10 cm from the enemy, and is Hidden if none has come closer by the end of the "
            "deployment. An army has at most 3 for each 150 A.P. begun, and spends at most 70% on them."
        ),
        Sets(Hook.SCOUTING, _NEAR),
        Gains(Hook.DEPLOYED, "hidden", Until.GAME, when=Not(AnyOf((FoeWithin(_NEAR), Sensed())))),
    ),
    mark(
        N_("Hidden"),
        N_(
            "Cannot be targeted, and blocks no line of sight. It ends when he does anything but move, ends a move "
            "within 10 cm of an enemy, or is a friend's target, and when an enemy starts or ends an activation or a "
            "pursuit that near."
        ),
        Makes(Hook.UNTARGETABLE),
        Makes(Hook.UNOBTRUSIVE),
        Sets(HEIGHT, _NULL_HEIGHT),
        *(Ends(moment) for moment in (Hook.ASSAULTING, Hook.FIRING, Hook.INVOKING, CRIES_OUT, TENDED)),
        Ends(Hook.MOVED, when=FoeWithin(_NEAR)),
        *(Radiates(Script(moment, _spot), _FOE_NEAR) for moment in (Hook.ACTIVATED, Hook.ACTED, Hook.PURSUING)),
        Radiates(Script(Hook.MOVED, _spot, when=_IN_COMBAT_PHASE), _FOE_NEAR),
        Radiates(Script(Hook.INVOKING, _point_out), Friend()),
    ),
    mark(
        N_("Just spotted"),
        N_("Cannot be targeted by the one who has revealed him, nor by those activated in the same turn."),
        Changes(Hook.UNTARGETABLE, _in_the_spotters_turn),
        Script(Hook.ENEMY_ACTED, _forget),
    ),
)
