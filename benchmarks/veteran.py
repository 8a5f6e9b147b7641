"""How well and how fast `veteran` plays, over the 17 peoples' 300 A.P. armies and the three tables with scenery."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from time import perf_counter

from aarklash import Game, make_bot
from aarklash.cards.library import armies

PEOPLES = sorted({army.people for army in armies(own=False)[0].values()})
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


def start(peoples, scenario, seed):
    sides = [f"{people}-300" for people in peoples]
    return Game.start(*sides, scenario=scenario, table=TABLES[seed % 3], west=seed // 4 % 2, seed=seed, log=False)


def against_random(scenario, seed):
    game = start([PEOPLES[seed % len(PEOPLES)]] * 2, scenario, seed)
    return game.play(make_bot("veteran"), make_bot("random", seed)).winner


def strength(games):
    with ProcessPoolExecutor() as pool:
        for scenario in SCENARIOS:
            winners = Counter(pool.map(partial(against_random, scenario), range(games)))
            print(f"{scenario:11} won {winners[0]}, drew {winners[None]}, lost {winners[1]} of {games} mirror games")


def speed(games):
    times, started = [], perf_counter()
    for seed in range(games):
        game = start((PEOPLES[seed % len(PEOPLES)], PEOPLES[seed // 4 % len(PEOPLES)]), SCENARIOS[seed // 16 % 3], seed)
        game.play(Timed(times), Timed(times))
    print(f"a game      {(perf_counter() - started) / games:.2f} s on average over {games}, from cold")
    times.sort()
    print(
        f"an answer   99% within {1000 * times[len(times) * 99 // 100]:.1f} ms, the slowest {1000 * times[-1]:.0f} ms"
    )


if __name__ == "__main__":
    measures = {"strength": strength, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    measures[arguments.measure](arguments.games)
