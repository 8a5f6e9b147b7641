from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.melee.frays import split
from aarklash.editions.ragnarok.state import Morale
from aarklash.editions.ragnarok.units.measures import combat_dice
from aarklash.editions.ragnarok.units.states import set_morale
from tests.editions.ragnarok.battles import Battle, card
from tests.editions.ragnarok.fights import (
    FIRST,
    REAR,
    SECOND,
    aims,
    beset,
    blow,
    devastations,
    dice,
    fight,
    hero,
    large,
    losses,
    passed,
    put,
    rolled,
)
from tests.stage import Say


@pytest.fixture
def battle():
    return Battle()


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([*product(range(4), range(4, 8))]), unique=True), st.data())
def test_after_any_splitting_everyone_fights_and_each_fight_has_a_lone_side(contacts, data):
    wanted = data.draw(st.lists(st.sampled_from(contacts), unique=True)) if contacts else []
    pairs = split(contacts, wanted)
    fighters = [one for pair in pairs for one in pair]
    assert {*fighters} == {one for pair in contacts for one in pair}
    assert all(min(map(fighters.count, pair)) == 1 for pair in pairs)


def test_the_tactician_may_change_the_suggested_split(battle):
    battle.clash(card(count=2), card(count=3))
    battle.table.state.tactician = 1
    asked = fight(battle, ini=[], until="split")
    change = asked.options[1]
    battle.go_on(say=[Say("pair", change.subject, change.target)], until="dice", dice={"ini": FIRST})
    assert asked.seat == 1
    assert (change.subject, change.target) in battle.table.state.fray.pairs


def test_example_3784_units_joined_by_contact_are_one_fray(battle):
    first = battle.add(0, card(), at=(40, 60))
    second, third = battle.add(0, card(), at=(10, 10)), battle.add(1, card(), before=first)
    put(battle, 1, 2, REAR)
    battle.combat(until="combat")
    assert {*battle.table.state.fray.units} == {first, second, third}


def test_example_3800_the_better_initiative_places_last_and_strikes_first(battle):
    battle.clash(hero("INI 4"), hero("INI 4"))
    fight(battle, ini=[3, 2], att=[(1, 1), (1, 1)])
    assert [one["total"] for one in battle.tests("ini")] == [7, 6]
    assert [one["subject"] for one in battle.events("places", "pool")] == [1, 0, 0, 1]


@pytest.mark.parametrize(("face", "hits"), [(2, 0), (3, 1)])
def test_example_3864_attack_5_needs_a_three_for_difficulty_8(battle, face, hits):
    blow(battle, card("ATT 5"), card("DEF 9"), say=[aims(8)], att=[face], parry=[2] * hits)
    assert passed(battle, "att") == [hits]


@pytest.mark.parametrize(("face", "parried"), [(1, 0), (2, 1)])
def test_example_3870_an_attack_may_be_easier_than_the_defence_which_still_fails_on_a_one(battle, face, parried):
    blow(battle, card("ATT 3"), card("DEF 6"), say=[aims(5)], att=[2], parry=[face], damage=[2] * (1 - parried))
    assert passed(battle, "def") == [parried]


@pytest.mark.parametrize(("face", "parried"), [(3, 0), (4, 1)])
def test_example_3872_the_parry_has_the_difficulty_of_the_attack(battle, face, parried):
    blow(battle, card("ATT 5"), card("DEF 4"), say=[aims(8)], att=[3], parry=[face], damage=[2] * (1 - parried))
    assert passed(battle, "def") == [parried]


def champions(battle):
    """A champion duels another and misses, and keeps a defence die for two puppets, who need no Initiative."""
    beset(battle, hero("ATT 5, DEF 4, RES 7"), hero("ATT 6, DEF 4"), card("STR 5", 2))
    say = [dice(1, 1, 1), dice(0, 1, 1), aims(8), aims(10), Say("defend", 0, values=(1, 0))]
    fight(battle, say=say, att=[2, 3, (4, 4)], parry=[5], damage=[5])


def test_example_3910_a_defence_die_that_was_not_needed_serves_in_the_next_combat(battle):
    champions(battle)
    assert (passed(battle, "att", subject=1), passed(battle, "def", subject=0)) == ([0], [1])


def test_example_3934_with_no_dice_to_place_there_is_no_initiative_test(battle):
    champions(battle)
    assert (len(battle.events("combat")), len(battle.tests("ini")), battle[0].wounds) == (2, 2, 1)


def test_dice_are_not_kept_from_one_round_to_the_next(battle):
    battle.clash(card(), card())
    fight(battle, say=[dice(1, 0, 1), dice(0, 0, 1)])
    assert battle[0].guard == 1
    battle.rule(lambda field: field.ruleset.edition.steps["round.end"](field) or setattr(field.state, "agenda", ()))
    assert (battle[0].guard, battle[0].spent) == (0, 0)


def test_example_3959_3962_3964_a_troll_goes_from_one_devastating_attack_to_the_next(battle):
    beset(battle, large("STR 11, RES 14", cost=60), card("RES 3", 3), hero("RES 4"))
    at_the_puppets, at_the_hero = Say("devastate", target=2), Say("devastate", target=4)
    fight(
        battle,
        ini=SECOND,
        say=[at_the_puppets, at_the_hero, Say("defend", 4, values=(1, 0)), Say("reroll")],
        att=[(1, 1, 1), (1, 4), 4, 4, 4],
        parry=[1],
        damage=[5, 5, 6, 6, 3],
    )
    assert (battle.wounds(), devastations(battle)) == ([2, 2, 4, 1], [(0, 2), (0, 4), (0, 3)])
    assert losses(battle) == [1, 2, 3, 4]


@pytest.mark.parametrize(("wounded", "more"), [(0, []), (1, [(0, 2)])], ids=["3974-unhurt", "3978-wounded"])
def test_example_3974_3978_a_devastating_attack_needs_more_wounds_than_are_left(battle, wounded, more):
    beset(battle, card("STR 11"), large(count=2))
    battle.table.update(1, wounds=wounded)
    say = [dice(1, 0, 2), Say("wound", target=1)]
    fight(battle, say=say, att=[4, *[1] * wounded], parry=[(1, 1)], damage=[5])
    assert (losses(battle), devastations(battle)) == ([1], more)


def test_example_4106_a_fighter_killed_before_his_combat_never_uses_the_die_that_he_kept(battle):
    beset(battle, card(), card(), card(name="Templar"))
    fight(battle, say=[dice(0, 0, 0)], att=[4], damage=[4])
    assert (losses(battle), len(battle.events("combat"))) == ([0], 1)


def test_example_4109_only_a_killer_with_another_opponent_makes_a_devastating_attack(battle):
    battle.clash(card("STR 11", 2), card(count=3))
    pairs = split([(one, foe) for one in (0, 1) for foe in battle[one].foes])
    busy = next(one for one in (0, 1) if [pair[0] for pair in pairs].count(one) == 2)
    lone = [Say("wound", target=foe) for one, foe in pairs if one != busy]
    fight(battle, say=[dice(2, 0, 3), *lone], att=[(4, 4), 1], parry=[(1, 1, 1)], damage=[(5, 5)])
    assert (battle.wounds(), len(losses(battle))) == ([2, 2], 2)
    assert [attacker for attacker, _ in devastations(battle)] == [busy]


def test_example_4117_two_losses_cost_two_attack_dice(battle):
    battle.clash(card(count=7), card(count=8))
    fight(battle, say=[dice(0, 5, 2)], att=[(4, 4, 1, 1, 1), (1,) * 6], damage=[(4, 4)])
    assert rolled(battle, "att", 1) == 6


def test_example_4124_two_crushing_rolls_on_one_victim_give_two_devastating_attacks(battle):
    beset(battle, large("STR 11", cost=60, character=True), card(), card(count=3, name="Royal guard"))
    say = [dice(1, 0, 1), dice(0, 3, 0), dice(2, 0, 3)]
    fight(battle, say=say, att=[(4, 4, 1), 1, 1], parry=[1], damage=[(5, 5)])
    assert (losses(battle), devastations(battle)) == ([1], [(0, 2), (0, 2)])


def test_rolls_that_only_together_exceed_the_levels_give_no_devastating_attack(battle):
    beset(battle, hero("STR 11"), hero(), card())
    fight(battle, say=[dice(0, 2, 0), dice(2, 0, 1)], att=[(4, 4)], damage=[(5, 5)])
    assert (battle.wounds(), losses(battle), devastations(battle)) == ([2, 2], [1], [])


def test_a_devastating_attack_may_be_countered_at_once(battle):
    beset(battle, card("STR 11"), card(), hero())
    say = [Say("defend", 2, values=(0, 1))]
    fight(battle, say=say, att=[4, 4, 4], parry=[4], damage=[5, 4])
    assert (devastations(battle), losses(battle)) == ([(0, 2)], [0, 1])


def test_example_4154_four_survivors_keep_four_of_five_attack_dice(battle):
    battle.clash(card(count=7), card(count=9))
    for target, free in enumerate([one for one in range(7, 16) if not battle[one].foes]):
        put(battle, free, target, REAR)
    say = [dice(7, 5, 4), dice(0, 5, 2)]
    fight(battle, say=say, att=[(4,) * 5, (1,) * 4], parry=[(1,) * 4], damage=[(4,) * 5])
    assert rolled(battle, "att", 1) == 4


def test_example_4156_survivors_with_two_dice_each_keep_all_four(battle):
    battle.clash(card(count=3), large(count=3, cost=50))
    say = [dice(3, 4, 2)]
    fight(battle, say=say, att=[(4, 4, 4), (1,) * 4], parry=[(4, 1)], damage=[(4, 4)])
    assert (len(losses(battle)), rolled(battle, "att", 1)) == (1, 4)


def test_example_4166_a_character_buys_one_die_for_two_att_and_two_def(battle):
    beset(battle, hero("ATT 6, DEF 4"), card(count=3))
    asked = fight(battle, say=[Say("extra-die")], until="dice")
    field = battle.table
    assert (field.value(0, Stat.ATT), field.value(0, Stat.DEF), combat_dice(field, 0)) == (4, 2, 3)
    assert "extra-die" not in [one.verb for one in asked.options]


def test_no_die_is_bought_with_points_that_he_lacks(battle):
    battle.clash(hero("DEF 1"), card())
    assert "extra-die" not in [one.verb for one in fight(battle, ini=SECOND, until="dice").options]


def test_no_die_is_bought_after_a_test(battle):
    beset(battle, hero(), card(), card(name="Other"))
    say = [dice(1, 0, 1), dice(0, 1, 0), dice(2, 0, 1)]
    asked = fight(battle, ini=FIRST * 2, say=say, att=[1], until="dice")
    assert [one.values for one in asked.options] == [(1, 0), (0, 1)]


def test_example_4198_one_die_parries_and_one_counter_attacks(battle):
    beset(battle, hero("DEF 5"), card(count=2))
    say = [dice(0, 0, 2), aims(6), Say("defend", values=(1, 1))]
    fight(battle, ini=SECOND, say=say, att=[(4, 4), 1], parry=[3, 2])
    assert [(one["difficulty"], one["passed"]) for one in battle.pools("def")] == [(8, 1), (6, 1)]
    assert rolled(battle, "att", 0) == 1


@pytest.mark.parametrize("hindrance", ["magician", "rout"])
def test_neither_a_magician_nor_a_character_in_rout_counter_attacks(battle, hindrance):
    unit, _ = battle.clash(hero("DEF 9, POW 3" if hindrance == "magician" else "DEF 9"), card())
    if hindrance == "rout":
        set_morale(battle.table, unit, Morale.ROUT)
    fight(battle, ini=SECOND, say=[dice(0, 0, 2)] * (hindrance != "rout"), att=[4], parry=[(5, 5)])
    assert (passed(battle, "def"), rolled(battle, "att", 0)) == ([2], 0)


def test_a_defence_die_may_be_held_back_against_a_counter_attack(battle):
    beset(battle, hero("DEF 9"), card(count=2))
    say = [dice(1, 1, 1), dice(0, 1, 1), Say("defend", 1, values=(0, 0))]
    fight(battle, say=say, att=[4, 4, 4], parry=[5, 5], damage=[4])
    assert (len(losses(battle)), rolled(battle, "def", 1)) == (1, 1)


def test_the_slain_take_their_defence_dice_with_them(battle):
    beset(battle, hero("DEF 9, Implacable/1"), card(count=3))
    say = [dice(1, 1, 2), dice(0, 1, 1), *[Say("defend", values=(0, 0))] * 2]
    fight(battle, say=say, att=[4, 4, 4, 4], parry=[5, 5], damage=[4, 4])
    assert (len(losses(battle)), rolled(battle, "def", 1)) == (2, 1)


def test_example_4202_a_master_strike_adds_its_difficulty_to_strength(battle):
    battle.clash(hero("ATT 5, STR 5"), card("RES 10"))
    fight(battle, say=[aims(8, "master-strike")], att=[4], damage=[4])
    assert sum(value for _, value in battle.events("damage")[0]["terms"]) == 13
