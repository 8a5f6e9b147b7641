"""Each starter army against all the others of its size, with `veteran` on both sides. Draws count half."""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations
from math import ceil, sqrt

from aarklash import Game, make_bot
from aarklash.cards.library import armies

TABLES = ("crossroads", "ruined-abbey", "black-fen")
SCENARIOS = ("blood-bath", "conquest")


@cache
def starters():
    return {key: army for key, army in armies(own=False)[0].items() if army.edition == "c3"}


def play(game):
    pair, seed = game
    setting = {"scenario": SCENARIOS[seed // 2 % 2], "table": TABLES[seed % 3], "west": seed % 2}
    game = Game.start(*(starters()[key] for key in pair), seed=seed, log=False, **setting)
    return pair, game.play(make_bot("veteran"), make_bot("veteran")).winner


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=300)
    parser.add_argument("--games", type=int, default=200, help="for each army, at least")
    parser.add_argument("--only", nargs="+", help="play only these armies against the field")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    field = [key for key, army in starters().items() if army.points == options.points]
    pairs = [pair for pair in combinations(field, 2) if not options.only or set(pair) & set(options.only)]
    each = ceil(options.games / (len(field) - 1))
    games = [(pair, seed) for seed, pair in enumerate((pair for pair in pairs for _ in range(each)), options.seed)]
    scores = defaultdict(list)
    with ProcessPoolExecutor(options.jobs) as pool:
        for pair, winner in pool.map(play, games, chunksize=4):
            for seat, key in enumerate(pair):
                scores[key].append(0.5 if winner is None else float(winner == seat))
    for key in sorted(options.only or field, key=lambda key: sum(scores[key]) / len(scores[key])):
        count, mean = len(scores[key]), sum(scores[key]) / len(scores[key])
        spread = sqrt(sum((score - mean) ** 2 for score in scores[key])) / count
        print(f"{key:24} {mean:4.0%} +-{1.96 * spread:3.0%} over {count} games")


if __name__ == "__main__":
    main()
