"""Rituals and communions (5.5, 7.5)."""

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.rules.wounds import slay, wound
from aarklash.editions.ragnarok.units.measures import combat_dice
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.mystic.adepts import held, hold, mage, pray, priest
from tests.stage import Say

ENEMY = 10_001
BEGIN = Say("initiate")


def council(battle, ritual, *, reserves=(8, 2, 2), gap=20, enemies=6, say=()):
    """Fighter 0 is a guard, 1 the magister, and 2 and 3 the acolytes."""
    acolyte = mage(line="POW 1", elements=("water",), count=2)
    own, _ = battle.clash([card(), mage(ritual, line="POW 5", elements=("water",)), acolyte], card(count=enemies), gap)
    for fighter, count in enumerate(reserves, 1):
        hold(battle, fighter, water=count)
    battle.give(own, "march")
    battle.phase("first-firing", say=[BEGIN, *say])
    return own


def test_example_2671_a_council_shares_the_price_and_the_magister_buys_dice():
    council(battle := Battle(), "Hail of Shards", say=[Say("supply", values=(1,))] * 2)
    assert [held(battle, one) for one in (1, 2, 3)] == [2, 1, 1]
    battle.phase("second-firing", say=[Say("mastery", values=(2, 3))], dice={"pow": [(1, 3, 4)], "damage": [(2,) * 6]})
    (test,) = battle.tests("pow")
    assert (test["total"], test["difficulty"], held(battle, 1), len(battle.wounds())) == (9, 9, 0, 6)


@scene("hail-of-shards", expect=4)
def test_hail_of_shards(battle):
    council(battle, "Hail of Shards")
    battle.phase("second-firing", dice={"pow": [4], "damage": [(1, 1, 1, 1, 4, 4)]})
    return len(battle.unit(ENEMY).members)


def test_the_council_leaves_its_unit_which_keeps_its_order():
    own = council(battle := Battle(), "Hail of Shards")
    assert (battle.unit(own).members, battle.unit(own).orders) == ((0,), ("march",))
    assert all(battle.table.unit_of(one).activated for one in (1, 2, 3))


def test_a_lone_magician_performs_no_ritual():
    battle = Battle()
    battle.clash(mage("Hail of Shards"), card(), 10)
    hold(battle, 0, fire=8)
    battle.phase("first-firing")
    assert not battle.match.answers


def test_a_death_interrupts_it_and_a_success_only_avoids_the_dislocation():
    council(battle := Battle(), "Hail of Shards")
    battle.rule(lambda field: slay(field, 2), dice={"pow": [5]})
    assert (battle.table.state.rites, battle.wounds(), held(battle, 1)) == ((), [], 4)


def test_a_dislocation_takes_gems_and_wounds_for_those_that_are_missing():
    council(battle := Battle(), "Hail of Shards", reserves=(5, 2, 2))
    dice = {"pow": [2], "dislocation": [5], "damage": [4]}
    battle.rule(lambda field: slay(field, 2), say=[Say("wound", target=3)], dice=dice)
    assert (held(battle, 1), battle.damage()[0]["terms"], battle[3].out) == (0, (("source.missing-gems", 4),), True)


def test_a_target_that_stays_out_of_range_interrupts_it():
    council(battle := Battle(), "Hail of Shards", gap=55)
    battle.phase("second-firing", dice={"pow": [5]})
    assert battle.events("rite-interrupted")
    assert not battle.wounds()


def divide(battle, fighters):
    field = battle.table
    half = field.enlist(field.unit(ENEMY))
    field.transfer(fighters, half)
    return half


@scene("leaden-sky", expect=(1, 3, 10))
def test_a_price_by_numbers_is_paid_at_the_end_for_the_part_that_is_chosen(battle):
    council(battle, "Leaden Sky")
    half = divide(battle, [4, 5, 6, 7])
    battle.phase("second-firing", say=[Say("aim", target=half)], dice={"pow": [4]})
    return battle.table.value(4, Stat.ATT), battle.table.value(9, Stat.ATT), sum(held(battle, one) for one in (1, 2, 3))


def test_dividing_dissipates_a_ritual():
    council(battle := Battle(), "Leaden Sky")
    battle.phase("second-firing", dice={"pow": [4]})
    divide(battle, [4, 5])
    assert [battle.table.value(one, Stat.ATT) for one in (4, 9)] == [3, 3]


@scene("tide-of-fury", expect=[1, 2])
def test_a_long_ritual_ends_in_a_later_round(battle):
    council(battle, "Tide of Fury")
    target = battle.table.state.rites[0].troops[0] if battle.table.state.rites else 0
    battle.phase("second-firing")
    dice = [combat_dice(battle.table, target)]
    battle.table.state.round += 1
    battle.phase("second-firing", dice={"pow": [4]})
    return [*dice, combat_dice(battle.table, target)]


def conclave(battle, communion):
    pair = [priest(communion, aspects=(2, 1, 1), character=True), priest(aspects=(0, 1, 1), character=True)]
    battle.clash(pair, card(count=4), 10)
    battle.table.update(1, faith=5)
    pray(battle, 0, 8, say=[BEGIN])


def final_call(battle, **script):
    battle.play(step("divination.communions"), **script)


@scene("mantle-of-the-host", expect=(14, [4, 2], 4))
def test_example_3593_a_conclave_adds_its_aspects_and_its_faith(battle):
    conclave(battle, "Mantle of the Host")
    final_call(battle, say=[Say("bond", values=(1, 2))], dice={"faith": [(1, 2)]})
    total = sum(one["total"] for one in battle.tests("faith"))
    return total, [battle[one].faith for one in (0, 1)], battle.table.value(0, Stat.RES)


@scene("verdict-of-heaven", expect=[1, 1, 0, 0])
def test_verdict_of_heaven(battle):
    conclave(battle, "Verdict of Heaven")
    final_call(battle, dice={"faith": [2], "damage": [(1, 1, 4, 4)]})
    return battle.wounds()


def test_a_wound_breaks_a_communion_and_empties_the_conclave():
    conclave(battle := Battle(), "Verdict of Heaven")
    battle.rule(lambda field: wound(field, 1, 1))
    assert (battle.table.state.rites, battle[0].faith, battle[1].faith) == ((), 0, 0)


def test_a_conclave_that_lacks_an_aspect_cannot_begin():
    battle = Battle()
    battle.clash([priest("Verdict of Heaven", aspects=(1, 1, 0)), priest()], card(), 10)
    battle.phase("divination")
    assert not battle.match.answers
