"""How fast the exact odds are, in CPU time, start-up apart. Run it from the repository's root."""

import argparse
import gc
import sys
from fractions import Fraction
from random import Random
from statistics import median
from time import process_time

from aarklash.cards.library import fighters
from aarklash.cards.profiles import Profile
from aarklash.editions.lookup import questions_for
from aarklash.editions.questions import Terms
from aarklash.odds.answers import outcome_of
from aarklash.odds.subrules import Odds

QUESTIONS = questions_for()
FIGURES = {"ini": (1, 5), "att": (1, 6), "str": (2, 10), "def": (1, 6), "res": (2, 10)}


def characters(pairs):
    """One round with best play. Each starter Character meets the next, and nothing is kept from one duel to another."""
    cast = [(key, one) for key, one in fighters(own=False).items() if one.character]
    times = []
    for (a, one), (b, other) in list(zip(cast, cast[1:] + cast[:1], strict=True))[:pairs]:
        gc.collect()
        started = process_time()
        outcome = outcome_of(QUESTIONS, QUESTIONS.fight(one, [other], Terms()), 1, Odds())
        times.append(process_time() - started)
        worth = f"{outcome.worth:+.6f} " + ("sampled" if outcome.samples else f"exact, within {outcome.error:.3f}")
        print(f"{a:25} {b:25} {times[-1]:5.2f} s  {worth}")
    print(f"median {median(times):.2f} s; {sum(time < 1 for time in times)} of {len(times)} under 1 s")


def against_icepool(pairs):
    """Three rounds with a die each in attack and defence. Both keep their caches from one pair to the next."""
    sys.path.insert(0, ".")
    from tests.odds.oracle import duel, fractions

    rng, odds, placements = Random(0), Odds(), ((1, 1), (1, 1))
    ours = theirs = 0.0
    for _ in range(pairs):
        cards = [{name: rng.randint(*span) for name, span in FIGURES.items()} for _ in "ab"]
        started = process_time()
        a, b = (_profile(*card.values()) for card in cards)
        outcome = outcome_of(QUESTIONS, QUESTIONS.fight(a, [b], Terms(placements=placements, plain=True)), 3, odds)
        between = process_time()
        endings = fractions(duel(cards, placements, 3))
        ours, theirs = ours + between - started, theirs + process_time() - between
        for side, healths in enumerate(outcome.healths):
            shares = [sum((one for end, one in endings.items() if end[side] == n), Fraction(0)) for n in range(5)]
            assert shares == list(healths.values()), cards
    print(f"{pairs} pairs, which agree exactly: Aarklash {ours:.1f} s, icepool {theirs:.1f} s")


def _profile(ini, att, strength, defence, res):
    return Profile(name="A", people="a", cost=0, ini=ini, att=att, strength=strength, defence=defence, res=res)


if __name__ == "__main__":
    measures = {"characters": characters, "icepool": against_icepool}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--pairs", type=int, default=100)
    arguments = parser.parse_args()
    measures[arguments.measure](arguments.pairs)
