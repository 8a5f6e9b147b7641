import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import LIGHT, apart, archer, charge, difficulties, fire, health, never_offered
from tests.editions.c3.mystic.plays import cast, magician
from tests.scenes import scene
from tests.stage import Say, Stage, scenery

WALL = [scenery(37, 30, 1, 12, height=12)]


@scene("consciousness", expect=[1])
def test_the_conscious_charge_what_is_behind_them(stage):
    apart(stage, "Consciousness", facing=180)
    charge(stage)
    return stage.table.foes(0)


def test_consciousness_reaches_20_cm(stage):
    apart(stage, "MOV 15, Consciousness", gap=21, facing=180)
    with never_offered("charge"):
        charge(stage)


@scene("consciousness", expect=[4])
def test_the_conscious_fire_behind_them(stage):
    archer(stage, "Consciousness", facing=180)
    fire(stage, aim=[4], damage=[(1, 4)])
    return difficulties(stage, "aim")


def test_the_conscious_do_not_fire_through_a_wall():
    stage = Stage(scenery=WALL)
    archer(stage, "Consciousness", facing=180)
    with never_offered("fire"):
        fire(stage)


@scene("consciousness", expect=LIGHT, scenery=WALL)
def test_the_conscious_cast_through_a_wall(stage):
    magician(stage, "Arrow of Mana", "POW 4, Consciousness")
    stage.add(1, "", 45)
    cast(stage, 1, damage=[(1, 5)])
    return health(stage, 1)


def test_the_conscious_oppose_a_spell_that_they_do_not_see(stage):
    magician(stage, "Arrow of Mana")
    stage.add(1, "POW 3, Consciousness", 45, facing=0, gems={"darkness": 4})
    assert cast(stage, 1, pow=[], until="counter-magic").seat == 1


@pytest.mark.parametrize(("gap", "hidden"), [(19, False), (21, True)])
def test_no_scout_hides_within_20_cm_of_the_conscious(stage, gap, hidden):
    apart(stage, "Consciousness", "Scout", gap)
    stage.moment(Hook.DEPLOYED)
    assert stage.table.has(1, "hidden") == hidden


@pytest.mark.parametrize(("mover", "x"), [(0, 38), (1, 49.5)])
def test_a_scout_is_spotted_when_either_comes_near(stage, mover, x):
    apart(stage, "Consciousness", "Scout", 25)
    stage.moment(Hook.DEPLOYED)
    stage.turn(mover, say=[Say("walk"), Say("place", at=(x, 30, 0))])
    assert not stage.table.has(1, "hidden")


def test_a_scout_who_casts_is_spotted_even_if_he_fails(stage):
    magician(stage, "Arrow of Mana", "POW 4, Scout")
    stage.add(1, "", 45)
    stage.moment(Hook.DEPLOYED)
    cast(stage, 1, pow=[1])
    assert stage.events("loses", subject=0, name="hidden")


@scene("infiltration", expect=45)
def test_an_infiltrator_moves_before_the_first_tactical_roll(stage):
    apart(stage, "MOV 5, Infiltration/15", gap=30)
    stage.moment(Hook.STRATEGY, say=[Say("place", at=(45, 30, 0))])
    return stage[0].pose.x


def test_an_infiltrator_goes_no_further_than_x_nor_into_contact(stage):
    apart(stage, "Infiltration/15")
    decision = stage.moment(Hook.STRATEGY, until="infiltrate")
    refusals = [decision.refusal(decision.place(Pose(x, 30, 0))) is not None for x in (14, 16, 40)]
    assert refusals == [True, False, True]


def test_there_is_no_infiltration_after_the_first_round(stage):
    apart(stage, "Infiltration/15")
    stage.table.state.round = 2
    with never_offered("stay"):
        stage.moment(Hook.STRATEGY, say=[Say("stay")])


def losses(stage, *costs, **fields):
    """Fighters 0 and 1 stand apart. The others, of seat 0, have been lost."""
    apart(stage, gap=40)
    lost = [stage.add(0, "POW 2, Reinforcement", 10, 5 * cost, cost=cost, **fields) for cost in costs]
    for fighter in lost:
        eliminate(stage.table, fighter, "event.killed")


@scene("reinforcement", expect=[True, False])
def test_one_roll_brings_back_the_cheapest_reinforcement(stage):
    losses(stage, 9, 5)
    stage.maintenance(dice={"reinforcement": [5]})
    return [stage[2].out, stage[3].out]


@pytest.mark.parametrize(("face", "back"), [(1, 2), (2, 2), (3, 3), (4, 3)])
def test_a_low_roll_strikes_a_reinforcement_off_and_a_middling_one_does_nothing(stage, face, back):
    losses(stage, 9, 5)
    stage.maintenance(dice={"reinforcement": [face]})
    stage.maintenance(dice={"reinforcement": [6]})
    assert stage.table.standing(0) == [0, back]


def test_a_reinforcement_returns_near_a_friend_with_nothing_that_he_had(stage):
    losses(stage, 5, spells=["Arrow of Mana"], gems={"fire": 3})
    stage.table.update(2, wound=3, braved=6)
    stage.table.gain(2, "rout")
    decision = stage.maintenance(dice={"reinforcement": [6]}, until="return")
    assert decision.refusal(decision.place(Pose(43, 30, 0)))
    stage.go_on(say=[Say("place", at=(42, 30, 0))])
    back = stage[2]
    assert (back.wound, back.gems, back.braved, back.arrived, stage.table.cost(2)) == (0, (), -1, 1, 5)
    assert {one.effect for one in back.effects} == {"reinforcement", "magician"}


def test_nobody_returns_to_a_camp_that_is_wiped_out(stage):
    losses(stage, 5)
    eliminate(stage.table, 0, "event.killed")
    stage.maintenance()
    assert stage[2].out


def begin_activation(stage, *say):
    return stage.play(step("round.activation"), say=say)


@scene("reorientation", expect=[1])
def test_reorientation_turns_a_fighter_in_time_to_charge(stage):
    apart(stage, "Reorientation", facing=180)
    begin_activation(stage)
    charge(stage)
    return stage.table.foes(0)


def test_reorientation_may_turn_away(stage):
    apart(stage, "Reorientation", facing=180)
    begin_activation(stage, Say("turn-left", values=(90,)))
    assert stage[0].pose == Pose(30, 30, 90)


@pytest.mark.parametrize("why", ["sees-all", "in-contact", "in-rout"])
def test_reorientation_is_not_offered(stage, why):
    apart(stage, "Reorientation", facing=0 if why == "sees-all" else 180)
    if why == "in-contact":
        stage.add(1, "", touching=0)
    if why == "in-rout":
        stage.table.gain(0, "rout")
    with never_offered("keep-facing"):
        begin_activation(stage, Say("keep-facing"))
