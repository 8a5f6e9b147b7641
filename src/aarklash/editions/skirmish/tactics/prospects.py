"""What a blow, a shot or a combat is likely to bring, in A.P."""

from collections.abc import Hashable, Mapping, Sequence
from math import ceil, fsum
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.cards.profiles import Calibre
from aarklash.editions.common.hooks import NOTHING
from aarklash.editions.skirmish.conditions import AllInAttack
from aarklash.editions.skirmish.machines.projectiles import on_trajectory, under_template
from aarklash.editions.skirmish.machines.structure import is_obstacle, structure_left
from aarklash.editions.skirmish.reconstructions import reconstructed
from aarklash.editions.skirmish.rules.combat import initiative_test, placements
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.dice import Opposed, Test
from aarklash.editions.skirmish.rules.exchanges import Parry, attack_test, blow_strength, defence_test
from aarklash.editions.skirmish.rules.firing import aim_test, shares_of_a_hit, weapon_of
from aarklash.editions.skirmish.rules.wounds import damage_roll, worsened
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box
from aarklash.kernel.edition import Chances
from aarklash.kernel.readings import varies

# The share of a fighter's worth that is gone at each wound level, and when he is Stunned.
_LOST = (0.0, 0.18, 0.38, 0.6, 1.0)
_STUNNED = 0.06
# What the fighter to execute is worth, in his own cost, for each round gone.
_QUARRY = 8
# Attack and defence dice, by fighter.
Dice = Mapping[int, tuple[int, int]]


@varies
def share_lost(table: Table, fighter: int, wound: int) -> float:
    return _LOST[wound]


def _is_quarry(table: Table, fighter: int) -> bool:
    return table.state.camps[1 - table[fighter].seat].quarry == fighter


def worth(table: Table, fighter: int) -> float:
    """What is left of a fighter."""
    one = table[fighter]
    if table.has(fighter, "dying") or (is_obstacle(table, fighter) and not one.profile.cost):
        return 0.0
    if _is_quarry(table, fighter):
        return _QUARRY * max(table.state.round, 1) * (table.cost(fighter) + 4)
    return (table.cost(fighter) + 4) * (1 - share_lost(table, fighter, one.wound))


class Blow(NamedTuple):
    """One attack: its chance to hit past 0, 1 or 2 dice or a sustained defence, and the share that a hit takes."""

    through: tuple[float, float, float]
    sustained: float
    loss: float
    # A sustained defence takes being outnumbered.
    only_outnumbered: bool = False


@varies
def blow_of(table: Table, odds: "Prospects", attacker: int, target: int, loss: float) -> Blow:
    tests = odds.tests(attacker, target)
    none, one, two = (odds.through(*tests, 0, dice) for dice in range(3))
    return Blow((none, one, two), odds.through(*tests, 2, 1), loss)


class Prospects:
    """Estimates for one seat. They are kept for the game, by what each fighter is and bears."""

    table: Table
    seat: int

    def __init__(self, chances: Chances) -> None:
        self.chances = chances
        self._blows: dict[Hashable, Blow] = {}
        self._combats: dict[Hashable, float] = {}
        self._through: dict[Hashable, float] = {}
        self._known: dict[Hashable, int] = {}

    def look_at(self, table: Table, seat: int) -> None:
        self.table, self.seat = table, seat
        self._kinds: dict[int, int] = {}

    def _kind(self, fighter: int) -> int:
        if fighter not in self._kinds:
            one, all_in = self.table[fighter], AllInAttack().holds(self.table, fighter, NOTHING)
            kind = (one.profile, one.effects, one.wound, one.breaches, one.charged, all_in, self.worth(fighter))
            self._kinds[fighter] = self._known.setdefault(kind, len(self._known))
        return self._kinds[fighter]

    def is_quarry(self, fighter: int) -> bool:
        return _is_quarry(self.table, fighter)

    def worth(self, fighter: int) -> float:
        return worth(self.table, fighter)

    def success(self, test: Test | None) -> float:
        """The chance to pass a test. None stands for one that need not be made."""
        if test is None:
            return 1.0
        chance, needed = 0.0, test.difficulty
        for result, share in self.chances(test):
            if result is not None and result >= needed:
                chance += share
        return chance

    def loss(self, roll: DamageRoll) -> float:
        """The share of what is left of its target that a Damage roll takes."""
        wound, loss = self.table[roll.target].wound, 0.0
        if left := structure_left(self.table, roll.target):
            # A machine counts for all its worth until its last point goes.
            return fsum([chance * (harm >= left or max(harm, 0) / left / 2) for harm, chance in self.chances(roll)])
        gone = share_lost(self.table, roll.target, wound)
        for harm, chance in self.chances(roll):
            after = share_lost(self.table, roll.target, worsened(self.table, roll.target, harm))
            loss += chance * (_STUNNED * (not wound) if harm == Harm.STUNNED else after - gone) / (1 - gone)
        return loss

    def parries(self, defender: int, attacker: int, result: int, parry: Parry, dice: int) -> float:
        return self.success(defence_test(self.table, defender, attacker, result, parry, dice))

    def through(self, attack: Test, defence: Test, harder: int, dice: int) -> float:
        """The chance that an attack hits past a parry."""
        key = (attack.key(), defence.key(), harder, dice)
        if key not in self._through:
            chance = 0.0
            for result, share in self.chances(attack):
                if result is not None:
                    parry = replace(defence, against=(("", result + harder),), dice=dice)
                    chance += share * (1 - self.success(parry) if dice else 1)
            self._through[key] = chance
        return self._through[key]

    def tests(self, attacker: int, target: int) -> tuple[Test, Test]:
        return attack_test(self.table, attacker, target), defence_test(self.table, target, attacker, 0, Parry(), 1)

    def blow(self, attacker: int, target: int) -> Blow:
        key = (self._kind(attacker), self._kind(target))
        if key not in self._blows:
            roll = damage_roll(self.table, attacker, target, blow_strength(self.table, attacker), melee=True)
            self._blows[key] = blow_of(self.table, self, attacker, target, self.loss(roll))
        return self._blows[key]

    def shot(self, fighter: int, target: int, *, moving: bool, base: Box | None = None, harder: int = 0) -> float:
        table = self.table
        test = aim_test(table, fighter, target, moving=moving, base=base)
        if test is None:
            return 0.0
        strength = [("", weapon_of(table, fighter).strength)]
        gain = 0.0
        for struck, share in shares_of_a_hit(table, fighter, target):
            loss = self.loss(damage_roll(table, fighter, struck, strength, melee=False)) * self.worth(struck)
            gain += share * loss * (-1 if table[struck].seat == table[fighter].seat else 1)
        chance = self.success(replace(test, against=(*test.against, ("", harder))))
        return chance * gain + (self._beyond(fighter, target, chance) if weapon_of(table, fighter).artillery else 0.0)

    def _beyond(self, fighter: int, target: int, chance: float) -> float:
        """What an artillery shot does to others than its target."""
        table, weapon, gain = self.table, weapon_of(self.table, fighter), 0.0
        heavy, box = weapon.artillery is Calibre.HEAVY, table.box(target)
        if weapon.zone:
            hits = chance * (7 - reconstructed(table, "bystanders")[heavy]) / 6
            others = [(one, hits) for one in under_template(table, box.x, box.y, table[target].level) if one != target]
        else:
            onward = 1 - chance * 0.6
            others = [(one, onward * (7 - needed) / 6) for one, needed in on_trajectory(table, fighter, target)[:2]]
        strength = [("", ceil(weapon.strength / 2) if weapon.zone and not heavy else weapon.strength)]
        for one, share in others:
            loss = self.loss(damage_roll(table, fighter, one, strength, melee=False)) * self.worth(one)
            gain += share * loss * (-1 if table[one].seat == table[fighter].seat else 1)
        return gain

    def play_out(self, dice: Dice, first: int) -> float:
        """What the exchanges should bring with these dice. Each expected hit weakens its target's later ones."""
        sides = [[one for one in dice if self.table[one].seat == seat] for seat in (first, 1 - first)]
        attacks = {one: max(hand[0], 0) for one, hand in dice.items()}
        guard = {one: float(hand[1]) for one, hand in dice.items()}
        vigour, gain = dict.fromkeys(dice, 1.0), 0.0
        while all(sides) and any(attacks.values()):
            for side, other in (sides, sides[::-1]):
                for attacker in side:
                    for target in other[: attacks[attacker]]:
                        attacks[attacker] -= 1
                        blow = self.blow(attacker, target)
                        coming = sum([attacks[one] for one in side]) // len(other)
                        sustains = coming > 0 and dice[target][1] >= dice[target][0]
                        sustains = sustains and (len(side) > 1 or not blow.only_outnumbered)
                        hits, guard[target] = _parry(blow, guard[target], coming, sustains=sustains)
                        taken = vigour[attacker] * hits * blow.loss
                        gain += (
                            taken
                            * vigour[target]
                            * self.worth(target)
                            * (-1 if self.table[target].seat == self.seat else 1)
                        )
                        vigour[target] *= 1 - taken
        return gain

    def ways(self, fighter: int, opponents: int) -> list[tuple[int, int]]:
        """A fighter's placements from the most guarded to the boldest. A spare die counts as an attack die."""
        return sorted(
            {(attack + spare, defence) for attack, defence, spare in placements(self.table, fighter, opponents)}
        )

    def best_play(self, fighters: Sequence[int], placed: Dice, first: int) -> float:
        """A combat's worth when each side places its other dice as suits it, the Initiative's loser first."""
        for seat in (1 - first, first):
            side = [one for one in fighters if self.table[one].seat == seat]
            ways = {one: self.ways(one, len(fighters) - len(side)) for one in side if one not in placed}
            if ways:
                styles = {tuple(way[round(bold * (len(way) - 1))] for way in ways.values()) for bold in (0, 0.5, 1)}
                gains = [
                    self.best_play(fighters, {**placed, **dict(zip(ways, style, strict=True))}, first)
                    for style in styles
                ]
                return max(gains) if seat == self.seat else min(gains)
        return self.play_out({one: placed[one] for one in fighters}, first)

    def initiative(self, fighters: Sequence[int]) -> Sequence[tuple[int, float]]:
        sides = [[one for one in fighters if self.table[one].seat == seat] for seat in (0, 1)]
        tests = [
            max((initiative_test(self.table, one, len(side) - 1) for one in side), key=lambda test: test.bonus)
            for side in sides
        ]
        return self.chances(Opposed((tests[0], tests[1])))

    def combat(self, fighters: Sequence[int]) -> float:
        """The worth of a combat that has not begun, if the Initiative's winner attacks and its loser is prudent."""
        seats = [self.table[one].seat for one in fighters]
        if len(set(seats)) < 2:
            return 0.0
        key = (*seats, *map(self._kind, fighters))
        if key not in self._combats:
            ways = {one: self.ways(one, seats.count(1 - seat)) for one, seat in zip(fighters, seats, strict=True)}
            gain = 0.0
            for first, chance in self.initiative(fighters):
                dice = {one: way[-1 if self.table[one].seat == first else len(way) // 2] for one, way in ways.items()}
                gain += chance * self.play_out(dice, first)
            self._combats[key] = gain
        return self._combats[key]


def _parry(blow: Blow, guard: float, coming: int, *, sustains: bool) -> tuple[float, float]:
    """The chance of a hit and the defence dice left. A fraction of a die is the chance that he still has it."""
    if guard >= 2:
        dice = 2 if guard >= coming + 2 else 1
        return blow.through[dice], guard - dice
    hits = blow.sustained if sustains else blow.through[1]
    return guard * hits + (1 - guard) * blow.through[0], guard * (1 - (hits if sustains else blow.through[0]))
