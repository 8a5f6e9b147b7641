"""A battle as plain data. Records hold all of it, so a new field needs a default."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from aarklash.cards.armies import Army
from aarklash.cards.profiles import Profile
from aarklash.editions.common.battlefield import Battlefield
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import Position
from aarklash.kernel.effects import Borne

# Units are numbered from here and fighters from 0, so that an id in an answer or an event says which it is.
FIRST_UNIT = 10_000
# Stands for the Unit in a pack that lies face down.
FACE_DOWN = -1
# Left, top, right and bottom.
Rect = tuple[float, float, float, float]


class Phase(StrEnum):
    APPROACH = "approach"
    RALLYING = "rallying"
    RESERVES = "reserves"
    ORDERS = "orders"
    FIRST_FIRING = "first-firing"
    MOVEMENT = "movement"
    DIVINATION = "divination"
    SECOND_FIRING = "second-firing"
    COMBAT = "combat"
    MANA = "mana"


class Order(StrEnum):
    """An answer names these by their place here."""

    IMMOBILE = "immobile"
    MARCH = "march"
    RUN = "run"
    MOVE_AND_FIRE = "move-and-fire"
    FIRE = "fire"
    RAPID_FIRE = "rapid-fire"
    CHARGE = "charge"
    DISENGAGE = "disengage"
    RETREAT = "retreat"
    FLEE = "flee"
    PURSUIT = "pursuit"
    CHARGE_RECEPTION = "charge-reception"
    COUNTER_CHARGE = "counter-charge"
    # A counter that the viewer may not turn over.
    FACE_DOWN = "face-down"


ORDERS = tuple(Order)[:-1]
REACTIONS = frozenset(ORDERS[8:])
FIRING_ORDERS = frozenset((Order.MOVE_AND_FIRE, Order.FIRE, Order.RAPID_FIRE))


class Morale(StrEnum):
    """The book's states, from best to worst. Each but Valour is also an effect on the Unit."""

    VALOUR = "valour"
    DISORGANISED = "disorganisation"
    CONTROL = "control"
    ROUT = "rout"


class Fighter(Struct, frozen=True, omit_defaults=True):
    id: int
    seat: int
    unit: int
    profile: Profile
    effects: tuple[Borne, ...] = ()
    pose: Pose | None = None
    level: int = 0
    independent: bool = False
    leader: bool = False
    army_standard: bool = False
    # The A.P. of his spells, artefacts and promotion.
    extras: int = 0
    wounds: int = 0
    # Who struck him down, while he lies slain and may yet rise.
    felled_by: int | None = None
    # A Loss.
    out: bool = False
    # The enemies in contact. `Field.place` keeps it true.
    foes: tuple[int, ...] = ()
    # In this round: the combat dice that he has placed, and those in defence that he has not rolled.
    spent: int = 0
    guard: int = 0
    did: tuple[str, ...] = ()
    gems: tuple[int, ...] = ()
    faith: int = 0

    @property
    def name(self) -> str:
        return self.profile.name


class Shape(Struct, frozen=True, omit_defaults=True):
    """How a Unit forms up: `front` is the number of files."""

    front: int = 1
    scattered: bool = False
    # Its Independents stand in the last rank.
    sheltered: bool = False


class Volley(Struct, frozen=True, array_like=True):
    """Who fires at whom: the troops of a Unit, or one of its Independents."""

    marksmen: tuple[int, ...]
    unit: int
    independent: int | None = None


class Unit(Struct, frozen=True, omit_defaults=True):
    id: int
    seat: int
    name: str
    # Those who are no Loss, troops first.
    members: tuple[int, ...]
    shape: Shape = Shape()
    # The centre of its ranks, and what its bases cover. None off the table.
    pose: Pose | None = None
    bounds: Rect | None = None
    level: int = 0
    # Some member is in contact with an enemy.
    engaged: bool = False
    morale: Morale = Morale.VALOUR
    # The highest FEAR that it has resisted.
    resisted: int = 0
    # Borne by every member.
    effects: tuple[Borne, ...] = ()
    in_reserve: bool = False
    # In reserve, with its cards face down. In a view, only a Unit that the viewer may not look at is so.
    unknown: bool = False
    # In a vehicle, and so off the table.
    aboard: bool = False
    failed_entries: int = 0
    # For stragglers: the Unit that has left them behind.
    home: int | None = None
    # The rest lasts a round. Its Orders face down, then face up, and the one that it carries out.
    orders: tuple[Order, ...] = ()
    shown: tuple[Order, ...] = ()
    order: Order | None = None
    activated: bool = False
    did: tuple[str, ...] = ()
    volleys: tuple[Volley, ...] = ()
    # The Units that it has charged.
    charged: tuple[int, ...] = ()
    # Its Numbers when the round began, its Losses in this phase, and the Wounds that count in the fray's outcome.
    numbers: int = 0
    lost: int = 0
    bled: int = 0


class Pack(Struct, frozen=True):
    """A Unit's cards during the approach. With no pose it is in reserve, and its `cards` cannot be counted."""

    unit: int
    cards: int
    pose: Pose | None = None
    shape: Shape | None = None


class Staff(NamedTuple):
    """A commander, with the standard-bearer and the musician of his war-staff. The army standard is both."""

    commander: int
    standard: int | None = None
    musician: int | None = None

    @property
    def aides(self) -> tuple[int, ...]:
        return tuple(one for one in dict.fromkeys(self[1:]) if one is not None)


class Camp(Struct, frozen=True, omit_defaults=True):
    chief: int | None = None
    # What the death of the Commander-in-Chief takes off Discipline rolls.
    bereft: int = 0
    # His successor is still to be named. Until then `chief` is the likeliest.
    vacant: bool = False
    # As they were before the last Tactical Roll. None if they have never been formed.
    staffs: tuple[Staff, ...] | None = None
    # Those that it has left, and those that it has used since they were counted.
    refusals: int = 0
    refused: int = 0
    # Additional Orders for this round, and whether its Orders are given.
    additional: int = 0
    sealed: bool = False
    # Those that lie face down, and those that have been turned over, as they lay.
    packs: tuple[Pack, ...] = ()
    turned: tuple[Pack, ...] = ()


class Side(Struct, frozen=True):
    """One camp in a combat. `hands` says how many dice each of its fighters has put in."""

    fighters: tuple[int, ...]
    hands: tuple[int, ...] = ()
    attack: int = 0
    defence: int = 0
    # Attack dice won by counter-attacks.
    counters: int = 0


class Combat(Struct, frozen=True):
    # By seat.
    sides: tuple[Side, Side]
    first: int = 0


class Fray(Struct, frozen=True):
    units: tuple[int, ...]
    # Who fights whom once it is split, seat 0's fighter first; and the pairs whose combat is still to come.
    pairs: tuple[tuple[int, int], ...] = ()
    waiting: tuple[tuple[int, int], ...] = ()


class Rite(Struct, frozen=True, omit_defaults=True):
    """A ritual or a communion under way. Its magister or eminence is the first of its members."""

    power: str
    members: tuple[int, ...]
    target: int
    # The round in which it ends.
    due: int
    # The troops of a targeted Unit, who are followed if it divides or joins another.
    troops: tuple[int, ...] = ()


class Mine(Struct, frozen=True, omit_defaults=True):
    """A Minelayer's counter. His two follow each other, and one is the trap. Once `shown`, it is off the table."""

    seat: int
    owner: int
    x: float
    y: float
    trap: bool = False
    tripped: bool = False
    shown: bool = False


class Objective(Struct, frozen=True, kw_only=True):
    """A circle to hold; or, with Structure Points, something to destroy."""

    name: str = ""
    x: float
    y: float
    radius: float = 0.0
    points: int = 0
    res: int = 0
    structure: int = 0


class Scenario(Struct, frozen=True, kw_only=True):
    id: str
    rounds: int = 6
    # Which of the book's four deployments, and the seat that has its first zone.
    deployment: str = "battle"
    first: int = 0
    objectives: tuple[Objective, ...] = ()

    def swapped(self) -> "Scenario":
        return replace(self, first=1 - self.first)


class Setup(Struct, frozen=True):
    armies: tuple[Army, Army]
    battlefield: Battlefield
    scenario: Scenario
    options: tuple[str, ...] = ()


class State(Position, kw_only=True):
    fighters: tuple[Fighter, ...] = ()
    units: tuple[Unit, ...] = ()
    camps: tuple[Camp, ...] = (Camp(), Camp())
    phase: Phase = Phase.APPROACH
    # The winner of the Tactical Roll; who has the lead; and whether he has told the other to act.
    tactician: int = 0
    lead: int = 0
    asked: bool = False
    fray: Fray | None = None
    combat: Combat | None = None
    # The fighters who have an aura. `Field.bear` keeps it true.
    radiant: tuple[int, ...] = ()
    mines: tuple[Mine, ...] = ()
    rites: tuple[Rite, ...] = ()
    # A tournament's time is up, so this round is the last.
    time_called: bool = False
