"""The fighters of a position as plain figures, for a forecast to play with."""

from collections.abc import Hashable
from math import exp, fsum, log

from msgspec.structs import replace

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.machines.structure import is_inert, is_obstacle
from aarklash.editions.skirmish.rules.characteristics import force, roll_of, routed
from aarklash.editions.skirmish.rules.disengagement import by_agility
from aarklash.editions.skirmish.rules.fear import fright, threats
from aarklash.editions.skirmish.rules.firing import weapon_of
from aarklash.editions.skirmish.rules.wounds import damage_roll
from aarklash.editions.skirmish.strategy.compiled import blows, field, habits
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.marching import pure_mystic
from aarklash.editions.skirmish.tactics.prospects import Prospects, share_lost
from aarklash.editions.strategy import Weights
from aarklash.kernel.edition import Chances
from aarklash.kernel.effects import Until

# By their weights, these give the logarithm of a round's blows in a duel: 1; what a blow takes, and what one in return
# does; the chance that each gets past a parry; that of striking first, and the same by the blow in return; the dice of
# each; and whether the striker is in rout.
TERMS = (
    "duel",
    "blow",
    "blow-back",
    "past-parry",
    "past-parry-back",
    "first",
    "first-back",
    "dice",
    "dice-back",
    "routed",
)
# What a usual attack takes.
_HIT = 0.3
# What a fighter is worth beyond his A.P., for being one more.
BODY = 4.0
# What is left of one in rout.
_ROUTED = 0.7
# How often no fighter is in the way of the shot that a marksman would like.
_SEEN = 0.9
# A round of a mystic's powers, as a share of their A.P., and how far they carry.
_POWERS, _SPELL_RANGE = 0.075, 25.0


class Figures:
    """Works out each kind and each pairing once in a game, from the exact chances of their rolls."""

    def __init__(self, chances: Chances, weights: Weights) -> None:
        self._odds, self._weights = Prospects(chances), weights
        self.clash, self.habits = field.Clash(dict(weights)), habits.Habits(dict(weights))
        self._kinds: dict[Hashable, field.Kind] = {}

    def look_at(self, table: Table) -> None:
        """Takes off the table what lasts only for the round, since a forecast looks beyond."""
        for one in table.state.fighters:
            if one.pose is not None:
                table.expire(one.id, Until.ROUND, Until.COMBAT, Until.PHASE, Until.ACTIVATION)
            if one.charged:
                table.update(one.id, charged=False)
        self.table = table
        self._odds.look_at(table, 0)

    def kind(self, fighter: int) -> field.Kind:
        one = self.table[fighter]
        key = (one.profile, one.effects, one.wound, one.breaches, one.level, one.braved)
        if (kind := self._kinds.get(key)) is None:
            kind = self._kinds[key] = self._kind(fighter)
        return kind

    def _kind(self, fighter: int) -> field.Kind:
        table, me = self.table, self.table[fighter]
        ranges: list[float] = []
        hits: list[float] = []
        if mystic := pure_mystic(table, fighter):
            ranges, hits = [_SPELL_RANGE] * 3, [1.0] * 3
        elif me.profile.marksman and me.profile.weapon:
            test, ranges = roll_of(table, fighter, Stat.AIM), [float(far) for far in weapon_of(table, fighter).ranges]
            hits = [_SEEN * self._odds.success(replace(test, against=(("", at),))) for at in (4, 7, 10)]
        fleeing, box, cost = routed(table, fighter), table.box(fighter), float(table.cost(fighter))
        health = 0.0 if table.has(fighter, "dying") else 1 - share_lost(table, fighter, me.wound)
        return field.Kind(
            number=len(self._kinds),
            cost=cost,
            worth=0.0 if is_obstacle(table, fighter) else (cost + BODY) * health * (_ROUTED if fleeing else 1),
            health=health,
            force=float(force(table, fighter)),
            mov=float(table.mov(fighter)),
            radius=(box.half_width + box.half_depth) / 2,
            idle=fleeing or is_inert(table, fighter),
            routed=fleeing,
            mystic=mystic,
            ranges=ranges,
            hits=hits,
            slips=[self._odds.success(by_agility(table, fighter, count)) for count in (1, 2, 3)],
        )

    def terms(self, fighter: int, target: int) -> dict[str, float]:
        """The `TERMS` of one fighter's blows on another."""
        table, odds = self.table, self._odds
        blow, back = odds.blow(fighter, target), odds.blow(target, fighter)
        first = dict(odds.initiative((fighter, target))).get(table[fighter].seat, 0.0)
        dice = [log(max(sum(odds.ways(one, 1)[-1]), 0.1) / 2) for one in (fighter, target)]
        hit, returned = log(max(self.hit(fighter, target), 0.001) / _HIT), self.hit(target, fighter) - _HIT
        parried, first = (blow.through[1] - 0.5, back.through[1] - 0.5), first - 0.5
        figures = (1.0, hit, returned, *parried, first, first * returned, *dice, float(routed(table, fighter)))
        return dict(zip(TERMS, figures, strict=True))

    def hit(self, fighter: int, target: int) -> float:
        """The share of a target that one attack takes, if it is not parried."""
        blow = self._odds.blow(fighter, target)
        return blow.loss * blow.through[0]

    def _blows(self, fighter: int, target: int) -> float:
        if is_inert(self.table, fighter):
            return 0.0
        if is_inert(self.table, target):
            return 2 * self.hit(fighter, target)
        terms = self.terms(fighter, target)
        # Rounded, since `exp` may differ in its last bit between machines.
        return round(exp(fsum([self._weights[name] * terms[name] for name in TERMS])), 4)

    def pairing(self, man: field.Man, enemy: field.Man) -> field.Pairing:
        table, odds = self.table, self._odds
        fighter, mine, target, theirs = man.fighter, man.kind, enemy.fighter, enemy.kind
        if is_inert(table, fighter):
            return field.Pairing(0.0, 0.0, 0.0, 1.0)
        if mine.mystic:
            shot = min(_POWERS * table[fighter].extras / (theirs.cost + BODY), 0.3)
        elif mine.ranges:
            strength = [("", weapon_of(table, fighter).strength)]
            shot = odds.loss(damage_roll(table, fighter, target, strength, melee=False))
        else:
            shot = 0.0
        dares = odds.success(fright(table, fighter, threats(table, [target]), charging=True))
        pairing = field.Pairing(self._blows(fighter, target), self.hit(fighter, target), shot, dares)
        if not (man.hunted or enemy.hunted or is_inert(table, target)):
            dealt, taken = blows.share_taken(pairing.blows), blows.share_taken(self._blows(target, fighter))
            pairing.misjudged = man.sign * odds.combat((fighter, target)) - theirs.worth * dealt + mine.worth * taken
        if pairing.blows:
            self._charge(fighter, charged=True)
            pairing.charging = self._blows(fighter, target) / pairing.blows
            self._charge(fighter, charged=False)
        return pairing

    def _charge(self, fighter: int, *, charged: bool) -> None:
        self.table.update(fighter, charged=charged)
        self._odds.look_at(self.table, 0)
