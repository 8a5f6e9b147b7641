"""What several benchmarks measure alike."""

import sys
from collections import Counter


def peak_memory(*, of_children=False):
    """In MB: this process's, or the greatest of its children that have ended. Not on Windows."""
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN if of_children else resource.RUSAGE_SELF)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def least_costs(usual, tenfold, runs=3):
    """Each job gives its seconds by name. Noise only adds, so the two run in turn, and the least counts."""
    costs = [(usual(), tenfold()) for _ in range(runs)]
    return {name: [min(run[size][name] for run in costs) for size in (0, 1)] for name in costs[0][0]}


def show_mirror_games(scenario, winners):
    """`winners` has the seat that won each game, where the bot being measured has seat 0."""
    won = Counter(winners)
    print(f"{scenario:18} won {won[0]}, drew {won[None]}, lost {won[1]} of {won.total()} mirror games")
