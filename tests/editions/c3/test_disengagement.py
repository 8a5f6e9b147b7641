import pytest

from aarklash.editions.skirmish.rules.disengagement import ways_out
from aarklash.geometry.shapes import Pose
from tests.scenes import scene
from tests.stage import FRONT, LEFT, REAR, RIGHT, Say, bow

DISENGAGE = Say("disengage")


def fray(stage, line="", *opponents, **fields):
    """Fighter 0, with an opponent on his front, then on his right, his left and his rear."""
    stage.add(0, line, 60, **fields)
    for opponent, edge in zip(opponents or [""], (FRONT, RIGHT, LEFT, REAR), strict=False):
        stage.add(1, opponent, touching=0, edge=edge)


def verbs(stage, fighter=0):
    """All that a fighter is offered, beside a free comrade who makes sure that the questions are asked."""
    comrade = len(stage.table.state.fighters) - 1
    options = [
        *stage.turn(fighter, comrade, until="announce").options,
        *stage.go_on(say=[Say("no-assault")], until="act").options,
    ]
    return {one.verb for one in options if one.subject == fighter}


@pytest.mark.parametrize(("opponents", "difficulty"), [(1, 6), (2, 8), (3, 10)])
@pytest.mark.parametrize(("face", "held"), [(3, False), (2, True)])
def test_the_difficulty_is_four_and_two_for_each_opponent(stage, opponents, difficulty, face, held):
    fray(stage, f"INI {difficulty - 3}", *[""] * opponents)
    stage.turn(0, say=[DISENGAGE] + [Say("place", at=(52, 30))] * (not held), dice={"ini": [face]})
    assert stage.tests("ini")[0]["difficulty"] == difficulty
    assert (stage.table.has(0, "held"), len(stage.table.foes(0))) == (held, opponents * held)


@pytest.mark.parametrize(("opponents", "offered"), [(3, {"engage", "disengage"}), (4, set())])
def test_a_fighter_in_contact_can_only_disengage_and_needs_a_free_edge(stage, opponents, offered):
    fray(stage, "AIM 3", *[""] * opponents, weapon=bow())
    stage.add(0, "", 10)
    assert verbs(stage) == offered


@pytest.mark.parametrize(("seat", "offered"), [(0, {"engage", "disengage"}), (1, set())])
def test_an_enemy_on_any_part_of_the_last_edge_closes_it(stage, seat, offered):
    fray(stage, "", "", "", "")
    stage.add(seat, touching=0, edge=REAR, offset=2)
    stage.add(0, "", 10)
    assert verbs(stage) == offered


@pytest.mark.parametrize("verb", ["charge", "engage"])
def test_a_fighter_assaulted_this_round_stays_until_the_next(stage, verb):
    stage.add(0, "", 60)
    stage.add(1, "", 70)
    stage.add(0, "", 10)
    stage.turn(1, say=[Say(verb, 1, 0)])
    assert verbs(stage) == set()
    stage.maintenance()
    assert verbs(stage) == {"engage", "disengage"}


def test_by_force_uses_strength_less_the_highest_resilience(stage):
    fray(stage, "STR 11", "RES 4", "RES 6", base="creature")
    stage.turn(0, say=[DISENGAGE, Say("by-force"), Say("place", at=(52, 30))], dice={"str": [3]})
    test = stage.tests("str")[0]
    assert (test["total"], test["difficulty"], stage.table.foes(0)) == (3 + 11 - 6, 8, [])


@pytest.mark.parametrize(
    ("strength", "other", "allowed"), [(5, "medium", True), (4, "medium", False), (9, "large", False)]
)
def test_by_force_takes_a_bigger_size_than_all_and_strength_enough(stage, strength, other, allowed):
    fray(stage, f"STR {strength}", "RES 5", size="large")
    stage.add(1, touching=0, edge=LEFT, size=other)
    assert set(ways_out(stage.table, 0)) == ({"by-agility", "by-force"} if allowed else {"by-agility"})


@pytest.mark.parametrize(("verb", "stat"), [("by-agility", "ini"), ("by-force", "str")])
def test_wounds_hinder_both_ways(stage, verb, stat):
    fray(stage, "INI 3, STR 6", "RES 3", size="large")
    stage.table.update(0, wound=2)
    stage.turn(0, say=[DISENGAGE, Say(verb)], dice={stat: [4]})
    assert (stage.tests(stat)[0]["total"], stage.table.has(0, "held")) == (5, True)


def test_a_disengaged_fighter_walks_one_mov(stage):
    fray(stage)
    decision = stage.turn(0, say=[DISENGAGE], dice={"ini": [3]}, until="walk")
    assert [decision.refusal(decision.place(Pose(x, 30))) is None for x in (50, 49.9)] == [True, False]


@pytest.mark.parametrize(("gap", "foes"), [(10, [2]), (10.5, [])])
def test_a_disengaged_fighter_engages_within_one_mov(stage, gap, foes):
    fray(stage)
    stage.add(1, "", 57.5 - gap, facing=0)
    stage.turn(0, say=[Say("engage", 0, 2)], dice={"ini": [3]})
    assert (stage.table.foes(0), stage[0].pose.x) == (foes, 50)
    assert not stage.table.has(2, "charge-penalty")


def test_a_disengaged_fighter_who_falls_short_still_goes_round_his_opponent(stage):
    stage.add(0, "", 60)
    stage.add(1, touching=0, base="large-creature")
    stage.add(1, "", 90)
    stage.turn(0, say=[Say("engage", 0, 2)], dice={"ini": [3]})
    assert stage.table.foes(0) == []
    assert 9 <= stage.events("falls-short")[0]["cost"] <= 10
    assert stage[0].pose.x > 63


def test_example_an_outnumbered_fighter_comes_back_to_fight_one_opponent(stage):
    fray(stage, "INI 5", "", "")
    stage.turn(0, say=[Say("engage", 0, 1), Say("contact", values=(1,))], dice={"ini": [3]})
    assert (stage.table.foes(0), stage.table.foes(2)) == ([1], [])


def test_a_failure_cancels_the_engagement(stage):
    fray(stage)
    stage.add(1, "", 52)
    stage.turn(0, say=[Say("engage", 0, 2)], dice={"ini": [2]})
    assert (stage[0].pose, stage[2].assaulted, stage.table.has(0, "held")) == (Pose(60, 30, 0), False, True)


def test_a_shot_after_disengaging_is_one_after_a_walk(stage):
    fray(stage, "AIM 2", weapon=bow())
    stage.turn(0, say=[DISENGAGE, Say("place", at=(52, 30))], dice={"ini": [3], "aim": [2]})
    assert stage.tests("aim")[0]["difficulty"] == 4 + 1


@scene("held", expect=(0, 2, 0))
def test_a_failure_puts_every_combat_die_in_defence(stage):
    fray(stage)
    stage.turn(0, say=[DISENGAGE], dice={"ini": [2]})
    stage.combat(say=[Say("dice", 1, values=(0, 2, 0))], dice={"ini": [5, 2]})
    return stage.events("dice", subject=0)[0]["values"]


def test_being_held_outlasts_a_combat_and_ends_with_the_round(stage):
    fray(stage)
    stage.turn(0, say=[DISENGAGE], dice={"ini": [2]})
    stage.combat(say=[Say("dice", 1, values=(0, 2, 0))], dice={"ini": [5, 2]})
    assert stage.table.has(0, "held")
    stage.maintenance()
    assert not stage.table.has(0, "held")
