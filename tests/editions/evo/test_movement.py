import pytest

from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.activation import announce, routines
from aarklash.editions.skirmish.rules.firing import aim_test
from aarklash.editions.skirmish.showing.measuring import explain
from aarklash.geometry.shapes import Pose
from aarklash.geometry.sight import Sight
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import step
from tests.scenes import scenes_of
from tests.stage import REAR, Say, Stage, bow, scenery

scene = scenes_of("evo")


@pytest.fixture
def stage():
    return Stage(edition="evo")


def verbs(decision, fighter):
    return {answer.verb for answer in decision.candidates() if answer.subject == fighter}


def pair_and_enemy(stage):
    stage.add(0, "", 20, 10)
    stage.add(0, "", 20, 40, card=0)
    stage.add(1, "", 35, 10)


def test_a_run_must_be_announced_with_the_assaults(stage):
    pair_and_enemy(stage)
    assert verbs(stage.turn(0, say=[Say("charge", 0, 2)], until="act"), 1) == {"walk"}


def test_an_announced_run_follows_the_assaults(stage):
    pair_and_enemy(stage)
    stage.turn(0, say=[Say("run", 1), Say("charge", 0, 2), Say("place", at=(40, 40, 0))])
    assert [event.id for event in stage.log if event.id in ("event.charges", "event.runs")] == [
        "event.charges",
        "event.runs",
    ]


@pytest.mark.parametrize(("first", "left"), [("run", {"walk", "run"}), ("walk", {"walk"})])
def test_nobody_runs_after_a_cumulative_action(stage, first, left):
    pair_and_enemy(stage)
    say = [Say("no-assault"), Say(first, 0), Say("place", at=(15, 10, 0))]
    assert verbs(stage.turn(0, say=say, until="act"), 1) == left


@scene("under-cover", expect=(30, 6))
def test_cover_allows_a_whole_mov_and_adds_two_to_shots(stage):
    stage.add(0, "", 20)
    stage.add(1, "AIM 3", 45, weapon=bow())
    stage.turn(0, say=[Say("cover", 0), Say("place", at=(30, 30, 0))])
    return stage[0].pose.x, aim_test(stage.table, 1, 0, moving=False).difficulty


def test_cover_taken_before_the_roll_counts_at_once_and_is_his_activation(stage):
    stage.add(0, "", 20)
    stage.add(1, "AIM 3", 35, weapon=bow())
    stage.play(step("cover.early", 0), say=[Say("take-cover", 0)])
    assert aim_test(stage.table, 1, 0, moving=False).difficulty == 6
    assert stage.turn(0, until="cover").area.reach == 10
    stage.go_on(say=[Say("place", at=(12, 30, 0))])
    assert stage.table.has(0, "under-cover")
    assert len(stage.match.answers) == 1


def test_one_who_took_cover_and_is_engaged_does_nothing(stage):
    stage.duel()
    stage.table.note(0, "took-cover")
    stage.turn(0)
    assert not stage.match.answers


def test_a_charge_takes_the_shortest_way_and_an_engagement_any(stage):
    pair_and_enemy(stage)
    assert len(stage.turn(0, say=[Say("engage", 0, 2)], until="contact").options) > 1
    stage = Stage(edition="evo")
    pair_and_enemy(stage)
    stage.turn(0, say=[Say("charge", 0, 2), Say("resolve"), Say("end-turn")])
    assert (stage[0].pose, len(stage.match.answers)) == (Pose(32.5, 10, 0), 3)


@pytest.mark.parametrize(("chargers", "shaken"), [(1, False), (2, True)])
def test_the_force_of_one_turns_chargers_adds_up(stage, chargers, shaken):
    stage.add(0, "", 20, 27)
    stage.add(0, "", 20, 33, card=0)
    stage.add(1, "", 35, base="large-creature", size="very-large")
    stage.turn(0, say=[Say("charge", one, 2) for one in range(chargers)])
    assert stage.table.has(2, "charge-penalty") is shaken


def test_nobody_disengages_by_force(stage):
    stage.duel("STR 9", "RES 1", base="creature")
    stage.turn(0, say=[Say("disengage", 0)], dice={"ini": [3]}, until="walk")
    assert stage.tests("ini")[0]["difficulty"] == 6


@scene("held", expect=(True, False))
def test_a_failed_disengagement_costs_the_attacks_of_one_combat(stage):
    stage.duel()
    stage.turn(0, say=[Say("disengage", 0)], dice={"ini": [2]})
    held = stage.table.modify(Hook.ALL_IN_DEFENCE, 0, False)
    stage.play(step("combat.phase"), say=[Say("dice", 1, values=(0, 2, 0))], dice={"ini": [4, 3]})
    return held, stage.table.has(0, "held")


def test_a_fighter_sees_from_the_centre_of_his_base(stage):
    stage.add(0, "", 30)
    stage.add(1, "", 29.5, 20)
    stage.add(1, "", 28, 40)
    assert [line_of_sight(stage.table, 0, one) for one in (1, 2)] == [Sight.CLEAR, Sight.NONE]


@pytest.mark.parametrize(
    ("between", "target", "seen"),
    [
        ({}, {}, Sight.CLEAR),
        ({}, {"size": "small"}, Sight.NONE),
        ({"base": "cavalry"}, {}, Sight.NONE),
        ({"base": "cavalry", "rank": "creature"}, {}, Sight.CLEAR),
        ({"base": "creature"}, {"base": "large-creature"}, Sight.NONE),
    ],
)
def test_only_what_is_higher_than_either_blocks_sight(stage, between, target, seen):
    stage.add(0, "", 20)
    stage.add(1, "", 30, **between)
    stage.add(1, "", 45, **target)
    assert line_of_sight(stage.table, 0, 2) is seen


def test_a_refused_charge_names_what_is_in_the_way():
    stage = Stage(edition="evo", scenery=[scenery(25, 30, 2, 20, height=4)])
    stage.add(0, "", 20)
    stage.add(1, "", 30)
    refusal = stage.turn(0, until="announce").refusal(Answer("charge", 0, 1))
    assert explain(stage.table, refusal).params == {"name": "Wall"}


def reaches(stage, verb, x, y=30):
    decision = stage.turn(0, say=[Say(verb, 0)], until=verb)
    return decision.refusal(decision.place(Pose(x, y, 0))) is None


def wall(height, **more):
    return [scenery(25, 30, 2, 60, height=height, **more)]


@scene("leap", expect=True, scenery=wall(3))
def test_leap_clears_his_own_height(stage):
    stage.add(0, "Leap", 20)
    return reaches(stage, "walk", 29)


@pytest.mark.parametrize(
    ("height", "verb", "x", "clears"),
    [(6, "run", 35, True), (6, "run", 29, False), (7, "run", 35, False), (3, "cover", 29, False)],
)
def test_a_long_move_doubles_a_leap_and_cover_forbids_it(height, verb, x, clears):
    stage = Stage(edition="evo", scenery=wall(height))
    stage.add(0, "Leap", 20)
    assert reaches(stage, verb, x) is clears


@scene("immersion", expect=(True, False), scenery=[scenery(30, 30, 14, 60, look="water")])
def test_immersion_enters_deep_water_at_half_speed(stage):
    stage.add(0, "Immersion", 20)
    return reaches(stage, "walk", 26), reaches(stage, "walk", 28)


def test_immersion_ignores_a_marsh():
    stage = Stage(edition="evo", scenery=[scenery(30, 30, 14, 60, look="marsh", ground="encumbered")])
    stage.add(0, "Immersion", 20)
    assert reaches(stage, "walk", 30)


@scene("rapidity", expect=True)
def test_rapidity_triples_a_run(stage):
    stage.add(0, "Rapidity", 20)
    return reaches(stage, "run", 50)


def test_the_opponent_sets_the_pace_of_a_rapid_flight(stage):
    stage.add(0, "Rapidity", 60)
    stage.table.gain(0, "rout")
    assert stage.turn(0, until="flee-pace").seat == 1


@scene("ethereal", expect=(True, 2), scenery=wall(12))
def test_ethereal_passes_walls_and_loses_a_hit_point_less(stage):
    stage.add(0, "Ethereal", 20)
    stage.add(1, "AIM 9", 10, facing=0, weapon=bow(3))
    stage.turn(1, say=[Say("fire", 1)], dice={"aim": [4], "damage": [(5, 6)]})
    return reaches(stage, "walk", 29), stage[0].wound


def test_an_ethereal_fighter_slips_out_of_a_fray_and_frightens_whom_he_crosses(stage):
    stage.duel("FEAR 8, Ethereal")
    stage.add(1, "", touching=0, edge=REAR)
    stage.turn(0, say=[Say("disengage", 0), Say("place", at=(68, 30, 0))], dice={"cou": [2]})
    assert [stage.table.has(one, "rout") for one in (1, 2)] == [True, False]


@scene("steadfast", expect=False)
def test_steadfast_is_not_shaken(stage):
    stage.add(0, "", 20)
    stage.add(1, "Steadfast", 35)
    stage.turn(0, say=[Say("charge", 0, 1)])
    return stage.table.has(1, "charge-penalty")


@scene("vivacity", expect=6)
def test_vivacity_keeps_a_one_and_eases_a_wound(stage):
    stage.duel("INI 6, Vivacity")
    stage.table.update(0, wound=2)
    stage.turn(0, say=[Say("disengage", 0)], dice={"ini": [1]})
    return stage.tests("ini")[0]["total"]


@scene("war-horse", expect=(1, 0))
def test_a_war_horse_gives_no_die_after_a_charge_even_one_that_falls_short(stage):
    stage.add(0, "War-horse", 10)
    stage.add(1, "", 50)
    before = stage.table.modify(Hook.COMBAT_DICE, 0, 0)
    stage.turn(0, say=[Say("charge", 0, 1)])
    return before, stage.table.modify(Hook.COMBAT_DICE, 0, 0)


@pytest.mark.parametrize(("edition", "left"), [("evo", {"fire"}), ("c3", {"fire", "walk"})])
def test_one_who_is_freed_in_his_own_turn_has_no_move_that_asks_to_be_free_when_activated(edition, left):
    stage = Stage(edition=edition)
    stage.duel("AIM 3", weapon=bow())
    stage.add(1, "", 75)
    stage.turn(0, until="announce")
    stage.match.board.place(1, None)
    announced = next(announce(stage.match.board)).options
    assert {one.verb for one in announced} & {"charge", "engage", "cover", "run"} == {"engage"}
    assert {part for way in routines(stage.match.board, 0) for part in way.parts} == left
