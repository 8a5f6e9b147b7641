"""How well and how fast `veteran` plays, over the four 300 A.P. starter armies and the three tables with scenery."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from time import perf_counter

from aarklash import Game, make_bot

PEOPLES = ("alahan", "acheron", "wolfen", "no-dan-kar")
TABLES = ("crossroads", "ruined-abbey", "black-fen")
SCENARIOS = ("blood-bath", "conquest", "execution")


class Timed:
    def __init__(self, times):
        self.bot, self.times = make_bot("veteran"), times

    def answer(self, view):
        started = perf_counter()
        answer = self.bot.answer(view)
        self.times.append(perf_counter() - started)
        return answer


def start(peoples, scenario, seed, points=300):
    armies = [f"{people}-{points}" for people in peoples]
    return Game.start(*armies, scenario=scenario, table=TABLES[seed % 3], west=seed // 4 % 2, seed=seed, log=False)


def against_random(scenario, seed):
    game = start([PEOPLES[seed % 4]] * 2, scenario, seed)
    return game.play(make_bot("veteran"), make_bot("random", seed)).winner


def between_veterans(peoples, points, seed):
    return start(peoples, "blood-bath", seed, points).play(make_bot("veteran"), make_bot("veteran")).winner


def strength(games):
    with ProcessPoolExecutor() as pool:
        for scenario in SCENARIOS:
            winners = Counter(pool.map(partial(against_random, scenario), range(games)))
            print(f"{scenario:11} won {winners[0]}, drew {winners[None]}, lost {winners[1]} of {games} mirror games")


def speed(games):
    times, started = [], perf_counter()
    for seed in range(games):
        game = start((PEOPLES[seed % 4], PEOPLES[seed // 4 % 4]), SCENARIOS[seed // 16 % 3], seed)
        game.play(Timed(times), Timed(times))
    print(f"a game      {(perf_counter() - started) / games:.2f} s on average over {games}, from cold")
    times.sort()
    print(
        f"an answer   99% within {1000 * times[len(times) * 99 // 100]:.1f} ms, the slowest {1000 * times[-1]:.0f} ms"
    )


def balance(games):
    with ProcessPoolExecutor() as pool:
        for points in (150, 300):
            scores = Counter()
            for pair in combinations(PEOPLES, 2):
                for winner in pool.map(partial(between_veterans, pair, points), range(games // 3)):
                    for seat, people in enumerate(pair):
                        scores[people] += 0.5 if winner is None else winner == seat
            print(points, ", ".join(f"{people} {scores[people] / (games // 3 * 3):.0%}" for people in PEOPLES))


if __name__ == "__main__":
    measures = {"strength": strength, "speed": speed, "balance": balance}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    measures[arguments.measure](arguments.games)
