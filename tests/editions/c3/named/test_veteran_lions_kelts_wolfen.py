"""The veteran uses the named cards of the Lions, the Sessairs and the Wolfen."""

import pytest

from aarklash import make_bot
from tests.editions.c3.mystic.plays import cast, faithful, magician
from tests.stage import bow

GEMS = {"light": 8, "air": 4, "water": 4, "fire": 4, "earth": 4}
PEOPLE = {"people": "wolfen", "character": True, "cost": 60}


def used(stage):
    """What he uses in an activation, beside a hurt friend who fights and with another enemy coming."""
    stage.add(0, "RES 5", 37, 33, **PEOPLE)
    stage.add(1, "STR 7", touching=1, cost=60)
    stage.add(1, "", 50, 22, cost=40)
    stage.table.update(1, wound=2)
    stage.turn(0, until="act")
    names, bot = [], make_bot("veteran")
    while (decision := stage.match.pending()) and not names:
        answer = bot.answer(stage.match.view(decision.seat))
        names += [answer.name] * (answer.verb in ("cast", "call", "use"))
        if decision.kind == "act":
            break
    return names


@pytest.mark.parametrize(
    "spell",
    [
        "For the Glory of the Bold",
        "The Sad Gaze",
        "Celestial Scourge",
        "Storm of Light",
        "Carrier Wind",
        "Blinding",
        "Word of Power",
        "Vegetative Growth",
        "Devouring Fire",
        "Cold Blood",
        "Ball of Flames",
        "Nymph",
        "Ring of Mire",
        "Sparkle of Ice",
        "Eternal cycle",
        "Deluge of Idabaath",
        "Deafening Spout",
        "Spiritual Claws",
        "Rapidity",
    ],
)
def test_it_casts(stage, spell):
    magician(stage, spell, "POW 8", GEMS, size="large")
    assert used(stage)


@pytest.mark.parametrize("miracle", ["Salutary Intuition", "Blind Omen", "Sylvan Animae Summoning"])
def test_it_calls(stage, miracle):
    faithful(stage, miracle)
    assert used(stage)


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "Falconer of Alahan"},
        {"name": "Guardian of the Runes", "people": "wolfen", "aspects": [1, 1, 1], "aura": 15},
        {"artefacts": ["Silentz"], "weapon": bow()},
        *(
            {"artefacts": [name]}
            for name in (
                "Orb of the Immortals",
                "The Billhook of Thorns",
                "The Totem of the Matrae",
                "Sceptre of Nocturnal Sacrifice",
            )
        ),
    ],
)
def test_it_uses(stage, fields):
    stage.add(0, "POW 8, AIM 3", 30, gems=GEMS, **fields)
    assert used(stage)


def test_it_weighs_a_reroll_of_an_attack_outside_any_combat(stage):
    magician(stage, "Spiritual Claws", "POW 8", GEMS)
    stage.add(1, "", 40)
    asked = cast(stage, 1, att=[6], until="reroll")
    assert make_bot("veteran").answer(stage.match.view(0)) in asked.options
