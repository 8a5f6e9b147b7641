"""Short plays that the abilities' tests share. Fighter 0 is in seat 0, and wins the Initiative unless told not to."""

import pytest

from tests.stage import Say, bow

UNHURT, LIGHT, SERIOUS, CRITICAL, DEAD = range(5)
NO_PARRY = Say("no-parry")


def place(fighter, attack, defence, spare=0):
    return Say("dice-spare" if spare else "dice", fighter, values=(attack, defence, spare))


def health(stage, fighter):
    return DEAD if stage[fighter].out else stage[fighter].wound


def totals(stage, stat, fighter):
    return [test["total"] for test in stage.tests(stat, subject=fighter)]


def hand(stage, fighter):
    """The dice that a fighter placed in each combat of the last play."""
    return [event["values"] for event in stage.events("dice", "dice-spare", subject=fighter)]


def fight(stage, *say, until=None, **dice):
    """The combat phase. The Defence dice are given as `parry`."""
    dice = {kind.replace("_", "-"): rolls for kind, rolls in dice.items()}
    return stage.combat(say=say, dice={"ini": [5, 2], "def": dice.pop("parry", []), **dice}, until=until)


def blow(stage, damage, *say, **dice):
    """In a duel, fighter 0 strikes once, unparried. Returns the health of fighter 1."""
    rolls = {"att": [4], "damage": [damage] if damage else [], **dice}
    fight(stage, place(1, 0, 2), place(0, 1, 1), NO_PARRY, *say, **rolls)
    return health(stage, 1)


def apart(stage, first="", second="", gap=10, **fields):
    """Fighters 0 and 1, face to face with `gap` cm between their bases. `fields` are for the first."""
    stage.add(0, first, 30, **fields)
    stage.add(1, second, 32.5 + gap)


def charge(stage, *say, verb="charge", **dice):
    stage.turn(0, say=[Say(verb, 0, 1), *say], dice=dice)


def archer(stage, first="", second="", gap=10, **fields):
    apart(stage, f"AIM 3, {first}", second, gap, weapon=bow(), **fields)


def fire(stage, *say, routine="fire", **dice):
    """Fighter 0 fires at the nearest enemy as often as he may. Returns the health of fighter 1."""
    stage.turn(0, say=[Say(routine, 0), *say], dice=dice)
    return health(stage, 1)


def difficulties(stage, stat):
    return [test["difficulty"] for test in stage.tests(stat)]


def never_offered(verb):
    """Expects a play to end without ever offering this answer."""
    return pytest.raises(AssertionError, match=rf"never offered: Say\(verb='{verb}'")
