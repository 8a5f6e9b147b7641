"""The exchanges of one against one or several, with the best play of both sides, from the chances of each blow."""

from collections.abc import Callable
from typing import Final

# A sustained defence: he may not make one, he may, or he is making one.
BARRED: Final = 0
ALLOWED: Final = 1
SUSTAINING: Final = 2
# Ways to meet a blow, beside a plain parry.
PARRY: Final = 0
SUSTAIN: Final = 1
COUNTER: Final = 2
MOST_DICE: Final = 7


class Stroke:
    """One fighter's attack on another, at one wound level of each.

    The chances to hit are by the dice of a plain parry, and of a counter-attack if there can be one. `wounds` has
    those of each wound level after a hit: for a plain attack, and for any with two dice.
    """

    def __init__(self, parried: list[float], countered: list[float], sustained: float, wounds: list[list[float]]):
        self.parried, self.countered, self.sustained, self.wounds = parried, countered, sustained, wounds


class Combatant:
    """`worths` are what he is worth to the seat that is looking, at each wound level. The last is his death."""

    def __init__(self, fighter: int, mine: bool, wound: int, worths: list[float]) -> None:
        self.fighter, self.mine, self.wound, self.worths = fighter, mine, wound, worths
        self.dead = len(worths) - 1
        self.attack, self.defence, self.guard = 0, 0, BARRED
        # If he has still to place his dice, the ways that he may: attack, defence and guard.
        self.ways: list[tuple[int, int, int]] = []
        # Of one in a gang: his strokes on the loner and the loner's on him, by their two wound levels.
        self.dealt: list[Stroke | None] = [None] * 256
        self.taken: list[Stroke | None] = [None] * 256

    def key(self) -> int:
        if self.wound == self.dead:
            return self.dead * 192
        return ((self.wound * 8 + self.attack) * 8 + self.defence) * 3 + (self.guard if self.defence else 0)


class TooLong(Exception):
    pass


class Exchanges:
    """`struck` is always a set of the gang, as bits: those who have attacked in this exchange, or been attacked."""

    def __init__(
        self, loner: Combatant, gang: list[Combatant], loner_first: bool, stroke: Callable[[int, int, int, int], Stroke]
    ) -> None:
        self.loner, self.gang, self._loner_first, self._stroke = loner, gang, loner_first, stroke
        self._known: dict[int, float] = {}
        # The positions that may still be weighed.
        self.work = 0

    def placed(self, order: list[Combatant]) -> float:
        """The worth of the combat if these fighters place their dice in turn."""
        if not order:
            return self.worth(self._loner_first, 0)
        one, best = order[0], 0.0
        for place in range(len(one.ways)):
            one.attack, one.defence, one.guard = one.ways[place]
            worth = self.placed(order[1:])
            if place == 0 or (worth > best) == one.mine:
                best = worth
        return best

    def worth(self, loners_turn: bool, struck: int) -> float:
        loner = self.loner
        key, standing, dice = loner.key(), False, loner.attack
        worth = loner.worths[loner.wound]
        for one in self.gang:
            key, worth = key * 3072 + one.key(), worth + one.worths[one.wound]
            if one.wound != one.dead:
                standing, dice = True, dice + one.attack
        if loner.wound == loner.dead or not standing or dice == 0:
            return worth
        key = (key * 16 + struck) * 2 + (1 if loners_turn else 0)
        if key in self._known:
            return self._known[key]
        self.work -= 1
        if self.work < 0:
            raise TooLong
        worth = self._best_attack(loners_turn, struck)
        self._known[key] = worth
        return worth

    def _best_attack(self, loners_turn: bool, struck: int) -> float:
        """The loner picks his target. The gang go in their order, which saves much work and changes little."""
        best, found = 0.0, False
        for place in range(len(self.gang)):
            one = self.gang[place]
            attacker = self.loner if loners_turn else one
            if one.wound == one.dead or attacker.attack == 0 or struck >> place & 1:
                continue
            for dice in range(1, min(attacker.attack, len(self.stroke(one, loners_turn).wounds)) + 1):
                attacker.attack -= dice
                worth = self.attack(one, loners_turn, dice, loners_turn, struck | 1 << place)
                attacker.attack += dice
                if not found or (worth > best) == attacker.mine:
                    best, found = worth, True
            if not loners_turn:
                break
        return best if found else self.worth(not loners_turn, 0)

    def stroke(self, one: Combatant, by_loner: bool) -> Stroke:
        loner, strokes = self.loner, one.taken if by_loner else one.dealt
        stroke = strokes[one.wound * 16 + loner.wound]
        if stroke is None:
            attacker, target = (loner, one) if by_loner else (one, loner)
            stroke = self._stroke(attacker.fighter, attacker.wound, target.fighter, target.wound)
            strokes[one.wound * 16 + loner.wound] = stroke
        return stroke

    def attack(self, one: Combatant, by_loner: bool, dice: int, loners_turn: bool, struck: int) -> float:
        """An attack between the loner and one of the gang, met in the best way. Its dice are spent already."""
        target = one if by_loner else self.loner
        if target.guard == SUSTAINING and target.defence > 0:
            return self.met(one, by_loner, dice, SUSTAIN, 1, loners_turn, struck)
        best = self.met(one, by_loner, dice, PARRY, 0, loners_turn, struck)
        counters = by_loner == loners_turn and len(self.stroke(one, by_loner).countered) > 0
        for way in range(3):
            most = min(target.defence, 2)
            if way == SUSTAIN:
                most = 1 if target.guard == ALLOWED and target.defence == 1 else 0
            for guard in range(1, (most if way != COUNTER or counters else 0) + 1):
                worth = self.met(one, by_loner, dice, way, guard, loners_turn, struck)
                if (worth > best) == target.mine:
                    best = worth
        return best

    def met(self, one: Combatant, by_loner: bool, dice: int, way: int, guard: int, turn: bool, struck: int) -> float:
        stroke, target = self.stroke(one, by_loner), one if by_loner else self.loner
        wound, defence, stance = target.wound, target.defence, target.guard
        hits = stroke.sustained if way == SUSTAIN else (stroke.countered if way == COUNTER else stroke.parried)[guard]
        if way == SUSTAIN:
            target.guard = SUSTAINING
        # An attack that fails by itself costs the target no die, and nor does one that a sustained defence stops.
        spared = 1.0 - hits if way == SUSTAIN else 1.0 - stroke.parried[0]
        worth = spared * self.worth(turn, struck)
        target.defence = defence - guard
        if way == COUNTER:
            worth += (1.0 - spared - hits) * self.attack(one, not by_loner, 1, turn, struck)
        elif way == PARRY and guard > 0:
            worth += (1.0 - spared - hits) * self.worth(turn, struck)
        wounds = stroke.wounds[dice - 1]
        for level in range(wound, len(wounds)):
            if wounds[level] > 0.0:
                target.wound = level
                worth += hits * wounds[level] * self.worth(turn, struck)
        target.wound, target.defence, target.guard = wound, defence, stance
        return worth
