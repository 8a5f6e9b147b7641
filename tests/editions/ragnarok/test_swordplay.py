import pytest

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.melee.attacks import attack_test, counter_penalty
from aarklash.editions.ragnarok.rules.dice import passes
from aarklash.editions.ragnarok.rules.dice import test_of as spec_of
from aarklash.editions.ragnarok.state import Fray, Phase
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.fights import (
    FIRST,
    SECOND,
    aims,
    beset,
    blow,
    devastations,
    dice,
    fight,
    hero,
    losses,
    passed,
    rolled,
    surround,
)
from tests.stage import Say


def charging(battle, *cards):
    first, second = battle.clash(*cards)
    battle.table.update_unit(first, charged=(second,))


def succeeds(battle, line, stat, difficulty, *faces):
    battle.clash(card(line), card(), gap=20)
    test = spec_of(battle.table, 0, stat, ("source.announced", difficulty))
    battle.rule(lambda field: passes(field, 0, test), dice={stat.value: faces})
    return bool(battle.events("test-passed"))


def strength(battle):
    return [sum(value for _, value in one["terms"]) for one in battle.events("damage", "damage-altered")]


@scene("ambidextrous", expect=([5], 1))
def test_ambidextrous_counters_at_the_plain_difficulty(battle):
    blow(battle, card(), card("Ambidextrous"), att=[4, 1], parry=[2])
    return [one["difficulty"] for one in battle.pools("def")], rolled(battle, "att", 1)


@scene("counter-attack", expect=([7], 1))
def test_counter_attack_lets_troops_counter(battle):
    blow(battle, card(), card("Counter-attack"), say=[Say("defend", values=(0, 1))], att=[4, 1], parry=[4])
    return [one["difficulty"] for one in battle.pools("def")], rolled(battle, "att", 1)


@pytest.mark.parametrize(
    ("line", "penalty"), [("", 2), ("Counter-attack", 1), ("Ambidextrous", 0), ("Ambidextrous, Counter-attack", 0)]
)
def test_what_a_counter_attack_costs_a_character(line, penalty):
    (battle := Battle()).clash(hero(line), card())
    assert counter_penalty(battle.table, 0, 1) == penalty


@scene("authority", expect=1)
def test_authority_splits_the_fray_in_place_of_the_tactician(battle):
    battle.clash(card(count=2), card("Authority", 3))
    return fight(battle, ini=[], until="split").seat


def test_authority_on_both_sides_has_no_effect():
    (battle := Battle()).clash(card("Authority", 2), card("Authority", 3))
    assert fight(battle, ini=[], until="split").seat == 0


@scene("brutal", expect=([1], [1]))
def test_brutal_rolls_a_five_again_and_adds_a_later_one(battle):
    blow(battle, card("Brutal"), card("RES 14"), say=[aims(10)], att=[5, 1], parry=[2], damage=[6, 1])
    return passed(battle, "att"), battle.wounds()


@scene("brutish-charge", expect=([1], [1]))
def test_brutish_charge_adds_one_to_both_dice(battle):
    charging(battle, card("Brutish charge"), card())
    fight(battle, say=[dice(1, 0, 1), aims(8)], att=[4], parry=[2], damage=[3])
    return passed(battle, "att"), battle.wounds()


def test_brutish_charge_does_nothing_without_a_charge():
    blow(battle := Battle(), card("Brutish charge"), card(), say=[aims(8)], att=[4])
    assert passed(battle, "att") == [0]


@scene("feint", expect=(0, 0, [1]))
def test_feint_gives_up_hits_to_cancel_attack_and_defence_dice(battle):
    battle.clash(card("Feint", 3), hero())
    say = [dice(3, 1, 1), Say("feint", name="attack"), Say("feint", name="defence")]
    surround(battle, 3, 0, 1, 2)
    fight(battle, say=say, att=[(4, 4, 4)], damage=[4])
    return rolled(battle, "att", 1), rolled(battle, "def", 1), battle.wounds()


@pytest.mark.parametrize("line", ["Fencer", "Master swordsman", "Fencer, Master swordsman"])
def test_a_fencer_takes_one_off_the_parry_and_is_never_countered(line):
    blow(battle := Battle(), card(line), card("DEF 9, Ambidextrous"), att=[4], parry=[3])
    assert (passed(battle, "def"), rolled(battle, "att", 1)) == ([1], 0)


@scene("fencer", expect=[0])
def test_against_a_fencer_a_two_fails(battle):
    blow(battle, card("Fencer"), card("DEF 9"), att=[4], parry=[2], damage=[2])
    return passed(battle, "def")


@scene("master-swordsman", expect=([1], [0]))
def test_a_master_swordsman_rolls_a_five_again(battle):
    blow(battle, card("Master swordsman"), card("DEF 9"), say=[aims(10)], att=[5, 1], parry=[2], damage=[2])
    return passed(battle, "att"), passed(battle, "def")


@scene("fierce", expect=[0, 1])
def test_fierce_strikes_though_slain(battle):
    battle.clash(card(), card("Fierce"))
    fight(battle, att=[4, 4], damage=[4, 4])
    return losses(battle)


@scene("implacable", expect=([1, 2, 3], 2))
def test_example_5625_implacable_2_gives_two_devastating_attacks_and_no_third(battle):
    beset(battle, card("Implacable/2"), card(count=4))
    fight(battle, att=[4, 4, 4, 1], damage=[4, 4, 4])
    return losses(battle), len(devastations(battle))


def test_example_5706_implacable_is_used_up_by_a_kill_that_did_not_need_it():
    beset(battle := Battle(), card("STR 11, Implacable/1"), card(count=3))
    fight(battle, att=[4, 4, 1], damage=[5, 3])
    assert (battle.wounds(), len(devastations(battle))) == ([2, 1], 1)


@scene("master-strike", expect=[8, 3])
def test_troops_make_a_master_strike_with_each_attack_that_beats_the_difficulty_by_five(battle):
    battle.clash(card("ATT 4, Master strike/2", 2), card(count=2))
    fight(battle, say=[aims(3, "master-strike")], att=[(5, 4)], damage=[4, 4])
    return strength(battle)


def test_a_character_adds_x_to_his_master_strike():
    (battle := Battle()).clash(hero("Master strike/2"), card())
    fight(battle, say=[aims(6, "master-strike")], att=[3], damage=[4])
    assert strength(battle) == [11]


@scene("possessed", expect=5)
def test_example_5804_five_possessed_losses_cost_two_attack_dice(battle):
    battle.clash(card(count=7), card("Possessed", 7))
    fight(battle, att=[(4, 4, 4, 4, 4, 1, 1), (1,) * 5], damage=[(4,) * 5])
    return rolled(battle, "att", 1)


@pytest.mark.parametrize(("wounds", "bonus"), [(0, 0), (1, 1), (2, 2), (3, 0)])
def test_example_5878_each_wound_adds_to_a_possessed_attack_until_he_is_slain(wounds, bonus):
    (battle := Battle()).clash(hero("Possessed", size="small"), card())
    battle.table.update(0, wounds=wounds)
    assert sum(value for _, value in attack_test(battle.table, 0, About(1, melee=True), 5).on_die) == bonus


def test_only_the_wounded_among_the_possessed_have_the_bonus():
    (battle := Battle()).clash(card("Possessed", 2, size="large", cost=30), card(count=2))
    battle.table.update(1, wounds=1)
    fight(battle, say=[dice(2, 0, 2), aims(8)], att=[4, 4], parry=[(1, 1)], damage=[2])
    assert [(one["subject"], one["passed"]) for one in battle.pools("att")] == [(1, 1), (0, 0)]


@scene("sequence", expect=(4, 1))
def test_sequence_lets_troops_buy_a_die_each(battle):
    battle.clash(card("Sequence", 2), card(count=2))
    fight(battle, say=[dice(2, 0, 2), Say("extra-die")], att=[(1,) * 4])
    return rolled(battle, "att", 0), battle.table.value(1, Stat.DEF)


def test_sequence_halves_the_price_for_a_character():
    (battle := Battle()).clash(hero("Sequence"), card())
    assert fight(battle, ini=SECOND, until="dice").options[-1].values == (1,)


@scene("war-horse", expect=([1], [1]))
def test_a_war_horse_adds_one_and_a_one_hits(battle):
    blow(battle, card("War-horse"), card("DEF 2, War-horse"), say=[aims(5)], att=[1], parry=[2])
    return passed(battle, "att"), passed(battle, "def")


def test_a_war_horse_does_not_help_in_the_round_of_a_charge():
    charging(battle := Battle(), card("War-horse"), card())
    fight(battle, say=[dice(1, 0, 1)], att=[1])
    assert passed(battle, "att") == [0]


@scene("additional-limb", expect=[(5, 2), (5, 2)])
def test_additional_limb_swaps_att_and_def_for_the_whole_side(battle):
    battle.clash(card("ATT 2, DEF 5, Additional limb", 2), card(count=2))
    fight(battle, say=[Say("adopt")], until="dice")
    return [(battle.table.value(one, Stat.ATT), battle.table.value(one, Stat.DEF)) for one in (0, 1)]


@scene("war-fury", expect=([(3, 0), (2, 1)], [2]))
def test_war_fury_forces_attack_and_rolls_misses_again(battle):
    battle.clash(card("War fury", 3), card(count=3))
    asked = fight(battle, say=[Say("adopt"), dice(3, 0, 3)], until="dice")
    battle.go_on(dice={"att": [(4, 1, 1), (4, 1)], "def": [(4, 4, 4)]})
    return [one.values for one in asked.options], passed(battle, "att")


def test_no_war_fury_after_parrying_a_devastating_attack():
    beset(battle := Battle(), hero("STR 11"), card(), card("War fury", size="large", cost=50))
    say = [dice(0, 1, 0), dice(2, 0, 1), dice(0, 0, 1)]
    fight(battle, ini=FIRST * 2, say=say, att=[4, 4], parry=[4], damage=[5])
    assert battle.events("gains") == []


@scene("born-killer", expect=([1], [1]))
def test_a_born_killer_rolls_failed_attacks_and_parries_again(battle):
    blow(battle, card("Born killer"), card("Born killer"), att=[1, 4], parry=[1, 4])
    return passed(battle, "att"), passed(battle, "def")


def test_a_born_killer_in_a_fury_rolls_damage_again_but_nothing_of_a_devastating_attack():
    beset(battle := Battle(), card("STR 11, Born killer, War fury"), card(count=2))
    fight(battle, att=[1, 4, 1, 1], damage=[1, 5])
    assert (battle.wounds(), passed(battle, "att", subject=0)) == ([2], [1, 0])


def test_a_one_does_not_fail_the_courage_of_a_born_killer():
    assert succeeds(Battle(), "Born killer", Stat.COU, 4, 1)


@scene("cursed-by-the-gods", expect=False)
def test_the_cursed_never_roll_a_six_again(battle):
    return succeeds(battle, "Cursed by the Gods", Stat.INI, 10, 6)


def test_the_cursed_do_not_roll_damage_again():
    blow(battle := Battle(), card("Cursed by the Gods"), card("RES 14"), att=[4], parry=[1], damage=[6])
    assert battle.wounds() == [0]


@scene("hardened", expect=True)
def test_the_hardened_roll_a_five_again_and_add_a_one(battle):
    return succeeds(battle, "Hardened", Stat.DIS, 10, 5, 1)


@scene("loved-by-the-gods", expect=True)
def test_the_loved_roll_a_four_again_and_add_a_one(battle):
    return succeeds(battle, "Loved by the Gods", Stat.COU, 10, 4, 1)


@scene("vivacity", expect=True)
def test_vivacity_is_not_failed_by_a_one(battle):
    return succeeds(battle, "Vivacity", Stat.INI, 4, 1)


def stalk(battle, **script):
    battle.table.state.fray = Fray(tuple(unit.id for unit in battle.table.state.units))
    battle.play(step("moment.all", "before-splitting"), phase=Phase.COMBAT, **script)


def behind_the_lines(battle):
    """An Assassin, fighter 2, stands behind two troops who face two, with an enemy Character, 5, behind those."""
    own = battle.add(0, card(count=2), hero("Assassin"), at=(40, 60), front=2)
    battle.add(1, card(count=2), hero(), before=own, front=2)
    field = battle.table
    for fighter, x, y, facing in (
        (0, 40, 60, 0),
        (1, 40, 62.5, 0),
        (2, 37.5, 60, 0),
        (3, 42.5, 60, 180),
        (4, 42.5, 62.5, 180),
        (5, 45, 60, 180),
    ):
        field.place(field[fighter].unit, {fighter: Pose(x, y, facing)})


@scene("assassin", expect=True)
def test_an_assassin_steps_up_to_a_character_behind_the_lines(battle):
    behind_the_lines(battle)
    stalk(battle, say=[Say("stalk", target=5)])
    return 5 in battle[2].foes


def test_an_assassin_may_trade_places_with_a_comrade():
    behind_the_lines(battle := Battle())
    stalk(battle, say=[Say("trade-places")])
    assert (battle[2].foes, battle[0].foes, battle[0].pose) == ((3,), (), Pose(37.5, 60, 0))


def test_only_the_first_damage_roll_of_a_charging_assassin_is_the_better_of_two():
    charging(battle := Battle(), hero("Assassin"), hero())
    fight(battle, att=[(4, 4), (1, 1)], damage=[(1, 4), 2])
    assert battle.wounds() == [1, 0]


def test_an_assassin_gains_nothing_against_another():
    charging(battle := Battle(), card("Assassin"), card("Assassin"))
    fight(battle, att=[4], damage=[4])
    assert losses(battle) == [1]
