"""What a round of combat takes of a fighter in a forecast, fitted on what real combats took."""

import numpy as np

from aarklash import bots
from aarklash.editions.skirmish.strategy.figures import TERMS, Figures
from aarklash.editions.skirmish.tactics.prospects import share_lost

# What each is held to where the games say little. The terms are added up in the logarithm, and the factors multiply.
TERM_PRIORS = dict(zip(TERMS, (-0.3, 0.85, -2.0, 1.9, 0.6, 0.0, 0.7, -0.4), strict=True))
FACTOR_PRIORS = {"against-2": 0.55, "against-3": 0.35, "one-of-2": 1.1, "one-of-3": 1.35}
FACTOR_PRIORS |= {"shaken": 0.9, "against-shaken": 1.05, "quarry": 0.5, "against-quarry": 0.85}
NAMES = [*TERM_PRIORS, *FACTOR_PRIORS]
SPREAD = 0.3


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
            shaken = [one for one in fighters if table.has(one, "charge-penalty")]
            self._figures.look_at(table)
            kinds = {one: self._figures.kind(one) for one in fighters}
            fit = all(kind.worth and (kind.routed or not kind.idle) for kind in kinds.values())
            self._open = fighters, [(one, kinds[one].health, self._blows(table, one, shaken)) for one in kinds if fit]

    def _blows(self, table, one, shaken):
        friends, enemies = (table.fighting(table[one].seat ^ other) for other in (0, 1))
        quarries, blows = [camp.quarry for camp in table.state.camps], []
        for enemy in enemies:
            row = self._figures.terms(enemy, one)
            row |= {f"against-{min(len(friends), 3)}": 1, f"one-of-{min(len(enemies), 3)}": 1}
            row |= {"shaken": enemy in shaken, "against-shaken": one in shaken}
            row |= {"quarry": enemy in quarries, "against-quarry": one in quarries}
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
        left = 1 / (1 + harm + harm * harm)
        slopes *= ((1 + 2 * harm) * left * left)[:, None]
        weighed = slopes.T / (left * (1 - left) + 0.01)
        curve = weighed @ slopes + np.eye(len(NAMES)) / SPREAD**2
        found += np.linalg.solve(curve, weighed @ (lost - 1 + left) + (prior - found) / SPREAD**2) / 2
    return {name: float(np.exp(one) if name in FACTOR_PRIORS else one) for name, one in zip(NAMES, found, strict=True)}
