import pytest

from tests.editions.c3.abilities.plays import (
    CRITICAL,
    DEAD,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    UNHURT,
    apart,
    archer,
    blow,
    charge,
    difficulties,
    fight,
    fire,
    hand,
    health,
    never_offered,
    place,
    totals,
)
from tests.scenes import scene
from tests.stage import REAR, Say

COUNTER = Say("parry-with", values=(1,), name="counter-attack")
MASTER_STRIKE = Say("attack-with", name="master-strike")
FURY = Say("adopt", 0, name="fury")


def defend(stage, *say, blows=1, **dice):
    """Fighter 1 attacks fighter 0, who has both dice in defence. Returns the health of fighter 1."""
    fight(stage, place(1, blows, 2 - blows), place(0, 0, 2), *say, **dice)
    return health(stage, 1)


def attacks(stage):
    return [(one["subject"], one["target"], one["name"]) for one in stage.events("attack", "attack-with")]


@scene("ambidextrous", expect=SERIOUS)
def test_ambidextrous_strikes_back_after_a_parry_by_2(stage):
    stage.duel("Ambidextrous")
    return defend(stage, Say("parry"), NO_PARRY, att=[2, 4], parry=[4], damage=[(3, 4)])


def test_ambidextrous_earns_nothing_by_1(stage):
    stage.duel("Ambidextrous")
    assert defend(stage, att=[2], parry=[3]) == UNHURT


def test_ambidextrous_may_roll_a_6_again_for_the_margin(stage):
    stage.duel("Ambidextrous", "ATT 4")
    assert defend(stage, Say("reroll"), NO_PARRY, att=[5, 4], parry=[6, 2], damage=[(3, 4)]) == SERIOUS


@pytest.mark.parametrize(("choice", "att", "left"), [("strike-back", [1, 1], 1), ("keep-defence", [1], 2)])
def test_ambidextrous_may_trade_his_die_when_the_attack_fails(stage, choice, att, left):
    stage.duel("Ambidextrous")
    fight(stage, place(1, 2, 0), place(0, 0, 2), Say(choice), att=att, until="parry")
    assert stage.table.hand(0).defence == left


def test_a_won_attack_comes_at_once_and_is_no_master_strike(stage):
    stage.duel("Ambidextrous, Master strike/2")
    defend(stage, blows=2, att=[2, 1, 2], parry=[4, 2])
    assert attacks(stage) == [(1, 0, ""), (0, 1, "ambidextrous"), (1, 0, "")]


def test_sustained_defence_rules_out_ambidextrous_and_counter_attacks(stage):
    stage.duel("Ambidextrous, Counter-attack", "Born killer")
    fight(stage, place(1, 3, 0), place(0, 1, 1), Say("sustain"), att=[1, 2, 1, 2], parry=[5, 5])
    assert attacks(stage) == [(0, 1, ""), *[(1, 0, "")] * 3]


def test_one_parry_earns_one_attack(stage):
    stage.duel("Ambidextrous, Counter-attack")
    defend(stage, COUNTER, att=[2, 1], parry=[5])
    assert attacks(stage) == [(1, 0, ""), (0, 1, "counter-attack")]


@scene("born-killer", expect=CRITICAL)
def test_a_born_killer_has_a_third_die(stage):
    stage.duel("Born killer")
    fight(stage, place(1, 0, 2), place(0, 3, 0), *[NO_PARRY] * 3, att=[4] * 3, damage=[(2, 3)] * 3)
    return health(stage, 1)


@scene("born-killer", expect=([], [0]))
def test_a_born_killer_needs_no_die_up_to_his_courage(stage):
    apart(stage, "FEAR 5", "COU 5, Born killer")
    charge(stage)
    return stage.tests("cou"), stage.table.foes(1)


@pytest.mark.parametrize(("role", "faces"), [(None, []), ("standard-bearer", [1])])
def test_a_born_killer_counts_a_commanders_courage_but_no_bonus(stage, role, faces):
    apart(stage, "FEAR 5", "COU 4, Born killer")
    stage.add(1, "COU 5, Leadership/10", 45, 36, role=role)
    charge(stage, cou=faces)
    assert stage.table.has(1, "rout") == bool(faces)


@scene("counter-attack", expect=([7], SERIOUS))
def test_a_counter_attack_is_a_parry_2_harder(stage):
    stage.duel("Counter-attack")
    wound = defend(stage, COUNTER, NO_PARRY, att=[2, 4], parry=[4], damage=[(3, 4)])
    return difficulties(stage, "def"), wound


def test_a_counter_attack_that_falls_short_parries_nothing(stage):
    stage.duel("Counter-attack")
    assert (defend(stage, COUNTER, att=[2], parry=[3], damage=[(3, 4)]), health(stage, 0)) == (UNHURT, SERIOUS)


def test_a_failed_attack_forces_the_counter_attack_and_costs_its_dice(stage):
    stage.duel("Counter-attack")
    defend(stage, Say("parry-with", values=(2,)), blows=2, att=[1, 4, 4], damage=[(3, 4), (4, 5)])
    assert (health(stage, 0), health(stage, 1), stage.tests("def")) == (SERIOUS, SERIOUS, [])


@pytest.mark.parametrize(
    ("line", "character", "harder"),
    [
        ("", True, 2),
        ("Counter-attack", True, 1),
        ("Warrior-monk", False, 2),
        ("Warrior-mage, Counter-attack", False, 1),
    ],
)
def test_printing_counter_attack_eases_it_for_those_who_have_it_anyway(stage, line, character, harder):
    stage.duel(line, character=character)
    defend(stage, COUNTER, att=[2, 1], parry=[5])
    assert difficulties(stage, "def") == [5 + harder]


@scene("fencer", expect=SERIOUS)
def test_a_fencer_attacks_with_his_spare_die(stage):
    stage.duel("Fencer", "Born killer")
    fight(stage, place(1, 0, 3), place(0, 1, 0, 1), NO_PARRY, NO_PARRY, att=[1, 4], damage=[(3, 4)])
    return health(stage, 1)


@scene("fencer", expect=(UNHURT, 2))
def test_a_fencer_parries_with_his_spare_die(stage):
    stage.duel("Fencer")
    fight(stage, place(1, 2, 0), place(0, 0, 1, 1), Say("hold-spare"), Say("hold-spare"), att=[2, 2], parry=[4, 4])
    return health(stage, 0), len(stage.events("parried"))


def test_a_spare_die_that_met_a_failed_attack_stays_in_defence(stage):
    stage.duel("Fencer")
    fight(stage, place(1, 2, 0), place(0, 1, 0, 1), Say("parry"), att=[1, 1], until="parry")
    assert (stage.table.hand(0).defence, stage.table.hand(0).spare) == (1, 0)


def test_sustained_defence_sends_the_spare_die_into_attack(stage):
    stage.duel("Fencer")
    fight(
        stage, place(1, 1, 1), place(0, 0, 1, 1), Say("hold-spare"), Say("sustain"), att=[2], parry=[4], until="parry"
    )
    assert attacks(stage) == [(1, 0, ""), (0, 1, "")]


def test_a_spare_die_may_join_a_master_strike(stage):
    stage.duel("Fencer, Master strike")
    fight(stage, place(1, 0, 2), place(0, 1, 0, 1), MASTER_STRIKE, NO_PARRY, att=[4], damage=[(1, 2)])
    assert stage.damage()[0]["total"] == 2 + 3


def test_a_spare_die_may_counter_attack(stage):
    stage.duel("Fencer, Counter-attack")
    fight(stage, place(1, 1, 1), place(0, 1, 0, 1), COUNTER, att=[1, 2, 1], parry=[4])
    assert attacks(stage)[-1] == (0, 1, "counter-attack")


@pytest.mark.parametrize(("forced", "dice", "att"), [("held", (0, 2, 0), []), ("fury", (3, 0, 0), [1, 1, 1])])
def test_a_fencer_keeps_nothing_spare_when_his_dice_are_forced(stage, forced, dice, att):
    stage.duel("Fencer")
    stage.table.gain(0, forced)
    fight(stage, place(1, 0, 2), att=att)
    assert hand(stage, 0) == [dice]


@scene("ferocious", expect=LIGHT)
def test_ferocious_wounds_where_others_stun(stage):
    stage.duel("Ferocious")
    return blow(stage, (1, 2))


@pytest.mark.parametrize(("target", "damage", "wound"), [("Hard-boiled", (1, 4), LIGHT), ("RES 6", (1, 2), UNHURT)])
def test_ferocious_applies_after_modifiers_and_only_to_stunned(stage, target, damage, wound):
    stage.duel("Ferocious", target)
    assert blow(stage, damage) == wound


def test_ferocious_does_nothing_for_a_shot(stage):
    archer(stage, "Ferocious")
    assert fire(stage, aim=[4], damage=[(1, 2)]) == UNHURT


def rampage(stage, line, kills, *first):
    """Fighter 0 fells enemies who stand in a file, one blow each, and pursues for as long as he may."""
    stage.duel(line)
    for x in (66, 69.5, 73):
        stage.add(1, "", x)
    say = [*first, NO_PARRY]
    for foe in range(2, kills + 1):
        say += [Say("engage", 0, foe), NO_PARRY]
    dice = {"ini": [5, 2] * kills, "att": [4] * kills, "damage": [(6, 6)] * kills}
    fight(stage, *say, **dice)
    return [health(stage, foe) for foe in range(1, 5)].count(DEAD)


@scene("implacable", expect=3)
def test_implacable_pursues_once_more(stage):
    return rampage(stage, "Implacable/1", 3)


def test_implacable_pursues_no_more_than_x_more_times(stage):
    with never_offered("engage"):
        rampage(stage, "Implacable/1", 4)
    assert [health(stage, 3), health(stage, 4)] == [DEAD, UNHURT]


@scene("master-strike", expect=(16, CRITICAL))
def test_example_kahinirs_master_strike(stage):
    stage.duel("ATT 4, STR 7, Master strike/5", "RES 8")
    stage.table.gain(0, "mutated-att", x=2)
    fight(stage, place(1, 0, 2), place(0, 2, 0), MASTER_STRIKE, NO_PARRY, att=[4], damage=[(2, 4)])
    assert totals(stage, "att", 0)[0] == 4 + 6
    return stage.damage()[0]["total"] - 4 + 8, health(stage, 1)


def test_a_master_strike_adds_only_the_att_that_is_left(stage):
    stage.duel("ATT 5", character=True)
    say = [place(1, 0, 2), Say("buy-dice", values=(1,)), place(0, 2, 1), MASTER_STRIKE, NO_PARRY]
    fight(stage, *say, att=[4], damage=[(1, 2)])
    assert stage.damage()[0]["total"] == 2 + 3


def test_a_characters_printed_master_strike_adds_x_once(stage):
    stage.duel("Master strike/2", character=True)
    fight(stage, place(1, 0, 2), place(0, 2, 0), MASTER_STRIKE, NO_PARRY, att=[4], damage=[(1, 2)])
    assert stage.damage()[0]["total"] == 2 + 3 + 2


def urens_son(stage, attack, *say, att):
    stage.duel("Master strike/2")
    stage.add(1, touching=0, edge=REAR)
    fight(stage, place(1, 0, 2), place(2, 0, 2), place(0, attack, 3 - attack), *say, att=att)
    return attacks(stage)


def test_example_an_urens_son_spends_three_dice_on_two_opponents(stage):
    made = urens_son(stage, 3, Say("attack", 0, 1), MASTER_STRIKE, att=[1, 1])
    assert made == [(0, 1, ""), (0, 2, "master-strike")]


def test_example_an_urens_son_may_spend_both_dice_on_one_opponent(stage):
    assert urens_son(stage, 2, MASTER_STRIKE, att=[1]) == [(0, 1, "master-strike")]


def test_example_an_urens_son_must_share_out_two_plain_attacks(stage):
    assert urens_son(stage, 2, Say("attack", 0, 1), att=[1, 1]) == [(0, 1, ""), (0, 2, "")]


@scene("sequence", expect=([4 + 3 - 2] * 3, CRITICAL))
def test_sequence_buys_a_blow_with_skill(stage):
    stage.duel("Sequence")
    say = [place(1, 0, 2), Say("buy-dice"), place(0, 3, 0), *[NO_PARRY] * 3]
    fight(stage, *say, att=[4] * 3, damage=[(2, 3)] * 3)
    return totals(stage, "att", 0), health(stage, 1)


def test_sequence_costs_defence_too_for_one_combat_and_may_be_used_again(stage):
    stage.duel("ATT 5, DEF 6, Sequence/2")
    for bought in (2, 1):
        fight(stage, place(1, 1, 1), Say("buy-dice", values=(bought,)), place(0, 0, 2 + bought), att=[2], parry=[4])
        assert totals(stage, "def", 0) == [4 + 6 - 2 * bought]


@pytest.mark.parametrize(
    ("line", "most"), [("ATT 8, DEF 8, Sequence/2", 2), ("ATT 4, DEF 8, Sequence/3", 2), ("ATT 8, Sequence/3", 1)]
)
def test_sequence_is_limited_by_x_and_by_skill(stage, line, most):
    stage.duel(line)
    assert fight(stage, place(1, 0, 2), until="buy-dice").options[-1].values == (most,)


@scene("war-fury", expect=([(3, 0, 0)], CRITICAL))
def test_war_fury_throws_three_dice_into_attack(stage):
    stage.duel("War fury")
    fight(stage, FURY, place(1, 0, 2), *[NO_PARRY] * 3, att=[4] * 3, damage=[(2, 3)] * 3)
    return hand(stage, 0), health(stage, 1)


def test_war_fury_lasts_through_a_pursuit_and_ends_with_the_round(stage):
    rampage(stage, "War fury", 2, FURY)
    assert hand(stage, 0) == [(3, 0, 0)] * 2
    stage.maintenance()
    assert not stage.table.has(0, "fury")


@pytest.mark.parametrize("tactician", [0, 1])
def test_the_loser_of_the_tactical_roll_declares_war_fury_first_before_initiative(stage, tactician):
    stage.duel("War fury", "War fury")
    stage.table.state.tactician = tactician
    assert stage.combat(until="adopt").seat == 1 - tactician


def test_a_fighter_forced_to_defend_has_no_war_fury(stage):
    stage.duel("War fury")
    stage.table.gain(0, "held")
    with never_offered("adopt"):
        fight(stage, FURY, att=[1])


def test_going_into_rout_ends_war_fury(stage):
    apart(stage, "FEAR 9", "War fury")
    stage.table.gain(1, "fury")
    stage.table.update(1, activated=True)
    charge(stage, cou=[2])
    assert {option.values for option in fight(stage, until="dice").options} == {(0, 2, 0), (1, 1, 0)}


@pytest.mark.parametrize("verb", ["adopt", "buy-dice", "attack-with", "parry-with"])
def test_rout_silences_active_abilities_but_not_passive_ones(stage, verb):
    stage.duel("War fury, Sequence, Counter-attack, Master strike, Born killer, War-horse")
    stage.table.gain(0, "rout")
    with never_offered(verb):
        fight(stage, Say(verb), att=[1, 1, 1])
    assert hand(stage, 0) == [(2, 2, 0)]


@scene("war-horse", expect=CRITICAL)
def test_a_war_horse_adds_a_die_after_an_engagement(stage):
    apart(stage, "War-horse")
    charge(stage, verb="engage")
    fight(stage, place(1, 0, 2), place(0, 3, 0), *[NO_PARRY] * 3, att=[4] * 3, damage=[(2, 3)] * 3)
    return health(stage, 1)


def test_a_war_horse_adds_nothing_in_the_round_of_a_charge(stage):
    apart(stage, "War-horse")
    charge(stage)
    fight(stage, place(1, 0, 2), place(0, 0, 2))
    stage.maintenance()
    fight(stage, place(1, 0, 2), place(0, 0, 3))
    assert hand(stage, 0) == [(0, 3, 0)]


@scene("additional-limb", expect=([9], [4]))
def test_an_additional_limb_swaps_attack_and_defence(stage):
    stage.duel("ATT 2, DEF 5, Additional limb")
    fight(stage, Say("adopt"), place(1, 1, 1), place(0, 1, 1), att=[4, 2], parry=[2, 2], damage=[(1, 1)])
    return totals(stage, "att", 0), totals(stage, "def", 0)


def test_the_loser_of_the_tactical_roll_swaps_first_and_for_one_combat(stage):
    stage.duel(*["ATT 2, DEF 5, Additional limb"] * 2)
    fight(stage, Say("adopt", 1), Say("adopt", 0), place(1, 0, 2), place(0, 0, 2))
    blow(stage, (1, 1))
    assert totals(stage, "att", 0) == [6]


@scene("charging-strength", expect=CRITICAL)
def test_charging_strength_replaces_strength_after_a_charge(stage):
    apart(stage, "Charging strength/8")
    charge(stage)
    return blow(stage, (3, 4))


def test_charging_strength_takes_modifiers_and_ends_with_the_round(stage):
    apart(stage, "Charging strength/8, Concentration/1 (STR)")
    charge(stage)
    blow(stage, (1, 2), Say("mutate"))
    assert stage.damage()[0]["total"] == 2 + 9 - 3
    stage.maintenance()
    blow(stage, (1, 2))
    assert stage.damage()[0]["total"] == 2


def test_an_engagement_gives_no_charging_strength(stage):
    apart(stage, "Charging strength/8")
    charge(stage, verb="engage")
    assert blow(stage, (3, 4)) == SERIOUS


@scene("desperate", expect=[[9], [8], [6]])
def test_a_desperate_fighter_does_better_against_a_dearer_one(stage):
    stage.duel("Desperate", cost=9)
    fight(stage, place(1, 1, 1), place(0, 1, 1), att=[4, 2], parry=[5, 2])
    return [totals(stage, stat, 0) for stat in ("ini", "att", "def")]


@pytest.mark.parametrize(("third", "cost", "total"), [(None, 10, 8), (1, 10, 9), (0, 9, 9)])
def test_despair_needs_several_opponents_or_a_single_combat(stage, third, cost, total):
    stage.duel("Desperate", cost=cost)
    if third is not None:
        stage.add(third, "INI 1", touching=1 - third, edge=REAR)
    fight(stage, until="dice")
    # With a comrade, the 1 more is for numbers.
    assert totals(stage, "ini", 0) == [total]


@scene("feint", expect=(UNHURT, UNHURT))
def test_a_feint_takes_an_attack_die_instead_of_wounding(stage):
    stage.duel("Feint")
    fight(stage, place(1, 1, 1), place(0, 1, 1), NO_PARRY, Say("feint-attack"), att=[4])
    return health(stage, 0), health(stage, 1)


def test_a_feint_may_take_the_last_defence_die(stage):
    stage.duel("Feint")
    say = [place(1, 0, 2), place(0, 2, 0), Say("parry", values=(1,)), Say("feint-defence")]
    fight(stage, *say, att=[4, 2], parry=[2], damage=[(3, 4)])
    assert health(stage, 1) == SERIOUS


def test_a_parried_attack_is_no_feint(stage):
    stage.duel("Feint")
    with never_offered("feint-defence"):
        fight(stage, place(1, 0, 2), place(0, 1, 1), Say("feint-defence"), att=[2], parry=[5])
