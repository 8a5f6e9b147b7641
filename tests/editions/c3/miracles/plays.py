"""Short plays that the litanies' tests share. The faithful is fighter 0, at (30, 30), and faces east."""

from tests.editions.c3.abilities.plays import NO_PARRY, fight, place
from tests.editions.c3.mystic.plays import faithful
from tests.stage import Say


def melee(stage, miracle, friend="", foe="", **fields):
    """Fighter 1 is a friend 2.5 cm ahead of the faithful, in contact with fighter 2. The faithful sees both."""
    faithful(stage, miracle, size="large", **fields)
    stage.add(0, friend, 35)
    stage.add(1, foe, touching=1)


def friend_strikes(stage, damage, *say, att=4, **dice):
    """Fighter 1 wins the Initiative and strikes once, unparried. Returns the Damage roll's total."""
    fight(stage, place(2, 0, 2), place(1, 1, 1), NO_PARRY, *say, att=[att], damage=[damage], **dice)
    return stage.damage()[0]["total"]


def foe_attacks(stage, *say, placed=(0, 2), **dice):
    """Fighter 2 wins the Initiative and attacks once."""
    fight(stage, place(1, *placed), place(2, 1, 1), *say, **{"ini": [2, 5], "att": [4], **dice})


def aimable(stage):
    """Whom the faithful may aim his miracle at."""
    decision = stage.turn(0, say=[Say("call", 0)], until="aim")
    return [option.target for option in decision.options if option.target is not None]


def verbs(decision):
    return {option.verb for option in decision.options} if decision else set()
