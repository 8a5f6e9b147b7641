"""Random 300 A.P. games beside catanatron's random two-player games, in turns, in one process on one core."""

import argparse
import os
import resource
import sys
from collections import Counter
from itertools import count
from statistics import median
from time import perf_counter, process_time

from msgspec.structs import replace

from aarklash import Game, make_bot
from aarklash.cards.library import load_army

ARMIES = (load_army("alahan-300"), load_army("no-dan-kar-300"))
RIVALS = {"c2": ("c2-alahan-300", "c2-no-dan-kar-300"), "evo": ("evo-alahan-200", "evo-dirz-200")}
TABLE = "ruined-abbey"


def ours(seed, *, log=False):
    game = Game.start(*ARMIES, table=TABLE, scenario="blood-bath", seed=seed, log=log)
    game.play(make_bot("random", 2 * seed), make_bot("random", 2 * seed + 1))
    return game


def theirs(seed):
    from catanatron import Color, RandomPlayer
    from catanatron import Game as Catan

    Catan([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=seed + 1).play()


def rate(play, seeds, seconds):
    started, games = perf_counter(), 0
    while perf_counter() - started < seconds:
        play(next(seeds))
        games += 1
    return games / (perf_counter() - started)


def speed(turns, seconds):
    seeds = (count(), count())
    rates = [(rate(ours, seeds[0], seconds), rate(theirs, seeds[1], seconds)) for _ in range(turns)]
    ratios = sorted(a / b for a, b in rates)
    print(f"aarklash    {median(a for a, _ in rates):6.1f} games/s")
    print(f"catanatron  {median(b for _, b in rates):6.1f} games/s")
    print(f"ratio       {median(ratios):6.2f} (median of {turns}; from {ratios[0]:.2f} to {ratios[-1]:.2f})")
    games = [ours(seed, log=True) for seed in range(50)]
    decisions = sum(sum(game._match.answered) for game in games) / len(games)
    attacks = sum(event.id.startswith("event.attack") for game in games for event in game.events()) / len(games)
    figures = sum(len(army.profiles) for army in ARMIES)
    print(f"a game      {figures} figures, {decisions:.0f} decisions, {attacks:.0f} attack dice")


def beside_the_third(edition, games, *, alike):
    """Decisions a second of processor time. The two editions play in turns, so that a busy machine slows both."""
    armies = {"c3": ARMIES, edition: tuple(map(load_army, RIVALS[edition]))}
    if alike:
        armies[edition] = tuple(replace(army, edition=edition) for army in ARMIES)
    decisions, seconds = Counter(), Counter()
    for pair in armies.values():  # an edition is assembled for its first game
        Game.start(*pair, table=TABLE, seed=0, log=False)
    for seed in range(games):
        for name, pair in armies.items():
            started = process_time()
            game = Game.start(*pair, table=TABLE, seed=seed, log=False)
            game.play(make_bot("random", 2 * seed), make_bot("random", 2 * seed + 1))
            seconds[name] += process_time() - started
            decisions[name] += sum(game._match.answered)
    rates = {name: decisions[name] / seconds[name] for name in armies}
    for name, value in rates.items():
        figures = sum(len(army.profiles) for army in armies[name])
        print(f"{name:11} {value:6.0f} decisions/s, {decisions[name] / games:.0f} a game, {figures} figures")
    print(f"ratio       {rates[edition] / rates['c3']:6.2f}")


def memory(games):
    for seed in range(games):
        ours(seed)
        if seed + 1 in (games // 10, games):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
            print(f"peak memory {peak:6.1f} MB after {seed + 1} games")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory", type=int, metavar="GAMES", help="measure peak memory over so many games instead")
    parser.add_argument("--edition", choices=RIVALS, help="compare its decisions a second with the third's")
    parser.add_argument("--games", type=int, default=100, help="how many games each edition plays, with --edition")
    parser.add_argument("--alike", action="store_true", help="with --edition, field the third's two armies in it")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    if arguments.memory:
        memory(arguments.memory)
    elif arguments.edition:
        beside_the_third(arguments.edition, max(arguments.games, 1), alike=arguments.alike)
    else:
        speed(turns=5, seconds=4)
