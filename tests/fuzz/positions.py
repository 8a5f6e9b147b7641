"""Damages the positions of saved games, and plays those that open to their end: `python -m tests.fuzz.positions 100`.

It also checks that every position of those games is within its bounds.
"""

import json
import sys
import traceback
from collections import Counter
from random import Random

from aarklash import BadInput, Game
from aarklash.editions.bounds import breaches
from aarklash.editions.lookup import edition_of
from aarklash.game import parse_record
from aarklash.vetting import resume
from tests.conformance import EDITIONS, new_game, pick
from tests.fuzz.mutations import Mutator
from tests.random_armies import has_units


def played(game, edition, rng):
    """It yields before each answer."""
    while decision := game.pending():
        yield
        game.answer(decision, pick(decision, rng, units=has_units(edition)))


def opened(record):
    return Game(resume(*parse_record(json.dumps(record), "game.json"), "game.json"))


def damage_a_game(seed, times):
    """What becomes of each damaged copy: "refused", "played", or how it failed."""
    edition, rng, records = edition_of(EDITIONS[seed // 4 % len(EDITIONS)]), Random(seed), []
    game, mutator = new_game(edition, seed, rng), Mutator(rng)
    for _ in played(game, edition, rng):
        state = game._match._checkpoint.state
        assert not (found := list(breaches(state, edition.bounds(state), "state"))), (seed, found)
        if not records or rng.random() < 0.03:
            records.append(game.record())
    for record in (json.loads(rng.choice(records)) for _ in range(times)):
        mutator.learn(state := record["checkpoint"]["state"])
        # The fighters are most of a position, so the rest is often picked on its own.
        part = state if rng.random() < 0.4 else {key: one for key, one in state.items() if key != "fighters"}
        record["checkpoint"]["state"] = {"fighters": state["fighters"]} | mutator.tree(part)
        try:
            game = opened(record)
        except BadInput:
            yield "refused"
            continue
        try:
            list(played(game, edition, rng))
            yield "played"
        except Exception as error:
            place = traceback.extract_tb((cause := error.__cause__ or error).__traceback__)[-1]
            yield f"seed {seed}: {cause!r:.100} in {place.name}"


if __name__ == "__main__":
    fates = Counter(fate for seed in range(int(sys.argv[1])) for fate in damage_a_game(seed, 20))
    print("\n".join(f"{count:6} {fate}" for fate, count in fates.most_common()))
    sys.exit(bool(fates.keys() - {"refused", "played"}))
