import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.draw import tactical_test
from aarklash.editions.skirmish.rules.fear import fright, threats
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.rules.piles import cards_of
from aarklash.editions.skirmish.rules.trials import take
from aarklash.editions.skirmish.rules.wounds import wound_penalty
from aarklash.editions.skirmish.state import Phase
from aarklash.kernel.edition import step
from tests.editions.frights import CHARGE, charged, courage, face_off, in_rout
from tests.scenes import scenes_of
from tests.stage import Say, Stage

scene = scenes_of("evo")
SIX = [("stat.fear", 6)]


@pytest.fixture
def stage():
    return Stage(edition="evo")


def led(stage, fighter=0):
    return [led_test(stage.table, fighter, stat, SIX).bonus for stat in (Stat.COU, Stat.DIS)]


def discipline(stage, line, face, *more):
    stage.add(0, line, 30)
    stage.add(1, "", 90)
    stage.rule(
        lambda table: take(table, led_test(table, 0, Stat.DIS, [("stat.fear", 10)])),
        dice={"dis": [face], "opening-up": more},
    )
    return stage.tests("dis")[0]["total"]


def test_reaching_the_fear_passes_and_gives_immunity(stage):
    assert not charged(stage, "FEAR 6", "COU 3", cou=[3])
    assert fright(stage.table, 1, {0: 6}).sure
    assert not fright(stage.table, 1, {0: 7}).sure


def test_an_assailant_who_fails_stays_and_is_not_in_rout(stage):
    face_off(stage, "FEAR 4", "FEAR 7")
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    assert (courage(stage), stage[0].pose.x, in_rout(stage, 0)) == ([(0, 6, 7)], 50, False)


@scene("rout", expect=80)
def test_a_defender_who_fails_flees(stage):
    face_off(stage, "", "")
    stage.table.gain(1, "rout")
    stage.turn(0, say=[CHARGE])
    return stage[1].pose.x


@pytest.mark.parametrize(("face", "x", "held"), [(4, 82.5, False), (2, 62.5, True)])
def test_in_rout_he_must_try_to_leave_a_frightening_enemy(stage, face, x, held):
    stage.duel("FEAR 6", "")
    stage.table.gain(1, "rout")
    stage.turn(1, dice={"ini": [face]})
    assert (stage[1].pose.x, stage.table.has(1, "held")) == (x, held)


def test_in_rout_he_need_not_leave_any_other(stage):
    stage.duel()
    stage.table.gain(1, "rout")
    stage.turn(1)
    assert stage.table.foes(1) == [0]


def test_in_rout_he_flees_in_place_of_a_pursuit(stage):
    stage.add(0, "", 30, 25)
    stage.add(1, "", 90)
    stage.table.gain(0, "rout")
    stage.play(step("pursuit.offer", 0), phase=Phase.COMBAT)
    assert stage[0].pose.y == pytest.approx(5)


def test_his_opponent_says_how_fast_he_flees(stage):
    face_off(stage, "FEAR 9", "Rapidity")
    assert stage.turn(0, say=[CHARGE], dice={"cou": [2]}, until="flee-pace").seat == 0


@scene("leadership", expect=([7, 5], [3, 3], [3, 3], 3))
def test_a_leader_lends_his_figures_to_his_people_in_range(stage):
    stage.add(0, "", 30)
    stage.add(0, "FEAR 7, DIS 5, Leadership/10", 40, role="musician")
    stage.add(0, "", 60)
    stage.add(0, "", 45, people="cynwall")
    return led(stage), led(stage, 2), led(stage, 3), tactical_test(stage.table, 0).bonus


def staff(stage, *, card=1, bearer_at=48):
    stage.add(0, "COU 7, DIS 2", 25)
    stage.add(0, "COU 5, DIS 6, Leadership/10", 40, character=True)
    stage.add(0, "Leadership/10", 32, role="musician", card=card)
    stage.add(0, "Leadership/10", bearer_at, role="standard-bearer", card=card)


def test_a_whole_war_staff_adds_2_to_his_own_figure_or_its_characters(stage):
    staff(stage)
    assert (led(stage), tactical_test(stage.table, 1).bonus) == ([9, 8], 8)


def test_a_war_staff_that_is_not_whole_adds_nothing(stage):
    staff(stage, bearer_at=55)
    assert led(stage) == [7, 3]


def test_a_war_staff_may_be_formed_during_the_game(stage):
    staff(stage, card=None)
    assert led(stage) == [7, 3]
    stage.moment(Hook.ROUND_BEGINS, say=[Say("form-staff", values=(2, 3))])
    assert (led(stage), cards_of(stage.table, 0)) == ([9, 8], (0, 1))


@scene("bravery", expect=[(1, 4, 4)])
def test_bravery_keeps_a_1(stage):
    charged(stage, "FEAR 4", "Bravery", cou=[1])
    return courage(stage)


def test_bravery_opens_a_5(stage):
    assert not charged(stage, "FEAR 10", "Bravery", cou=[5], **{"opening-up": [2]})


@scene("rigour", expect=4)
def test_rigour_keeps_a_1(stage):
    return discipline(stage, "Rigour", 1)


@scene("strategist", expect=10)
def test_a_strategist_opens_a_5(stage):
    return discipline(stage, "Strategist", 5, 2)


@scene("construct", expect=(None, [3, 0], 1))
def test_a_construct_is_fearless_unled_and_never_heals(stage):
    stage.add(0, "Construct, Regeneration/2, Ephemeral/2", 30)
    stage.add(0, "COU 8, DIS 8, Leadership/10", 35)
    stage.add(1, "FEAR 9", 90)
    stage.table.update(0, wound=1)
    stage.maintenance()
    return fright(stage.table, 0, {2: 9}), led(stage), stage[0].wound


@scene("dreadful", expect=True)
def test_against_the_dreadful_the_lower_die_counts(stage):
    return charged(stage, "FEAR 6, Dreadful", "", cou=[(5, 2)])


def test_dreadful_needs_fear_which_a_war_cry_gives(stage):
    assert charged(stage, "War cry/6, Dreadful", "", cou=[(5, 2)])
    other = Stage(edition="evo")
    face_off(other, "Dreadful", "")
    other.add(0, "FEAR 6", 20)
    assert fright(other.table, 1, threats(other.table, [0, 2])).dice == 1


@scene("fanaticism", expect=(True, 60, [7]))
def test_a_fanatic_may_stand_his_ground(stage):
    routs = charged(stage, "FEAR 7", "Fanaticism", cou=[2], dis=[4])
    return routs, stage[1].pose.x, [test["difficulty"] for test in stage.tests("dis")]


def test_a_fanatic_who_fails_to_rally_tests_against_that_difficulty(stage):
    stage.add(0, "Fanaticism", 30)
    stage.add(1, "", 90)
    stage.table.gain(0, "rout", x=9)
    stage.play(step("fear.rally", 0), dice={"cou": [2]})
    stage.turn(0, dice={"dis": [3]})
    assert (stage[0].pose.x, stage[0].pose.y, stage.tests("dis")[0]["difficulty"]) == (30, 30, 6)


@pytest.mark.parametrize(("line", "penalties"), [("Fanaticism", [-1, -2]), ("Fanaticism, Possessed", [-1, -1])])
def test_a_fanatics_wounds_weaken_his_blows_less(stage, line, penalties):
    stage.add(0, line, 30)
    stage.table.update(0, wound=2)
    assert [wound_penalty(stage.table, 0, stat)[0][1] for stat in (Stat.STR, Stat.ATT)] == penalties


@scene("hyperian", expect=(6, None, 8))
def test_a_hyperian_frightens_darkness_and_fears_only_others(stage):
    stage.add(0, "COU 6, Hyperian", 30)
    stage.add(1, "FEAR 9, Living-dead", 60, people="acheron")
    stage.add(1, "FEAR 8", 70, people="wolfen")
    tests = [fright(stage.table, one, threats(stage.table, [other])) for one, other in ((1, 0), (0, 1), (0, 2))]
    return tuple(test and test.difficulty for test in tests)


@scene("living-dead", expect=(5, None, 0))
def test_the_living_dead_frighten_everyone_and_fear_nobody(stage):
    face_off(stage, "FEAR 5, Living-dead", "FEAR 8")
    tests = [fright(stage.table, one, threats(stage.table, [1 - one])) for one in (1, 0)]
    return (*(test and test.difficulty for test in tests), led(stage)[1])


@scene("righteous", expect=(False, []))
def test_the_righteous_make_no_courage_test(stage):
    return charged(stage, "FEAR 9", "Righteous"), courage(stage)


@scene("rallying-cry", expect=(False, 4, True))
def test_a_rallying_cry_rallies_the_camp_once(stage):
    stage.add(0, "", 20, people="cynwall")
    stage.add(0, "Rallying cry", 50)
    stage.table.gain(0, "rout")
    stage.moment(Hook.ROUND_BEGINS)
    test = led_test(stage.table, 0, Stat.COU, SIX)
    return in_rout(stage, 0), test.bonus, stage.table.has(1, "hoarse")


@scene("war-cry", expect=([(1, 7, 7)], 7))
def test_a_war_cry_frightens_and_gives_immunity_up_to_its_x(stage):
    charged(stage, "War cry/7", "FEAR 5", cou=[2])
    return courage(stage), stage[0].braved


def test_a_war_cry_may_be_left_out(stage):
    assert not charged(stage, "War cry/7", "", say=[Say("decline")])
