"""The veteran uses the cards of Dirz and Acheron that trying them does not show the worth of."""

import pytest

from aarklash import make_bot
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.wounds import fall
from aarklash.kernel.edition import step
from tests.editions.c3.mystic.plays import faithful, magician
from tests.stage import REAR


def used(stage, *steps, rule=None, until):
    """The cards that he uses from this decision to the end of the play, with every die a 5."""
    stage._roll = lambda request, number: (5,) * request.dice
    if rule:
        stage.rule(rule, until=until)
    else:
        stage.play(*steps, until=until)
    names, bot = [], make_bot("veteran")
    while decision := stage.match.pending():
        answer = bot.answer(stage.match.view(decision.seat))
        names += [answer.name] * (answer.verb in ("cast", "call", "use", "work"))
        stage.match.answer(decision.id, answer)
    return names


ACTIVATION = step("turn.begin", 0, 0)


def test_he_walks_up_to_a_cheap_friend_and_corrupts_him(stage):
    faithful(stage, "Ruin", artefacts=["Seal of the Corrupt"], cost=60)
    stage.add(0, "", 38, 34)
    stage.add(1, "", 100)
    assert "seal-of-the-corrupt" in used(stage, ACTIVATION, until="announce")


def test_he_corrupts_no_dear_friend(stage):
    faithful(stage, "Ruin", artefacts=["Seal of the Corrupt"], cost=60)
    stage.add(0, touching=0, edge=REAR, cost=80)
    stage.add(1, "", 100)
    assert "seal-of-the-corrupt" not in used(stage, ACTIVATION, until="announce")


def test_he_saves_ejhins_soul(stage):
    faithful(stage, "Grasp of the Demon", artefacts=["Seal of the Corrupt"], cost=60)
    stage.add(0, "", 38)
    stage.add(1, "", 100)
    stage.table.gain(1, "corrupt-servant", x=1)
    assert used(stage, rule=lambda table: fall(table, 0, "event.killed"), until="occasion")


def test_he_divides_an_angel(stage):
    magician(stage, "Morbid Division", "POW 6", {"darkness": 8}, people="acheron", rank="adept")
    stage.add(0, "Living-dead", 38, name="Morbid angel", cost=14)
    stage.add(1, "", 55)
    assert "morbid-division" in used(stage, ACTIVATION, until="announce")


@pytest.mark.parametrize(("power", "friend"), [("psychic-rage", "Counter-attack"), ("psychic-reprisal", "Sequence/1")])
def test_a_neuromancer_reaches_for_his_dearer_powers(stage, power, friend):
    stage.add(0, "DIS 5", 30, name="Scorpion neuromancer", people="dirz", cost=20)
    stage.add(0, f"ATT 5, DEF 5, {friend}", 38, cost=80)
    stage.add(1, "Construct", touching=1, cost=80)
    assert power in used(stage, step("moment.all", str(Hook.STRATEGY)), ACTIVATION, until="psychic-test")
