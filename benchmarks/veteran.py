"""How well and how fast `veteran` plays an edition's scenarios, over its larger starter armies."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from time import process_time

from measuring import show_mirror_games

from aarklash import Game, make_bot
from aarklash.cards.library import armies
from aarklash.editions.lookup import edition_of, ruleset_for

# The third edition's tables with scenery, which the second shares. Any other edition plays on all of its own.
TABLES = dict.fromkeys(("c3", "c2"), ("crossroads", "ruined-abbey", "black-fen"))


@cache
def choices(edition):
    """Its armies of the larger size, its tables and its scenarios."""
    rules = edition_of(ruleset_for(edition))
    sizes = {key: int(key.rpartition("-")[2]) for key, army in armies(own=False)[0].items() if army.edition == edition}
    larger = sorted(key for key, size in sizes.items() if size == max(sizes.values()))
    return larger, TABLES.get(edition) or list(rules.tables()), list(rules.scenarios())


class Timed:
    def __init__(self, times):
        self.bot, self.times = make_bot("veteran"), times

    def answer(self, view):
        started = process_time()
        answer = self.bot.answer(view)
        self.times.append(process_time() - started)
        return answer


def start(edition, sides, scenario, seed):
    larger, tables, _ = choices(edition)
    pair, table = [larger[side % len(larger)] for side in sides], tables[seed % len(tables)]
    return Game.start(*pair, scenario=scenario, table=table, west=seed // 4 % 2, seed=seed, log=False)


def against_random(edition, scenario, seed):
    game = start(edition, (seed, seed), scenario, seed)
    return game.play(make_bot("veteran"), make_bot("random", seed)).winner


def strength(edition, games):
    with ProcessPoolExecutor() as pool:
        for scenario in choices(edition)[2]:
            show_mirror_games(scenario, pool.map(partial(against_random, edition, scenario), range(games)))


def speed(edition, games):
    times, started, scenarios = [], process_time(), choices(edition)[2]
    for seed in range(games):
        game = start(edition, (seed, seed // 4), scenarios[seed // 16 % len(scenarios)], seed)
        game.play(Timed(times), Timed(times))
    print(f"a game      {(process_time() - started) / games:.2f} s on average over {games}, from cold")
    times.sort()
    print(
        f"an answer   99% within {1000 * times[len(times) * 99 // 100]:.1f} ms, the slowest {1000 * times[-1]:.0f} ms"
    )


if __name__ == "__main__":
    measures = {"strength": strength, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument(
        "--edition", default="c3", choices=sorted({army.edition for army in armies(own=False)[0].values()})
    )
    parser.add_argument("--games", type=int, default=200, help="for strength, how many of each scenario")
    arguments = parser.parse_args()
    measures[arguments.measure](arguments.edition, max(arguments.games, 1))
