"""A skirmish as plain data."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from aarklash.cards.armies import Army
from aarklash.cards.profiles import Name, Profile
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.skirmish.incarnation.ledger import Ledger
from aarklash.editions.skirmish.incarnation.terms import Incarnation
from aarklash.geometry.patches import Patch, patch
from aarklash.geometry.shapes import Box, Pose, pose
from aarklash.kernel.edition import Position
from aarklash.kernel.effects import Borne, Until

FACE_DOWN = -1
# The card of a thing on the table that is never activated, such as a barricade.
NO_CARD = -2
# Left, top, right, bottom.
Bounds = tuple[float, float, float, float]


class Objective(Struct, frozen=True):
    """A zone, and what its control is worth to each seat."""

    bounds: Bounds
    points: tuple[int, int]
    # Empty in the book's scenarios, whose zones the edition names.
    name: str = ""


class Scenario(Struct, frozen=True):
    id: Name
    rounds: Annotated[int, Meta(ge=1, le=100)]
    # With "own", the edition scores it by its id. With "cards", each side plays for its scenario card.
    victory: Literal["control", "execution", "own", "cards"]
    deployment: tuple[Bounds, Bounds]
    objectives: tuple[Objective, ...] = ()
    # Empty in the book's scenarios, whose words are in their Effect.
    name: str = ""
    summary: str = ""

    @property
    def designed(self) -> bool:
        """Whether it comes from a file, and not from the book."""
        return bool(self.name)

    @property
    def own_id(self) -> str:
        """Its id, if the edition scores it by that."""
        return self.id if self.victory == "own" else ""

    def facing(self, seat: int) -> int:
        """The way that a seat's line of battle looks: across the wider gap between the zones. 0 is east, 90 south."""
        mine, theirs = self.deployment[seat], self.deployment[1 - seat]
        gaps = [max(theirs[axis] - mine[axis + 2], mine[axis] - theirs[axis + 2]) for axis in (0, 1)]
        axis = int(gaps[1] > gaps[0])
        return 90 * axis + (0 if mine[axis] < theirs[axis] else 180)

    def swapped(self) -> "Scenario":
        """The same scenario, with each seat on the other's side of the table."""
        objectives = tuple(replace(one, points=one.points[::-1]) for one in self.objectives)
        if self.victory == "cards":
            length = max(zone[2] for zone in self.deployment)
            mirrored = [
                (length - one.bounds[2], one.bounds[1], length - one.bounds[0], one.bounds[3]) for one in objectives
            ]
            objectives = tuple(replace(one, bounds=at) for one, at in zip(self.objectives, mirrored, strict=True))
        return replace(self, deployment=self.deployment[::-1], objectives=objectives)


class Setup(Struct, frozen=True, omit_defaults=True):
    armies: tuple[Army, Army]
    battlefield: Battlefield
    scenario: Scenario
    # The players' own figures for what the book has lost, by name.
    reconstructions: tuple[tuple[str, tuple[float, ...]], ...] = ()
    # The ids of the optional rules that the players have agreed on.
    options: tuple[str, ...] = ()
    incarnation: Incarnation | None = None
    # A tournament's limit on the miniatures that a player has on the table.
    most_miniatures: int | None = None


class Phase(StrEnum):
    APPROACH = "approach"
    STRATEGIC = "strategic"
    ACTIVATION = "activation"
    DIVINATION = "divination"
    SHOOTING = "shooting"
    COMBAT = "combat"
    MYSTIC = "mystic"
    MAINTENANCE = "maintenance"
    OVER = "over"


class Fighter(Struct, frozen=True, omit_defaults=True, gc=False):
    id: int
    seat: int
    card: int
    name: str
    profile: Profile
    effects: tuple[Borne, ...] = ()
    # None before he is deployed, and once he is out.
    pose: Pose | None = None
    out: bool = False
    wound: int = 0
    # The highest FEAR that he is immune to.
    braved: int = -1
    # The A.P. of his spells, miracles, artefacts and the like.
    extras: int = 0
    # His altitude, and the one that he has announced he will change to.
    level: int = 0
    bound: int | None = None
    # Mana by element, and temporary faith.
    gems: tuple[int, ...] = ()
    faith: int = 0
    # Structure points lost.
    breaches: int = 0
    # The vehicle that he rides in. He has no pose meanwhile.
    aboard: int | None = None
    summoner: int | None = None
    # The round in which he was summoned or came back.
    arrived: int = 0
    slain_by: int | None = None
    # The rest lasts for the round. `did` names what is limited to so many times a round.
    did: tuple[str, ...] = ()
    activated: bool = False
    assaulted: bool = False
    charged: bool = False
    fought: bool = False
    pursuits: int = 0


class Camp(Struct, frozen=True, omit_defaults=True, gc=False):
    """One player's cards. Which are `unplayed` is public; where they lie, in `pile` or `reserve`, is not."""

    unplayed: tuple[int, ...] = ()
    pile: tuple[int, ...] = ()
    reserve: tuple[int, ...] = ()
    reserves_left: int = 0
    passes_left: int = 0
    # The enemy that an Execution is for.
    quarry: int | None = None
    # Whose DIS made the Tactical roll.
    coordinator: int | None = None
    # Cards that lie face up.
    shown: tuple[int, ...] = ()
    # Counters for keeping, passing or forcing the lead.
    counters: int = 0
    # A spell that dictates his next turn: he must play his "last" card, or his top one and his whole "reserve".
    compelled: str = ""
    # A card just drawn from a stack that both share. It is a secret until it is played.
    drawn: int | None = None
    # Victory points scored before the end of the game.
    points: int = 0
    ledger: Ledger | None = None

    @property
    def sealed(self) -> bool:
        return len(self.pile) + len(self.reserve) == len(self.unplayed)


class Assault(Struct, frozen=True, omit_defaults=True, gc=False):
    """A charge or an engagement, from its announcement to the end of the turn."""

    fighter: int
    target: int
    charge: bool = False
    # Set once he has arrived: where from, where the target stood, the movement left, and the FEAR he came with.
    origin: Pose | None = None
    spot: Pose | None = None
    left: float = 0.0
    fear: int | None = None
    # Whether those he met have faced him yet.
    awaited: bool = False


class Turn(Struct, frozen=True, omit_defaults=True, gc=False):
    """The fighters who are activated together, or one who pursues."""

    seat: int
    fighters: tuple[int, ...]
    waiting: tuple[int, ...] = ()
    assaults: tuple[Assault, ...] = ()
    covering: tuple[int, ...] = ()
    fled: tuple[int, ...] = ()
    # A fighter who has begun his cumulative actions. Nobody else acts until he is done.
    acting: int | None = None
    # The exclusive routines that are announced and still to come, each as its fighter and its verb.
    announced: tuple[tuple[int, str], ...] = ()
    # Those who had an opponent in contact when they were activated.
    engaged: tuple[int, ...] = ()


class Hand(Struct, frozen=True, omit_defaults=True, gc=False):
    """One fighter's combat dice. A `spare` die is neither in attack nor in defence yet."""

    fighter: int
    attack: int = 0
    defence: int = 0
    spare: int = 0
    # Defence dice that serve only for a plain parry.
    ward: int = 0
    # Attack, defence and spare as they were placed.
    placed: tuple[int, int, int] | None = None
    sustaining: bool = False
    # Whom he has attacked in this exchange.
    struck: tuple[int, ...] = ()
    # His sustained defence is made with a die that was spare.
    spare_sustains: bool = False


class Swing(Struct, frozen=True, omit_defaults=True):
    """An attack against a chosen difficulty, in an edition where a side rolls all of its attacks before any parry."""

    attacker: int
    difficulty: int
    style: str = ""
    strength: int = 0
    # Set in this order: it has succeeded, whom it strikes, the dice put against it, and whether they were rolled.
    hits: bool = False
    target: int | None = None
    guard: int | None = None
    tried: bool = False
    # The opponents whom it cannot go to.
    barred: tuple[int, ...] = ()


class Combat(Struct, frozen=True, omit_defaults=True, gc=False):
    hands: tuple[Hand, ...]
    # The seat that won the Initiative.
    first: int | None = None
    exchange: int = 0
    swings: tuple[Swing, ...] = ()


class Marker(Struct, frozen=True, omit_defaults=True):
    """A counter on the ground. Of those of one `owner` that are not `shown`, only his player knows which is `real`."""

    effect: str
    seat: int
    owner: int
    x: float
    y: float
    real: bool | None = None
    shown: bool = False


class Tie(StrEnum):
    """How a zone depends on its owner. With any tie, it ends when he leaves the table."""

    NONE = ""
    LIFE = "life"
    # It is centred on him, and goes where he goes.
    FOLLOWS = "follows"
    # It is centred on him, and ends if he moves.
    STILL = "still"


class Zone(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A lasting thing that a card has put on the table: a disc, the `half` of one ahead of it, or a rectangle."""

    effect: str
    owner: int
    at: Pose = Pose(0, 0)
    radius: float = 0.0
    # Its width, and its depth along its facing.
    size: tuple[float, float] = (0.0, 0.0)
    half: bool = False
    # The end of the round ends any but `GAME`.
    until: Until = Until.ROUND
    tie: Tie = Tie.NONE
    # A figure of its own, such as the gems that it holds. The page shows it, unless it is 0.
    x: int = 0
    # The rest is set when it is laid. `body` is the obstacle that has its structure points.
    id: int = 0
    look: str = ""
    body: int | None = None

    @property
    def patch(self) -> Patch:
        return patch(self.at, self.radius, self.size, self.half)

    def in_floats(self) -> "Zone":
        at, size = pose(self.at.x, self.at.y, self.at.facing), (float(self.size[0]), float(self.size[1]))
        return replace(self, at=at, radius=float(self.radius), size=size)

    def carried(self, base: Box) -> "Zone":
        """The same zone about this base. Half a disc starts at the front edge."""
        ahead = base.half_depth * self.half
        return replace(self, at=pose(base.x + base.ux * ahead, base.y + base.uy * ahead, base.facing))


class State(Position, kw_only=True):
    fighters: tuple[Fighter, ...]
    camps: tuple[Camp, ...] = (Camp(), Camp())
    phase: Phase = Phase.APPROACH
    # The seat that won the Tactical roll.
    tactician: int = 0
    turn: Turn | None = None
    # The turns that a spell has interrupted, the latest last.
    paused: tuple[Turn, ...] = ()
    markers: tuple[Marker, ...] = ()
    zones: tuple[Zone, ...] = ()
    # The combats that the frays were split into, and that are still to be fought.
    combats: tuple[tuple[int, ...], ...] = ()
    combat: Combat | None = None
    # A tournament's time is up, so this round is the last.
    time_called: bool = False
