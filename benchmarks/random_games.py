"""Random 300 A.P. games beside catanatron's random two-player games, in turns, in one process on one core."""

import argparse
import gc
import os
from collections import Counter
from itertools import count
from random import Random
from statistics import mean, median
from time import process_time, thread_time

from measuring import peak_memory
from msgspec.structs import replace

from aarklash import Game, make_bot
from aarklash.cards.library import load_army
from aarklash.geometry.compiled import routes

ARMIES = (load_army("alahan-300"), load_army("no-dan-kar-300"))
RIVALS = {"c2": ("c2-alahan-300", "c2-no-dan-kar-300"), "evo": ("evo-alahan-200", "evo-dirz-200")}
TABLE = "ruined-abbey"


def ours(seed, *, log=False):
    game = Game.start(*ARMIES, table=TABLE, scenario="blood-bath", seed=seed, log=log)
    game.play(make_bot("random", 2 * seed), make_bot("random", 2 * seed + 1))
    return game


def catan(seed):
    from catanatron import Color, RandomPlayer
    from catanatron import Game as Catan

    return Catan([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=seed + 1)


def theirs(seed):
    catan(seed).play()


def rates(seeds, seconds):
    """Games a second of processor time. Whichever has had less of it plays next, so that a busy machine slows both."""
    spent, games = [0.0, 0.0], [0, 0]
    while min(spent) < seconds:
        side = spent.index(min(spent))
        started = process_time()
        (ours, theirs)[side](next(seeds[side]))
        spent[side] += process_time() - started
        games[side] += 1
    return games[0] / spent[0], games[1] / spent[1]


def speed(turns, seconds):
    ours(0), theirs(0)  # each loads its rules for its first game
    seeds = (count(1), count(1))
    found = [rates(seeds, seconds) for _ in range(turns)]
    ratios = sorted(a / b for a, b in found)
    loops = "plain Python" if routes.__file__.endswith(".py") else "compiled"
    print(f"aarklash    {median(a for a, _ in found):6.1f} games/s, with geometry's loops {loops}")
    print(f"catanatron  {median(b for _, b in found):6.1f} games/s")
    print(f"ratio       {median(ratios):6.2f} (median of {turns}; from {ratios[0]:.2f} to {ratios[-1]:.2f})")
    games = [ours(seed, log=True) for seed in range(50)]
    decisions = sum(sum(game._match.answered) for game in games) / len(games)
    attacks = sum(event.id.startswith("event.attack") for game in games for event in game.events()) / len(games)
    figures = sum(len(army.profiles) for army in ARMIES)
    print(f"a game      {figures} figures, {decisions:.0f} decisions, {attacks:.0f} attack dice")


def our_clones(seed):
    """The time of a clone and its first answer, at each decision of a random game."""
    game, rng = Game.start(*ARMIES, table=TABLE, scenario="blood-bath", seed=seed, log=False), Random(seed)
    while decision := game.pending():
        answer = decision.sample(rng)
        started = thread_time()
        game.clone().answer(decision.id, answer)
        yield thread_time() - started
        game.answer(decision, answer)


def their_clones(seed):
    game, rng = catan(seed), Random(seed)
    while game.winning_color() is None and game.state.num_turns < 1000:
        action = rng.choice(game.state.playable_actions)
        started = thread_time()
        game.copy().execute(action)
        yield thread_time() - started
        game.execute(action)


def clones(games):
    times = {"aarklash": [], "catanatron": []}
    ours(0), theirs(0)
    # Or else a full collection of what the imports left falls on one of the two, and adds several percent to it.
    gc.collect()
    for seed in range(1, games + 1):
        times["aarklash"] += our_clones(seed)
        times["catanatron"] += their_clones(seed)
    for name, spent in times.items():
        print(f"{name:11} {1e6 * mean(spent):6.0f} µs a clone and its first answer; median {1e6 * median(spent):.0f}")
    a, b = times.values()
    print(f"cost ratio  {mean(a) / mean(b):6.2f}; of the medians {median(a) / median(b):.2f}")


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
        if seed + 1 in (100, 200, 500, games) or (seed + 1) % 1000 == 0:
            print(f"peak memory {peak_memory():6.1f} MB after {seed + 1} games", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory", type=int, metavar="GAMES", help="measure peak memory over so many games instead")
    parser.add_argument("--clones", type=int, metavar="GAMES", help="time only the clones, over so many games")
    parser.add_argument("--edition", choices=RIVALS, help="compare its decisions a second with the third's")
    parser.add_argument("--games", type=int, default=100, help="how many games each edition plays, with --edition")
    parser.add_argument("--alike", action="store_true", help="with --edition, field the third's two armies in it")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    if arguments.memory:
        memory(arguments.memory)
    elif arguments.clones:
        clones(arguments.clones)
    elif arguments.edition:
        beside_the_third(arguments.edition, max(arguments.games, 1), alike=arguments.alike)
    else:
        speed(turns=5, seconds=4)
        clones(20)
