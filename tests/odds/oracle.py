"""icepool works the questions out by itself, from the book and not from our rules."""

from fractions import Fraction
from functools import cache

from icepool import Die, d6
from icepool import map as each

NONE, STUNNED, LIGHT, SERIOUS, CRITICAL, KILLED = range(-1, 5)
N, T, L, S, C, K = NONE, STUNNED, LIGHT, SERIOUS, CRITICAL, KILLED
COLUMNS = {
    1: [N, T, T, L, L, L, S, S, S, C, C],
    2: [T, T, L, L, S, S, S, C, C, C, K],
    3: [T, L, L, S, S, C, C, C, K, K, K],
    4: [L, L, S, S, C, C, K, K, K, K, K],
    5: [L, S, C, C, K, K, K, K, K, K, K],
}


def fractions(die):
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items() if count}


@cache
def reaches(needed):
    """Whether a die that re-rolls its 6s while it falls short reaches a natural total."""
    return d6.map(lambda face: (face > 1 and face >= needed) or (face == 6 and reaches(needed - 6)))


@cache
def damage(margin):
    def read(a, b):
        total = max(a, b) + margin
        return KILLED if a == b == 6 else COLUMNS[min(a, b, 5)][0 if total < 0 else min(total // 2 + 1, 10)]

    return each(read, d6, d6)


@cache
def first_wins(bonus_a, bonus_b):
    """An opposed test as a Markov chain, where whoever is not ahead re-rolls a 6, the first player first."""

    def score(face, total):
        return (max(total, 0) if face > 1 else 0, face == 6)

    fresh = each(lambda a, b: (-1, *score(a, a + bonus_a), *score(b, b + bonus_b)), d6, d6)

    def advance(winner, a, a_open, b, b_open):
        if winner >= 0:
            return (winner, 0, False, 0, False)
        if a > 1 and b > 1:
            a, b = a - min(a, b) + 1, b - min(a, b) + 1
        if a_open and a <= b:
            return d6.map(lambda face: (-1, *score(face, a + face), b, b_open))
        if b_open and b <= a:
            return d6.map(lambda face: (-1, a, a_open, *score(face, b + face)))
        return fresh if a == b else (int(a > b), 0, False, 0, False)

    return fresh.map(advance, star=True, repeat="inf").map(lambda state: state[0] == 1, star=False)


def duel(cards, placements, rounds):
    """The pair of wound levels after some rounds. A fighter is (wound, stunned, defence dice)."""

    def penalty(fighter):
        return max(fighter[0], fighter[1])

    def attack(side):
        me, foe = cards[side], cards[1 - side]

        def blow(*pair):
            mine, his = pair[side], pair[1 - side]
            if KILLED in (mine[0], his[0]):
                return pair

            def after(harm, dice):
                wound = min(max(harm, his[0] + 1), KILLED) if harm >= LIGHT else his[0]
                changed = (wound, his[1] or harm == STUNNED, dice)
                return (mine, changed) if side == 0 else (changed, mine)

            def rolled(face):
                total = face + me["att"] - penalty(mine)
                if face == 1 or total <= 0:
                    return pair
                left = max(his[2] - 1, 0)
                hit = damage(me["str"] - foe["res"] - penalty(mine)).map(lambda harm: after(harm, left))
                if not his[2]:
                    return hit
                parried = reaches(total - foe["def"] + penalty(his))
                return parried.map(lambda success: after(NONE, left) if success else hit)

            return d6.map(rolled)

        return blow

    def exchanges(wounds, first):
        state = Die([tuple((wounds[side], False, placements[side][1]) for side in (0, 1))])
        for exchange in range(2):
            for side in (first, 1 - first):
                if exchange < placements[side][0]:
                    state = state.map(attack(side), star=True)
        return state.map(lambda a, b: (a[0], b[0]), star=True)

    def one_round(*wounds):
        if KILLED in wounds:
            return wounds
        wins = first_wins(cards[0]["ini"] - wounds[0], cards[1]["ini"] - wounds[1])
        return wins.map(lambda won: exchanges(wounds, 0 if won else 1))

    return Die([(0, 0)]).map(one_round, star=True, repeat=rounds)
