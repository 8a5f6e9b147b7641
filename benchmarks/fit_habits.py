"""The habits of the champion's fighters in a forecast, found by an evolution strategy on real positions."""

from random import Random

import numpy as np

from aarklash.bots.champion import strategist_for
from aarklash.editions.skirmish.strategy.compiled import habits
from aarklash.editions.skirmish.strategy.parts import plan

PREFIXES = ("assault", "shot-", "prey-", "standoff", "together", "pile-", "leave")
# How far a habit is varied in a trial, how far it moves in a step, and how strongly it is drawn back to 0.
VARIED, STEP, DRAWN_BACK = 0.12, 0.012, 0.004
# The forecasts for casting each position's parts.
PLANNING = 96


def planners(game, answers, weights):
    """One for each seat as each round begins, with its parts cast, in a game that is played again."""
    strategist, seen = strategist_for(game.view(None), weights), set()
    for seat, answer in answers:
        view = game.view(seat)
        moment = (view.state.round, seat)
        if 0 < view.state.round < view.board().setup.scenario.rounds and moment not in seen:
            seen.add(moment)
            planner = strategist.planner(view, view.decision, Random(len(seen)), PLANNING)
            planner.future.cast(plan(strategist.planner(view, view.decision, Random(0), PLANNING), {}, moment[0]))
            yield planner
        game.answer(view.decision, answer)


def evolved(positions, weights, steps):
    """Each position tries a variation and its opposite on the same luck. The second half of the steps is averaged."""
    names, rng = [name for name in weights if name.startswith(PREFIXES)], np.random.default_rng(0)
    path = [np.array([weights[name] for name in names])]

    def worth(planner, figures, sample):
        planner.future.field.habits = habits.Habits(dict(zip(names, figures.tolist(), strict=True)))
        return planner.as_cast(2 * sample) + planner.as_cast(2 * sample + 1)

    for step in range(steps):
        changes, now = rng.normal(0, VARIED, (len(positions), len(names))), path[-1]
        tried = zip(positions, changes, strict=True)
        gains = np.array([worth(one, now + change, step) - worth(one, now - change, step) for one, change in tried])
        slope = gains @ changes / (VARIED * np.sqrt(gains @ gains) + 1e-9)
        path.append(now + STEP * slope - DRAWN_BACK * now)
    return dict(zip(names, np.mean(path[steps // 2 :], axis=0).tolist(), strict=True))
