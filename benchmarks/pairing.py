"""Swiss pairing of a whole tournament, beside networkx's matching of the whole field. Needs the `bench` extra."""

import argparse
import sys
from random import Random
from statistics import median
from time import process_time
from unittest.mock import patch

import networkx

from aarklash.club.tournaments import entries, heats, swiss
from aarklash.club.tournaments.matching import LOTS
from aarklash.club.tournaments.model import Outcome, Regulations, Tournament

MOST_SECONDS = 2.0


def by_networkx(costs):
    graph = networkx.Graph()
    graph.add_weighted_edges_from((one, other, cost) for (one, other), cost in costs.items())
    return networkx.min_weight_matching(graph)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=128)
    parser.add_argument("--heats", type=int, default=7)
    asked = parser.parse_args()
    tournament = Tournament(name="Cup", origin="1", regulations=Regulations(heats=asked.heats, lists_required=False))
    for number in range(asked.players):
        entries.enter(tournament, f"Player {number}")
    rng, ours, theirs = Random(1), [], []
    for number in range(1, asked.heats + 1):
        with patch.object(swiss, "pair", wraps=swiss.pair) as pairing:
            start = process_time()
            heat = heats.pair_next(tournament, number, 0)
            ours.append(process_time() - start)
        costs, _ = swiss.weigh(pairing.call_args.args[0], rng)
        places = {one.id: place for place, one in enumerate(tournament.playing())}
        chosen = [(places[one.first], places[one.second]) for one in heat.pairings]
        chosen += [(places[one], len(places)) for one in heat.idle]
        start = process_time()
        pairs = by_networkx(costs)
        theirs.append(process_time() - start)
        # Without the lots, which each draws for itself.
        totals = {sum(costs[min(one), max(one)] for one in some) // (LOTS * len(places)) for some in (pairs, chosen)}
        if len(totals) > 1:
            sys.exit(f"heat {number}: the two disagree on the best pairing")
        for one in heat.pairings:
            one.outcome = Outcome(rng.choice(["first", "second", "first", "second", "draw"]))
    print(f"{asked.players} players, {asked.heats} heats, in seconds of CPU. Both find pairings of the same cost.")
    print(f"Aarklash, a whole heat:   median {median(ours):.3f}, slowest {max(ours):.3f}")
    print(f"networkx, matching alone: median {median(theirs):.3f}, slowest {max(theirs):.3f}")
    if max(ours) > MOST_SECONDS:
        sys.exit(f"a heat took more than {MOST_SECONDS} s")


if __name__ == "__main__":
    main()
