"""Temporary Faith, miracles and censure (chapter 7)."""

import pytest

from aarklash.editions.ragnarok.units.measures import wound_levels
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.mystic.adepts import asked, call, pray, priest, problems
from tests.stage import Say


def faith_among(battle, faithful, *others, enemies=None):
    battle.add(0, faithful, at=(40, 60))
    for place, one in enumerate(others):
        battle.add(0, one, at=(36 - 3 * place, 60), front=one.count)
    battle.add(1, enemies or card(), at=(46, 60), front=5)
    battle.phase("divination")
    return battle[0].faith


def test_example_3447_four_friends_give_a_devout_two_points():
    assert faith_among(Battle(), priest(), card(count=4)) == 2


@pytest.mark.parametrize(("rank", "points"), [("zealot", 3), ("dean", 5), ("avatar", 5)])
def test_higher_ranks_need_fewer_believers(rank, points):
    assert faith_among(Battle(), priest(rank=rank), card(count=4)) == points


@pytest.mark.parametrize(
    ("other", "points"),
    [
        (card("DIS 0"), 1),
        (card(people="sessairs"), 1),
        (card("Stateless"), 1),
        (card("Mercenary", people="ways-of-light"), 2),
        (card("Mercenary", people="paths-of-destiny"), 1),
    ],
)
def test_who_is_a_believer(other, points):
    assert faith_among(Battle(), priest(rank="dean"), other) == points


@scene("iconoclast", expect=4)
def test_an_iconoclast_counts_his_enemies(battle):
    return faith_among(
        battle, priest(line="Iconoclast", rank="dean"), card(), enemies=card("Loyal/2", 3, people="dirz")
    )


@scene("loyal", expect=5)
def test_the_loyal_give_their_points_directly(battle):
    return faith_among(battle, priest(), card("Loyal/2", 2))


@scene("thaumaturgist", expect=2)
def test_a_thaumaturgists_aura_grows_with_his_wounds(battle):
    battle.add(0, priest(line="Thaumaturgist", rank="dean", character=True), at=(40, 60))
    battle.add(0, card(), at=(24, 60))
    battle.table.update(0, wounds=1)
    battle.phase("divination")
    return battle[0].faith


def rebuke(battle, *faces, faithful=None, enemy=None, gap=10, points=3, say=(), heard=True):
    battle.clash(faithful or priest("Rebuke"), enemy or card(), gap)
    battle.table.update(1, faith=3 * bool(enemy))
    pray(battle, 0, points, say=[call(), *say], dice={"faith": faces, "damage": [4] * heard})
    return bool(battle.wounds()), battle[0].faith


def test_fervour_is_paid_only_when_the_call_is_heard_and_may_leave_him_below_0():
    assert rebuke(Battle(), 3, heard=False) == (False, 3)
    assert rebuke(Battle(), 6, points=1) == (True, -1)


def test_strengthening_the_bond_trades_points_for_dice():
    battle = Battle()
    assert rebuke(battle, (2, 5), say=[Say("bond", values=(1, 2))]) == (True, 0)
    assert battle.tests("faith")[0]["total"] == 7


def test_censure_cancels_point_for_point():
    battle = Battle()
    assert rebuke(battle, 4, enemy=priest(), say=[Say("censure", values=(1,))], heard=False) == (False, 2)
    assert battle[1].faith == 2


def test_censured_to_0_he_makes_no_roll():
    assert rebuke(Battle(), enemy=priest(), say=[Say("censure", values=(3,))], heard=False) == (False, 0)


@pytest.mark.parametrize("hindrance", ["contact", "damaged", "ran", "fired"])
def test_what_keeps_a_faithful_from_calling(hindrance):
    battle = Battle()
    battle.clash(priest("Rebuke"), card(), 0 if hindrance == "contact" else 10)
    battle.table.note(0, hindrance)
    pray(battle, 0, 3)
    assert asked(battle) == []


def test_the_most_disciplined_calls_first():
    battle = Battle()
    battle.clash(priest("Rebuke", line="DIS 2"), priest("Rebuke", line="DIS 5"), 10)
    assert battle.phase("divination", until="miracle").seat == 1


@scene("faithful", expect=(True, -1))
def test_a_griffin_reads_a_5_as_a_6(battle):
    return rebuke(battle, 5, faithful=priest("Rebuke", people="akkylannie"), points=1)


@scene("exalted", expect=(True, 4))
def test_the_exalted_do_not_fail_on_a_1(battle):
    return rebuke(battle, 1, faithful=priest("Rebuke", line="Exalted"), points=6)


@scene("warrior-monk", expect=(True, 1))
def test_a_warrior_monk_calls_in_a_fray(battle):
    return rebuke(battle, 4, faithful=priest("Rebuke", line="Warrior-monk"), gap=0)


def test_a_warrior_monk_who_is_a_warrior_mage_has_one_more_wound_level_and_not_two():
    battle = Battle()
    battle.clash(priest(line="POW 2, Warrior-monk, Warrior-mage"), priest(line="Warrior-monk"), 10)
    assert [wound_levels(battle.table, one) for one in (0, 1)] == [2, 2]


@scene("martyr", expect=(True, 2, 0))
def test_a_faithful_sacrifices_a_martyr(battle):
    own, _ = battle.clash([card("Martyr/2"), priest("Rebuke")], card(), 10)
    pray(battle, 1, 0, say=[Say("martyr")])
    return battle[0].out, battle[1].faith, battle.unit(own).bled


@pytest.mark.parametrize(
    ("miracle", "rules"),
    [
        ("Rebuke", set()),
        ("Celestial Archer", set()),
        ("Hallowed Edge", {"aspects"}),
        ("Mark of Blood", {"aspects", "cult"}),
    ],
)
def test_example_3422_her_cult_and_her_aspects_limit_her_miracles(miracle, rules):
    priestess = priest(miracle, aspects=(0, 2, 1), cult="merin", people="akkylannie")
    assert problems(priestess, people="akkylannie") == rules
