"""What a round of combat takes of a fighter in a forecast, fitted on what real combats took."""

import numpy as np

from aarklash import bots
from aarklash.editions.skirmish.strategy.figures import TERMS, Figures
from aarklash.editions.skirmish.strategy.loops.blows import SECOND
from aarklash.editions.skirmish.tactics.prospects import share_lost
from aarklash.kernel.match import Match

# What each is held to where the games say little. The terms are added up in the logarithm, and the factors multiply.
TERM_PRIORS = dict(zip(TERMS, (-1.0, 0.8, -1.8, 1.7, 0.6, -0.2, -2.0, 0.5, -0.1, -0.7), strict=True)) | {"beset": -1.4}
FACTOR_PRIORS = {"against-2": 0.8, "against-3": 0.75, "one-of-2": 1.1, "one-of-3": 1.2}
FACTOR_PRIORS |= {"shaken": 0.9, "against-shaken": 1.05, "quarry": 0.5, "against-quarry": 1.0}
FACTOR_PRIORS |= {"held": 0.05, "against-held": 0.7}
NAMES = [*TERM_PRIORS, *FACTOR_PRIORS]
MARKS = {"shaken": "charge-penalty", "held": "held"}
SPREAD = 0.2


class Combats:
    """For each fighter of each combat: the terms and factors of each enemy's blows on him, and what he lost."""

    def __init__(self, weights):
        self.rows, self._figures, self._open = [], Figures(bots.ODDS.chances, weights), None

    def see(self, table):
        """The table is spoilt."""
        combat = table.state.combat
        fighters = combat and [hand.fighter for hand in combat.hands]
        if self._open and self._open[0] != fighters:
            for one, health, blows in self._open[1]:
                left = 0.0 if table[one].out else 1 - share_lost(table, one, table[one].wound)
                self.rows.append((blows, max(1 - left / health, 0.0)))
            self._open = None
        if combat and not self._open and not combat.exchange and all(table[one].pose for one in fighters):
            marks = {name: [one for one in fighters if table.has(one, mark)] for name, mark in MARKS.items()}
            marks["quarry"] = [camp.quarry for camp in table.state.camps if camp.quarry not in marks["held"]]
            self._figures.look_at(table)
            kinds = {one: self._figures.kind(one) for one in fighters}
            fit = all(kind.worth and (kind.routed or not kind.idle) for kind in kinds.values())
            self._open = fighters, [(one, kinds[one].health, self._blows(table, one, marks)) for one in kinds if fit]

    def refight(self, view, answer, rng):
        """The combat phase that an answer leads to, once more with other dice. The games alone have too few combats."""
        dream, veteran = Match.imagine(view, rng, log=False), bots.make_bot("veteran")
        dream.answer(dream.pending(view.seat).id, answer)
        while (decision := dream.pending()) and dream.state.round == view.state.round:
            seen = dream.view(decision.seat)
            self.see(seen.board())
            dream.answer(decision.id, veteran.answer(seen))
        self.see(dream.view(None).board())

    def _blows(self, table, one, marks):
        friends, enemies = (table.fighting(table[one].seat ^ other) for other in (0, 1))
        blows = []
        for enemy in enemies:
            row = self._figures.terms(enemy, one)
            row |= {f"against-{min(len(friends), 3)}": 1, f"one-of-{min(len(enemies), 3)}": 1}
            row["beset"] = sum(self._figures.hit(friend, enemy) for friend in friends if friend != one)
            for name, marked in marks.items():
                row |= {name: enemy in marked, f"against-{name}": one in marked}
            blows.append([float(row.get(name, 0)) for name in NAMES])
        return blows


def clash(rows):
    """Fisher scoring on the shares lost, as `loops/blows.py` works them out."""
    blows = np.array([blow for each, _ in rows for blow in each])
    owners = np.array([place for place, (each, _) in enumerate(rows) for _ in each])
    lost = np.array([lost for _, lost in rows])
    prior = np.array([*TERM_PRIORS.values(), *np.log(list(FACTOR_PRIORS.values()))])
    found = prior.copy()
    for _ in range(30):
        harms, slopes = np.exp(blows @ found), np.zeros((len(rows), len(NAMES)))
        np.add.at(slopes, owners, blows * harms[:, None])
        harm = np.bincount(owners, harms)
        left = 1 / (1 + harm + SECOND * harm * harm)
        slopes *= ((1 + 2 * SECOND * harm) * left * left)[:, None]
        weighed = slopes.T / (left * (1 - left) + 0.01)
        curve = weighed @ slopes + np.eye(len(NAMES)) / SPREAD**2
        found += np.linalg.solve(curve, weighed @ (lost - 1 + left) + (prior - found) / SPREAD**2) / 2
    return {name: float(np.exp(one) if name in FACTOR_PRIORS else one) for name, one in zip(NAMES, found, strict=True)}
