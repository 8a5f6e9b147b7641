"""Fit the weights of `champion` on games that it plays against itself, and write them to `bots/weights.json`.

The games are played with the weights as they stand, so a second run goes on from the first.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import log
from pathlib import Path
from random import Random
from typing import NamedTuple

from fit_combats import Combats, clash
from fit_habits import evolved, planners
from grounds import EDITIONS, grounds

from aarklash import bots
from aarklash.bots.champion import Champion, strategist_for
from aarklash.bots.review import chance
from aarklash.bots.search import weights_for
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table

WEIGHTS = Path(bots.__file__).with_name("weights.json")
# One quiet position in so many is kept. Those of one game share its result, so more would add little.
EVERY = 8
# The games whose positions the habits are tried on.
REPLAYED = 40
# How often each combat phase is fought again.
REFIGHTS = 5
# What a weight is held to where the games say little, and how far it may be expected to stray from that.
PRIORS = {
    "troops": (0.0, 1.0),
    "troops-later": (4.0, 1.5),
    "troops-at-end": (0.5, 0.5),
    "verdict": (2.0, 1.0),
    "verdict-at-end": (1.0, 1.0),
    "verdict-in-last-round": (0.5, 1.0),
}
BATTLE_PRIORS = {
    "troops": (4.0, 2.0),
    "troops-late": (3.0, 2.0),
    "frays": (3.0, 1.5),
    "charges": (1.0, 1.0),
    "points": (2.0, 1.5),
    "ground": (1.0, 1.0),
}


class Played(NamedTuple):
    seed: int
    # The features of some quiet positions, and seat 0's score.
    positions: list[dict[str, float]]
    score: float
    combats: list
    answers: list


def play(edition, work, seed):
    game, players = grounds(edition, fitting=True).mirror(seed), [Champion(2 * seed + seat, work) for seat in (0, 1)]
    judge, rng, positions, answers, quiet = strategist_for(game.view(None)), Random(seed), [], [], seed
    combats = Combats(judge.weights) if isinstance(game.view(None).board(), Table) else None
    while decision := game.pending():
        view = game.view(decision.seat)
        if combats:
            combats.see(view.board())
        board = view.board()
        if view.state.round and judge.quiet(board, decision, 0) and (quiet := quiet + 1) % EVERY == 0:
            features = judge.survey(board, decision, view.state.round, rng)
            positions.append(dict(zip(judge.features, features, strict=True)))
        answers.append((decision.seat, players[decision.seat].answer(view)))
        game.answer(decision, answers[-1][1])
        if combats and view.state.phase is not Phase.COMBAT and game.view(None).state.phase is Phase.COMBAT:
            for _ in range(REFIGHTS):
                combats.refight(view, answers[-1][1], rng)
    score = 0.5 if game.result.winner is None else 1.0 - game.result.winner
    return Played(seed, positions, score, combats.rows if combats else [], answers)


def log_loss(games, weights):
    total = 0.0
    for _, positions, score, *_ in games:
        for position in positions:
            odds = chance(sum(weights[name] * value for name, value in position.items()))
            total -= (score * log(odds) + (1 - score) * log(1 - odds)) / len(positions)
    return total / len(games)


def evaluation(games, priors):
    """Logistic regression by Newton's steps on one weight at a time. A game counts as three independent positions."""
    rows = [(position, score, 3 / len(positions)) for _, positions, score, *_ in games for position in positions]
    weights = {name: mean for name, (mean, _) in priors.items()}
    for _ in range(60):
        for name, (mean, spread) in priors.items():
            slope, curve = (mean - weights[name]) / spread**2, 1 / spread**2
            for position, score, share in rows:
                odds = chance(sum(weights[one] * value for one, value in position.items()))
                slope += share * (score - odds) * position[name]
                curve += share * odds * (1 - odds) * position[name] ** 2
            # No lead may count against its owner, or the search would throw it away.
            weights[name] = max(weights[name] + slope / curve, 0.0)
    return weights


def fit(edition, games, steps):
    rows = [row for game in games for row in game.combats]
    priors = PRIORS if rows else BATTLE_PRIORS
    halves = games[::2], games[1::2]
    held_out = sum(log_loss(halves[1 - half], evaluation(halves[half], priors)) for half in (0, 1)) / 2
    print(
        f"{edition}: {len(games)} games, {sum(len(one.positions) for one in games)} positions, {len(rows)} combatants"
    )
    print(f"log loss on the other half of the games {held_out:.3f}; a coin's is {log(2):.3f}")
    weights = dict(weights_for(edition)) | evaluation(games, priors)
    if rows:
        weights |= clash(rows)
        mirror = grounds(edition, fitting=True).mirror
        positions = [one for game in games[:REPLAYED] for one in planners(mirror(game.seed), game.answers, weights)]
        weights |= evolved(positions, weights, steps)
    return {name: round(value, 2) + 0.0 for name, value in weights.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edition", default="c3", choices=EDITIONS)
    parser.add_argument("--games", type=int, default=120)
    parser.add_argument("--seed", type=int, default=10_000, help="that of the first game")
    parser.add_argument("--work", type=int, default=24, help="the forecasts for each decision")
    parser.add_argument("--steps", type=int, default=300, help="those of the search for habits")
    parser.add_argument("--jobs", type=int, default=None)
    parser.add_argument("--dry-run", action="store_true", help="print the weights, and do not write them")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + max(arguments.games, 2))
    with ProcessPoolExecutor(arguments.jobs) as pool:
        played = list(pool.map(partial(play, arguments.edition, arguments.work), seeds))
    fitted = fit(arguments.edition, played, arguments.steps)
    print(json.dumps(fitted))
    if not arguments.dry_run:
        every = {one: dict(weights_for(one)) for one in EDITIONS} | {arguments.edition: fitted}
        WEIGHTS.write_text(json.dumps(every, indent=1) + "\n", encoding="utf-8")
