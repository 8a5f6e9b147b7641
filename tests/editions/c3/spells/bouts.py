"""A magician, fighter 0, casts on one of two who fight before him. Fighter 1 is the one that his spell is for."""

from tests.editions.c3.abilities.plays import NO_PARRY, fight, health, place
from tests.editions.c3.mystic.plays import magician
from tests.stage import Say


def bout(stage, spell, element, target="", other="", *, enemy=False, **fields):
    """Fighter 1 is a friend, or an `enemy`, and in contact with fighter 2. `fields` are for fighter 1."""
    magician(stage, spell, "POW 5", {element: 8})
    stage.add(int(enemy), target, 38, facing=90, **fields)
    stage.add(int(not enemy), other, touching=1)


def initiative(stage):
    """The dice on which fighter 1 wins it."""
    return [2, 5] if stage[1].seat else [5, 2]


def strike(stage, damage, *say, **dice):
    """Fighter 1 strikes once, unparried. Returns the health of fighter 2."""
    rolls = {"ini": initiative(stage), "att": [4], "damage": [damage] if damage else [], **dice}
    fight(stage, place(2, 0, 2), place(1, 1, 1), NO_PARRY, *say, **rolls)
    return health(stage, 2)


def dealt(stage):
    return [roll["total"] for roll in stage.damage()]


def targets(stage):
    """Whom the magician may aim his spell at."""
    asked = stage.turn(0, say=[Say("cast", 0)], until="aim")
    return sorted(option.target for option in asked.options if option.verb == "aim")


def pursuits(stage):
    """Fighter 1 kills his opponent, and pursues if he may. Returns how often he did."""
    try:
        strike(stage, (6, 6), Say("pursue", 1))
    except AssertionError as error:
        if "never offered: Say(verb='pursue'" not in str(error):
            raise
    assert stage[2].out
    return stage[1].pursuits
