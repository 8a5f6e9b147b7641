"""Who fights, where, what each side does and what the dice show. `words.toml` quotes these figures."""

from typing import NamedTuple

from aarklash.cards.armies import Army, Card
from aarklash.cards.library import fighters
from aarklash.editions.common.battlefield import Battlefield, Footing, Scenery
from aarklash.editions.skirmish.state import Objective, Scenario, Setup
from aarklash.geometry.shapes import pose
from aarklash.kernel.decisions import Answer
from aarklash.kernel.messages import catalogue

PUPIL, DEAD = 0, 1
# Cards, then fighters, numbered as they are mustered.
BOWS, SPEAR = 0, 1
BOWMAN_1, BOWMAN_2, SPEARMAN, THRALL_1, THRALL_2, THRALL_3 = range(6)


def words(key: str) -> str:
    return catalogue("aarklash.editions.c3.tutorial")[key]


def setup() -> Setup:
    cards = fighters()
    patrol = (Card(cards["march-bowman"], 2), Card(cards["ford-spearman"]))
    dead = (Card(cards["barrow-thrall"], 3),)
    armies = (
        Army(name=words("lesson-names.patrol"), edition="c3", people="alahan", cards=patrol),
        Army(name=words("lesson-names.dead"), edition="c3", people="acheron", cards=dead),
    )
    slow = Footing.ENCUMBERED
    scenery = (
        Scenery(name=words("lesson-names.wall"), look="wall", x=40, y=23, length=8, width=1.2, angle=90, height=6),
        Scenery(name=words("lesson-names.wood"), look="wood", x=35, y=3.5, length=12, width=5, height=3, ground=slow),
        Scenery(name=words("lesson-names.marsh"), look="marsh", x=23, y=22.5, length=8, width=6, ground=slow),
    )
    battlefield = Battlefield(name=words("lesson-names.table"), length=70.0, width=40.0, scenery=scenery)
    zones = ((0.0, 0.0, 15.0, 40.0), (55.0, 0.0, 70.0, 40.0))
    field = Objective((0.0, 0.0, 70.0, 40.0), (1, 1))
    return Setup(armies, battlefield, Scenario("blood-bath", 2, "control", zones, (field,)))


class Moment(NamedTuple):
    """What tells one of a seat's decisions from the others. `cue` is the card or the fighter that it is about."""

    round: int
    kind: str
    cue: int | None = None


def _to(fighter: int, x: float, y: float, facing: int) -> Answer:
    return Answer("place", fighter, at=pose(x, y, facing))


# The key of each lesson's text, and the answer that it asks for.
LESSONS = {
    Moment(0, "approach-pile"): ("welcome", Answer("order", values=(BOWS, SPEAR))),
    Moment(0, "approach-lead"): ("tactical-roll", Answer("yield-lead")),
    Moment(0, "draw", BOWS): ("first-card", Answer("play", values=(BOWS,))),
    Moment(0, "deploy", BOWMAN_1): ("deploy", _to(BOWMAN_1, 13, 9, 0)),
    Moment(0, "deploy", BOWMAN_2): ("facing", _to(BOWMAN_2, 13, 15, 0)),
    Moment(0, "draw", SPEAR): ("reserve", Answer("play", values=(SPEAR,))),
    Moment(0, "deploy", SPEARMAN): ("scenery", _to(SPEARMAN, 13, 30, 0)),
    Moment(1, "strategic-pile"): ("round", Answer("order", values=(BOWS, SPEAR))),
    Moment(1, "activation-lead"): ("sixes", Answer("yield-lead")),
    Moment(1, "draw", BOWS): ("activation", Answer("play", values=(BOWS,))),
    Moment(1, "announce", BOWMAN_1): ("announce", Answer("no-assault")),
    Moment(1, "act", BOWMAN_1): ("walk", Answer("walk", BOWMAN_1)),
    Moment(1, "walk", BOWMAN_1): ("measure", _to(BOWMAN_1, 21, 9, 0)),
    Moment(1, "shoot", BOWMAN_1): ("shot", Answer("shoot-moving", BOWMAN_1, THRALL_1)),
    Moment(1, "act", BOWMAN_2): ("damage", Answer("fire", BOWMAN_2)),
    Moment(1, "shoot", BOWMAN_2): ("wounds", Answer("shoot", BOWMAN_2, THRALL_1)),
    Moment(1, "draw", SPEAR): ("kill", Answer("play", values=(SPEAR,))),
    Moment(1, "announce", SPEARMAN): ("too-far", Answer("no-assault")),
    Moment(1, "act", SPEARMAN): ("run", Answer("run", SPEARMAN)),
    Moment(1, "run", SPEARMAN): ("close-in", _to(SPEARMAN, 31, 32, 0)),
    Moment(2, "strategic-pile"): ("order-matters", Answer("order", values=(SPEAR, BOWS))),
    Moment(2, "activation-lead"): ("go-first", Answer("lead")),
    Moment(2, "draw", SPEAR): ("assaults", Answer("play", values=(SPEAR,))),
    Moment(2, "announce", SPEARMAN): ("charge", Answer("charge", SPEARMAN, THRALL_3)),
    Moment(2, "contact", SPEARMAN): ("fear", Answer("contact", SPEARMAN, THRALL_3, (THRALL_3,), "0", pose(45, 32, 0))),
    Moment(2, "draw", BOWS): ("courage", Answer("play", values=(BOWS,))),
    Moment(2, "announce", BOWMAN_1): ("sight", Answer("no-assault")),
    Moment(2, "act", BOWMAN_1): ("fray", Answer("end-turn")),
    Moment(2, "dice", THRALL_3): ("initiative", Answer("dice", SPEARMAN, values=(1, 1, 0))),
    Moment(2, "parry", SPEARMAN): ("parry", Answer("parry", SPEARMAN, values=(1,))),
    Moment(2, "pursuit"): ("pursuit", Answer("engage", SPEARMAN, THRALL_2)),
    Moment(2, "dice", THRALL_2): ("all-in", Answer("dice", SPEARMAN, values=(2, 0, 0))),
}

# Whatever is not here, the dead answer by default.
DEAD_MOVES = {
    Moment(0, "deploy", THRALL_1): _to(THRALL_1, 57, 12, 180),
    Moment(0, "deploy", THRALL_2): _to(THRALL_2, 57, 25, 180),
    Moment(0, "deploy", THRALL_3): _to(THRALL_3, 57, 32, 180),
    Moment(1, "act", THRALL_1): Answer("walk", THRALL_1),
    Moment(1, "walk", THRALL_1): _to(THRALL_1, 47.5, 12, 180),
    Moment(1, "act", THRALL_2): Answer("walk", THRALL_2),
    Moment(1, "walk", THRALL_2): _to(THRALL_2, 49, 25, 180),
    Moment(1, "act", THRALL_3): Answer("walk", THRALL_3),
    Moment(1, "walk", THRALL_3): _to(THRALL_3, 47.5, 32, 180),
    Moment(2, "act", THRALL_2): Answer("walk", THRALL_2),
    Moment(2, "walk", THRALL_2): _to(THRALL_2, 42.5, 25.5, 90),
}

# Every roll of the game in order: its kind, who makes it, and its faces.
ROLLS: tuple[tuple[str, int, tuple[int, ...]], ...] = (
    # The Tactical rolls of deployment and of round 1.
    ("dis", PUPIL, (3,)),
    ("dis", DEAD, (4,)),
    ("dis", PUPIL, (2,)),
    ("dis", DEAD, (6,)),
    ("dis", DEAD, (1,)),
    # One arrow wounds, and the next kills.
    ("aim", PUPIL, (5,)),
    ("damage", PUPIL, (2, 4)),
    ("aim", PUPIL, (3,)),
    ("damage", PUPIL, (6, 5)),
    # Round 2: the Tactical roll, and the nerve to charge.
    ("dis", PUPIL, (4,)),
    ("dis", DEAD, (3,)),
    ("cou", PUPIL, (3,)),
    # The Initiative is lost, so that the pupil parries before he kills.
    ("ini", PUPIL, (1,)),
    ("ini", DEAD, (4,)),
    ("att", DEAD, (5,)),
    ("def", PUPIL, (4,)),
    ("att", PUPIL, (4,)),
    ("def", DEAD, (2,)),
    ("damage", PUPIL, (6, 6)),
    # After the pursuit, two wounds add up to a kill.
    ("ini", PUPIL, (5,)),
    ("ini", DEAD, (2,)),
    ("att", PUPIL, (3,)),
    ("def", DEAD, (3,)),
    ("damage", PUPIL, (4, 6)),
    ("att", DEAD, (1,)),
    ("att", PUPIL, (2,)),
    ("damage", PUPIL, (3, 2)),
)
