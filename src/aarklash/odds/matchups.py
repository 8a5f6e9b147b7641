"""One army's fighters against another's, a duel for each pair, with what each duel is worth for their cost."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec.structs import replace

from aarklash.cards.armies import Army
from aarklash.cards.profiles import Profile
from aarklash.editions.questions import Questions, Terms
from aarklash.odds.answers import outcome_of
from aarklash.odds.subrules import Odds


class Matchup(NamedTuple):
    """Each pair is A's, then B's. `lost` is a fighter's mean loss, as a share of the loss that death counts as."""

    # The A.P. that B loses, less those that A loses.
    value: Fraction
    lost: tuple[Fraction, Fraction]
    killed: tuple[Fraction, Fraction]
    # With `samples`, half the width of a 95% interval of the value.
    samples: int = 0
    margin: float = 0.0

    def as_data(self) -> dict[str, Any]:
        return {
            "value": round(float(self.value), 6),
            "lost": [round(float(share), 6) for share in self.lost],
            "killed": [round(float(chance), 6) for chance in self.killed],
            "exact": not self.samples,
            **({"samples": self.samples, "margin": round(self.margin, 4)} if self.samples else {}),
        }


def fighters_of(army: Army) -> list[Profile]:
    """Each different profile once, in the army's order."""
    return list(dict.fromkeys(army.profiles))


def enforced_part(profile: Profile, enforces: Callable[[str], bool]) -> tuple[Profile, list[str]]:
    """The fighter as a game would play him, and the abilities that would stay on his card as text."""
    left_out = [printed for printed in profile.abilities if not enforces(printed)]
    return replace(profile, abilities=tuple(one for one in profile.abilities if one not in left_out)), left_out


def share_lost(health: Mapping[str, Fraction], losses: Mapping[str, int]) -> Fraction:
    return sum((chance * losses[name] for name, chance in health.items()), Fraction(0)) / max(losses.values())


def matchup(
    questions: Questions, a: Profile, b: Profile, terms: Terms, rounds: int | None, odds: Odds | None = None
) -> Matchup:
    """A duel of so many rounds, or with None to the death. Both play for its worth, whatever they cost."""
    outcome = outcome_of(questions, questions.fight(a, [b], terms), rounds, odds, bounded=False)
    (own, other), dead = outcome.healths, list(questions.healths)[-1]
    lost = share_lost(own, questions.healths), share_lost(other, questions.healths)
    # One fight's value lies between -a.cost and b.cost, so its spread is at most that of a share, times their sum.
    margin = outcome.margin * (a.cost + b.cost)
    return Matchup(b.cost * lost[1] - a.cost * lost[0], lost, (own[dead], other[dead]), outcome.samples, margin)
