from fractions import Fraction

import pytest

from aarklash.editions.skirmish.rules.firing import aim_test
from aarklash.kernel.errors import BadInput
from tests.editions.guns import shot_odds
from tests.scenes import scenes_of
from tests.stage import REAR, Say, Stage, bow, scenery

scene = scenes_of("evo")
GRAZE = (1, 2)
WALL = scenery(40, 30, 1, 20, height=10)


@pytest.fixture
def stage():
    return Stage(edition="evo")


def pair(stage, line="", far=45, enemy="", weapon="Bow", character=False, **fields):
    """Marksman 0 at x = 30, and enemy 1 ahead of him."""
    stage.add(0, f"AIM 3, {line}", 30, weapon={**bow(), "name": weapon}, character=character)
    stage.add(1, f"RES 20, {enemy}", far, **fields)
    return stage


def hits(count=1):
    return {"aim": [4] * count, "damage": [GRAZE] * count}


def needs(stage):
    """The bonus and the difficulty of a plain shot."""
    test = aim_test(stage.table, 0, 1, moving=True)
    return test.bonus, test.difficulty


def difficulties(stage):
    return [test.get("difficulty") for test in stage.tests("aim")]


def strengths(stage):
    return [sum(n for source, n in roll["terms"] if source != "stat.res") for roll in stage.damage()]


def offered(stage, fighter=0, until="announce"):
    return {one.verb for one in stage.turn(fighter, until=until).candidates() if one.subject == fighter}


@pytest.mark.parametrize(
    ("far", "fields", "expected"),
    [
        (45, {}, (3, 4)),
        (60, {"size": "small"}, (2, 7)),
        (80, {"base": "creature"}, (4, 10)),
        (45, {"base": "large-creature"}, (5, 4)),
    ],
)
def test_range_sets_the_difficulty_and_size_alters_the_roll(stage, far, fields, expected):
    assert needs(pair(stage, far=far, **fields)) == expected


def into_a_fray(stage, face, *say, line="", **fields):
    pair(stage, line, **fields).add(0, "RES 20", touching=1, edge=REAR)
    stage.turn(0, say=say or [Say("fire")], dice={**hits(), "distribution": [face]})
    return [roll["target"] for roll in stage.damage()]


@pytest.mark.parametrize(
    ("face", "size", "struck"), [(4, "medium", 1), (3, "medium", 2), (4, "small", 2), (3, "large", 1)]
)
def test_a_shot_into_a_fray_needs_four_with_the_size_modifier(stage, face, size, struck):
    assert into_a_fray(stage, face, size=size) == [struck]


@scene("instinctive-firing", expect=[1])
def test_an_instinctive_marksman_adds_one_to_the_distribution_roll(stage):
    return into_a_fray(stage, 3, line="Instinctive firing")


@pytest.mark.parametrize(("line", "bonus"), [("", 2), ("Instinctive firing", 3)])
def test_a_covered_target_costs_one_but_not_to_him(line, bonus):
    stage = Stage(edition="evo", scenery=[scenery(40, 35, 1, 10, height=10)])
    assert needs(pair(stage, line)) == (bonus, 4)


@scene("aimed-shot", expect=([1], [5]))
def test_an_aimed_shot_is_stronger_and_surer_in_a_fray(stage):
    return into_a_fray(stage, 3, Say("take-aim")), strengths(stage)


def test_an_exclusive_shot_is_announced_and_is_his_only_one(stage):
    pair(stage, "Master marksman")
    assert {"take-aim", "lob"} <= offered(stage)
    assert "take-aim" not in {one.verb for one in stage.go_on(until="act").options}
    stage.turn(0, say=[Say("take-aim")], dice=hits())


@scene("bull-s-eye", expect=[5, 3])
def test_with_bulls_eye_he_walks_and_aims_and_may_mix_his_shots(stage):
    say = [Say("walk"), Say("place", at=(35, 30, 0)), Say("special-shot"), Say("plain-shot")]
    pair(stage, "Bull's eye, Master marksman").turn(0, say=say, dice=hits(2))
    return strengths(stage)


@scene("rapid-reloading-shot", expect=[6, 6])
def test_a_character_fires_twice_at_one_target(stage):
    pair(stage, character=True).turn(0, say=[Say("rapid-reloading")], dice=hits(2))
    return difficulties(stage)


@scene("rapid-reloading", expect=[8, 8])
def test_rapid_reloading_lets_anyone_do_so(stage):
    pair(stage, "Rapid reloading", 60).turn(0, say=[Say("rapid-reloading")], dice={"aim": [2, 2]})
    return difficulties(stage)


def test_a_character_who_prints_it_may_walk_too(stage):
    say = [Say("walk"), Say("place", at=(25, 30, 0)), Say("special-shot")]
    pair(stage, "Rapid reloading", 80, character=True).turn(0, say=say, dice={"aim": [2, 2]})
    assert difficulties(stage) == [10, 10]


def test_a_pure_mystic_does_not_reload_rapidly(stage):
    assert "rapid-reloading" not in offered(pair(stage, "POW 3", character=True))


@scene("indirect-shot", expect=[(6, 7)], scenery=[WALL])
def test_an_indirect_shot_goes_over_a_wall_at_a_covered_target(stage):
    pair(stage, far=60).turn(0, say=[Say("lob")], dice={"aim": [4]})
    return [(test["total"], test["difficulty"]) for test in stage.tests("aim")]


def test_an_indirect_shot_is_lost_at_close_range_and_no_crossbow_makes_one(stage):
    pair(stage).turn(0, say=[Say("lob")])
    assert stage.events("out-of-range")
    assert "lob" not in offered(pair(Stage(edition="evo"), weapon="Crossbow"))


def charge(stage, line, weapon):
    pair(stage, line, weapon=weapon).turn(0, say=[Say("charge", 0, 1)], dice=hits())
    return difficulties(stage)


@scene("assault-firing", expect=[7])
def test_a_pistol_fires_in_an_assault(stage):
    return charge(stage, "", "Duelling pistols")


@scene("assault-fire", expect=[7])
def test_assault_fire_lets_a_bow_do_so(stage):
    return charge(stage, "Assault fire", "Bow")


def test_and_makes_it_easier_with_a_pistol(stage):
    assert charge(stage, "Assault fire", "Pistol") == [4]


def test_nobody_fires_in_an_assault_after_disengaging(stage):
    pair(stage, far=38, weapon="Pistol").add(1, touching=0, edge=REAR)
    stage.turn(0, say=[Say("engage", 0, 1)], dice={"ini": [5]})
    assert (stage.table.foes(0), difficulties(stage)) == ([1], [])


@scene("reaction-firing", expect=[7])
def test_a_marksman_fires_at_one_who_engages_him(stage):
    pair(stage).turn(1, say=[Say("engage", 1, 0)], dice=hits())
    return difficulties(stage)


@pytest.mark.parametrize(("verb", "activated"), [("charge", False), ("engage", True)])
def test_but_not_at_a_charge_nor_once_activated(stage, verb, activated):
    pair(stage).table.update(0, activated=activated)
    stage.turn(1, say=[Say(verb, 1, 0)])
    assert not stage.events("shoots")


@pytest.mark.parametrize(("line", "left"), [("", {"walk"}), ("Master marksman", {"walk", "fire", "fire-walk"})])
def test_a_reaction_uses_a_firing_action_and_rules_out_exclusive_ones(stage, line, left):
    pair(stage, line).add(1, "", 45, 45)
    stage.table.update(1, wound=3)
    stage.table.gain(1, "corrected-res", x=-20)
    stage.turn(1, say=[Say("engage", 1, 0)], dice={"aim": [4], "damage": [(4, 5)]})
    assert stage[1].out
    with pytest.raises(AssertionError, match="never offered"):
        stage.turn(0, say=[Say("charge", 0, 2)])
    assert offered(stage, until="act") == left


def test_assault_firing_comes_before_the_reaction(stage):
    stage.add(0, "AIM 3", 30, weapon={**bow(), "name": "Pistol"})
    stage.add(1, "AIM 3, RES 20", 45, weapon=bow())
    stage.turn(0, say=[Say("engage", 0, 1)], dice={"aim": [2, 2]})
    assert [shot["subject"] for shot in stage.events("shoots")] == [0, 1]


@scene("harassment", expect=([6], 30))
def test_a_harasser_walks_twice_and_fires_at_one_less(stage):
    say = [Say("walk-fire-walk"), Say("place", at=(40, 30, 0)), Say("shoot-moving"), Say("place", at=(30, 30, 0))]
    pair(stage, "Harassment").turn(0, say=say, dice=hits())
    return [test["total"] for test in stage.tests("aim")], stage[0].pose.x


def test_a_mystic_declares_harassment_and_runs_last(stage):
    stage.add(0, "POW 3, Harassment", 30)
    stage.turn(0, say=[Say("use", name="harassment"), Say("last-run"), Say("place", at=(50, 30, 0))])
    assert (stage[0].pose.x, stage.table.has(0, "harassing")) == (50, False)


def twice(stage, line):
    pair(stage, line).turn(0, say=[Say("fire")], dice=hits(2))
    return len(stage.events("shoots"))


@scene("master-marksman", expect=2)
def test_a_master_marksman_fires_twice(stage):
    return twice(stage, "Master marksman")


@scene("master-archer", expect=2)
def test_so_does_a_master_archer(stage):
    return twice(stage, "Master archer")


@scene("master-crossbowman", expect=2)
def test_and_a_master_crossbowman(stage):
    return twice(stage, "Master crossbowman")


@scene("precision", expect=[(12, 9)])
def test_precision_opens_a_five_and_eases_a_long_shot(stage):
    pair(stage, "Precision", 80).turn(0, say=[Say("fire")], dice={"aim": [5], "opening-up": [4], "damage": [GRAZE]})
    return [(test["total"], test["difficulty"]) for test in stage.tests("aim")]


@scene("sharp-shooter", expect=[4])
def test_a_sharp_shooter_keeps_a_one_and_shrugs_off_a_wound(stage):
    pair(stage, "Sharp shooter").table.update(0, wound=1)
    stage.turn(0, say=[Say("fire")], dice={"aim": [1], "damage": [GRAZE]})
    return [test.get("total") for test in stage.tests("aim")]


@scene("target", expect=(3, 7))
def test_target_changes_the_difficulty(stage):
    return needs(pair(stage, enemy="Target/+3"))


@pytest.mark.parametrize(("x", "difficulty"), [("+1", 6), ("+3", 7), ("-1", 5)])
def test_only_a_negative_target_adds_to_moving_under_cover(stage, x, difficulty):
    pair(stage, enemy=f"Target/{x}").table.gain(1, "under-cover")
    assert needs(stage) == (3, difficulty)


def test_the_odds_of_a_shot_follow_its_kind():
    plain, aimed, reaction = (shot_odds("evo", "AIM 3", kind=kind) for kind in ("", "aimed", "reaction"))
    assert plain["none"] == aimed["none"] < reaction["none"] < Fraction(2, 3)
    assert aimed["stunned"] < plain["stunned"]
    with pytest.raises(BadInput, match="his kinds are plain, aimed, indirect, reaction"):
        shot_odds("evo", "AIM 3", kind="rapid")


@pytest.mark.parametrize("far", [1, 15])
def test_the_odds_count_a_covered_target(far):
    assert (
        shot_odds("evo", "AIM 1", far, screened=True)
        == shot_odds("evo", "AIM 0", far)
        != shot_odds("evo", "AIM 1", far)
    )
