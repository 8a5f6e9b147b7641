"""The CPU time of the chances shown at the table, over the decisions of games between `veteran` bots.

A hint is the figures of one option; the placements of one fighter's dice come together, as one hint. Cold, no roll's
chances are known. Warm, they are known from the games so far, but the position is new. A hint with a combat is counted
as "met" if its match-up was worked out earlier, and as "new" if not. The page asks ahead for the hints that it
is likely to show, but that earns nothing here: each is timed from its start.
"""

import argparse
from collections import defaultdict
from time import process_time

from aarklash import Game, make_bot
from aarklash.bots import ODDS
from aarklash.cards.library import armies
from aarklash.editions.lookup import edition_of, outlooks_for, ruleset_for
from aarklash.odds.foresight import Foresight
from aarklash.odds.subrules import Odds

ARMIES = sorted(
    (name for name, army in armies(own=False)[0].items() if name.endswith("-300") and army.edition == "c3"),
    key=lambda name: "mystic" not in name,
)
KINDS = {"shoot": "shot", "announce": "assault", "pursuit": "assault", "redirect": "assault", "dice": "placement"}


class MatchUps(dict):
    met = 0

    def get(self, key):
        found = super().get(key)
        self.met += found is not None
        return found

    def __getitem__(self, key):
        found = super().__getitem__(key)
        self.met += found is not None
        return found


def decisions(games):
    for seed in range(games):
        game = Game.start(ARMIES[seed % len(ARMIES)], ARMIES[(7 * seed + 5) % len(ARMIES)], seed=seed, log=False)
        bots = make_bot("veteran"), make_bot("veteran")
        while decision := game.pending():
            yield (view := game.view(decision.seat))
            game.answer(decision, bots[decision.seat].answer(view))


def hints(view, measuring):
    """The options that the page would ask about, one for each hint."""
    edition, decision, outlooks = edition_of(ruleset_for("c3")), view.decision, outlooks_for("c3")
    wanted = [one for one in decision.options if outlooks.foresees(decision, one) and not decision.refusal(one)]
    remarks = [measuring and edition.remark(view.board(), one) for one in wanted]
    wanted = [one for one, remark in zip(wanted, remarks, strict=True) if not (remark and remark.params.get("futile"))]
    return wanted[:1] if decision.kind == outlooks.placing else wanted


def timed(view, answer, odds, measuring):
    started = process_time()
    foresight = Foresight(view, outlooks_for("c3"), odds, measuring=measuring)
    forecast = foresight.of(answer)
    foresight.best()
    return 1000 * (process_time() - started), forecast


def spread(times):
    if not (times := sorted(time for time in times if time is not None)):
        return ""
    return " ".join(f"{times[min(len(times) * share // 100, len(times) - 1)]:6.0f}" for share in (50, 99, 100))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--unmeasured", action="store_true", help="as in a game that forbids measuring")
    parser.add_argument("--most", type=int, help="time only so many hints of each kind, one to a decision")
    parser.add_argument("--cold", type=int, default=1, help="time only one hint in so many from cold")
    arguments = parser.parse_args()
    rows, measuring = defaultdict(list), not arguments.unmeasured
    ODDS.match_ups = MatchUps()
    for view in decisions(arguments.games):
        kind = KINDS.get(view.decision.kind, "power")
        for answer in hints(view, measuring)[: 1 if arguments.most else None]:
            if len(rows[kind]) != arguments.most:
                met = ODDS.match_ups.met
                warm, forecast = timed(view, answer, ODDS, measuring)
                if forecast:
                    exact = not any(one.margin for one in forecast.lines)
                    fought = any("is-killed" in one.chances for one in forecast.lines)
                    case = ("met" if ODDS.match_ups.met > met else "new") if fought else ""
                    cold = timed(view, answer, Odds(), measuring)[0] if len(rows[kind]) % arguments.cold == 0 else None
                    rows[kind].append((cold, warm, exact, case))
    groups = {
        f"{kind} {case}": [row for row in found if row[3] == case]
        for kind, found in rows.items()
        for case in ("", "met", "new")
    }
    groups["all"] = [row for found in rows.values() for row in found]
    print("ms of CPU       hints  exact | cold: median, 99%, worst | warm: median, 99%, worst, under 50 ms")
    for kind, found in [group for group in groups.items() if group[1]]:
        cold, warm, exact, _ = zip(*found, strict=True)
        quick = sum(time < 50 for time in warm) / len(warm)
        share = sum(exact) / len(found)
        print(f"{kind:14} {len(found):6} {share:6.0%} | {spread(cold):>24} | {spread(warm):>24} {quick:13.0%}")
