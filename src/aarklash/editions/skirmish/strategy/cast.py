"""The fighters of a position as plain figures, for a forecast to play with."""

from collections.abc import Hashable
from copy import copy
from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.machines.structure import is_inert, is_obstacle
from aarklash.editions.skirmish.rules.characteristics import force, roll_of, routed
from aarklash.editions.skirmish.rules.fear import fright, threats
from aarklash.editions.skirmish.rules.firing import can_fire, weapon_of
from aarklash.editions.skirmish.rules.wounds import damage_roll
from aarklash.editions.skirmish.strategy.goals import Race, goal_of
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.marching import pure_mystic
from aarklash.editions.skirmish.tactics.prospects import Prospects, share_lost
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import Chances
from aarklash.kernel.effects import Until

# What is left of one in rout.
_ROUTED = 0.7
# What a quarry is worth to those who hunt him, as a share of an army.
_QUARRY = 0.6
# How often a marksman has a clear shot at the enemy that he would like.
_SEEN = 0.7
# A round of a mystic's powers, as a share of their A.P., and how far they carry.
_POWERS, _SPELL_RANGES = 0.12, (25.0, 25.0, 25.0)


class Kind(NamedTuple):
    """A fighter, wherever he stands."""

    number: int
    cost: int
    health: float
    force: int
    mov: float
    radius: float
    # He neither moves nor attacks of his own accord.
    idle: bool
    routed: bool
    obstacle: bool
    # Of his weapon or his powers, each with the chance to hit.
    ranges: tuple[float, ...]
    hits: tuple[float, ...]
    mystic: bool


class Pairing(NamedTuple):
    """The shares of a target that a round of duel and one hit from afar take, and the chance to dare an assault."""

    blows: float
    shot: float
    dares: float


class Figures:
    """Works out each kind and each pairing once in a game, from the exact chances of their rolls."""

    def __init__(self, chances: Chances) -> None:
        self._odds = Prospects(chances)
        self._kinds: dict[Hashable, Kind] = {}
        self._pairings: dict[tuple[int, int], Pairing] = {}

    def look_at(self, table: Table) -> None:
        """Takes off the table what lasts only for the round, since a forecast looks beyond."""
        for one in table.state.fighters:
            if one.pose is not None:
                table.expire(one.id, Until.ROUND, Until.COMBAT, Until.PHASE, Until.ACTIVATION)
            if one.charged:
                table.update(one.id, charged=False)
        self.table = table
        self._odds.look_at(table, 0)

    def exposure(self, table: Table, fighter: int, at: Pose) -> float:
        """The share of a fighter that the enemy's marksmen would take if he stood here, by the true lines of sight."""
        trial = Table(table.ruleset, table.setup, copy(table.state))
        trial.place(fighter, at)
        self._odds.look_at(trial, 0)
        marksmen = [one for one in trial.standing(1 - trial[fighter].seat) if can_fire(trial, one)]
        shots = [max(self._odds.shot(one, fighter, moving=False), 0.0) for one in marksmen]
        return fsum(shots) / (self._odds.worth(fighter) or 1)

    def kind(self, fighter: int) -> Kind:
        one = self.table[fighter]
        key = (one.profile, one.effects, one.wound, one.breaches, one.level, one.braved)
        if (kind := self._kinds.get(key)) is None:
            kind = self._kinds[key] = self._kind(fighter)
        return kind

    def _kind(self, fighter: int) -> Kind:
        table, me = self.table, self.table[fighter]
        ranges: tuple[float, ...] = ()
        hits: tuple[float, ...] = ()
        if mystic := pure_mystic(table, fighter):
            ranges, hits = _SPELL_RANGES, (1.0, 1.0, 1.0)
        elif me.profile.marksman and me.profile.weapon:
            test, ranges = roll_of(table, fighter, Stat.AIM), tuple(weapon_of(table, fighter).ranges)
            hits = tuple([_SEEN * self._odds.success(replace(test, against=(("", at),))) for at in (4, 7, 10)])
        fleeing, box = routed(table, fighter), table.box(fighter)
        return Kind(
            number=len(self._kinds),
            cost=table.cost(fighter),
            health=0.0 if table.has(fighter, "dying") else 1 - share_lost(table, fighter, me.wound),
            force=force(table, fighter),
            mov=table.mov(fighter),
            radius=(box.half_width + box.half_depth) / 2,
            idle=fleeing or is_inert(table, fighter),
            routed=fleeing,
            obstacle=is_obstacle(table, fighter),
            ranges=ranges,
            hits=hits,
            mystic=mystic,
        )

    def pairing(self, fighter: int, mine: Kind, target: int, theirs: Kind) -> Pairing:
        if (found := self._pairings.get((mine.number, theirs.number))) is None:
            found = self._pairings[mine.number, theirs.number] = self._pairing(fighter, mine, target, theirs)
        return found

    def _pairing(self, fighter: int, mine: Kind, target: int, theirs: Kind) -> Pairing:
        table, odds = self.table, self._odds
        if is_inert(table, fighter):
            return Pairing(0.0, 0.0, 1.0)
        blow = odds.blow(fighter, target)
        if is_inert(table, target):
            blows = 2 * blow.through[0] * blow.loss
        else:
            first = dict(odds.initiative((fighter, target))).get(table[fighter].seat, 0.0)
            back = odds.blow(target, fighter)
            # Who strikes first has more dice to attack with, and is still unhurt.
            unhurt = 1 - (1 - first) * back.through[1] * back.loss
            dice = sum(odds.ways(fighter, 1)[-1]) / 2
            blows = blow.loss * (blow.through[0] + blow.through[1]) / 2 * (0.8 + 0.6 * first) * unhurt * dice
        if mine.mystic:
            shot = min(_POWERS * table[fighter].extras / (theirs.cost + 4), 0.3)
        elif mine.ranges:
            strength = [("", weapon_of(table, fighter).strength)]
            shot = odds.loss(damage_roll(table, fighter, target, strength, melee=False))
        else:
            shot = 0.0
        dares = odds.success(fright(table, fighter, threats(table, [target]), charging=True))
        return Pairing(blows * (0.4 if mine.routed else 1), shot, dares)


class Cast:
    """Lists by fighter id. Only the entries of those in `sides`, who are on the table, mean anything."""

    def __init__(self, figures: Figures, table: Table) -> None:
        fighters = table.state.fighters
        self.goal, self.sides = goal_of(table), (table.standing(0), table.standing(1))
        self.everyone, self.size = self.sides[0] + self.sides[1], table.terrain.size
        self.shaken = [table.has(one.id, "charge-penalty") for one in fighters]
        self.foes = [table.foes(one.id) if one.pose else [] for one in fighters]
        self.seats = [one.seat for one in fighters]
        self.x = [one.pose.x if one.pose else 0.0 for one in fighters]
        self.y = [one.pose.y if one.pose else 0.0 for one in fighters]
        costs = [one.profile.cost + one.extras for one in fighters]
        mustered = [one.id for one in fighters if one.summoner is None and one.card >= 0]
        # The worth of one army, by which every figure is scaled.
        self.army = max(sum([costs[one] + 4 for one in mustered]) / 2, 1.0)
        self.fighter = self.army * 2 / max(len(mustered), 1)
        figures.look_at(table)
        kinds = self.kinds = {one: figures.kind(one) for one in self.everyone}
        self.pairings = {
            one: {other: figures.pairing(one, kinds[one], other, kinds[other]) for other in self.sides[1 - seat]}
            for seat in (0, 1)
            for one in self.sides[seat]
        }
        self.worth = [0.0 if one.out or one.pose else costs[one.id] + 4.0 for one in fighters]
        for one, kind in kinds.items():
            self.worth[one] = 0.0 if kind.obstacle else (kind.cost + 4) * kind.health * (_ROUTED if kind.routed else 1)
        self.quarries = [camp.quarry for camp in table.state.camps]
        # What the fighters of a forecast go by, when they pick a fight.
        self.stakes = [worth + self.goal.bounties.get(one, 0.0) for one, worth in enumerate(self.worth)]
        for quarry in self.quarries if self.goal.race is Race.HUNT else ():
            if quarry is not None:
                self.stakes[quarry] += _QUARRY * self.army
