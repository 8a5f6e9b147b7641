"""The bodies of the Odds page's requests, and the questions that they ask."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.cells import items
from aarklash.editions.encounters import FURTHEST, MOST_ROUNDS, MOST_TROOPS, Troop
from aarklash.editions.questions import Terms
from aarklash.web.odds.answers import Cell, Clash, Damage, Duel, Fire, Invocation, OneTest, Question, Shot
from aarklash.web.odds.fighters import Muster
from aarklash.web.shared.shapes import Word

Fighter = Annotated[str, Field(max_length=2000, description="A fighter's id, or a stat line.")]
Abilities = Annotated[str, Field(max_length=2000, description='As printed on a card: "Ferocious, Sword-axe".')]
Figure = Annotated[int, Field(ge=0, le=99)]
Signed = Annotated[int, Field(ge=-99, le=99)]
Dice = Annotated[int, Field(ge=1, le=10)]
Placing = Annotated[str, Field(pattern=r"^[0-9]{1,2}/[0-9]{1,2}$", description="Attack/defence, in every round.")]
Side = Literal["a", "b"]
_SEATS = {None: None, "a": 0, "b": 1}
Changeable = Literal[
    "mov", "ini", "att", "str", "def", "res", "aim", "cou", "fear", "dis", "pow", "aspects", "cost", "abilities",
    "equipment", "weapon_str", "ranges",
]  # fmt: skip


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")
    edition: Word = DEFAULT_EDITION


class Asked(Body):
    def question(self, muster: Muster) -> Question:
        raise NotImplementedError

    def fighters(self) -> list[str]:
        return []


class FighterBody(Body):
    fighter: Fighter
    changes: dict[Changeable, Abilities] = Field({}, description="New `cells`. An empty one is taken off the card.")


class TestBody(Asked):
    kind: Word
    value: Figure
    difficulty: Signed
    modifier: Signed = 0
    dice: Dice = 1
    abilities: Abilities = ""

    def question(self, muster: Muster) -> Question:
        figures = self.value, self.difficulty, self.modifier, self.dice
        return OneTest(self.edition, self.kind, *figures, tuple(items(self.abilities)))


class DamageBody(Asked):
    strength: Figure = Field(alias="str")
    res: Figure
    attacker: Abilities = ""
    defender: Abilities = ""

    def question(self, muster: Muster) -> Question:
        return Damage(self.edition, self.strength, self.res, tuple(items(self.attacker)), tuple(items(self.defender)))


class ShotBody(Asked):
    marksman: Fighter
    target: Fighter
    range: float = Field(ge=1, le=400, description="In cm, from base to base.")
    moving: bool = False
    cover: bool = False
    screened: bool = False
    kind: str = Field("", max_length=40, description="A special kind of shot, as for `odds shot --kind`.")

    def fighters(self) -> list[str]:
        return [self.marksman, self.target]

    def question(self, muster: Muster) -> Question:
        marksman, target = map(muster.fighter, self.fighters())
        return Shot(self.edition, marksman, target, self.range, self.moving, self.cover, self.screened, self.kind)


class PowerBody(Asked):
    mystic: Fighter
    name: Word
    target: Fighter | None = None
    dice: Dice = 1
    against: Figure | None = Field(None, description="The POW that counters, or the censure.")
    x: Figure | None = None

    def fighters(self) -> list[str]:
        return [self.mystic, self.target or self.mystic]

    def question(self, muster: Muster) -> Question:
        mystic, target = map(muster.fighter, self.fighters())
        return Invocation(self.edition, mystic, target, self.name, self.dice, self.against, self.x)


class FightBody(Asked):
    a: Fighter
    rounds: Annotated[int, Field(ge=1, le=50)] | None = Field(1, description="With null, to the death.")
    charge: Side | None = None
    plain: bool = Field(False, description="Every choice but the dice takes its default.")


class DuelBody(FightBody):
    b: list[Fighter] = Field(min_length=1, max_length=4)
    first: Side | None = Field(None, description="Who wins every Initiative.")
    place_a: Placing | None = None
    place_b: Placing | None = None

    def fighters(self) -> list[str]:
        return [self.a, *self.b]

    def question(self, muster: Muster) -> Question:
        terms = Terms(_SEATS[self.first], (_dice(self.place_a), _dice(self.place_b)), _SEATS[self.charge], self.plain)
        return Duel(self.edition, muster.fighter(self.a), tuple(map(muster.fighter, self.b)), terms, self.rounds)


class MatchupBody(FightBody):
    b: Fighter

    def fighters(self) -> list[str]:
        return [self.a, self.b]

    def question(self, muster: Muster) -> Question:
        terms = Terms(charger=_SEATS[self.charge], plain=self.plain)
        return Cell(self.edition, muster.fighter(self.a), (muster.fighter(self.b),), terms, self.rounds)


class UnitBody(BaseModel):
    model_config = ConfigDict(extra="forbid")
    fighter: Fighter
    count: int = Field(10, ge=1, le=MOST_TROOPS)
    front: Annotated[int, Field(ge=1, le=MOST_TROOPS)] | None = Field(None, description="With null, the usual.")
    scattered: bool = False
    leader: bool = Field(False, description="One of them is its Leader.")

    def troop(self, muster: Muster) -> Troop:
        return Troop(muster.fighter(self.fighter), self.count, self.front, self.scattered, self.leader)


class UnitsBody(Asked):
    a: UnitBody
    b: UnitBody

    def fighters(self) -> list[str]:
        return [self.a.fighter, self.b.fighter]


class FireBody(UnitsBody):
    range: float = Field(ge=1, le=FURTHEST, description="In cm, between the first ranks.")
    order: Word = Field("fire", description="fire, rapid-fire or move-and-fire.")

    def question(self, muster: Muster) -> Question:
        return Fire(self.edition, self.a.troop(muster), self.b.troop(muster), self.range, self.order)


class ClashBody(UnitsBody):
    charge: Side | None = None
    rounds: int = Field(1, ge=1, le=MOST_ROUNDS)

    def question(self, muster: Muster) -> Question:
        return Clash(self.edition, self.a.troop(muster), self.b.troop(muster), _SEATS[self.charge], self.rounds)


def _dice(placing: str | None) -> tuple[int, int] | None:
    if placing is None:
        return None
    attack, defence = placing.split("/")
    return int(attack), int(defence)
