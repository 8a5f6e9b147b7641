"""Casting, countermagic and mana (chapter 5)."""

import pytest

from aarklash.editions.common.mystic.reserves import Bill
from aarklash.editions.ragnarok.mystic.incantation import to_absorb
from aarklash.editions.ragnarok.mystic.mana import gems_recovered
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.states import set_morale
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.mystic.adepts import asked, cast, held, hold, incant, mage, offered
from tests.stage import Say, bow, gems

DART = "Mana Dart"


def duel(battle, own=None, enemy=None, gap=10, **reserve):
    units = battle.clash(own or mage(DART), enemy or card(count=3), gap)
    hold(battle, 0, **(reserve or {"fire": 8}))
    return units


def can_cast(battle):
    incant(battle)
    return "spell" in asked(battle)


@scene("magician", expect=4)
def test_a_magician_starts_with_gems_equal_to_his_pow(battle):
    battle.clash(mage(), card(), 10)
    battle.moment("mustered")
    return held(battle, 0)


def test_a_failed_spell_still_costs_its_gems():
    duel(battle := Battle())
    incant(battle, say=[cast()], dice={"pow": [3]})
    assert (held(battle, 0), battle.wounds()) == (6, [])


def test_each_gem_for_mastery_adds_a_die_and_the_best_counts():
    duel(battle := Battle())
    incant(battle, say=[cast(), Say("mastery", values=(2, 3))], dice={"pow": [(1, 4, 2)], "damage": [4]})
    assert (held(battle, 0), battle.wounds()) == (4, [1])


def test_a_spell_is_cast_once_on_a_target_and_no_more_than_its_frequency():
    duel(battle := Battle())
    first = offered(incant(battle, until="spell"))
    second = offered(battle.go_on(say=[cast()], dice={"pow": [2]}, until="spell"))
    assert len(first) == len(second) == 1
    assert first != second
    battle.go_on(say=[cast()], dice={"pow": [2]})
    assert not can_cast(battle)


def test_example_2538_an_adept_casts_three_of_his_four_spells():
    spells = (DART, "Warding Sigil", "Burst of Cinders", "Undertow")
    duel(battle := Battle(), mage(*spells, rank="adept"), fire=12, water=4)
    say = [cast("warding-sigil"), cast("burst-of-cinders"), cast("mana-dart")]
    left = incant(battle, say=say, dice={"pow": [1, 1, 1]}, until="spell")
    assert {name for name, _ in offered(left)} == {"mana-dart"}


@pytest.mark.parametrize(("gap", "facing", "can"), [(30, 0, True), (31, 0, False), (10, 180, False)])
def test_the_target_must_be_in_range_and_in_sight(gap, facing, can):
    battle = Battle()
    battle.add(0, mage(DART), at=(40, 60), facing=facing)
    battle.add(1, card(), at=(42.5 + gap, 60))
    hold(battle, 0, fire=2)
    assert can_cast(battle) == can


def test_in_a_fray_he_sees_an_enemy_behind_him():
    battle = Battle()
    enemy = battle.add(0, card(), at=(40, 60))
    own = battle.add(1, mage(DART), before=enemy)
    pose = battle[1].pose
    battle.table.place(own, {1: type(pose)(pose.x, pose.y, 0)})
    hold(battle, 1, fire=2)
    assert offered(incant(battle, 1, until="spell")) == [("mana-dart", 0)]


@pytest.mark.parametrize("deed", ["ran", "fled", "rout"])
def test_a_pure_magician_who_ran_or_is_routed_casts_nothing(deed):
    own, _ = duel(battle := Battle())
    if deed == "rout":
        set_morale(battle.table, own, Morale.ROUT)
    else:
        battle.table.note(own, deed)
    assert not can_cast(battle)


def test_he_casts_or_fires_and_not_both():
    own, _ = duel(battle := Battle(), mage(DART, line="POW 4, AIM 3", weapon=bow()), fire=2)
    battle.fire(own, say=[Say("usual-pace"), cast()], dice={"pow": [1]})
    assert battle.pools("aim") == []


def test_rapid_incantation_is_harder_and_leaves_him_behind_when_his_unit_runs():
    own, _ = duel(battle := Battle(), [card(count=2), mage(DART)], gap=25)
    hold(battle, 2, fire=2)
    battle.phase("first-firing", say=[Say("rapid-incantation"), cast()], dice={"pow": [4]})
    assert battle.tests("pow")[0]["difficulty"] == 9
    start = battle[2].pose
    battle.act(own, "run")
    assert (battle[2].pose, battle.unit(own).members) == (start, (0, 1))


def test_a_lone_magician_who_has_cast_loses_his_charge():
    own, _ = duel(battle := Battle(), fire=2)
    battle.phase("first-firing", say=[Say("rapid-incantation"), cast()], dice={"pow": [1]})
    battle.act(own, "charge")
    assert (battle.unit(own).order, battle.unit(own).engaged) == (Order.IMMOBILE, False)


def test_prolonged_incantation_is_easier_and_comes_later():
    duel(battle := Battle(), mage(DART, line="POW 4, INI 4"), mage(DART, line="POW 4, INI 3"), fire=2)
    hold(battle, 1, fire=2)
    say = [Say("prolonged-incantation"), Say("usual-pace"), Say("cast", 1), Say("cast", 0)]
    battle.phase("second-firing", say=say, dice={"pow": [2, 2]})
    assert [(one["subject"], one["difficulty"]) for one in battle.tests("pow")] == [(1, 8), (0, 7)]


@pytest.mark.parametrize(("die", "wounds"), [(5, []), (4, [1])])
def test_countering_must_reach_the_result_and_not_the_difficulty(die, wounds):
    duel(battle := Battle(), enemy=mage(), fire=2)
    hold(battle, 1, fire=1)
    incant(battle, say=[cast(), Say("counter")], dice={"pow": [5, die], "damage": [4] * len(wounds)})
    assert (battle.wounds(), held(battle, 1)) == (wounds, 0)


def test_a_spell_can_be_absorbed_after_a_failed_counter():
    duel(battle := Battle(), mage("Burst of Cinders"), mage(elements=("water",)), fire=3)
    hold(battle, 1, water=4)
    incant(battle, say=[cast(), Say("counter"), Say("absorb")], dice={"pow": [5, 2]})
    assert (battle.wounds(), held(battle, 1)) == ([], 0)


@pytest.mark.parametrize(("gap", "opposed"), [(0, True), (1, False)])
def test_a_personal_spell_is_opposed_only_from_contact(gap, opposed):
    duel(battle := Battle(), mage("Warding Sigil"), mage(), gap, fire=2)
    hold(battle, 1, fire=2)
    incant(battle, say=[cast(), *[Say("absorb")] * opposed], dice={"pow": [5]})
    assert battle.table.has(0, "warding-sigil") != opposed


@pytest.mark.parametrize(
    ("price", "reserve", "absorbs"),
    [
        ("fire", "water", True),
        ("fire", "darkness", True),
        ("fire", "light", False),
        ("air", "fire", False),
        ("light", "darkness", True),
        ("light", "earth", False),
        ("darkness", "darkness", True),
        ("darkness", "air", True),
    ],
)
def test_absorbing_takes_opposite_gems(price, reserve, absorbs):
    assert (to_absorb(Bill(gems(**{price: 2})), gems(**{reserve: 2})) is not None) == absorbs


def test_the_mana_recovery_table():
    rows = [
        [gems_recovered(result, category) for category in (1, 2, 3, 4)] for result in (None, 0, 1, 5, 6, 15, 20, 40)
    ]
    assert rows == [
        [0, 0, 0, 0],
        [1, 1, 2, 3],
        [2, 3, 4, 5],
        [2, 3, 4, 5],
        [4, 5, 6, 7],
        [6, 7, 8, 9],
        [8, 9, 10, 11],
        [10, 11, 12, 13],
    ]


@pytest.mark.parametrize(
    ("fields", "gap", "die", "after"),
    [
        ({}, 10, 4, 6),
        ({}, 0, 4, 4),
        ({"paths": ["hermetism"]}, 0, 4, 6),
        ({"line": "POW 4, Warrior-mage"}, 0, 4, 6),
        ({}, 10, 1, 2),
        ({"people": "bran-o-kor"}, 10, 1, 4),
        ({"rank": "virtuoso"}, 10, 4, 8),
    ],
)
def test_mana_recovery(fields, gap, die, after):
    duel(battle := Battle(), mage(**fields), gap=gap, fire=2)
    battle.phase("mana", dice={"pow": [die]})
    assert held(battle, 0) == after


@pytest.mark.parametrize(("disturbed", "after"), [(False, 8), (True, 6)])
def test_in_a_trance_he_casts_nothing_and_his_gems_do_not_count(disturbed, after):
    own, _ = duel(battle := Battle(), fire=4)
    battle.act(own, "immobile", say=[Say("trance")])
    assert not can_cast(battle)
    if disturbed:
        battle.table.note(0, "damaged")
    battle.phase("mana", dice={"pow": [2]})
    assert held(battle, 0) == after


@scene("warrior-mage", expect=[1])
def test_a_warrior_mage_casts_after_running(battle):
    own, _ = duel(battle, mage(DART, line="POW 4, Warrior-mage"))
    battle.table.note(own, "ran")
    incant(battle, say=[cast()], dice={"pow": [4], "damage": [4]})
    return battle.wounds()


@scene("spirit-of", expect=True)
def test_a_spirit_of_fire_does_not_fail_on_a_1(battle):
    duel(battle, mage("Burst of Cinders", line="POW 7, Spirit of Fire"), card(), fire=3)
    incant(battle, say=[cast()], dice={"pow": [1], "damage": [2]})
    return bool(battle.wounds())


@scene("devotion", expect=(True, 3))
def test_a_magician_sacrifices_a_devotee_for_gems(battle):
    battle.clash([card("Devotion/3"), mage(DART)], card(), 10)
    incant(battle, 1, say=[Say("devote")])
    return battle[0].out, held(battle, 1)
