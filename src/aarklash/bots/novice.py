"""The levels below `veteran`."""

from random import Random

from aarklash.bots.veteran import Veteran
from aarklash.kernel.decisions import Answer, Ordering
from aarklash.kernel.views import View


class Novice:
    """Knows what to do, and in a share of its decisions does it badly: the wrong target, dice or spot."""

    def __init__(self, seed: int, slips: float) -> None:
        self._rng, self._slips, self._veteran = Random(seed), slips, Veteran()

    def answer(self, view: View) -> Answer:
        sound, decision, rng = self._veteran.answer(view), view.decision, self._rng
        # It sets up its army properly, so that the game looks like one.
        if decision is None or not view.state.round or rng.random() >= self._slips:
            return sound
        if isinstance(decision, Ordering):
            return decision.sample(rng)
        alike = [one for one in decision.proposals() if (one.verb, one.subject) == (sound.verb, sound.subject)]
        while alike:
            if decision.refusal(slip := alike.pop(int(rng.random() * len(alike)))) is None:
                return slip
        return sound
