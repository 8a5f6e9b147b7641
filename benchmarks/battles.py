"""Rag'Narok between veterans: a battle's time and memory, how a decision's cost grows, and the veteran's strength."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from time import process_time

from measuring import peak_memory, show_mirror_games
from msgspec.structs import replace
from random_games import theirs

from aarklash import Game, make_bot
from aarklash.cards.library import armies, load_army
from aarklash.editions.lookup import edition_of, ruleset_for

EDITION = edition_of(ruleset_for("ragnarok"))
PEOPLES = sorted({army.people for army in armies(own=False)[0].values() if army.edition == EDITION.id})
BATTLEFIELDS = [one.id for one in EDITION.options() if one.kind == "battlefield"]


def army(number, points, times=1):
    """A starter army, or so many of it side by side under one Commander-in-Chief."""
    one = load_army(f"ragnarok-{PEOPLES[number % len(PEOPLES)]}-{points}")
    more = [
        replace(card, unit=card.unit + copy * len(one.units), chief=False, army_standard=False)
        for copy in range(1, times)
        for card in one.cards
    ]
    return replace(one, points=points * times, cards=(*one.cards, *more), units=one.units * times)


def battle(seed, points, times=1):
    """The processor time that two veterans take, with the log kept as for players; the decisions; the miniatures."""
    sides, started = (army(seed, points, times), army(seed + 1, points, times)), process_time()
    game = Game.start(*sides, seed=seed)
    game.play(make_bot("veteran"), make_bot("veteran"))
    return process_time() - started, sum(game._match.answered), sum(len(one.profiles) for one in sides)


def speed(games):
    ours, peer = [], []
    for seed in range(games):
        ours.append(battle(seed, 2000))
        started = process_time()
        for number in range(10):
            theirs(10 * seed + number)
        peer.append((process_time() - started) / 10)
    seconds, decisions, figures = zip(*ours, strict=True)
    print(f"a battle    {median(seconds):.2f} s (median of {games}, from cold; the slowest {max(seconds):.2f} s)")
    print(f"            {median(figures):.0f} miniatures, {median(decisions):.0f} decisions")
    print(f"catanatron  {median(peer):.3f} s a random game, so a battle is worth {median(seconds) / median(peer):.0f}")
    print(f"peak memory {peak_memory():.0f} MB, with the peer's")


def scale(games):
    """The two sizes play in turns, once the chances of the dice are known, so that both are measured alike."""
    seconds, decisions, figures = Counter(), Counter(), Counter()
    for seed in range(games):
        battle(seed, 1000)
        for times in (1, 10):
            for total, part in zip((seconds, decisions, figures), battle(seed, 1000, times), strict=True):
                total[times] += part
    costs = {times: 1000 * seconds[times] / decisions[times] for times in seconds}
    for times, cost in costs.items():
        size = f"{figures[times] / games:.0f} miniatures, {decisions[times] / games:.0f} decisions"
        print(f"{1000 * times:6} A.P. {cost:.2f} ms a decision; {size}, {seconds[times] / games:.1f} s")
    print(f"ratio       {costs[10] / costs[1]:.2f}\npeak memory {peak_memory():.0f} MB")


def against_random(scenario, seed):
    """A mirror game. The seeds go through the peoples, both roles and the four battlefields."""
    options, west = [BATTLEFIELDS[(seed + seed // 24) % len(BATTLEFIELDS)]], seed // 12 % 2
    game = Game.start(*[army(seed, 1000)] * 2, scenario=scenario, options=options, west=west, seed=seed, log=False)
    return game.play(make_bot("veteran"), make_bot("random", seed)).winner


def strength(games):
    with ProcessPoolExecutor() as pool:
        for scenario in EDITION.scenarios():
            show_mirror_games(scenario, pool.map(partial(against_random, scenario), range(games)))


if __name__ == "__main__":
    measures = {"speed": (speed, 6), "scale": (scale, 3), "strength": (strength, 48)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int)
    arguments = parser.parse_args()
    measure, usual = measures[arguments.measure]
    measure(max(arguments.games or usual, 1))
