"""How a bot scores against `veteran` in mirror games, on armies and scenarios that `champion` was not fitted on.

Each seed is played twice, with the bot in either seat. A draw counts half.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from time import monotonic, process_time
from typing import NamedTuple

from grounds import EDITIONS, grounds

from aarklash import make_bot
from aarklash.bots import BOTS


class Played(NamedTuple):
    army: str
    scenario: str
    score: float
    # The bot's CPU time in each round, and its slowest answer.
    rounds: list[float]
    slowest: float


class Timed:
    def __init__(self, bot):
        self.bot, self.rounds, self.slowest = bot, defaultdict(float), 0.0

    def answer(self, view):
        started = process_time()
        answer = self.bot.answer(view)
        self.rounds[max(view.state.round, 1)] += (spent := process_time() - started)
        self.slowest = max(self.slowest, spent)
        return answer


def pair(edition, name, seed):
    where, found = grounds(edition, fitting=False), []
    for seat in (0, 1):
        bots = [make_bot("veteran"), make_bot("veteran")]
        bots[seat] = timed = Timed(make_bot(name, 2 * seed + seat))
        winner = where.mirror(seed).play(*bots).winner
        score = 0.5 if winner is None else float(winner == seat)
        found.append(Played(*where.terms(seed)[:2], score, list(timed.rounds.values()), timed.slowest))
    return found


def line(name, games):
    """Wilson's 95% interval. Draws, and playing both seats of a seed, make it a little wider than it need be."""
    scores, count, z = [game.score for game in games], len(games), 1.96
    mean = sum(scores) / count
    middle = (mean + z * z / 2 / count) / (1 + z * z / count)
    half = z * sqrt(mean * (1 - mean) / count + z * z / 4 / count**2) / (1 + z * z / count)
    tally = f"won {scores.count(1):3}, drew {scores.count(0.5):3}, lost {scores.count(0):3}"
    return f"{name:28} {tally}: {mean:6.1%} ({middle - half:.0%} to {middle + half:.0%})"


def report(games):
    for field in ("army", "scenario"):
        for name in sorted({getattr(game, field) for game in games}):
            print(line(name, [game for game in games if getattr(game, field) == name]))
    print(line(f"all {len(games)}", games))
    rounds = [seconds for game in games for seconds in game.rounds]
    print(f"its share of a round: {sum(rounds) / len(rounds):.2f} s of CPU on average, {max(rounds):.1f} s at most")
    print(f"its slowest answer: {max(game.slowest for game in games):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edition", default="c3", choices=EDITIONS)
    parser.add_argument("--bot", default="champion", choices=BOTS)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=600_000, help="that of the first two games")
    parser.add_argument("--minutes", type=float, default=None, help="report the games that are done by then")
    parser.add_argument("--jobs", type=int, default=None)
    arguments = parser.parse_args()
    seeds, began, done = range(arguments.seed, arguments.seed + max(arguments.games // 2, 1)), monotonic(), []
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for two in pool.map(partial(pair, arguments.edition, arguments.bot), seeds):
            done += two
            if arguments.minutes and monotonic() - began > 60 * arguments.minutes:
                pool.shutdown(cancel_futures=True)
                break
    report(done)
