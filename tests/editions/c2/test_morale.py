import pytest

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.draw import tactical_test
from aarklash.editions.skirmish.rules.fear import fear_of, fright, threats
from aarklash.editions.skirmish.rules.frays import splitter
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.rules.scenarios import losses
from aarklash.editions.skirmish.rules.wounds import suffer
from aarklash.editions.skirmish.state import Phase
from tests.editions.frights import CHARGE, charged, courage, face_off, in_rout
from tests.scenes import scenes_of
from tests.stage import Say, Stage

scene = scenes_of("c2")


@pytest.fixture
def stage():
    return Stage(edition="c2")


def led(stage, fighter=0):
    return [led_test(stage.table, fighter, stat, [("stat.fear", 6)]).bonus for stat in (Stat.COU, Stat.DIS)]


def in_melee(stage, fighter):
    return [roll_of(stage.table, fighter, stat).bonus for stat in (Stat.INI, Stat.ATT, Stat.DEF)]


def needs(stage, fighter, other):
    test = fright(stage.table, fighter, threats(stage.table, [other]))
    return test and test.difficulty


@pytest.mark.parametrize(("face", "frightened"), [(5, False), (4, False), (3, True)])
def test_example_courage_6_needs_a_4_against_fear_9(stage, face, frightened):
    assert charged(stage, "FEAR 9", "COU 6", cou=[face]) == frightened


def test_passing_gives_immunity_to_that_fear_and_no_more(stage):
    charged(stage, "FEAR 5", "", cou=[3])
    assert [bool(fright(stage.table, 1, {0: fear}).sure) for fear in (5, 6)] == [True, False]


def test_one_with_fear_ignores_a_higher_one(stage):
    assert not charged(stage, "FEAR 9", "FEAR 2")


def test_a_defender_who_fails_flees_and_that_is_his_move(stage):
    assert charged(stage, "FEAR 9", "", cou=[2])
    stage.turn(1)
    assert (stage[1].pose.x, courage(stage)) == (80, [])


def test_one_who_has_moved_does_not_flee(stage):
    face_off(stage, "FEAR 9", "")
    stage.turn(1, say=[Say("walk", 1), Say("place", at=(62, 30, 180))])
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    assert (in_rout(stage, 1), stage.table.foes(1)) == (True, [0])


@scene("rout", expect=(50, [2, 2, 2]))
def test_an_assailant_who_fails_is_frightened_where_he_stands(stage):
    face_off(stage, "", "FEAR 9")
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    return stage[0].pose.x, in_melee(stage, 0)


def test_he_flees_the_same_creature_without_a_test_and_tests_for_another(stage):
    face_off(stage, "", "FEAR 9")
    stage.add(1, "FEAR 4", 50, 50)
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    assert not fright(stage.table, 0, {2: 4}).doomed
    stage.turn(1, say=[Say("charge", 1, 0)])
    assert stage[0].pose.x == 30


def test_assailants_test_together(stage):
    face_off(stage, "COU 2", "FEAR 8, Dreadful")
    stage.add(0, "COU 4", 60, 20, 90)
    stage.add(0, "COU 9", 10)
    stage.turn(0, 2, 3, say=[CHARGE, Say("charge", 2, 1), Say("engage", 3, 1)], dice={"cou": [4]})
    assert (courage(stage), sorted(stage.table.foes(1))) == ([(2, 9, 9)], [0, 2])


def test_assailants_fail_together(stage):
    face_off(stage, "", "FEAR 8")
    stage.add(0, "", 60, 20, 90)
    stage.turn(0, 2, say=[CHARGE, Say("charge", 2, 1)], dice={"cou": [4]})
    assert (in_rout(stage, 0), in_rout(stage, 2), stage.table.foes(1)) == (True, True, [])


def test_defenders_test_together(stage):
    stage.add(0, "FEAR 8", 50, base="creature")
    stage.add(1, "COU 2", 60, 28.75)
    stage.add(1, "COU 4", 60, 31.25)
    stage.turn(0, say=[CHARGE, Say("contact", values=(1, 2))], dice={"cou": [4]})
    assert (courage(stage), stage[1].braved) == ([(2, 9, 9)], 8)


def test_example_twelve_puppets_add_only_those_who_find_a_place(stage):
    stage.add(1, "COU 9", 60)
    puppets = [stage.add(0, "FEAR 4", x, y) for x in (48, 52, 68, 72) for y in (26, 30, 34)]
    stage.turn(*puppets, say=[Say("engage", one, 0) for one in puppets], dice={"cou": [2]})
    assert len(stage.table.foes(0)) <= 4
    assert courage(stage) == [(0, 11, 4 + len(stage.table.foes(0)))]


@pytest.mark.parametrize(("face", "frightened", "y"), [(5, False, 25), (4, True, 5)])
def test_he_rallies_against_the_same_fear_or_flees(stage, face, frightened, y):
    stage.add(0, "", 50, 25)
    stage.add(1, "FEAR 7", 60, 25)
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    stage.maintenance()
    stage.turn(0, dice={"cou": [face]}, until=None if frightened else "act")
    assert (in_rout(stage, 0), stage[0].pose.y, stage[0].braved) == (frightened, pytest.approx(y), -1)


def test_he_does_not_rally_in_the_phase_in_which_he_was_frightened(stage):
    stage.duel()
    stage.add(0, "FEAR 9", 62.5, 20, 90)
    stage.turn(2, say=[Say("charge", 2, 1)], dice={"cou": [2]})
    stage.turn(1)
    assert (in_rout(stage, 1), courage(stage)) == (True, [])


@pytest.mark.parametrize(("killer", "frightened"), [(0, False), (2, True)])
def test_killing_the_one_who_frightened_him_rallies_him(stage, killer, frightened):
    face_off(stage, "", "FEAR 9")
    stage.add(0, "", 20)
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    stage.rule(lambda table: suffer(table, 1, 4, killer))
    assert in_rout(stage, 0) == frightened


@scene("leadership", expect=([6, 5], [4, 5], 4))
def test_a_leader_lends_courage_only_to_those_who_have_it(stage):
    stage.add(0, "", 30)
    stage.add(0, "COU 6, DIS 5, Command", 40)
    stage.add(0, "FEAR 4", 50)
    return led(stage), led(stage, 2), fear_of(stage.table, 2)


def test_a_leaders_fear_is_caused_by_those_who_have_fear(stage):
    stage.add(0, "", 30)
    stage.add(0, "FEAR 8, Leadership/10", 40)
    stage.add(0, "FEAR 4", 50)
    assert (led(stage), fear_of(stage.table, 0), fear_of(stage.table, 2)) == ([3, 3], None, 8)


def staff(stage, bearer_at=48):
    stage.add(0, "", 20)
    stage.add(0, "COU 5, DIS 6, Leadership/15", 40, character=True)
    stage.add(0, "Leadership/15", 35, role="musician")
    stage.add(0, "Leadership/15", bearer_at, role="standard-bearer")


@scene("war-staff", expect=([7, 8], 8))
def test_a_war_staff_lends_its_characters_figures_plus_2(stage):
    staff(stage)
    return led(stage), tactical_test(stage.table, 1).bonus


def test_a_musician_alone_adds_1_to_discipline_but_the_staff_counts_at_deployment(stage):
    staff(stage, bearer_at=80)
    assert led(stage) == [3, 4]
    stage.table.state.phase = Phase.APPROACH
    assert tactical_test(stage.table, 1).bonus == 8


def test_under_first_edition_a_staff_reaches_as_far_as_it_walks():
    stage = Stage(edition="c2", options=["first-edition"])
    staff(stage)
    assert (led(stage), led(stage, 2)) == ([3, 3], [7, 8])


@scene("authority", expect=1)
def test_authority_splits_the_fray(stage):
    stage.duel("", "Authority")
    return splitter(stage.table, [0, 1])


@scene("bravery", expect=False)
def test_bravery_does_not_fail_on_a_1(stage):
    return charged(stage, "FEAR 3", "Bravery", cou=[1])


@scene("construct", expect=(None, 0))
def test_a_construct_fears_not_even_the_dead(stage):
    face_off(stage, "Construct", "FEAR 5, Living-dead")
    return needs(stage, 0, 1), led(stage)[1]


@scene("desperate", expect=([1], [4, 4, 4]))
def test_the_desperate_charge_on_and_gain_by_fear(stage):
    face_off(stage, "Desperate", "FEAR 9")
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    return stage.table.foes(0), in_melee(stage, 0)


@scene("dreadful", expect=True)
def test_nobody_gets_used_to_the_dreadful(stage):
    face_off(stage, "FEAR 5, Dreadful", "")
    stage.table.update(1, braved=9)
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    return in_rout(stage, 1)


@scene("fanaticism", expect=(60, [1, 1, 1]))
def test_a_fanatic_may_stand_firm(stage):
    charged(stage, "FEAR 9", "Fanaticism", cou=[2], dis=[5, 2])
    return stage[1].pose.x, in_melee(stage, 1)


def test_a_fanatic_who_stands_firm_may_charge_another(stage):
    face_off(stage, "Fanaticism", "FEAR 7")
    stage.add(1, "", 60, 38)
    stage.turn(0, say=[CHARGE], dice={"cou": [2]})
    stage.maintenance()
    stage.turn(0, say=[Say("charge", 0, 2)], dice={"cou": [2], "dis": [6]})
    assert (stage.table.foes(0), in_melee(stage, 0)) == ([2], [2, 2, 2])


@scene("hyperian", expect=[None, 7, 7, None, None])
def test_a_hyperian_repels_those_who_have_fear(stage):
    stage.add(0, "COU 6, Hyperian", 30)
    for place, line in enumerate(("FEAR 9", "FEAR 5, Living-dead", "FEAR 5, Construct", "")):
        stage.add(1, line, 60 + 5 * place)
    return [needs(stage, 0, 2), *(needs(stage, one, 0) for one in (1, 2, 3, 4))]


@scene("living-dead", expect=(6, None, 0))
def test_the_living_dead_frighten_those_who_have_fear(stage):
    face_off(stage, "FEAR 5, Undead", "FEAR 8")
    return needs(stage, 1, 0), needs(stage, 0, 1), led(stage)[1]


@scene("being-of-darkness", expect=(6, None))
def test_a_being_of_darkness_frightens_all_and_fears_none(stage):
    face_off(stage, "FEAR 5, Being of Darkness/2", "FEAR 8")
    stage.add(1, "COU 6, Hyperian", 80)
    return needs(stage, 1, 0), needs(stage, 0, 2)


@scene("being-of-light", expect=None)
def test_a_being_of_light_is_righteous(stage):
    face_off(stage, "Being of Light/2", "FEAR 8")
    return needs(stage, 0, 1)


@scene("being-of-destiny", expect=[1])
def test_a_being_of_destiny_charges_what_is_behind_him(stage):
    face_off(stage, "Being of Destiny/2", "", facing=180)
    stage.turn(0, say=[CHARGE])
    return stage.table.foes(0)


@scene("righteous", expect=None)
def test_the_righteous_fear_nothing(stage):
    face_off(stage, "Righteous", "FEAR 8, Living-dead")
    return needs(stage, 0, 1)


@scene("rallying-cry", expect=(False, None, True))
def test_a_rallying_cry_is_for_his_people(stage):
    face_off(stage, "", "FEAR 8")
    stage.add(0, "Rallying cry", 10)
    stage.add(0, "", 20, people="cynwall")
    for fighter in (0, 3):
        stage.table.gain(fighter, "rout")
    stage.moment(Hook.ROUND_BEGINS)
    return in_rout(stage, 0), needs(stage, 0, 1), in_rout(stage, 3)


def test_a_rallying_cry_may_come_in_his_activation(stage):
    face_off(stage, "Rallying cry", "FEAR 8")
    stage.turn(0, say=[Say("use", name="rallying-cry"), CHARGE])
    assert stage.table.foes(0) == [1]


@scene("war-cry", expect=[(1, 6, 6)])
def test_a_war_cry_without_x_is_fear_5(stage):
    charged(stage, "War cry", "", cou=[3])
    return courage(stage)


@pytest.mark.parametrize(("line", "tests"), [("FEAR 9", []), ("FEAR 4, Living-dead", [(0, 5, 5)])])
def test_a_war_cry_spares_the_test_but_for_the_living_dead(stage, line, tests):
    charged(stage, "War cry/7", line, cou=[2] * len(tests))
    assert courage(stage) == tests


@scene("tactician", expect=(8, 4))
def test_a_tactician_doubles_his_discipline_after_deployment(stage):
    stage.add(0, "DIS 4, Tactician", 30)
    later = tactical_test(stage.table, 0).bonus
    stage.table.state.phase = Phase.APPROACH
    return later, tactical_test(stage.table, 0).bonus


@scene("veteran", expect=[(), (), (6,)])
def test_nobody_rolls_again_against_a_veteran(stage):
    stage.duel("", "Veteran")
    asked = ((Stat.ATT, About(1, True)), (Stat.INI, About()), (Stat.DIS, About()))
    return [roll_of(stage.table, 0, stat, about=about).rerolls for stat, about in asked]


def muster(stage, rival=""):
    stage.add(0, "Strategist", cost=50, character=True)
    stage.add(0, "", name="Knight", cost=20)
    stage.add(0, "", name="Guard", cost=10)
    for _ in range(2):
        stage.add(1, rival)


@scene("strategist", expect=(["Fighter 0", "Guard", "Guard 2", "Guard 3"], (0, 80)))
def test_a_strategist_exchanges_a_quarter_of_his_army(stage):
    muster(stage)
    stage.moment(Hook.MUSTERED, say=[Say("stand-down", target=1), Say("call-up", target=2), Say("call-up", target=2)])
    return [one.name for one in stage.table.state.fighters if one.seat == 0 and not one.out], losses(stage.table, 0)


def test_a_strategist_gives_way_to_two(stage):
    muster(stage, "Strategist")
    with pytest.raises(AssertionError, match="never asked"):
        stage.moment(Hook.MUSTERED, until="change-plans")
