import pytest

from aarklash.editions.c2.mystic.timing import powers_at_hand
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.skirmish.mystic.believers import aura_of_faith
from aarklash.editions.skirmish.rules.firing import can_fire
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.kernel.edition import step
from tests.editions.c2.mystic.plays import DIVINATION, GRAZE, call, new_stage, scene
from tests.mystics import faithful
from tests.stage import REAR, Say, bow

ARM = "Arm of the God"


def can_call(stage):
    return bool(powers_at_hand(stage.table, 0, School.MIRACLE))


def faith_among(stage, *others, **fields):
    faithful(stage, **fields)
    for y, (seat, line, people) in zip((22, 26, 34, 38), others, strict=False):
        stage.add(seat, line, 20, y, people=people)
    stage.play(DIVINATION)
    return stage[0].faith


KIN = (0, "", "alahan")


@scene("faithful", 2)
def test_his_faith_comes_from_himself_and_his_people_alone(stage):
    return faith_among(stage, KIN, KIN, KIN, (0, "", "wolfen"))


@pytest.mark.parametrize(("rank", "faith"), [("devout", 2), ("zealot", 3), ("dean", 5)])
def test_believers_for_a_point(rank, faith):
    assert faith_among(new_stage(), *[KIN] * 4, rank=rank) == faith


@scene("iconoclast", 3)
def test_an_iconoclast_counts_himself_and_any_enemy_as_one(stage):
    return faith_among(stage, (1, "Loyal/3", "wolfen"), (1, "", "dirz"), KIN, line="Iconoclast", rank="dean")


@scene("loyal", 3)
def test_loyal_gives_its_own_points_in_place_of_believing(stage):
    return faith_among(stage, KIN, KIN, (0, "Loyal/2", "alahan"))


def test_the_highest_discipline_calls_first_and_a_tie_goes_to_the_tactician():
    stage = new_stage()
    for seat, x, line in ((0, 10, "DIS 3"), (1, 100, "DIS 3"), (0, 30, "DIS 5")):
        faithful(stage, ARM, line=line, seat=seat, x=x, facing=90)
    stage.table.state.tactician = 1
    stage.play(DIVINATION, say=[Say("call-no-more", one) for one in (2, 1, 0)])
    assert stage.table.state.phase == "divination"


def test_mutagenic_points_raise_discipline_for_the_order_of_miracles():
    stage = new_stage()
    for seat, x, line in ((0, 10, "DIS 3, Mutagenic/0"), (1, 100, "DIS 5")):
        faithful(stage, ARM, line=line, seat=seat, x=x, facing=90)
    stage.table.gain(0, "mutagen-die")
    said = [Say("roll-mutagen", 0), Say("mutate", 0, values=(3,), name="mutated-dis")]
    assert stage.play(DIVINATION, say=said, dice={"mutagenic": [3]}, until="divination-turn").seat == 0


@pytest.mark.parametrize(("taken", "dice", "left"), [(1, {"faith": [5], "damage": [GRAZE]}, 0), (2, {"faith": []}, 1)])
def test_censure_drains_faith_from_any_distance(taken, dice, left):
    faithful(stage := new_stage(), "Anathema", faith=3)
    stage.add(1, "", 30, 40)
    faithful(stage, seat=1, x=110)
    call(stage, 1, Say("censure", values=(taken, taken)), **dice)
    assert (stage[0].faith, stage[2].faith, can_call(stage)) == (left, 6 - taken, False)


def hinder(stage, cause):
    if cause == "melee":
        stage.add(1, touching=0)
    elif cause == "damage":
        stage.rule(lambda table: inflict(table, "anathema", 0, 0), dice={"damage": [GRAZE]})
    elif cause == "charge":
        stage.table.update(0, charged=True)
    else:
        stage.table.note(0, cause)


@pytest.mark.parametrize("cause", ["melee", "damage", "charge", "ran", "feat", "fled", "walked"])
@pytest.mark.parametrize("line", ["", "Warrior-monk"])
def test_what_stops_a_call(cause, line):
    faithful(stage := new_stage(), ARM, line=line)
    hinder(stage, cause)
    assert can_call(stage) == (bool(line) or cause == "walked")


@scene("warrior-monk", True)
def test_a_warrior_monk_fires_after_calling(stage):
    faithful(stage, ARM, line="AIM 3, Warrior-monk", weapon=bow())
    call(stage, None)
    return can_fire(stage.table, 0)


def test_a_griffin_rolls_a_five_again():
    faithful(stage := new_stage(), ARM, people="akkylannie", aspects=[0, 0, 0])
    call(stage, None, faith=[5, 2])
    assert stage.tests("faith")[0]["total"] == 7


@scene("exalted", True)
def test_an_exalted_faithful_does_not_fail_on_a_1(stage):
    faithful(stage, ARM, line="Exalted", aspects=[2, 2, 1])
    call(stage, None, faith=[1])
    return stage.table.has(0, "arm-of-the-god")


@scene("thaumaturgist", 20)
def test_a_serious_wound_widens_the_aura_by_ten(stage):
    faithful(stage, line="Thaumaturgist")
    stage.table.update(0, wound=2)
    return aura_of_faith(stage.table, 0)


@scene("martyr", (2, True, False))
def test_a_martyr_in_contact_dies_for_faith(stage):
    faithful(stage, faith=0)
    stage.add(0, "Martyr/2", touching=0, edge=REAR)
    stage.add(0, "Martyr/3", 24)
    stage.play(step("divination.act", 0), say=[Say("sacrifice-for-faith")])
    return stage[0].faith, stage[1].out, stage[2].out


def test_a_martyr_answers_censure():
    faithful(stage := new_stage(), ARM, faith=1)
    stage.add(0, "Martyr/1", touching=0, edge=REAR)
    faithful(stage, seat=1, x=60)
    call(stage, None, Say("censure"), Say("sacrifice-for-faith"))
    assert stage.table.has(0, "arm-of-the-god")
