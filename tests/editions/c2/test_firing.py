from fractions import Fraction

import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.deeds import DODGED
from aarklash.editions.skirmish.rules.firing import aim_test, can_fire
from aarklash.kernel.edition import step
from tests.editions.guns import shot_odds
from tests.scenes import scenes_of
from tests.stage import LEFT, REAR, Say, Stage, bow, scenery

scene = scenes_of("c2")
GRAZE = (1, 2)


def phase(stage, **script):
    return stage.play(step("round.shooting"), **script)


def order(stage):
    return [shot["subject"] for shot in stage.events("shoots")]


def difficulties(stage):
    return [test["difficulty"] for test in stage.tests("aim")]


def archers(first="", second=""):
    stage = Stage(edition="c2")
    stage.add(0, f"AIM 3, {first}", 40, weapon=bow())
    stage.add(1, f"AIM 3, {second}", 55, weapon=bow())
    return stage


def test_shots_go_by_initiative_and_ties_to_the_tactician():
    for second, tactician, expected in (("INI 4", 0, [1, 0]), ("", 0, [0, 1]), ("", 1, [1, 0])):
        stage = archers(second=second)
        stage.table.state.tactician = tactician
        phase(stage, dice={"aim": [1, 1]})
        assert order(stage) == expected


def test_a_quick_shot_is_sooner_and_harder_and_an_accurate_one_later_and_easier():
    stage = archers("INI 5", "INI 2")
    say = [Say("pace", 1, name="quick-shot"), Say("pace", 0, name="accurate-shot")]
    phase(stage, say=say, dice={"aim": [2, 2], "damage": [(1, 2), (1, 2)]})
    assert (order(stage), difficulties(stage)) == ([1, 0], [5, 3])


def shot(stage, line="", far=45, weapon=None, **fields):
    """Archer 0, and enemy 1 ahead of him."""
    stage.add(0, f"AIM 3, {line}", 30, weapon=weapon or bow())
    stage.add(1, "RES 20", far, **fields)
    return stage


def difficulty(stage):
    test = aim_test(stage.table, 0, 1, moving=False)
    return test and test.difficulty


@pytest.mark.parametrize(
    ("far", "size", "dodging", "expected"),
    [
        (45, "small", False, 5),
        (60, "large", False, 6),
        (80, "very-large", False, 8),
        (45, "medium", True, 7),
        (60, "medium", True, 10),
        (80, "medium", True, None),
        (95, "medium", False, None),
    ],
)
def test_range_size_and_dodging_set_the_difficulty(far, size, dodging, expected):
    stage = shot(Stage(edition="c2"), far=far, size=size)
    if dodging:
        stage.table.note(1, DODGED)
    assert difficulty(stage) == expected


@pytest.mark.parametrize(("x", "expected"), [(38, 5), (43, 6)])
def test_an_obstacle_hides_better_one_who_touches_it(x, expected):
    assert difficulty(shot(Stage(edition="c2", scenery=[scenery(x, 30, 1, 10, height=1)]))) == expected


@pytest.mark.parametrize(("way", "x", "expected"), [("walk", 30, [4]), ("walk", 35, [5]), ("run", 15, [])])
def test_a_walk_hinders_a_shot_and_a_run_forbids_it(way, x, expected):
    stage = shot(Stage(edition="c2"))
    stage.turn(0, say=[Say(way), Say("place", at=(x, 30, 0))])
    phase(stage, dice={"aim": [2] * len(expected), "damage": [GRAZE] * len(expected)})
    assert difficulties(stage) == expected


def melee(stage, line=""):
    """A Small friend 2 is in a melee with a Large enemy 1 and a Medium enemy 3."""
    shot(stage, line, size="large")
    stage.add(0, "RES 20", touching=1, edge=REAR, size="small")
    stage.add(1, "RES 20", touching=2, edge=LEFT)
    return stage


@pytest.mark.parametrize(("face", "struck"), [(1, 2), (2, 1), (4, 1), (5, 3), (6, 3)])
def test_example_a_javelin_into_a_melee_hits_the_goblin_on_a_one(face, struck):
    stage = melee(Stage(edition="c2"))
    phase(stage, say=[Say("shoot", 0, 1)], dice={"aim": [5], "distribution": [face], "damage": [GRAZE]})
    assert stage.damage()[0]["target"] == struck


@scene("instinctive-firing", expect=([6], [1]))
def test_an_instinctive_marksman_fires_after_a_run_and_picks_his_man(stage):
    melee(stage, "Instinctive Shot")
    stage.turn(0, say=[Say("run"), Say("place", at=(32, 17, 45))])
    phase(stage, say=[Say("shoot", 0, 1)], dice={"aim": [5], "damage": [GRAZE]})
    return difficulties(stage), [roll["target"] for roll in stage.damage()]


@scene("sharp-shooter", expect=1)
def test_a_sharp_shooter_hits_on_a_one(stage):
    phase(shot(stage, "Marksman"), dice={"aim": [1], "damage": [GRAZE]})
    return len(stage.damage())


@scene("master-archer", expect=[4, 3])
def test_a_master_archer_fires_twice_and_only_once_with_care(stage):
    dice = {"aim": [2, 2], "damage": [GRAZE] * 2}
    phase(shot(stage, "Master crossbowman"), say=[Say("pace", name="accurate-shot")], dice=dice)
    return difficulties(stage)


@scene("harassment", expect=([5], [1]))
def test_a_harasser_fires_and_then_engages(stage):
    shot(stage, "Harassment").turn(0, say=[Say("engage", 0, 1)], dice={"aim": [2], "damage": [GRAZE]})
    return difficulties(stage), stage.table.foes(0)


def test_a_harasser_fires_on_his_way_and_not_again():
    stage = shot(Stage(edition="c2"), "Harassment")
    say = [Say("walk-fire-walk"), Say("place", at=(35, 30, 0)), Say("shoot-moving"), Say("place", at=(30, 30, 0))]
    stage.turn(0, say=say, dice={"aim": [2], "damage": [GRAZE]})
    assert (difficulties(stage), stage[0].pose.x) == ([5], 30)
    phase(stage)
    assert not order(stage)


def rounds_fired(stage, weapon):
    shot(stage, weapon={**bow(), "name": weapon})
    fired = []
    for number in range(1, 5):
        stage.table.state.round = number
        stage.moment(Hook.ROUND_BEGINS)
        if can_fire(stage.table, 0):
            phase(stage, dice={"aim": [1]})
            fired.append(number)
        stage.play(step("round.time-out"))
    return fired


@scene("rate-of-fire", expect=[1, 3], options=["rate-of-fire"])
def test_a_crossbow_takes_a_round_to_reload(stage):
    return rounds_fired(stage, "Arbalète wolfen")


@pytest.mark.parametrize(("weapon", "expected"), [("Long bow", [1, 2, 3, 4]), ("Musket", [1, 4])])
def test_a_bow_takes_none_and_a_musket_two(weapon, expected):
    assert rounds_fired(Stage(edition="c2", options=["rate-of-fire"]), weapon) == expected


def ambush(stage, line="", reserve=(0,)):
    """Enemy 1 faces archer 0, who shares his card with 2. Fighter 3 has the camp's other card."""
    stage.add(0, "AIM 3", 30, weapon=bow())
    stage.add(1, line, 45)
    stage.add(0, "AIM 3", 30, 45, card=0, weapon=bow())
    stage.add(0, "", 10)
    stage.table.update_camp(0, unplayed=(0, 3), reserve=reserve)
    return stage


@scene("counter-shooting", expect=([6], True, (3,), True))
def test_a_counter_shot_plays_the_card_and_leaves_him_on_the_defensive(stage):
    ambush(stage).turn(1, say=[Say("charge", 1, 0), Say("counter-shoot", 0, 1)], dice={"aim": [2]})
    defends = stage.table.modify(Hook.ALL_IN_DEFENCE, 0, False)
    return difficulties(stage), defends, stage.table.state.camps[0].unplayed, stage[2].activated


def test_he_may_walk_if_he_kills_his_assailant_and_the_rest_move_afterwards():
    stage = ambush(Stage(edition="c2"))
    say = [Say("engage", 1, 0), Say("counter-shoot"), Say("place", 0, at=(21, 30, 0))]
    decision = stage.turn(1, say=say, dice={"aim": [3], "damage": [(6, 6)]}, until="act")
    assert (stage[1].out, stage[0].pose.x, stage.events("shoots")[0]["far"]) == (True, 21, 12.5)
    assert {one.subject for one in decision.options} == {None, 2}


def test_the_question_does_not_tell_which_card_is_in_reserve():
    stage = ambush(Stage(edition="c2"), reserve=(3,))
    decision = stage.turn(1, say=[Say("charge", 1, 0)], until="no-counter-shot")
    assert [one.verb for one in decision.options] == ["hold-fire"]


def test_the_first_edition_answers_only_a_charge_and_at_no_cost():
    engaged, charged = (ambush(Stage(edition="c2", options=["first-edition"])) for _ in range(2))
    with pytest.raises(AssertionError, match="never offered"):
        engaged.turn(1, say=[Say("engage", 1, 0), Say("counter-shoot")])
    charged.turn(1, say=[Say("charge", 1, 0), Say("counter-shoot")], dice={"aim": [2]})
    assert not charged.table.modify(Hook.ALL_IN_DEFENCE, 0, False)


@pytest.mark.parametrize(("kind", "cover", "faces"), [("", False, 5), ("quick", True, 2), ("counter", False, 4)])
def test_the_odds_of_a_shot_follow_its_kind(kind, cover, faces):
    """`faces` of the die hit, and then only a double 1 does nothing."""
    assert 1 - shot_odds("c2", "AIM 3", kind=kind, cover=cover)["none"] == Fraction(faces, 6) * Fraction(35, 36)
