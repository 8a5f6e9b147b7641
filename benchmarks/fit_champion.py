"""Fit the weights of `champion` on games that it plays against itself, and write them to `bots/weights.json`.

The games are played with the weights as they stand, so a second run goes on from the first.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import exp, log
from pathlib import Path
from random import Random

from grounds import EDITIONS, grounds

from aarklash import bots
from aarklash.bots.champion import Champion, strategist_for
from aarklash.bots.review import chance
from aarklash.bots.search import weights_for
from aarklash.editions.skirmish.strategy.cast import Cast, Figures
from aarklash.editions.skirmish.strategy.forecast import share_taken
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import share_lost

WEIGHTS = Path(bots.__file__).with_name("weights.json")
# One quiet position in so many is kept. Those of one game share its result, so more would add little.
EVERY = 8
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
FACTORS = ("duel", "against-2", "against-3", "one-of-2", "one-of-3", "shaken", "against-shaken")


class Combats:
    """For each fighter of each combat: the blows expected on him, with their factors, and what he lost."""

    def __init__(self):
        self.rows, self._figures, self._open = [], Figures(bots.ODDS.chances), None

    def see(self, table):
        combat = table.state.combat
        fighters = combat and [hand.fighter for hand in combat.hands]
        if self._open and self._open[0] != fighters:
            for one, health, blows in self._open[1]:
                left = 0.0 if table[one].out else 1 - share_lost(table, one, table[one].wound)
                self.rows.append((blows, 1 - left / health))
            self._open = None
        if combat and not self._open and not combat.exchange and all(table[one].pose for one in fighters):
            sides, cast = [table.fighting(0), table.fighting(1)], Cast(self._figures, table)
            fit = all(cast.kinds[one].health and not cast.kinds[one].obstacle for one in fighters)
            self._open = fighters, [self._expected(cast, sides, one) for one in fighters if fit]

    @staticmethod
    def _expected(cast, sides, one):
        friends, enemies = (sides[cast.seats[one] ^ other] for other in (0, 1))
        names = ["duel", *[f"against-{min(len(friends), 3)}"] * (len(friends) > 1)]
        names += [f"one-of-{min(len(enemies), 3)}"] * (len(enemies) > 1) + ["against-shaken"] * cast.shaken[one]
        blows = [(cast.pairings[enemy][one].blows, names + ["shaken"] * cast.shaken[enemy]) for enemy in enemies]
        return one, cast.kinds[one].health, blows


def play(edition, work, seed):
    """One game's positions, seat 0's score, and its combats."""
    game, players = grounds(edition, fitting=True).mirror(seed), [Champion(2 * seed + seat, work) for seat in (0, 1)]
    judge, rng, combats, positions, quiet = strategist_for(game.view(None)), Random(seed), Combats(), [], seed
    while decision := game.pending():
        view = game.view(decision.seat)
        if isinstance(board := view.board(), Table):
            combats.see(view.board())
        if view.state.round and judge.quiet(board, decision, 0) and (quiet := quiet + 1) % EVERY == 0:
            positions.append(
                dict(zip(judge.features, judge.survey(board, decision, view.state.round, rng), strict=True))
            )
        game.answer(decision, players[decision.seat].answer(view))
    return positions, 0.5 if game.result.winner is None else 1.0 - game.result.winner, combats.rows


def log_loss(games, weights):
    total = 0.0
    for positions, score, _ in games:
        for position in positions:
            odds = chance(sum(weights[name] * value for name, value in position.items()))
            total -= (score * log(odds) + (1 - score) * log(1 - odds)) / len(positions)
    return total / len(games)


def evaluation(games, priors):
    """Logistic regression by Newton's steps on one weight at a time. A game counts as three independent positions."""
    rows = [(position, score, 3 / len(positions)) for positions, score, _ in games for position in positions]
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


def clash(rows):
    """Scale each factor until the losses that it has a part in come out as they did, with ten even combats added."""
    factors = dict.fromkeys(FACTORS, 1.0)
    for _ in range(40):
        for name in FACTORS:
            seen, expected = 3.0, 3.0 * factors[name]
            for blows, lost in rows:
                harms = [(blow * exp(sum(log(factors[one]) for one in names)), name in names) for blow, names in blows]
                whole, part = sum(harm for harm, _ in harms), sum(harm for harm, counts in harms if counts)
                if part:
                    seen, expected = seen + lost * part / whole, expected + share_taken(whole) * part / whole
            factors[name] *= seen / expected
    return factors


def fit(edition, games):
    rows = [row for *_, combats in games for row in combats]
    priors = PRIORS if rows else BATTLE_PRIORS
    halves = games[::2], games[1::2]
    held_out = sum(log_loss(halves[1 - half], evaluation(halves[half], priors)) for half in (0, 1)) / 2
    print(f"{edition}: {len(games)} games, {sum(len(game[0]) for game in games)} positions, {len(rows)} combatants")
    print(f"log loss on the other half of the games {held_out:.3f}; a coin's is {log(2):.3f}")
    return {
        name: round(value, 2) for name, value in (evaluation(games, priors) | (clash(rows) if rows else {})).items()
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edition", default="c3", choices=EDITIONS)
    parser.add_argument("--games", type=int, default=120)
    parser.add_argument("--seed", type=int, default=10_000, help="that of the first game")
    parser.add_argument("--work", type=int, default=24, help="the forecasts for each decision")
    parser.add_argument("--jobs", type=int, default=None)
    parser.add_argument("--dry-run", action="store_true", help="print the weights, and do not write them")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + max(arguments.games, 2))
    with ProcessPoolExecutor(arguments.jobs) as pool:
        played = list(pool.map(partial(play, arguments.edition, arguments.work), seeds))
    fitted = fit(arguments.edition, played)
    print(json.dumps(fitted))
    if not arguments.dry_run:
        every = {one: dict(weights_for(one)) for one in EDITIONS} | {arguments.edition: fitted}
        WEIGHTS.write_text(json.dumps(every, indent=1) + "\n", encoding="utf-8")
