import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.passengers import has_room
from aarklash.kernel.edition import step
from tests.editions.guns import battery
from tests.editions.wagons import refusal, wagon
from tests.scenes import scenes_of
from tests.stage import LEFT, Say, Stage

scene = scenes_of("c2")
GRAZE, KILL = (1, 2), (6, 6)


def fire(stage, **dice):
    stage.play(step("round.shooting"), dice=dice)
    return [test["total"] for test in stage.tests("aim")]


def test_a_cannon_fires_in_the_shooting_phase_at_its_gunners_initiative():
    stage = Stage(edition="c2")
    battery(stage, "INI 5, AIM 3")
    stage.add(1, "INI 4, AIM 3", 45, weapon={"name": "Bow", "str": 3, "ranges": (20, 40, 60)})
    assert "fire" not in {one.verb for one in stage.turn(0, until="act").options}
    stage.go_on()
    assert (fire(stage, aim=[4], damage=[KILL]), stage[2].out) == ([7], True)


@scene("turned", expect=[6])
def test_a_machine_turned_in_the_movement_phase_fires_at_one_less(stage):
    battery(stage, "AIM 3")
    stage.add(1, "", 15)
    stage.turn(0, say=[Say("walk", 0), Say("place", at=(30, 30, 180))])
    return fire(stage, aim=[4], damage=[KILL])


def test_a_machine_that_was_moved_does_not_fire():
    stage = Stage(edition="c2")
    battery(stage, "AIM 3")
    stage.add(1, "", 55)
    stage.turn(0, say=[Say("walk", 0), Say("place", at=(34, 30, 0))])
    assert fire(stage) == []


@scene("substitute", expect=[6])
def test_a_substitute_aims_at_one_less(stage):
    battery(stage)
    stage.add(0, "AIM 3", touching=0, edge=LEFT)
    stage.add(1, "", 45)
    stage.moment(Hook.ROUND_BEGINS, say=[Say("stand-in", 1)])
    return fire(stage, aim=[4], damage=[KILL])


@scene("immobile-machine", expect=1)
def test_an_abandoned_machine_is_captured(stage):
    battery(stage)
    stage.add(1, "AIM 3", 45)
    stage.turn(1, say=[Say("engage", 1, 0)])
    return stage[0].seat


@scene("mechanic", expect=1)
def test_a_mechanic_restores_a_point(stage):
    battery(stage, "Mechanic/4")
    stage.table.update(0, breaches=2)
    stage.maintenance(dice={"mechanic": [4]})
    return stage[0].breaches


def barricade(stage):
    battery(stage, "Sapper/3")
    stage.add(1, "", 55)
    stage.moment(Hook.DEPLOYED, say=[Say("use"), Say("place", at=(45, 30, 90))])


@scene("sapper", expect=[("small", "cavalry", 45)])
def test_a_sapper_puts_up_a_barricade(stage):
    barricade(stage)
    return [(one.profile.size, one.profile.base, one.pose.x) for one in stage.table.state.fighters[3:]]


@scene("obstacle", expect=0)
def test_a_barricade_holds_nobody_back(stage):
    barricade(stage)
    stage.turn(2, say=[Say("charge", 2, 3)])
    stage.turn(2, say=[Say("disengage"), Say("place", at=(55, 30, 0))])
    return len(stage.tests("ini"))


def spring_a_trap(stage, line, damage, **fields):
    battery(stage, "Minelayer")
    stage.add(1, line, 62, **fields)
    say = [Say("use"), Say("place", at=(50, 30)), Say("place", at=(40, 45)), Say("arm-mine", values=(1,))]
    stage.moment(Hook.DEPLOYED, say=say)
    stage.turn(2, say=[Say("walk"), Say("place", at=(56, 30, 180))], dice={"damage": damage})
    return [roll["total"] for roll in stage.damage()]


@scene("minelayer", expect=[6])
def test_a_trap_explodes_with_str_six(stage):
    return spring_a_trap(stage, "", [GRAZE])


@scene("inalterable", expect=[])
def test_a_trap_does_nothing_to_an_inalterable_machine(stage):
    return spring_a_trap(stage, "Inalterable", [], machine={"structure": 4})


def test_no_effect_changes_the_figures_of_an_inalterable_machine():
    stage = Stage(edition="c2")
    wagon(stage, "Inalterable")
    stage.table.gain(0, "corrected-res", x=2, by=1)
    assert stage.table.value(0, "res") == 3


@scene("irrepressible", expect=[])
def test_a_machine_at_speed_is_safe_from_a_weak_assault_on_its_rear(stage):
    wagon(stage, "RES 8, Irrepressible")
    stage.add(1, "", 25, facing=0)
    stage.turn(0, say=[Say("run", 0), Say("place", at=(41, 30, 0))])
    stage.turn(1, say=[Say("charge", 1, 0)])
    return stage.table.foes(0)


def impacts(stage, dice):
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"damage": [dice]})
    return [(dict(roll["terms"])["effect.impact"], roll["harm"]) for roll in stage.damage()]


@scene("impact", expect=[(9, "stunned")])
def test_example_an_impact_after_23_cm_has_str_nine_and_no_exceptional_wound(stage):
    wagon(stage, "MOV 20, Impact/3")
    stage.add(1, "RES 8", 56.75)
    return impacts(stage, (1, 1))


def test_example_with_a_speed_counter_it_has_str_twelve():
    stage = Stage(edition="c2")
    wagon(stage, "MOV 20, Impact/3, Irrepressible")
    stage.add(1, "RES 20", 38)
    stage.table.gain(0, "gathered-speed")
    assert impacts(stage, GRAZE) == [(12, "stunned")]


@scene("mowing", expect=[False, True])
def test_blades_cut_down_whoever_fails_to_dodge(stage):
    wagon(stage, "Mowing/6")
    stage.add(1, "", 36, 34.5)
    stage.add(0, "", 42, 25.5)
    stage.turn(0, say=[Say("run", 0), Say("place", at=(50, 30, 0))], dice={"ini": [3, 2], "damage": [KILL]})
    return [stage[one].out for one in (1, 2)]


@scene("rampart", expect=["refusal.no-landing", None])
def test_no_flyer_lands_near_a_rampart(stage):
    stage.add(0, "Flight", 30, mov_flying=20, level=1)
    wagon(stage, "Rampart/10", 55, seat=1)
    stage.table.update(0, bound=0)
    walk = stage.turn(0, say=[Say("walk", 0)], until="walk")
    return [refusal(walk, x, 30, 0) for x in (42, 41)]


@scene("transport", expect=(0, True))
def test_a_fighter_boards_is_carried_and_gets_out(stage):
    wagon(stage, "Transport/4")
    stage.add(0, "", 30, 40)
    stage.turn(1, say=[Say("walk", 1), Say("place", at=(30, 33.75, 0)), Say("board", 1, 0)])
    aboard = stage[1].aboard
    stage.turn(0, say=[Say("run", 0), Say("place", at=(50, 30, 0)), Say("unload", 0)])
    return aboard, stage[1].pose.x > 45


@pytest.mark.parametrize("sizes", [["small"] * 4, ["medium"] * 2, ["large", "small"]])
def test_example_four_places_take_four_small_two_medium_or_a_large_and_a_small(sizes):
    stage = Stage(edition="c2")
    wagon(stage, "Transport/4")
    *riders, extra = [stage.add(0, size=size) for size in (*sizes, "small")]
    for one in riders:
        assert has_room(stage.table, 0, 4, one)
        stage.table.update(one, aboard=0)
    assert not has_room(stage.table, 0, 4, extra)


@pytest.mark.parametrize(
    ("fields", "fits"),
    [
        ({"equipment": ("Bone throne",)}, False),
        ({"base": "cavalry"}, False),
        ({"base": "cavalry", "rank": "creature"}, True),
    ],
)
def test_a_throne_or_a_mount_keeps_a_fighter_out_and_a_long_base_does_not(fields, fits):
    stage = Stage(edition="c2")
    wagon(stage, "Transport/4")
    rider = stage.add(0, **fields)
    assert has_room(stage.table, 0, 4, rider) is fits


def test_an_impact_destroys_what_is_inalterable():
    stage = Stage(edition="c2")
    wagon(stage, "MOV 20, Impact/9")
    wagon(stage, "Inalterable", 56, facing=180, seat=1, structure=1)
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"damage": [(5, 6)]})
    assert stage[1].out


def test_the_impact_of_a_machine_wrecked_head_on_makes_no_exceptional_wound():
    stage = Stage(edition="c2")
    wagon(stage, "MOV 20, RES 30, Impact/9")
    wagon(stage, "Impact/1, Irrepressible", 56, facing=180, seat=1, structure=1)
    stage.table.gain(1, "gathered-speed")
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"damage": [(5, 6), (6, 6)]})
    assert stage[1].out
    assert stage.damage()[1]["harm"] == "light"
