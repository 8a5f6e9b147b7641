import pytest

from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.rules.fear import courage_test, fear_of
from aarklash.editions.skirmish.rules.leadership import in_aura, led_test
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.kernel.edition import step
from tests.editions.c3.test_round_end import stage_with
from tests.scenes import scene
from tests.stage import Say

AGONN = "COU 6, DIS 7, Leadership/10"
PUPPET = "FEAR 5, Living-dead"
SIX = [("source.rallying", 6)]
ACHERON = {"people": "acheron"}
WOLFEN = {"people": "wolfen", "base": "creature"}


def figures(stage, fighter):
    """What a fighter adds to his die on a Courage test and on a Discipline test."""
    return tuple(led_test(stage.table, fighter, stat, SIX).bonus for stat in (Stat.COU, Stat.DIS))


def courage(stage):
    return [(test["subject"], test["total"], test["difficulty"]) for test in stage.tests("cou")]


def staff(stage, standard=None, musician=None, reach=10):
    """Agonn at (60, 30), and the members of his card who are given an x."""
    agonn = stage.add(0, AGONN, 60)
    for role, x in (("standard-bearer", standard), ("musician", musician)):
        if x is not None:
            stage.add(0, f"Leadership/{reach}", x, role=role, card=agonn)


def lord(stage, line, x=40, y=30, rank="elite"):
    return stage.add(0, f"{line}, Leadership/10", x, y, rank=rank, **ACHERON)


# Auras and war-staffs.


@pytest.mark.parametrize(("gap", "expected"), [(10, (6, 7)), (10.1, (3, 3))])
def test_example_agonns_aura_reaches_10_cm(stage, gap, expected):
    staff(stage)
    assert figures(stage, stage.add(0, "", 62.5 + gap)) == expected


@pytest.mark.parametrize("x", [48, 82], ids=["near Agonn only", "near the standard only"])
def test_example_agonn_and_a_standard_bearer_share_one_aura(stage, x):
    staff(stage, standard=70)
    assert figures(stage, stage.add(0, "", x)) == (7, 7)


def test_example_a_whole_war_staff_needs_no_link_between_standard_and_musician(stage):
    staff(stage, standard=70, musician=50)
    troops = [stage.add(0, "", x) for x in (38, 82)]
    assert {figures(stage, one) for one in (0, 1, 2, *troops)} == {(8, 9)}


@pytest.mark.parametrize(("reach", "x", "troop", "expected"), [(5, 70, 77, (4, 3)), (20, 75, 82, (4, 3))])
def test_a_war_staff_needs_each_in_the_others_aura(stage, reach, x, troop, expected):
    staff(stage, standard=x, reach=reach)
    assert figures(stage, stage.add(0, "", troop)) == expected


def test_those_of_other_cards_make_no_war_staff_and_their_bonuses_do_not_add_up(stage):
    staff(stage)
    for y, role in ((24, "musician"), (27, "musician"), (33, "standard-bearer"), (36, "standard-bearer")):
        stage.add(0, "COU 9, DIS 9, Leadership/10", 60, y, role=role)
    assert figures(stage, stage.add(0, "", 65)) == (7, 8)


@pytest.mark.parametrize("fate", ["killed", "routed"])
def test_without_their_commander_the_staff_give_only_their_own_bonuses(stage, fate):
    staff(stage, standard=65, musician=55)
    between, beyond = stage.add(0, "", 60, 35), stage.add(0, "", 76)
    if fate == "killed":
        eliminate(stage.table, 0, "event.killed")
    else:
        stage.table.gain(0, "rout")
    assert (figures(stage, between), figures(stage, beyond)) == ((4, 4), (4, 3))


@pytest.mark.parametrize(("seat", "people"), [(0, "griffin"), (1, "alahan")])
def test_leadership_is_for_ones_own_people_in_ones_own_camp(stage, seat, people):
    staff(stage, standard=65, musician=55)
    assert figures(stage, stage.add(seat, "", 60, 35, people=people)) == (3, 3)


def test_the_best_courage_and_the_best_discipline_may_come_from_different_fighters(stage):
    staff(stage)
    stage.add(0, "COU 8, DIS 4, Leadership/10", 70)
    plain, stern = stage.add(0, "", 65), stage.add(0, "DIS 9", 65, 35)
    assert (figures(stage, plain), figures(stage, stern)) == ((8, 7), (8, 9))


@pytest.mark.parametrize("change", [2, -2])
def test_only_a_commanders_printed_figures_are_lent(change):
    stage = stage_with(spell=(Adds(VALUE[Stat.COU], change), Adds(VALUE[Stat.DIS], change)))
    staff(stage)
    troop = stage.add(0, "", 65)
    stage.table.gain(0, "spell")
    assert figures(stage, troop) == (6, 7)


# Lending Courage.


@scene("leadership", expect=[(0, 8, 8)])
def test_example_the_guard_faces_the_dasyatis_with_agonns_courage(stage):
    stage.add(0, "COU 5", 60)
    stage.add(0, AGONN, 55, 35)
    clone = stage.add(1, "FEAR 8", 70)
    stage.turn(clone, say=[Say("charge", clone, 0)], dice={"cou": [2]})
    return courage(stage)


@pytest.mark.parametrize(
    ("fighter", "commander", "value"),
    [
        ("FEAR 5", "FEAR 7, Leadership/15", 7),
        ("FEAR 5", "COU 7, Leadership/10", 7),
        ("COU 4", "FEAR 7, Leadership/15", 7),
        ("FEAR 5", "FEAR 9, Leadership/10", 9),
    ],
    ids=[
        "Devourer and Kalyar",
        "Keratis and Thyssan Ka",
        "warrior of blood and Kalyar",
        "scourge bearer and Yh-Sabahal",
    ],
)
def test_example_a_commanders_courage_or_fear_helps_a_test_and_never_spares_it(stage, fighter, commander, value):
    stage.add(0, fighter, 50)
    stage.add(1, "FEAR 8", 60)
    stage.add(0, commander, 45)
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"cou": [2]})
    assert courage(stage) == [(0, value + 2, 8)]


def test_a_commander_in_rout_tests_first_so_that_his_troops_may_rally_on_him(stage):
    troop, agonn = stage.add(0, "COU 2, DIS 1", 55), stage.add(0, "COU 5, Leadership/10", 60)
    stage.add(1, "", 100)
    for fighter in (troop, agonn):
        stage.table.gain(fighter, "rout")
    stage.play(step("round.begin"), dice={"cou": [2, 2]}, until="strategic-pile")
    assert courage(stage) == [(agonn, 7, 6), (troop, 7, 6)]


def test_a_tactical_roll_takes_the_staffs_bonus_and_never_a_borrowed_discipline(stage):
    staff(stage, standard=65, musician=55)
    troop = stage.add(0, "", 60, 35)
    offers = {one.subject: one.values for one in stage.play(step("tactics.roll"), until="coordinate").options}
    assert offers == {0: (9, 2), 1: (5, 1), 2: (5, 1), troop: (5, 1)}


# Pariahs.


@scene("pariah", expect=[(3, 3), (5, 5)])
def test_a_pariah_heeds_only_pariah_leaders(stage):
    staff(stage)
    stage.add(0, "COU 5, DIS 5, Leadership/10, Pariah", 75)
    return [figures(stage, one) for one in [stage.add(0, "Pariah", x) for x in (55, 67)]]


@pytest.mark.parametrize(("line", "people", "dice"), [("Pariah", "alahan", 2), ("", "alahan", 1), ("", "griffin", 2)])
def test_a_pariah_commander_rolls_two_dice_only_among_pariahs_and_allies(stage, line, people, dice):
    stage.add(0, f"{AGONN}, Pariah", 60)
    stage.add(0, line, 20, people=people)
    assert stage.play(step("tactics.roll"), until="coordinate").default.values == (7, dice)


# Lords of the dead.


@scene("lord-of-the-dead", expect=[(1, 8, 7)])
def test_example_the_puppet_sets_out_from_melmoths_aura_with_fear_7(stage):
    stage.add(0, PUPPET, 50, **ACHERON)
    stage.add(1, "", 65)
    lord(stage, "FEAR 7")
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"cou": [5]})
    return courage(stage)


@pytest.mark.parametrize(("printed", "fear"), [(8, 9), (10, 10)])
def test_example_the_gorgon_raises_the_wolfen_zombie_no_higher_than_her_own_fear(stage, printed, fear):
    lord(stage, "FEAR 9, Living-dead")
    zombie = stage.add(0, f"FEAR {printed}, Living-dead", 45, **ACHERON)
    assert fear_of(stage.table, zombie) == fear


def test_example_the_ghouls_use_the_gorgons_fear_as_courage(stage):
    lord(stage, "FEAR 9, Living-dead")
    ghoul = stage.add(0, "FEAR 6", 45, **ACHERON)
    assert (figures(stage, ghoul)[0], fear_of(stage.table, ghoul)) == (9, 6)


def test_example_asura_lends_the_living_dead_nothing_but_his_aura_of_darkness(stage):
    lord(stage, "COU 8, DIS 7")
    puppet = stage.add(0, PUPPET, 45, **ACHERON)
    assert (figures(stage, puppet), fear_of(stage.table, puppet)) == ((5, 0), 7)
    assert courage_test(stage.table, puppet, [("stat.fear", 9)]).bonus == 5


@pytest.mark.parametrize(("commander", "total"), [("COU 8", 8), ("FEAR 8, Living-dead", 11)])
def test_example_the_puppet_faces_a_hyperian_without_asuras_courage_or_the_aura_of_darkness(stage, commander, total):
    lord(stage, commander)
    puppet = stage.add(0, PUPPET, 45, **ACHERON)
    hyperian = stage.add(1, "COU 7, Hyperian", 60)
    stage.turn(hyperian, say=[Say("charge", hyperian, puppet)], dice={"cou": [3]})
    assert [(test["total"], test["difficulty"]) for test in stage.tests("cou")] == [(total, 7)]
    assert fear_of(stage.table, puppet) == 7


def test_of_several_lords_only_the_highest_bonus_counts(stage):
    lord(stage, "FEAR 12", rank="regular")
    lord(stage, "FEAR 12", y=35, rank="living-legend")
    lord(stage, "FEAR 12", y=25)
    puppet = stage.add(0, PUPPET, 45, **ACHERON)
    assert fear_of(stage.table, puppet) == 8


@pytest.mark.parametrize(
    ("seat", "line", "fields", "fear"),
    [
        (0, "", ACHERON, 6),
        (1, "", ACHERON, 5),
        (0, "", {**ACHERON, "role": "musician"}, 5),
        (0, "Living-dead, POW 4", {"people": "drune"}, 6),
        (0, "Living-dead", {"people": "drune", "aspects": (1, 1, 1)}, 6),
        (0, "Living-dead", {"people": "drune"}, 5),
        (0, "POW 4", {"people": "drune"}, 5),
        (0, "Living-dead, POW 4", {"people": "mid-nor"}, 5),
    ],
)
def test_who_is_a_lord_of_the_dead(stage, seat, line, fields, fear):
    stage.add(seat, f"FEAR 9, Leadership/10, {line}", 40, **fields)
    puppet = stage.add(0, PUPPET, 45, **ACHERON)
    assert fear_of(stage.table, puppet) == fear


def test_a_lord_who_comes_near_a_fray_forces_one_test_against_the_highest_fear(stage):
    victim = stage.add(1, "", 60)
    stage.add(0, PUPPET, 57.5, **ACHERON)
    stage.add(0, "FEAR 6, Living-dead", 60, 32.5, **ACHERON)
    melmoth = lord(stage, "FEAR 9")
    stage.table.update(victim, braved=6)
    stage.turn(melmoth, say=[Say("walk"), Say("place", at=(50, 30))], dice={"cou": [5]})
    assert (courage(stage), stage[victim].braved) == ([(victim, 8, 8)], 8)


@pytest.mark.parametrize(("target", "fear"), [(0, 9), (3, 7)], ids=["the same enemy", "one nearby"])
def test_a_lord_who_charges_after_his_puppet_adds_no_second_test(stage, target, fear):
    victim = stage.add(1, "COU 5", 60)
    puppet, melmoth = stage.add(0, PUPPET, 45, **ACHERON), lord(stage, "FEAR 9", 60, 50)
    stage.add(1, "FEAR 9", 64, 37)
    stage.turn(puppet, melmoth, say=[Say("charge", puppet, victim), Say("engage", melmoth, target)], dice={"cou": [4]})
    assert courage(stage) == [(victim, 9, fear)]


# Wolfen chiefs.


def pack(stage, line="FEAR 5", x=50, chief="", **fields):
    """A chief of the second rank category, another Wolfen, and an enemy in contact with the latter."""
    stage.add(0, f"FEAR 7, Leadership/15, {chief}", 40, rank="elite", **WOLFEN)
    stage.add(0, line, x, **{**WOLFEN, **fields})
    stage.add(1, touching=1)


def strategic_phase(stage, *say):
    """Play up to the Tactical roll, and tell whom a mark was given to."""
    stage.play(step("round.begin"), say=say, until="coordinate")
    return [event["subject"] for event in stage.events("gains", name="mark-of-savagery")]


@scene("wolfen-chief", expect=(3, 0, 0))
def test_a_wolfen_chiefs_mark_gives_war_fury(stage):
    pack(stage)
    strategic_phase(stage, Say("bestow", 0, 1))
    stage.combat(say=[Say("adopt", 1)], dice={"ini": [2, 5]}, until="dice")
    return stage.table.hand(1).placed


@pytest.mark.parametrize(
    ("wolfen", "marked"),
    [
        ({}, True),
        ({"line": "FEAR 7", "rank": "special"}, True),
        ({"people": "devourers"}, True),
        ({"line": "FEAR 5, Pariah", "chief": "Pariah"}, True),
        ({"line": "FEAR 8"}, False),
        ({"rank": "living-legend"}, False),
        ({"character": True}, False),
        ({"line": "FEAR 5, Leadership/5"}, False),
        ({"x": 59}, False),
        ({"people": "alahan"}, False),
        ({"people": "devourers", "base": "infantry", "line": "COU 4"}, False),
        ({"line": "FEAR 5, Pariah"}, False),
        ({"chief": "Pariah"}, False),
    ],
    ids=str,
)
def test_who_may_be_given_the_mark(stage, wolfen, marked):
    pack(stage, **wolfen)
    assert strategic_phase(stage) == [1] * marked


def test_each_chief_gives_one_mark_and_each_wolfen_gets_one(stage):
    pack(stage)
    stage.add(0, "FEAR 7, Leadership/15", 40, 36, **WOLFEN)
    second, _ = stage.add(0, "FEAR 5", 34, **WOLFEN), stage.add(0, "FEAR 5", 34, 36, **WOLFEN)
    assert strategic_phase(stage) == [1, second]


def test_the_mark_lasts_for_the_round_whatever_becomes_of_the_chief(stage):
    pack(stage)
    strategic_phase(stage)
    eliminate(stage.table, 0, "event.killed")
    assert stage.table.has(1, "war-fury")
    stage.maintenance()
    assert not stage.table.has(1, "war-fury")


def test_leadership_that_is_not_printed_makes_a_commander_and_no_chief(stage):
    stage.add(0, "FEAR 7", 40, **WOLFEN)
    stage.add(0, "FEAR 5", 50, **WOLFEN)
    stage.add(1, "", 100)
    stage.table.gain(0, "leadership", x=15)
    assert (strategic_phase(stage), figures(stage, 1)[0]) == ([], 7)


def test_a_wolfen_chief_is_still_a_commander(stage):
    pack(stage)
    assert figures(stage, 1)[0] == 7


def test_leadership_reaches_only_the_same_altitude(stage):
    commander = stage.add(0, "Leadership/10, Flight", 30, level=1)
    aloft, below = stage.add(0, "Flight", 35, level=1), stage.add(0, "", 35)
    assert [in_aura(stage.table, commander, one) for one in (aloft, below)] == [True, False]
