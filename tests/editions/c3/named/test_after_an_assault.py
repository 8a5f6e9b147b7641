"""What a card allows "before or after his movement" may follow a charge, or a move under cover."""

import pytest

from aarklash.editions.skirmish.ground.zones import Zone, lay
from aarklash.geometry.shapes import Pose
from tests.stage import Say

GEMS = {"air": 4, "light": 2}
GUARDIAN = {"name": "Guardian of the Runes", "people": "wolfen", "aspects": [1, 1, 1], "aura": 15}


def offered_after(stage, *say):
    asked = stage.turn(0, say=say, until="occasion")
    return {one.name for one in asked.options}


@pytest.mark.parametrize("move", [Say("charge", 0, 1), Say("cover", 0)])
@pytest.mark.parametrize(
    ("fields", "deed"),
    [
        ({"name": "Falconer of Alahan"}, "falcon-kill"),
        (GUARDIAN, "the-protectors-of-yllia"),
        ({"artefacts": ["Orb of the Immortals"]}, "orb-of-the-immortals"),
        ({"artefacts": ["The Billhook of Thorns"]}, "the-billhook-of-thorns"),
        ({"artefacts": ["The Totem of the Matrae"]}, "neraidh"),
        ({"artefacts": ["Sceptre of Nocturnal Sacrifice"]}, "celestial-offering"),
        ({"artefacts": ["Combat Drugs"]}, "combat-drugs"),
    ],
)
def test_a_card_is_offered_once_he_has_moved(stage, fields, deed, move):
    stage.add(0, "POW 4", 30, gems=GEMS, **fields)
    stage.add(1, "", 45)
    assert deed in offered_after(stage, move)


def test_a_magician_draws_on_the_lance_that_his_charge_has_brought_him_near(stage):
    stage.add(0, "POW 4", 30, gems=GEMS, elements=["light"])
    stage.add(1, "", 48)
    stage.add(0, "", 48, 38, artefacts=["The Lance of the Heliast"])
    stage.table.gain(2, "gems-in-the-lance", x=3)
    stage.turn(0, say=[Say("charge", 0, 1), Say("use", 0)])
    assert sum(stage[0].gems) == 8


@pytest.mark.parametrize("zone", ["source-of-air-zone", "swarm-of-carrion-fowl-zone"])
def test_a_magician_draws_on_what_his_charge_has_left_him_touching(stage, zone):
    stage.add(0, "POW 4", 30, gems=GEMS, elements=["air"], people="bran-o-kor")
    stage.add(1, "", 45)
    lay(stage.table, Zone(zone, 0, Pose(42.5, 32.7), size=(2.5, 2.5), x=5))
    assert zone in offered_after(stage, Say("charge", 0, 1))
