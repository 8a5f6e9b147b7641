"""The questions of the Odds page, and their answers as JSON. A worker process runs this, so it imports no server."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.encounters import Encounter, Troop
from aarklash.editions.questions import Fight, Questions, Terms, Trial
from aarklash.odds.answers import chances_of, outcome_of
from aarklash.odds.encounters import reckon
from aarklash.odds.matchups import matchup
from aarklash.odds.subrules import Odds

Data = dict[str, Any]
# A test is also answered at so many difficulties on either side, and a power with up to so many dice.
_NEARBY, _LADDER_DICE = 4, 4


def _share(chance: Fraction) -> Data:
    return {"fraction": str(chance), "share": float(chance)}


def _spread(chances: Mapping[str, Fraction]) -> list[Data]:
    """Outcomes from the best to the worst. `at_least` is the chance of this one or a worse."""
    shares = list(chances.values())
    return [
        {"outcome": name, "chance": _share(shares[n]), "at_least": _share(sum(shares[n:], Fraction(0)))}
        for n, name in enumerate(chances)
    ]


class Question(Struct, frozen=True):
    edition: str

    def pose(self, questions: Questions) -> Any:
        """Its `Trial`, `Fight` or `Encounter`. It is quick, and raises `BadInput` for what the edition lacks."""
        raise NotImplementedError

    def answer(self, questions: Questions, odds: Odds) -> Data:
        """Unless a question says otherwise, the harm that is done."""
        found = chances_of(self.pose(questions), odds)
        return {"outcomes": _spread(dict.fromkeys(questions.harms, Fraction(0)) | found)}


def _ladder(at: int, steps: range, trial: Callable[[int], Trial], odds: Odds) -> Data:
    found = {step: _share(chances_of(trial(step), odds).get("success", Fraction(0))) for step in sorted({at, *steps})}
    return {"success": found[at], "ladder": [{"step": step, "chance": chance} for step, chance in found.items()]}


class OneTest(Question, frozen=True):
    kind: str
    value: int
    difficulty: int
    modifier: int
    dice: int
    abilities: tuple[str, ...]

    def pose(self, questions: Questions) -> Trial:
        return questions.test(self.kind, self.value, self.difficulty, self.modifier, self.dice, self.abilities)

    def answer(self, questions: Questions, odds: Odds) -> Data:
        # A handful of dice takes seconds at each difficulty.
        reach = _NEARBY if self.dice <= _LADDER_DICE else 0
        nearby = range(self.difficulty - reach, self.difficulty + reach + 1)
        return _ladder(self.difficulty, nearby, lambda step: replace(self, difficulty=step).pose(questions), odds)


class Damage(Question, frozen=True):
    strength: int
    resilience: int
    attacker: tuple[str, ...]
    defender: tuple[str, ...]

    def pose(self, questions: Questions) -> Trial:
        return questions.damage(self.strength, self.resilience, self.attacker, self.defender)


class Shot(Question, frozen=True):
    marksman: Profile
    target: Profile
    far: float
    moving: bool
    cover: bool
    screened: bool
    kind: str = ""

    def pose(self, questions: Questions) -> Trial:
        pair = self.marksman, self.target
        return questions.shot(
            *pair, self.far, moving=self.moving, cover=self.cover, screened=self.screened, kind=self.kind
        )


class Invocation(Question, frozen=True):
    mystic: Profile
    target: Profile
    name: str
    dice: int
    against: int | None
    x: int | None

    def pose(self, questions: Questions) -> Trial:
        return questions.power(self.mystic, self.target, self.name, self.dice, self.against, self.x)

    def answer(self, questions: Questions, odds: Odds) -> Data:
        steps = range(1, min(questions.most_dice(self.mystic) or _LADDER_DICE, _LADDER_DICE) + 1)
        return _ladder(self.dice, steps, lambda step: replace(self, dice=step).pose(questions), odds)


class Duel(Question, frozen=True):
    one: Profile
    others: tuple[Profile, ...]
    terms: Terms
    # With None, to the death.
    rounds: int | None

    def pose(self, questions: Questions) -> Fight:
        return questions.fight(self.one, self.others, self.terms)

    def answer(self, questions: Questions, odds: Odds) -> Data:
        outcome = outcome_of(questions, self.pose(questions), self.rounds, odds)
        placements = [
            {
                "placing": [{"side": "ab"[seat], "dice": dice} for seat, dice in one.dice],
                "worth": one.worth,
                "best": one.best,
            }
            for one in outcome.placements
        ]
        return {
            "fighters": [
                {"name": fighter.name, "outcomes": _spread(health)}
                for fighter, health in zip((self.one, *self.others), outcome.healths, strict=True)
            ],
            "worth": outcome.worth,
            "placements": placements,
            **outcome.certainty(),
        }


class Cell(Duel, frozen=True):
    """A duel, as the match-up table shows it."""

    def answer(self, questions: Questions, odds: Odds) -> Data:
        return matchup(questions, self.one, self.others[0], self.terms, self.rounds, odds).as_data()


class OfUnits(Question, frozen=True):
    a: Troop
    b: Troop

    def answer(self, questions: Questions, odds: Odds) -> Data:
        found = reckon(encounter := self.pose(questions), odds)
        units = [
            {"name": troop.fighter.name, "mean": found.mean(side)}
            | {"losses": _spread({str(count): share for count, share in enumerate(found.losses(side))})}
            for side, troop in enumerate((self.a, self.b))
        ]
        chances = {fact: _share(found.chance(fact)) for fact in encounter.facts}
        return {"units": units, "chances": chances, **encounter.given, **found.certainty()}


class Fire(OfUnits, frozen=True):
    far: float
    order: str

    def pose(self, questions: Questions) -> Encounter:
        return questions.fire(self.a, self.b, self.far, self.order)


class Clash(OfUnits, frozen=True):
    charger: int | None
    rounds: int

    def pose(self, questions: Questions) -> Encounter:
        return questions.clash(self.a, self.b, self.charger, self.rounds)
