"""Machines and shots that the tests of artillery share."""

from aarklash.editions.lookup import questions_for
from aarklash.odds.answers import chances_of
from tests.stage import LEFT, RIGHT, Say, bow, profile

# Damage dice that kill anyone, and that do nothing to RES 20.
KILL, GRAZE = (6, 6), (1, 2)


def cannon(strength=10, calibre="light", *, zone=False):
    return {"name": "Cannon", "str": strength, "ranges": (20, 40, 60), "artillery": calibre, "zone": zone}


def bombardier(stage, line="", **weapon):
    """Fighter 0 carries his own cannon, at x = 20."""
    return stage.add(0, f"AIM 3, {line}", 20, weapon=cannon(**weapon))


def battery(stage, *servants, **machine):
    """An immobile machine at x = 30 as fighter 0, with a servant on each flank for each line."""
    fields = {"structure": 4, "weight": 5, "crew": 1, "substitute_aim": 3, "substitute_dis": 3, **machine}
    stage.add(0, "MOV 0, RES 8", 30, base="creature", weapon=cannon(), machine=fields)
    for line, edge in zip(servants, (RIGHT, LEFT), strict=False):
        stage.add(0, line, touching=0, edge=edge, card=0)


def shoot(stage, target, *say, routine="fire", **dice):
    dice = {kind.replace("_", "-"): rolls for kind, rolls in dice.items()}
    stage.turn(0, say=[Say(routine, 0), *say, Say("shoot", 0, target)], dice=dice)


def offered(stage, fighter, *say, **dice):
    """The verbs open to a fighter at the next choice of action on the card of fighter 0."""
    decision = stage.turn(0, say=say, dice=dice, until="act")
    return {answer.verb for answer in decision.candidates() if answer.subject == fighter}


def strengths(stage):
    """Each Damage roll's target, and its STR."""
    return [(roll["target"], sum(n for source, n in roll["terms"] if source != "stat.res")) for roll in stage.damage()]


def shot_odds(edition, line, far=15, *, kind="", cover=False, screened=False):
    """What an archer does to a plain fighter."""
    pair = profile(line, weapon=bow()), profile()
    return chances_of(questions_for(edition).shot(*pair, far, moving=False, cover=cover, screened=screened, kind=kind))
