import pytest

from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.fear import face_rising_fear, fear_levels
from aarklash.kernel.edition import step
from tests.editions.c3.test_round_end import stage_with
from tests.editions.frights import CHARGE, courage, face_off, in_rout
from tests.scenes import scene
from tests.stage import Say, Stage, bow, scenery

BOTH_AT_ONCE = [CHARGE, Say("contact", values=(1, 2))]


def wolfen_facing_two(stage, wolfen, first, second):
    stage.add(0, wolfen, 50, base="creature")
    stage.add(1, first, 60, 28.75)
    stage.add(1, second, 60, 31.25)


def set_upon(stage, defender, *assailants, say=(), **script):
    """Fighter 0, at (60, 30), is charged from the west, then the north, then the south."""
    stage.add(1, defender, 60)
    starts = ((50, 30, 0), (60, 20, 90), (60, 40, 270))
    chargers = [stage.add(0, line, *start) for line, start in zip(assailants, starts, strict=False)]
    return stage.turn(*chargers, say=[*(Say("charge", one, 0) for one in chargers), *say], **script)


def where(stage, fighter):
    return pytest.approx((stage[fighter].pose.x, stage[fighter].pose.y), abs=0.01)


def rally(stage, fighter=0, **script):
    stage.table.gain(fighter, "rout")
    return stage.play(step("fear.rally", fighter), **script)


# Who tests, and against what.


def test_example_a_lower_fear_serves_as_courage(stage):
    face_off(stage, "FEAR 8", "FEAR 4")
    stage.turn(0, say=[CHARGE], dice={"cou": [4]})
    assert (courage(stage), in_rout(stage, 1)) == ([(1, 8, 8)], False)


@pytest.mark.parametrize(("face", "foes"), [(1, []), (2, [1])])
def test_example_the_fianna_fails_to_charge_the_skinner_only_on_a_1(stage, face, foes):
    face_off(stage, "COU 4", "FEAR 3")
    stage.turn(0, say=[CHARGE], dice={"cou": [face]})
    assert stage.table.foes(0) == foes


@pytest.mark.parametrize("lesser", ["FEAR 4", "FEAR 5"])
def test_example_the_wolfen_hunter_tests_against_the_higher_of_two(stage, lesser):
    wolfen_facing_two(stage, "FEAR 4", lesser, "FEAR 6")
    stage.turn(0, say=BOTH_AT_ONCE, dice={"cou": [2]})
    assert (courage(stage), stage.table.foes(0)) == ([(0, 6, 6)], [1, 2])


def test_a_living_dead_flees_from_a_hyperian_whose_courage_is_below_his_fear(stage):
    face_off(stage, "COU 5, Hyperian", "FEAR 8, Living-dead")
    stage.turn(0, say=[CHARGE], dice={"cou": [1]})
    assert (in_rout(stage, 1), stage[1].pose.x) == (True, 80)


def test_example_the_kelt_hunter_tests_though_his_courage_is_higher(stage):
    face_off(stage, "FEAR 4", "COU 5")
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    assert (courage(stage), stage.table.foes(1)) == ([(1, 7, 4)], [0])


def test_example_the_fang_warrior_tests_against_the_cyclops(stage):
    set_upon(stage, "FEAR 5", "FEAR 5", "FEAR 8", dice={"cou": [3]})
    assert courage(stage) == [(0, 8, 8)]


def test_example_the_thallion_tests_once_against_the_highest_of_three(stage):
    set_upon(stage, "COU 6", "FEAR 4", "FEAR 5", "FEAR 6", dice={"cou": [2]})
    assert (courage(stage), stage.table.foes(0)) == ([(0, 8, 6)], [1, 2, 3])


@pytest.mark.parametrize(
    ("assailant", "defender", "gap", "moved"),
    [("MOV 10, FEAR 6", "COU 3", 23, 20), ("MOV 7.5, COU 4", "FEAR 8", 19, 15)],
    ids=["ghoul", "soldier of the plains"],
)
def test_example_a_charge_that_falls_short_calls_for_no_test(stage, assailant, defender, gap, moved):
    face_off(stage, assailant, defender, gap)
    stage.turn(0, say=[CHARGE])
    assert (courage(stage), where(stage, 0)) == ([], (57.5 - gap + moved, 30))


def test_example_the_fianna_does_not_test_when_the_wolfen_balks(stage):
    wolfen_facing_two(stage, "FEAR 4", "FEAR 6", "COU 4")
    stage.turn(0, say=BOTH_AT_ONCE, dice={"cou": [1]})
    assert ([test[0] for test in courage(stage)], where(stage, 0)) == ([0], (50, 30))


@pytest.mark.parametrize(("assailant", "defender"), [("COU 2", "COU 9"), ("FEAR 5", "FEAR 5")])
def test_nobody_tests_without_a_fear_to_look_up_to(stage, assailant, defender):
    face_off(stage, assailant, defender)
    stage.turn(0, say=[CHARGE])
    assert (courage(stage), stage.table.foes(0)) == ([], [1])


def test_each_assailant_tests_alone_with_his_own_courage(stage):
    set_upon(stage, "FEAR 7", "COU 5", "COU 3", dice={"cou": [2, 3]})
    assert (courage(stage), stage.table.foes(0)) == ([(1, 7, 7), (2, 6, 7)], [1])


def test_an_assailant_who_fails_does_nothing_more_and_is_not_in_rout(stage):
    face_off(stage, "AIM 3", "FEAR 8", weapon=bow())
    stage.turn(0, say=[Say("engage", 0, 1)], dice={"cou": [4]})
    assert (where(stage, 0), in_rout(stage, 0)) == ((50, 30), False)
    assert "act" not in [entry.kind for entry in stage.match.answers]


@pytest.mark.parametrize("held_by", ["activation", "an opponent"])
def test_a_defender_who_fails_stays_put_in_rout_if_he_cannot_flee(stage, held_by):
    face_off(stage, "FEAR 8", "COU 3")
    stage.add(0, "", 60, 32.5 if held_by == "an opponent" else 50)
    stage.table.update(1, activated=held_by == "activation")
    stage.turn(0, say=[CHARGE], dice={"cou": [4]})
    assert (where(stage, 1), in_rout(stage, 1), stage.table.foes(0)) == ((60, 30), True, [1])


# Immunity.


@pytest.mark.parametrize(("fear", "rolls"), [(5, []), (6, []), (7, [4])])
def test_passing_a_test_gives_immunity_up_to_that_fear(stage, fear, rolls):
    face_off(stage, "FEAR 6", "COU 3")
    second = stage.add(0, f"FEAR {fear}", 70, facing=180)
    stage.turn(0, say=[CHARGE], dice={"cou": [5]})
    stage.maintenance()
    stage.turn(second, say=[Say("charge", second, 1)], dice={"cou": rolls})
    assert (len(courage(stage)), stage[1].braved, in_rout(stage, 1)) == (len(rolls), max(fear, 6), False)


def _swell(table, bearer, borne, about):
    before = fear_levels(table)
    table.gain(bearer, "dread")
    yield from face_rising_fear(table, before)


@pytest.mark.parametrize(("braved", "rolls", "routs"), [(6, [3], False), (6, [2], True), (7, [], False)])
def test_example_the_fianna_tests_at_once_when_a_spell_raises_the_puppets_fear(braved, rolls, routs):
    stage = stage_with(spell=(Script(Hook.ACTIVATED, _swell),), dread=(Adds(VALUE[Stat.FEAR], 2),))
    puppet, fianna = stage.duel("FEAR 5, Living-dead", "COU 4")
    stage.table.update(fianna, braved=braved)
    stage.table.gain(puppet, "spell")
    stage.turn(puppet, dice={"cou": rolls})
    assert courage(stage) == [(fianna, 4 + face, 7) for face in rolls]
    assert (in_rout(stage, fianna), stage.table.foes(puppet)) == (routs, [fianna])


# Fleeing, and what the assailant does then.


def test_example_the_master_of_rites_flees_20_cm_straight_away(stage):
    stage.add(0, "FEAR 8", 53, 23)
    stage.add(1, "MOV 10", 60)
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    assert where(stage, 1) == (60 + 20 / 2**0.5, 30 + 20 / 2**0.5)


def test_example_the_soldier_flees_15_cm_from_the_scavenger_and_not_the_zombie(stage):
    set_upon(stage, "MOV 7.5, COU 4", "FEAR 5", "FEAR 7", dice={"cou": [2]})
    assert where(stage, 0) == (60, 45)


@pytest.mark.parametrize(("source", "to"), [(1, (80, 30)), (2, (60, 50))])
def test_between_equal_fears_the_fleeing_fighters_player_chooses(stage, source, to):
    assert set_upon(stage, "", "FEAR 7", "FEAR 7", dice={"cou": [2]}, until="flee-from").seat == 1
    stage.go_on(say=[Say("flee-from", 0, source)])
    assert where(stage, 0) == to


def test_a_fighter_in_rout_flees_untested_from_the_most_courageous_assailant(stage):
    stage.add(1, "", 60)
    chargers = stage.add(0, "COU 3", 50), stage.add(0, "COU 5", 60, 20, 90)
    stage.table.gain(0, "rout")
    stage.turn(*chargers, say=[Say("charge", one, 0) for one in chargers])
    assert (courage(stage), where(stage, 0)) == ([], (60, 50))


@pytest.mark.parametrize("obstacle", ["wall", "friend", "enemy"])
def test_a_flight_goes_round_obstacles(obstacle):
    stage = Stage(scenery=[scenery(68, 30, 2, 8)] * (obstacle == "wall"))
    face_off(stage, "FEAR 8", "")
    if obstacle != "wall":
        stage.add(int(obstacle == "friend"), "", 68)
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    (flight,) = stage.events("flees")
    assert flight["cost"] == pytest.approx(20)
    assert len(flight["path"]) > 2
    assert 72 < stage[1].pose.x < 80


@pytest.mark.parametrize(("x", "out"), [(101, True), (95, False)])
def test_fleeing_off_the_table_eliminates(stage, x, out):
    stage.add(0, "FEAR 8", x - 10)
    stage.add(1, "", x)
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    assert (stage[1].out, where(stage, 0)) == (out, (x, 30))


@pytest.mark.parametrize(
    ("start", "end"), [((20, 30), (10, 30)), ((100, 30), (110, 30)), ((60, 25), (60, 15)), ((60, 35), (60, 45))]
)
def test_at_his_activation_a_free_fighter_in_rout_flees_to_the_nearest_edge_and_no_more(stage, start, end):
    stage.add(0, "MOV 5, AIM 3", *start, weapon=bow())
    stage.add(1, "", 80, 10)
    stage.table.gain(0, "rout")
    stage.turn(0)
    assert (where(stage, 0), stage.match.answers) == (end, [])


def test_the_assailant_takes_his_targets_place_with_the_rest_of_his_movement(stage):
    face_off(stage, "FEAR 8", "")
    other = stage.add(1, "", 60, 40)
    decision = stage.turn(0, say=[CHARGE], dice={"cou": [2]}, until="redirect")
    choices = [(option.verb, option.target) for option in decision.options]
    assert choices == [("stay", None), ("run-on", None), ("chase", 1), ("engage", other)]
    assert (where(stage, 0), decision.prompt.params["reach"]) == ((60, 30), 10)
    stage.go_on(say=[Say("stay")])
    assert where(stage, 0) == (60, 30)
    assert "act" not in [entry.kind for entry in stage.match.answers]


@pytest.mark.parametrize(("mov", "x", "foes"), [(5, 67.5, [1]), (10, 70, [])])
def test_a_chase_catches_a_slow_target_who_does_not_flee_again(stage, mov, x, foes):
    face_off(stage, "FEAR 8", f"MOV {mov}")
    stage.turn(0, say=[CHARGE, Say("chase")], dice={"cou": [2]})
    assert (where(stage, 0), stage.table.foes(0), len(stage.events("flees"))) == ((x, 30), foes, 1)
    assert stage.table.has(1, "charge-penalty") is bool(foes)


def test_a_redirected_charge_is_an_engagement_that_frightens_anew(stage):
    face_off(stage, "FEAR 8", "")
    other = stage.add(1, "", 60, 40)
    stage.turn(0, say=[CHARGE, Say("engage", 0, other)], dice={"cou": [2, 5]})
    assert (courage(stage), stage.table.foes(0)) == ([(1, 5, 8), (other, 8, 8)], [other])
    assert not stage.table.has(other, "charge-penalty")


def test_running_on_cannot_end_in_contact(stage):
    face_off(stage, "FEAR 8", "")
    stage.add(1, "", 60, 40)
    run = stage.turn(0, say=[CHARGE, Say("run-on")], dice={"cou": [2]}, until="run")
    refusals = [run.refusal(Say("place", at=at).answer_to(run)) for at in ((60, 37.5), (60, 19))]
    assert [refusal.id for refusal in refusals] == ["refusal.contact", "refusal.too-far"]
    stage.go_on(say=[Say("place", at=(60, 20))])
    assert where(stage, 0) == (60, 20)


# Rout.


@scene("rout", expect=[(0, 2), (1, 1)])
def test_a_fighter_in_rout_places_no_more_dice_in_attack_than_in_defence(stage):
    face_off(stage, "FEAR 8", "")
    stage.table.update(1, activated=True)
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    return sorted(option.values[:2] for option in stage.combat(dice={"ini": [5, 2]}, until="dice").options)


def test_rout_forbids_active_abilities_and_leaves_passive_ones(stage):
    stage.duel("", "War fury, Sequence/1, Counter-attack, Born killer")
    stage.table.gain(1, "rout")
    decision = stage.combat(dice={"ini": [5, 2]}, until="dice")
    assert sorted(option.values[:2] for option in decision.options) == [(0, 3), (1, 2)]
    assert "parry-with" not in [option.verb for option in stage.go_on(until="parry").options]
    assert {"adopt", "buy-dice"}.isdisjoint(entry.kind for entry in stage.match.answers)


def test_going_into_rout_ends_a_war_fury(stage):
    face_off(stage, "FEAR 8", "War fury")
    stage.table.gain(1, "fury")
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    assert not stage.table.has(1, "fury")


def test_a_fighter_in_rout_who_gets_away_neither_assaults_nor_fires(stage):
    stage.duel("AIM 3", weapon=bow())
    stage.table.gain(0, "rout")
    stage.turn(0, say=[Say("disengage"), Say("place", at=(52, 30))], dice={"ini": [5]})
    assert where(stage, 0) == (52, 30)
    assert {"announce", "shoot"}.isdisjoint(entry.kind for entry in stage.match.answers)


def test_a_fighter_in_rout_does_not_make_the_tactical_roll(stage):
    stage.duel("DIS 9")
    stage.add(0, "DIS 1", 20)
    stage.table.gain(0, "rout")
    stage.play(step("tactics.roll"), dice={"dis": [3, 3]})
    assert ([test["subject"] for test in stage.tests("dis")], stage.table.state.tactician) == ([2, 1], 1)


def test_an_army_all_in_rout_loses_the_tactical_roll(stage):
    stage.duel("DIS 9")
    stage.table.gain(0, "rout")
    stage.play(step("tactics.roll"))
    assert stage.table.state.tactician == 1


# Rallying.


@pytest.mark.parametrize(
    ("verb", "dice", "rallies"),
    [
        ("rally-courage", {"cou": [4]}, True),
        ("rally-courage", {"cou": [3]}, False),
        ("rally-discipline", {"dis": [2]}, True),
        ("rally-discipline", {"dis": [1]}, False),
    ],
)
def test_away_from_fear_either_test_rallies_at_6_and_gives_no_immunity(stage, verb, dice, rallies):
    stage.duel("COU 2, DIS 4", "COU 9")
    rally(stage, say=[Say(verb)], dice=dice)
    assert (in_rout(stage, 0), stage[0].braved) == (not rallies, -1)


@pytest.mark.parametrize(("face", "braved"), [(5, 8), (4, -1)])
def test_in_contact_with_fear_only_courage_rallies_and_it_gives_immunity(stage, face, braved):
    stage.duel("COU 3, DIS 9", "FEAR 5")
    stage.add(1, "FEAR 8", 57.5)
    rally(stage, dice={"cou": [face]})
    assert (courage(stage), in_rout(stage, 0), stage[0].braved) == ([(0, 3 + face, 8)], braved < 0, braved)
    assert where(stage, 0) == (60, 30)


def test_immunity_to_6_rallies_without_a_roll(stage):
    stage.duel()
    stage.table.update(0, braved=6)
    rally(stage)
    assert not in_rout(stage, 0)


def test_a_rallied_fighter_acts_as_usual(stage):
    face_off(stage, "", "")
    rally(stage, dice={"cou": [3]})
    stage.turn(0, say=[CHARGE])
    assert stage.table.foes(0) == [1]
