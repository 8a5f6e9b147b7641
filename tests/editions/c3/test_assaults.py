import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.geometry.shapes import Pose
from aarklash.kernel.decisions import Answer
from tests.scenes import scene
from tests.stage import FRONT, LEFT, REAR, RIGHT, Say, Stage, bow, scenery


def assault(stage, verb, *foes, edge=FRONT, **script):
    """Fighter 0 assaults the first of these, and ends in contact with all."""
    stage.turn(0, say=[Say(verb, 0, foes[0]), Say("contact", values=tuple(sorted(foes)), name=str(edge))], **script)


def ways_to_meet(stage, target=1):
    decision = stage.turn(0, say=[Say("charge", 0, target)], until="contact")
    return {one.values for one in decision.options if one.name == str(FRONT)}


def shaken(stage):
    return [one.id for one in stage.table.state.fighters if stage.table.has(one.id, "charge-penalty")]


def pair(stage, charger="creature", line="", base="infantry", back=0):
    """A charger, and two enemies side by side."""
    stage.add(0, line, 45, base=charger)
    stage.add(1, "", 60, 28.75, base=base)
    stage.add(1, "", 60 + back, 31.25, base=base)


def test_example_the_cyclops_charges_two_forge_guardians(stage):
    pair(stage)
    assault(stage, "charge", 1, 2)
    assert (stage.table.foes(0), stage[0].pose) == ([1, 2], Pose(56.875, 30, 0))


def test_example_the_wolfen_charges_two_centaurs(stage):
    pair(stage, base="cavalry")
    assault(stage, "charge", 1, 2)
    assert stage.table.foes(0) == [1, 2]
    assert shaken(stage) == []


def test_example_forge_guardians_out_of_line_are_charged_one_at_a_time(stage):
    pair(stage, back=0.5)
    assert ways_to_meet(stage) == {(1,)}


@pytest.mark.parametrize(
    ("charger", "both"), [("infantry", False), ("cavalry", False), ("creature", True), ("large-creature", True)]
)
def test_only_a_wide_base_charges_two(stage, charger, both):
    pair(stage, charger)
    assert ways_to_meet(stage) == ({(1,), (1, 2)} if both else {(1,)})


@pytest.mark.parametrize(("base", "y"), [("creature", 33.75), ("infantry", 33.125)])
def test_a_creature_base_is_never_one_of_two_charged(stage, base, y):
    stage.add(0, "", 45, base="large-creature")
    stage.add(1, "", 60, 30, base="creature")
    stage.add(1, "", 60 if base == "creature" else 59.375, y, base=base)
    assert ways_to_meet(stage) == {(1,)}


def fiend_and_thermo_warriors(stage):
    stage.add(0, "", 45)
    stage.add(1, "", 60)
    stage.add(1, "", 57.5, 32.5)


def test_example_the_fiend_engages_both_thermo_warriors(stage):
    fiend_and_thermo_warriors(stage)
    assault(stage, "engage", 1, 2)
    assert (stage.table.foes(0), stage[1].assaulted, stage[2].assaulted, shaken(stage)) == ([1, 2], True, True, [])


def test_example_the_fiend_charges_one_thermo_warrior_and_engages_the_other(stage):
    fiend_and_thermo_warriors(stage)
    assault(stage, "charge", 1, 2)
    assert (stage.table.foes(0), stage[2].assaulted, shaken(stage)) == ([1, 2], True, [1])


def test_example_the_tyrant_charges_two_and_engages_a_third(stage):
    pair(stage)
    stage.add(1, "", 56.875, 33.125)
    assault(stage, "charge", 1, 2, 3)
    assert (stage.table.foes(0), stage[3].assaulted, shaken(stage)) == ([1, 2, 3], True, [1, 2])


def test_example_the_asadar_touches_the_second_warrior_too_little(stage):
    stage.add(0, "", 45)
    stage.add(1, "", 60)
    stage.add(1, "", 59, 32.5)
    assault(stage, "charge", 1)
    assert [touch.other for touch in stage.table.layout.touches(0)] == [1, 2]
    assert (stage.table.foes(0), stage[2].assaulted) == ([1], False)


def test_example_a_goblin_shakes_a_guard(stage):
    stage.add(0, "", 45, size="small")
    stage.add(1, "", 60)
    assault(stage, "charge", 1)
    assert shaken(stage) == [1]


def test_example_a_guard_does_not_shake_a_wolfen(stage):
    stage.add(0, "", 45)
    stage.add(1, "", 60, base="creature")
    assault(stage, "charge", 1)
    assert (stage.table.foes(0), shaken(stage)) == ([1], [])


def mob(stage, verbs, size):
    """Several assault one on a creature base, in the same turn."""
    target = stage.add(1, "", 60, base="creature")
    fighters = [stage.add(0, "", 48, 26 + 4 * n, size=size) for n in range(len(verbs))]
    stage.turn(*fighters, say=[Say(verb, one, target) for one, verb in zip(fighters, verbs, strict=True)])
    assert stage.table.foes(target) == fighters


def test_example_two_templars_shake_a_troll(stage):
    mob(stage, ["charge", "charge"], "medium")
    assert shaken(stage) == [0]


def test_example_goblins_who_engage_add_no_force(stage):
    mob(stage, ["charge", "engage", "engage"], "small")
    assert shaken(stage) == []


def test_example_the_cyclops_shakes_two_sessairs(stage):
    pair(stage)
    assault(stage, "charge", 1, 2)
    assert shaken(stage) == [1, 2]


def test_the_force_of_two_who_are_charged_adds_up(stage):
    stage.add(0, "", 45, base="creature")
    stage.add(1, "", 60, 28.75)
    stage.add(1, "", 60, 31.25, size="large")
    assault(stage, "charge", 1, 2)
    assert shaken(stage) == []


@pytest.mark.parametrize("foes", [(1, 2), (2, 1)])
def test_of_two_charged_the_one_who_stands_is_shaken_whichever_was_named(stage, foes):
    pair(stage, line="FEAR 7")
    assault(stage, "charge", *foes, dice={"cou": [2, 5]})
    assert (stage.table.foes(0), shaken(stage), stage[0].charged) == ([2], [2], True)


def test_charges_of_different_turns_do_not_add_up(stage):
    stage.add(1, "", 60, base="creature")
    for fighter in [stage.add(0, "", 48, y) for y in (24, 36)]:
        stage.turn(fighter, say=[Say("charge")])
    assert (stage.table.foes(0), shaken(stage)) == ([1, 2], [])


@scene("charge-penalty", expect={"ini": 6, "att": 6, "def": 6, "damage": 4})
def test_a_charge_hinders_tests_but_not_damage(stage):
    stage.add(0, "ATT 0, RES 3", 45)
    stage.add(1, "", 60)
    assault(stage, "charge", 1)
    say = [Say("dice", 0, values=(1, 1, 0)), Say("dice", 1, values=(1, 1, 0)), Say("no-parry", 0), Say("parry", 1)]
    stage.combat(say=say, dice={"ini": [2, 4], "att": [4, 3], "def": [4], "damage": [(1, 4)]})
    totals = {stat: stage.tests(stat, subject=1)[0]["total"] for stat in ("ini", "att", "def")}
    return {**totals, "damage": stage.damage()[0]["total"]}


def test_the_charge_penalty_outlasts_the_contact_and_ends_with_the_round(stage):
    stage.add(0, "", 45, 26)
    stage.add(0, "", 45, 34)
    stage.add(1, "AIM 3", 60, weapon=bow())
    for fighter in (0, 1):
        stage.turn(fighter, say=[Say("charge")])
    assert stage.table.foes(2) == [0, 1]
    for fighter in (0, 1):
        stage.table.place(fighter, None)
    assert roll_of(stage.table, 2, Stat.AIM).bonus == 3 - 1
    stage.maintenance()
    assert roll_of(stage.table, 2, Stat.AIM).bonus == 3


@pytest.mark.parametrize("verb", ["charge", "engage"])
@pytest.mark.parametrize(("gap", "foes"), [(20, [1]), (20.1, [])])
@pytest.mark.parametrize(("base", "depth"), [("infantry", 2.5), ("cavalry", 5), ("creature", 3.75)])
def test_an_assault_covers_twice_mov_from_edge_to_edge(stage, verb, gap, foes, base, depth):
    stage.add(0, "MOV 10", 20, base=base)
    stage.add(1, "", 20 + depth + gap, base=base)
    stage.turn(0, say=[Say(verb)])
    assert stage.table.foes(0) == foes


def test_an_assault_that_falls_short_goes_its_full_way_and_ends_the_activation(stage):
    stage.add(0, "AIM 3", 20, 20, weapon=bow())
    stage.add(1, "", 60, 50)
    stage.turn(0, say=[Say("charge")])
    assert (stage[0].pose.x, stage[0].pose.y) == (36, 32)
    assert (shaken(stage), stage[0].charged, stage[1].assaulted, stage.events("shoots")) == ([], False, False, [])


@pytest.mark.parametrize(
    ("edge", "at"),
    [(FRONT, (57.5, 30, 0)), (RIGHT, (60, 27.5, 90)), (REAR, (62.5, 30, 180)), (LEFT, (60, 32.5, 270))],
)
def test_any_edge_in_reach_is_met_with_the_front_and_the_target_is_not_turned(stage, edge, at):
    stage.add(0, "", 50)
    stage.add(1, "", 60)
    assault(stage, "charge", 1, edge=edge)
    assert (stage[0].pose, stage[1].pose, shaken(stage)) == (Pose(*at), Pose(60, 30, 180), [1])


def test_the_rear_may_be_out_of_reach_when_the_flanks_are_not(stage):
    stage.add(0, "", 42)
    stage.add(1, "", 60)
    decision = stage.turn(0, say=[Say("charge")], until="contact")
    assert {int(one.name) for one in decision.options} == {FRONT, RIGHT, LEFT}


def test_a_wide_base_reaches_two_at_the_very_end_of_its_move(stage):
    stage.add(0, "", 56.25, 52.2, facing=270, base="large-creature")
    stage.add(1, "", 60, 30)
    stage.add(1, "", 60, 34.4)
    stage.turn(0, say=[Say("charge", 0, 1)])
    assert (stage.table.foes(0), stage[0].pose) == ([1, 2], Pose(56.25, 32.2, 0))


@pytest.mark.parametrize(("facing", "height"), [(180, 0), (0, 5)], ids=["behind him", "behind a wall"])
def test_an_unseen_enemy_can_be_engaged_but_not_charged(facing, height):
    stage = Stage(scenery=[scenery(52, 30, 1, 4, height=height)])
    stage.add(0, "", 45, facing=facing)
    stage.add(1, "", 60)
    assert stage.turn(0, until="announce").refusal(Answer("charge", 0, 1)).id == "refusal.out-of-sight"
    stage.go_on(say=[Say("engage")])
    assert (stage.table.foes(0), shaken(stage)) == ([1], [])


@pytest.mark.parametrize(
    ("piece", "foes"),
    [
        (scenery(52, 30, 1, 4, height=1), [1]),
        (scenery(52, 30, 1, 20, height=1), []),
        (scenery(52, 30, 7.5, 60, ground="encumbered"), [1]),
        (scenery(52, 30, 8, 60, ground="encumbered"), []),
    ],
)
def test_detours_and_slow_ground_count_in_a_charge(piece, foes):
    stage = Stage(scenery=[piece])
    stage.add(0, "", 45)
    stage.add(1, "", 60)
    stage.turn(0, say=[Say("charge")])
    assert stage.table.foes(0) == shaken(stage) == foes


def test_an_assault_that_falls_short_along_a_wall_goes_its_full_way():
    stage = Stage(scenery=[scenery(50, 30, 1, 50, height=1)])
    stage.add(0, "", 48.25, 28)
    stage.add(1, "", 60, 20)
    stage.turn(0, say=[Say("charge")])
    assert 19 <= stage.events("falls-short")[0]["cost"] <= 20
    assert stage[0].pose.y < 10


def test_sight_is_judged_before_any_assailant_moves(stage):
    stage.add(0, "", 45)
    stage.add(0, "", 50)
    stage.add(1, "", 60)
    stage.add(1, "", 55, 45)
    decision = stage.turn(0, 1, say=[Say("charge", 1, 3)], until="announce")
    assert decision.refusal(Answer("charge", 0, 2)).id == "refusal.out-of-sight"
