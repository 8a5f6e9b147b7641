import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.crews import crew, needed_as_crew
from aarklash.editions.skirmish.machines.hauling import hauling_mov
from aarklash.editions.skirmish.rules.deeds import CAST
from aarklash.editions.skirmish.rules.firing import aim_test, can_fire
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import difficulties, hand, totals
from tests.editions.guns import KILL, battery, offered, shoot
from tests.scenes import scene
from tests.stage import FRONT, LEFT, REAR, Say, bow


def test_it_fires_with_the_best_aim_of_its_crew_however_damaged(stage):
    battery(stage, "AIM 2", "AIM 4", crew=2)
    stage.add(1, "", 45)
    stage.table.update(0, breaches=3)
    shoot(stage, 3, aim=[3], damage=[KILL])
    assert totals(stage, "aim", 2) == [7]
    assert stage[3].out


def test_a_short_crew_fires_with_the_penalty_of_the_card(stage):
    battery(stage, "AIM 4", crew=3, undermanned=1)
    stage.add(1, "", 45)
    shoot(stage, 2, aim=[3], damage=[KILL])
    assert difficulties(stage, "aim") == [6]


def test_without_such_a_penalty_it_can_only_be_moved(stage):
    battery(stage, "AIM 4", crew=2)
    stage.add(1, "", 45)
    assert offered(stage, 0) == {"walk", "run"}


def test_a_servant_in_a_fray_or_in_rout_does_not_count(stage):
    battery(stage, "AIM 4", "AIM 4")
    stage.add(1, "", touching=1, edge=REAR)
    assert (crew(stage.table, 0), needed_as_crew(stage.table, 2), needed_as_crew(stage.table, 1)) == ([2], 0, None)
    stage.table.gain(2, "rout")
    assert not can_fire(stage.table, 0)


def test_with_an_enemy_against_it_it_fires_ahead_but_does_not_turn(stage):
    battery(stage, "AIM 4")
    stage.add(1, "", touching=0, edge=REAR)
    stage.add(1, "", 45)
    assert offered(stage, 0) == {"fire"}
    assert aim_test(stage.table, 0, 2, moving=False) is None


def test_a_servant_fires_his_own_weapon_or_the_machine(stage):
    battery(stage)
    stage.add(0, "AIM 3", 30, 33.2, card=0, weapon=bow())
    stage.add(0, "", 10, card=0)
    stage.add(1, "RES 20", 45, 33)
    assert "fire" not in offered(stage, 0, Say("fire", 1), Say("shoot"), aim=[1])
    stage.play(step("round.time-out"))
    assert offered(stage, 1, Say("fire", 0), Say("shoot"), aim=[1]) == set()


@pytest.mark.parametrize(("servants", "mov"), [([""], 5), (["", ""], 7), (["", "MOV 8"], 5)])
def test_example_servants_move_a_ballista_of_weight_5(stage, servants, mov):
    battery(stage, *servants)
    assert hauling_mov(stage.table, 0) == mov
    walk = stage.turn(0, say=[Say("walk", 0)], until="walk")
    assert walk.refusal(walk.place(Pose(30.1 + mov, 30))) is not None
    stage.go_on(say=[Say("place", at=(30 + mov, 30, 0))])
    assert [stage[one].pose.x for one in range(len(servants) + 1)] == [30 + mov] * (len(servants) + 1)


def test_once_moved_it_does_not_fire_and_its_servants_are_done(stage):
    battery(stage, "AIM 3")
    stage.add(0, "", 10, card=0)
    stage.add(1, "", 50)
    assert offered(stage, 1, Say("walk", 0), Say("place", at=(33, 30, 0))) == set()
    assert not stage.events("shoots")


@scene("turned", expect=[6])
def test_a_turned_machine_fires_at_one_less(stage):
    battery(stage, "AIM 3")
    stage.add(1, "", 15)
    shoot(stage, 2, Say("place", at=(30, 30, 180)), routine="walk", aim=[4], damage=[KILL])
    assert difficulties(stage, "aim") == [4]
    return totals(stage, "aim", 1)


def test_a_servant_walks_back_to_his_post_and_fires(stage):
    battery(stage)
    stage.add(0, "AIM 3", 22, card=0)
    stage.add(1, "", 45)
    stage.turn(0, say=[Say("take-post", 1), Say("fire", 0)], dice={"aim": [4], "damage": [KILL]})
    assert stage[2].out


def test_servants_take_their_posts_after_deployment(stage):
    battery(stage)
    stage.add(0, "AIM 3", 15, 10, card=0)
    stage.moment(Hook.DEPLOYED, say=[Say("take-post")])
    assert crew(stage.table, 0) == [1]


def stand_in(stage, line="AIM 3", **fields):
    """Fighter 1, of another card, becomes the whole crew. Fighter 2 is an enemy."""
    battery(stage)
    stage.add(0, line, touching=0, edge=LEFT, **fields)
    stage.add(1, "", 45)
    stage.moment(Hook.ROUND_BEGINS, say=[Say("stand-in", 1)])
    stage.play(step("round.time-out"))


@scene("substitute", expect=((0,), [6]))
def test_a_substitute_gives_up_his_card_and_aims_at_one_less(stage):
    stand_in(stage)
    stage.play(step("piles.gather"))
    shoot(stage, 2, aim=[4], damage=[KILL])
    return stage.table.state.camps[0].unplayed, totals(stage, "aim", 1)


def test_a_substitute_turns_the_machine_but_cannot_move_it(stage):
    stand_in(stage)
    assert stage.turn(0, say=[Say("walk", 0)], until="walk").area.reach == 0


def test_a_substitute_who_has_left_gets_his_card_back(stage):
    stand_in(stage)
    stage.table.place(1, Pose(10, 10))
    stage.moment(Hook.ROUND_BEGINS)
    stage.play(step("piles.gather"))
    assert stage.table.state.camps[0].unplayed == (0, 1)


@pytest.mark.parametrize(("line", "servants"), [("AIM 2", []), ("AIM 3, DIS 2", []), ("", []), ("AIM 3", ["AIM 3"])])
def test_nobody_stands_in_who_is_unfit_or_not_needed(stage, line, servants):
    battery(stage, *servants)
    stage.add(0, line, touching=0, edge=LEFT)
    stage.moment(Hook.ROUND_BEGINS)
    assert not stage.events("stands-in")


@pytest.mark.parametrize("servant", [True, False])
def test_sharp_shooter_and_rapid_reloading_are_not_for_a_substitute(stage, servant):
    battery(stage)
    stage.add(0, "AIM 5, Sharp shooter", 30, 33.2, card=0 if servant else None, character=True, weapon=bow())
    stage.add(1, "", 45)
    stage.moment(Hook.ROUND_BEGINS)
    assert ("rapid-reloading" in offered(stage, 0)) == servant
    stage.go_on(say=[Say("fire", 0)], dice={"aim": [1], "damage": [KILL] * servant})
    assert (stage[2].out, bool(stage.events("misfires"))) == (servant, not servant)


@pytest.mark.parametrize("servant", [True, False])
def test_instinctive_firing_is_not_for_a_substitute(stage, servant):
    battery(stage)
    stage.add(0, "AIM 5, Instinctive firing", touching=0, edge=LEFT, card=0 if servant else None)
    stage.add(1, "", 45, facing=90)
    stage.add(0, "", touching=2)
    stage.moment(Hook.ROUND_BEGINS)
    shoot(stage, 2, aim=[4], distribution=[4], damage=[KILL] * (not servant))
    assert stage[3].out != servant


def raid(stage, guard_at, line="AIM 3"):
    """A servant has left his machine, and enemy 2 engages it."""
    battery(stage)
    stage.add(0, "AIM 3", 30 - 3.125 - guard_at, card=0)
    stage.add(1, line, 45)
    stage.turn(2, say=[Say("engage", 2, 0)])
    return stage[0].seat


@scene("immobile-machine", expect=1)
def test_example_a_thallion_captures_an_abandoned_machine(stage):
    return raid(stage, 15)


@pytest.mark.parametrize(("guard_at", "line"), [(10, "AIM 3"), (15, "AIM 2")])
def test_a_guard_or_an_unfit_captor_leaves_it_as_it_is(stage, guard_at, line):
    assert raid(stage, guard_at, line) == 0


def test_captors_turn_it_on_its_owners_who_may_take_it_back(stage):
    raid(stage, 15)
    stage.play(step("round.time-out"), step("piles.gather"))
    assert [camp.unplayed for camp in stage.table.state.camps] == [(0,), (0,)]
    shoot(stage, 1, Say("place", at=(30, 30, 180)), routine="walk", aim=[1])
    assert stage.events("misfires")
    stage.table.place(2, Pose(60, 30))
    stage.play(step("turn.begin", 0, 0), say=[Say("engage", 1, 0), Say("capture")])
    assert (stage[0].seat, crew(stage.table, 0)) == (0, [1])


def test_it_has_no_dice_nor_initiative_and_only_a_one_misses_it(stage):
    battery(stage)
    stage.add(1, "", touching=0, edge=FRONT)
    stage.combat(dice={"att": [1, 2], "damage": [KILL]})
    assert (hand(stage, 0), hand(stage, 1), stage[0].out) == ([], [(2, 0, 0)], True)


def test_it_counts_for_the_dice_of_an_opponent_and_not_for_initiative(stage):
    battery(stage)
    stage.add(1, "", touching=0, edge=FRONT)
    stage.add(0, "", touching=1, edge=REAR, card=0)
    placing = stage.combat(dice={"ini": [5, 2]}, until="dice")
    assert (totals(stage, "ini", 2), sum(placing.options[0].values)) == ([8], 3)


def test_it_makes_no_courage_test(stage):
    battery(stage)
    stage.add(1, "FEAR 9", 45)
    stage.turn(1, say=[Say("charge", 1, 0)])
    assert (stage.tests("cou"), stage.table.foes(0)) == ([], [1])


def test_a_servant_who_takes_cover_does_not_fire_it(stage):
    battery(stage, "AIM 4")
    stage.add(1, "", 45)
    assert "fire" not in offered(stage, 0, Say("cover", 1))


@pytest.mark.parametrize("forbidden", [0, 1])
def test_what_forbids_a_shot_to_it_or_to_its_gunner_silences_it(stage, forbidden):
    battery(stage, "AIM 4")
    stage.table.gain(forbidden, "just-alighted")
    assert not can_fire(stage.table, 0)


def test_a_servant_who_has_cast_a_spell_does_not_fire_it(stage):
    battery(stage, "AIM 4")
    stage.table.note(1, CAST)
    assert not can_fire(stage.table, 0)


def test_a_substitute_takes_back_his_machine_in_the_round_that_it_was_lost(stage):
    battery(stage)
    stage.add(0, "AIM 3", 12, facing=0)
    stage.table.update(0, seat=1)
    stage.table.gain(1, "substitute", by=0)
    stage.play(step("turn.begin", 0, 0), say=[Say("engage", 1, 0), Say("capture")])
    assert (stage[0].seat, crew(stage.table, 0)) == (0, [1])
