"""What each side brings to a game of Incarnation, as plain data. It is stored in the game's set-up.

A fighter is named by his place, `at`, in his army's `profiles`. An experience card is named by its id.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from aarklash.cards.armies import Card, Points
from aarklash.cards.profiles import Name, Names

VERSION = 1
At = Annotated[int, Meta(ge=0, le=999)]
Text = Annotated[str, Meta(max_length=4000)]
Deployment = Literal["battle", "hunt", "overflowing", "defense", "entrenchment", "siege"]
GoalKind = Literal["slay", "slaughter", "survive", "hold", "escape", "retrieve", "burn", "vigil", "thwart"]
Where = Literal["centre", "home", "enemy"]


class _Plain(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Goal(_Plain, frozen=True, kw_only=True):
    """A card's Objective. `amount` is a percentage of A.P., or a number of sites or of rounds."""

    kind: GoalKind
    amount: Annotated[int, Meta(ge=0, le=100)] = 0
    where: Where = "centre"
    # Whether it takes the hero himself.
    hero: bool = False


class Bonus(_Plain, frozen=True, kw_only=True):
    """What a denouement changes in the side's next battle."""

    points: Annotated[int, Meta(ge=-1000, le=1000)] = 0
    # More experience cards to lay face down, or fewer.
    cards: Annotated[int, Meta(ge=-5, le=5)] = 0
    # Added to the DIS of all, and so to the Tactical roll; and to their COU.
    discipline: Annotated[int, Meta(ge=-5, le=5)] = 0
    courage: Annotated[int, Meta(ge=-5, le=5)] = 0
    # The hero begins with a wound.
    wounded: bool = False


class Denouement(_Plain, frozen=True, kw_only=True):
    text: Text = ""
    bonus: Bonus = Bonus()


class ScenarioCard(_Plain, frozen=True, kw_only=True):
    """One side's mission (table 10)."""

    id: Name
    name: Name
    history: Text = ""
    objective: Goal
    # None is infinite.
    duration: Annotated[int, Meta(ge=1, le=20)] | None = None
    deployment: Deployment = "battle"
    points: Points = 300
    # The figure after "Victory": the least die that brings a Personality back.
    resurrection: Annotated[int, Meta(ge=1, le=7)] = 5
    victory: Denouement = Denouement()
    defeat: Denouement = Denouement()
    act: Literal[1, 2, 3] = 2
    # The table that suits its story, and the card that the enemy plays, unless the players choose others.
    table: str = ""
    against: str = ""
    # A Personality whom its story needs in the army.
    personality: str = ""


class Prize(_Plain, frozen=True, kw_only=True):
    """A supernatural gift or an Elixir. Only an Elixir may be "incarnation", which needs no name."""

    kind: Literal["experience", "artefact", "spell", "incarnation"]
    name: str = ""


class Warrior(_Plain, frozen=True, kw_only=True):
    """What one fighter has from earlier games. A card that he holds twice is named twice."""

    at: At
    experience: Names = ()
    elixirs: Annotated[tuple[Prize, ...], Meta(max_length=50)] = ()


class Shadow(_Plain, frozen=True, kw_only=True):
    """As the adversary chose and equipped him. The game adds the 1 to his characteristics."""

    card: Card
    experience: str = ""


class Quest(_Plain, frozen=True, kw_only=True):
    """Every other Personality of the army is an ally, and everyone else a follower."""

    act: Literal[1, 2, 3]
    hero: At
    mentor: At | None = None
    gift: Prize | None = None
    # He joins the enemy in Act III, and is ignored before.
    shadow: Shadow | None = None


class Side(_Plain, frozen=True, kw_only=True):
    scenario: ScenarioCard | None = None
    # Whether it lays experience cards face down, and which it may choose from. None is all of the edition's.
    exploits: bool = True
    deck: Annotated[tuple[Name, ...], Meta(max_length=1000)] | None = None
    warriors: Annotated[tuple[Warrior, ...], Meta(max_length=200)] = ()
    quest: Quest | None = None
    bonus: Bonus = Bonus()


class Incarnation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    sides: tuple[Side, Side] = (Side(), Side())
