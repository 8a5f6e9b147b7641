"""What several benchmarks measure alike."""

import sys
from collections import Counter


def peak_memory(*, of_children=False):
    """In MB: this process's, or the greatest of its children that have ended. Not on Windows."""
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN if of_children else resource.RUSAGE_SELF)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def show_mirror_games(scenario, winners):
    """`winners` has the seat that won each game, where the bot being measured has seat 0."""
    won = Counter(winners)
    print(f"{scenario:18} won {won[0]}, drew {won[None]}, lost {won[1]} of {won.total()} mirror games")
