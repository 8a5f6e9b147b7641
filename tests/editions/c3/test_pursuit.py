import pytest

from tests.stage import Say

KILL = {"ini": [5, 2], "att": [3], "def": [1], "damage": [(6, 6)]}
NEXT_INITIATIVE = {"ini": [5, 2]}


def win_the_duel(stage, *say):
    """Fighter 0, at (60, 30), kills fighter 1 and is asked about his pursuit."""
    return stage.combat(say=say, dice=KILL, until="pursuit")


def combats(stage):
    return [event["sides"] for event in stage.events("combat")]


def offered(decision):
    return [(option.verb, option.target) for option in decision.options]


def royal_guardsmans_fray(stage):
    stage.duel()  # the royal guardsman and the puppet
    stage.add(1, "", 60, 32.5)  # the ghoul
    stage.add(0, "", 60, 35)  # the swordsman
    stage.add(1, "", 60, 27.5)  # the zombie
    stage.add(0, "", 60, 25)  # the guard
    stage.add(1, "", 62.5, 25)  # the gravedigger
    return win_the_duel(stage, Say("combat", values=(0, 1)), Say("fight", values=(0, 1)))


def test_example_the_royal_guardsman_may_leave_the_fray_by_5_cm_without_a_test(stage):
    royal_guardsmans_fray(stage)
    assert stage.table.state.combats == ((2, 3), (4, 5, 6))
    move = stage.go_on(say=[Say("pursue")], until="pursue")
    assert move.area.reach == 5
    stage.go_on(say=[Say("place", at=(55, 30))], until="select")
    assert (stage[0].pose.x, stage.table.foes(0), stage.events("disengaging")) == (55, [], [])


@pytest.mark.parametrize(
    ("combat", "sides", "left"),
    [((0, 4), ([0], [4]), ((2, 3), (5, 6))), ((0, 2, 3), ([0, 3], [2]), ((4, 5, 6),))],
)
def test_example_the_royal_guardsman_may_stay_and_fight_on(stage, combat, sides, left):
    royal_guardsmans_fray(stage)
    stage.go_on(say=[Say("fight-on"), Say("combat", values=combat)], dice=NEXT_INITIATIVE, until="dice")
    assert (combats(stage)[-1], stage.table.state.combats) == (sides, left)


def test_example_the_karnagh_engages_a_free_bushi_and_fights_at_once(stage):
    stage.duel()
    bushi, too_far = stage.add(1, "", 67), stage.add(1, "", 60, 38)
    assert offered(win_the_duel(stage)) == [("no-pursuit", None), ("engage", bushi), ("pursue", None)]
    stage.go_on(say=[Say("engage", 0, bushi)], dice=NEXT_INITIATIVE, until="dice")
    assert combats(stage)[-1] == ([0], [bushi])
    assert not stage.table.has(bushi, "charge-penalty")
    assert stage.table.foes(too_far) == []


def test_example_the_inquisitor_joins_the_thallions_combat(stage):
    stage.duel()
    warrior, thallion = stage.add(1, "", 66), stage.add(0, "", 68.5)
    win_the_duel(stage)
    decision = stage.go_on(say=[Say("engage", 0, warrior)], dice=NEXT_INITIATIVE, until="dice")
    assert (combats(stage)[-1], stage.table.state.combats) == (([0, thallion], [warrior]), ())
    assert sum(decision.default.values) == 3


def test_example_the_slasher_takes_one_of_two_selsyms_away(stage):
    stage.duel()
    near, friend, far = stage.add(1, "", 66), stage.add(0, "", 68.5), stage.add(1, "", 71)
    win_the_duel(stage)
    assert stage.table.state.combats == ((near, friend, far),)
    stage.go_on(say=[Say("engage", 0, near)], dice=NEXT_INITIATIVE, until="dice")
    assert (combats(stage)[-1], stage.table.state.combats) == (([0], [near]), ((friend, far),))


@pytest.mark.parametrize(("mov", "reach"), [(10, 5), (7.5, 4), (12.5, 7), (15, 8)])
def test_a_pursuit_is_half_of_mov_rounded_up(stage, mov, reach):
    stage.duel(f"MOV {mov}")
    assert stage.combat(say=[Say("pursue")], dice=KILL, until="pursue").area.reach == reach


def test_nobody_fights_twice_for_being_pursued(stage):
    stage.duel()
    foe, friend = stage.add(1, "", 66), stage.add(0, "", 68.5)
    say = [Say("fight", values=(foe, friend)), Say("engage", 0, foe)]
    stage.combat(say=say, dice={**KILL, "ini": [5, 2] * 2, "att": [1, 1, 3]})
    assert (combats(stage), stage.table.foes(0)) == ([([friend], [foe]), ([0], [1])], [foe])


def test_one_who_declines_stays_out_of_the_combat_beside_him(stage):
    stage.duel()
    foe, friend = stage.add(1, "", 57.5), stage.add(0, "", 55)
    win_the_duel(stage)
    stage.go_on(say=[Say("no-pursuit")], dice=NEXT_INITIATIVE, until="dice")
    assert combats(stage)[-1] == ([friend], [foe])


def test_a_pursuer_may_move_round_an_opponent_whom_he_already_touches(stage):
    stage.duel("MOV 15")
    foe, friend = stage.add(1, "", 57.5), stage.add(0, "", 55)
    win_the_duel(stage)
    stage.go_on(say=[Say("engage", 0, foe), Say("contact", name="1")], dice=NEXT_INITIATIVE, until="dice")
    assert (stage[0].pose.x, combats(stage)[-1]) == (57.5, ([0, friend], [foe]))


def test_a_pursuer_keeps_his_penalties_and_pursues_only_once(stage):
    stage.duel()
    stage.add(1, "", 66)
    stage.add(1, "", 70)
    win_the_duel(stage)
    stage.table.gain(0, "stunned")
    assert stage.go_on(say=[Say("engage", 0, 2)], dice=KILL) is None
    assert [test["total"] for test in stage.tests("ini", subject=0)] == [8, 7]
    assert (stage[2].out, stage[0].pursuits) == (True, 1)


def test_every_victor_may_pursue_in_the_order_that_his_player_likes(stage):
    stage.duel()
    other = stage.add(0, "", 65)
    first = stage.combat(say=[Say("parry", values=(1,))], dice=KILL, until="pursuit")
    assert {option.subject for option in first.options} == {None, 0, other}
    second = stage.go_on(say=[Say("pursue", other), Say("place", at=(70, 30))], until="pursuit")
    assert {option.subject for option in second.options} == {None, 0}


def test_nobody_pursues_while_an_opponent_of_his_combat_stands(stage):
    stage.duel()
    stage.add(1, "", 57.5)
    say = [Say("dice", 2, values=(0, 2, 0)), Say("dice", 0, values=(1, 2, 0)), Say("attack", 0, 1), Say("parry")]
    assert stage.combat(say=say, dice={**KILL, "ini": [5, 1]}) is None
    assert stage[1].out
    assert "pursuit" not in [entry.kind for entry in stage.match.answers]


def test_a_fighter_in_rout_does_not_pursue(stage):
    stage.duel()
    stage.table.gain(0, "rout")
    stage.combat(dice=KILL)
    assert stage[1].out
    assert "pursuit" not in [entry.kind for entry in stage.match.answers]


@pytest.mark.parametrize(("x", "verb"), [(66, "engage"), (57.5, "fight-on")])
def test_a_pursuer_who_fails_his_courage_test_does_not_fight(stage, x, verb):
    stage.duel()
    foe, friend = stage.add(1, "FEAR 7", x), stage.add(0, "", x, 32.5)
    win_the_duel(stage)
    stage.go_on(say=[Say(verb, 0)], dice={"cou": [3], **NEXT_INITIATIVE}, until="dice")
    assert (stage[0].pose.x, stage.table.has(0, "rout"), combats(stage)[-1]) == (60, False, ([friend], [foe]))


def test_one_whom_a_pursuer_frightens_fights_where_he_stands_in_rout(stage):
    stage.duel("FEAR 7")
    foe = stage.add(1, "", 66)
    win_the_duel(stage)
    decision = stage.go_on(say=[Say("engage", 0, foe)], dice={"cou": [3], **NEXT_INITIATIVE}, until="dice")
    assert (stage[foe].pose.x, stage.table.has(foe, "rout")) == (66, True)
    assert sorted(option.values[:2] for option in decision.options) == [(0, 2), (1, 1)]
