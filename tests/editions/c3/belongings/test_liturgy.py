import pytest

from tests.editions.c3.abilities.plays import never_offered
from tests.editions.c3.belongings.plays import begin, card, faults, hero, priest, renewed
from tests.editions.c3.mystic.plays import faithful
from tests.scenes import scene
from tests.stage import Say

CONSECRATED = {"capacities": ["Consecration"]}
INSTRUMENT, BLADE = ["Liturgical Instrument"], ["Blade of Immolation"]
IMMOLATE = Say("use", 0, name="blade-of-immolation")


@scene("consecration", expect=4 + 2)
def test_a_consecrated_believer_counts_twice(stage):
    faithful(stage, rank="dean")
    stage.add(0, "", 35, **CONSECRATED)
    return renewed(stage)


def test_consecration_is_nothing_to_an_enemy_iconoclast(stage):
    faithful(stage, line="Iconoclast", rank="dean")
    stage.add(1, "", 35, **CONSECRATED)
    assert renewed(stage) == 4 + 1


@pytest.mark.parametrize(
    ("one", "points", "found"),
    [
        (card(count=3, **CONSECRATED), 300, []),
        (card(count=3, **CONSECRATED), 299, ["consecrations"]),
        (card("Loyal/1", **CONSECRATED), 300, ["consecrated"]),
        (card("Living-dead", **CONSECRATED), 300, ["consecrated"]),
        (priest(**CONSECRATED), 300, ["consecrated"]),
        (card(capacities=["Consecration"] * 2), 300, ["one-of-a-kind"]),
        (hero(rank="regular", artefacts=["Ring of Bravery"], **CONSECRATED), 300, []),
    ],
)
def test_who_may_be_consecrated(one, points, found):
    assert faults(one, points=points) == found


@scene("liturgical-instrument", expect=(3 + 1, 2 + 1))
def test_a_liturgical_instrument_gives_a_point_at_the_start_and_in_each_mystic_phase(stage):
    faithful(stage, faith=0, artefacts=INSTRUMENT)
    begin(stage)
    return stage[0].faith, renewed(stage)


@scene("blade-of-immolation", expect=6 + 4)
def test_the_blade_makes_a_martyr_of_a_believer(stage):
    faithful(stage, artefacts=BLADE)
    stage.add(0, "", 20, rank="elite")
    wishes = [IMMOLATE, Say("immolate", 0, 1), Say("use", 0, name="martyr"), Say("draw-faith", values=(4, 20))]
    stage.turn(0, say=wishes, dice={"damage": [(1, 2)]})
    return stage[0].faith


def test_whom_the_blade_may_pick_and_what_each_is_worth(stage):
    faithful(stage, artefacts=BLADE)
    for number, rank in enumerate(["veteran", "creature", "adept", "master", "major-ally"]):
        stage.add(0, "", 24, 22 + 3 * number, rank=rank)
    for number, line in enumerate(["Martyr/1", "Construct", ""]):
        stage.add(0, line, 36, 22 + 3 * number)
    stage.add(0, "", 43)
    stage.table.update(8, summoner=0)
    asked = stage.turn(0, say=[IMMOLATE], until="immolate")
    assert [one.values for one in asked.options] == [(2,), (3,), (4,), (8,), (12,), ()]


def test_the_blade_serves_once_a_round_and_for_that_round(stage):
    faithful(stage, artefacts=BLADE)
    stage.add(0, "", 20)
    stage.add(0, "", 40)
    with never_offered("use"):
        stage.turn(0, say=[IMMOLATE, Say("immolate", 0, 1), IMMOLATE])
    assert stage.table.has(1, "martyr")
    stage.maintenance()
    assert not stage.table.has(1, "martyr")


@pytest.mark.parametrize(
    ("one", "found"),
    [
        (priest(people="acheron", artefacts=INSTRUMENT + BLADE), []),
        (priest(artefacts=BLADE), ["cult"]),
        (priest(artefacts=INSTRUMENT * 2), ["one-of-a-kind"]),
        (priest(character=False, artefacts=INSTRUMENT), ["for-characters"]),
        (hero(artefacts=INSTRUMENT), ["no-faithful"]),
    ],
)
def test_who_may_have_the_objects_of_liturgy(one, found):
    assert faults(one) == found
