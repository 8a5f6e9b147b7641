"""Set-ups and readings that the editions' tests of fear share."""

from tests.stage import Say

CHARGE = Say("charge", 0, 1)


def face_off(stage, assailant, defender, gap=7.5, **fields):
    """Fighter 0 is `gap` cm to the west of fighter 1, who stands at (60, 30)."""
    stage.add(0, assailant, 57.5 - gap, **fields)
    stage.add(1, defender, 60)


def courage(stage):
    """Who tested, his result, and the difficulty."""
    return [(test["subject"], test["total"], test.get("difficulty")) for test in stage.tests("cou")]


def in_rout(stage, fighter):
    return stage.table.has(fighter, "rout")


def charged(stage, assailant, defender, *, say=(), **dice):
    """Whether the defender of a charge ends in rout."""
    face_off(stage, assailant, defender)
    stage.turn(0, say=[CHARGE, *say], dice=dice)
    return in_rout(stage, 1)
