"""A magician, fighter 0, who looks on as his friend 1 fights the enemy 2. His Power tests come to 11."""

from tests.editions.c3.abilities.plays import NO_PARRY, fight, place
from tests.editions.c3.mystic.plays import magician
from tests.stage import Say, gems


def caster(stage, spell, element, line="", **fields):
    magician(stage, spell, f"POW 6, {line}", {element: 10}, **fields)


def duel(stage, spell, element, friend="", foe=""):
    caster(stage, spell, element)
    stage.add(0, friend, 38, 28.75, 90)
    stage.add(1, foe, touching=1)


def apart(stage, spell, element, friend="", foe="", gap=10):
    """The enemy stands `gap` cm east of the friend, and the magician sees both."""
    caster(stage, spell, element)
    stage.add(0, friend, 33, 35)
    stage.add(1, foe, 35.5 + gap, 35)


def strikes(stage, *say, **dice):
    """The friend strikes once, unparried."""
    fight(stage, place(2, 0, 2), place(1, 1, 1), NO_PARRY, *say, **{"att": [4], **dice})


def is_struck(stage, *say, **dice):
    """The enemy strikes once, unparried."""
    fight(stage, place(2, 1, 1), place(1, 0, 2), NO_PARRY, *say, **{"att": [4], **dice})


def charges(stage, **dice):
    stage.turn(1, say=[Say("charge", 1, 2)], dice=dice)


def damage(stage):
    return [(roll["target"], roll["total"]) for roll in stage.damage()]


def difficulty(stage):
    return [test["difficulty"] for test in stage.tests("pow")]


def gems_left(stage):
    return sum(stage[0].gems)


def with_x(x, gems, difficulty):
    return Say("intensity", values=(x, gems, difficulty))


def boost(x, **paid):
    return Say("boost-gems", values=(x, *gems(**paid)))


def may_cast(stage):
    """Whether the magician is offered his spell when he is activated."""
    return any(option.verb == "cast" for option in stage.turn(0, until="act").options)


def targets(stage):
    """Whom the magician may aim his spell at."""
    options = stage.turn(0, say=[Say("cast", 0)], until="aim").options
    return sorted(option.target for option in options if option.verb == "aim")
