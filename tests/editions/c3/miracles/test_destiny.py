from aarklash.editions.common.hooks import Stat
from tests.editions.c3.abilities.plays import (
    CRITICAL,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    difficulties,
    fight,
    health,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.miracles.plays import aimable, foe_attacks, friend_strikes, melee
from tests.editions.c3.mystic.plays import call, faithful
from tests.scenes import scene
from tests.stage import Say, bow


@scene("chains-of-fury", expect=[4])
def test_chains_of_fury_takes_str_for_each_attack_hit_or_miss(stage):
    melee(stage, "Chains of Fury", foe="STR 9")
    call(stage, 2)
    fight(stage, place(1, 0, 2), place(2, 2, 0), NO_PARRY, NO_PARRY, ini=[2, 5], att=[1, 4], damage=[(1, 2)])
    return [roll["total"] for roll in stage.damage()]


def test_chains_of_fury_takes_only_printed_str_and_for_the_round(stage):
    melee(stage, "Chains of Fury")
    stage.table.gain(2, "force-of-darkness", x=4)
    call(stage, 2)
    fight(stage, place(1, 0, 2), place(2, 2, 0), ini=[2, 5], att=[1, 1])
    assert stage.table.value(2, Stat.STR) == 4
    stage.maintenance()
    assert stage.table.value(2, Stat.STR) == 7


@scene("shield-of-fervour", expect=1)
def test_shield_of_fervour_allows_sustained_defence_behind_an_attack(stage):
    melee(stage, "Shield of Fervour", "Born killer")
    call(stage, 1)
    foe_attacks(stage, Say("sustain"), placed=(2, 1), att=[2, 1, 1], parry=[5])
    return len(stage.events("sustain"))


@scene("instinct-of-the-warrior", expect=[7])
def test_instinct_of_the_warrior_parries_after_the_attack_test(stage):
    melee(stage, "Instinct of the Warrior")
    call(stage, 1)
    foe_attacks(stage, until="parry")
    return totals(stage, "att", 2)


@scene("whim-of-destiny", expect=([8, 7], 9))
def test_whim_of_destiny_trades_a_good_roll_for_faith(stage):
    melee(stage, "Whim of Destiny")
    fight(stage, Say("call", 0), ini=[5, 2, 4], faith=[3], until="dice")
    return totals(stage, "ini", 1), stage[0].faith


def test_whim_of_destiny_needs_a_5_or_a_6_of_a_friends(stage):
    melee(stage, "Whim of Destiny")
    with never_offered("call"):
        fight(stage, Say("call", 0), ini=[4, 5], until="occasion", att=[1, 1])


def test_an_unheard_whim_of_destiny_leaves_the_roll(stage):
    melee(stage, "Whim of Destiny")
    fight(stage, Say("call", 0), faith=[1], until="dice")
    assert (totals(stage, "ini", 1), stage[0].faith) == ([8], 5)


def test_each_faithful_may_call_whim_of_destiny_once(stage):
    melee(stage, "Whim of Destiny")
    priest = {"rank": "devout", "aspects": [1, 1, 1], "aura": 10, "cult": "arin", "faith": 2}
    stage.add(0, "", 30, 36, miracles=["Whim of Destiny"], **priest)
    say = [Say("call", 0), Say("decline", 3), place(2, 0, 2), place(1, 1, 1), NO_PARRY]
    decision = fight(stage, *say, faith=[1], att=[5], until="occasion")
    assert decision.default.subject == 3


@scene("cleaver-of-destiny", expect=LIGHT)
def test_cleaver_of_destiny_makes_ferocious(stage):
    melee(stage, "Cleaver of Destiny", foe="RES 4")
    call(stage, 1)
    friend_strikes(stage, (1, 2))
    return health(stage, 2)


@scene("blind-rage", expect=6)
def test_blind_rage_adds_def_to_str(stage):
    melee(stage, "Blind Rage", "DEF 4")
    call(stage, 1)
    return friend_strikes(stage, (1, 2))


def test_blind_rage_gives_5_at_most_and_fails_every_parry(stage):
    melee(stage, "Blind Rage", "DEF 6")
    call(stage, 1)
    assert [stage.table.value(1, stat) for stat in (Stat.STR, Stat.DEF)] == [8, 0]
    foe_attacks(stage, Say("parry", values=(2,)), att=[2], damage=[(2, 3)])
    assert health(stage, 1) == LIGHT


def test_blind_rage_is_only_for_believers(stage):
    faithful(stage, "Blind Rage")
    stage.add(0, "", 38, people="akkylannie")
    assert aimable(stage) == [0]


@scene("spirit-of-war", expect=([12], 2))
def test_spirit_of_war_adds_its_fervour_to_initiative(stage):
    melee(stage, "Spirit of War")
    call(stage, 1, Say("intensity", values=(4, 4, 5)))
    fight(stage, until="dice")
    return totals(stage, "ini", 1), stage[0].faith


def test_spirit_of_war_gives_6_at_most_at_difficulty_3_at_least(stage):
    melee(stage, "Spirit of War", "INI 7", faith=9)
    assert call(stage, 1, faith=[], until="miracle-x").options[-1].values == (6, 6, 3)


@scene("blood-of-the-earth", expect=(SERIOUS, [6]))
def test_blood_of_the_earth_heals_one_degree(stage):
    melee(stage, "Blood of the Earth")
    stage.table.update(1, wound=CRITICAL)
    call(stage, 1)
    return health(stage, 1), difficulties(stage, "faith")


def test_blood_of_the_earth_heals_two_degrees_for_3_more(stage):
    melee(stage, "Blood of the Earth", "RES 8")
    stage.table.update(1, wound=CRITICAL)
    call(stage, 1, Say("boost-faith"))
    assert (health(stage, 1), stage[0].faith, difficulties(stage, "faith")) == (LIGHT, 1, [8])


@scene("mark-of-blood", expect=[4])
def test_mark_of_blood_gives_instinctive_firing(stage):
    faithful(stage, "Mark of Blood")
    stage.add(0, "AIM 3", 38, weapon=bow())
    stage.add(1, "", 55)
    call(stage, 1)
    stage.turn(1, say=[Say("fire-walk", 1)], dice={"aim": [4], "damage": [(1, 2)]})
    return difficulties(stage, "aim")


def test_chains_of_fury_takes_a_potions_str_too(stage):
    melee(stage, "Chains of Fury", foe="STR 1")
    stage.table.gain(2, "potion-of-strength", x=4)
    call(stage, 2)
    fight(stage, place(1, 0, 2), place(2, 2, 0), ini=[2, 5], att=[1, 1])
    assert (stage.table.value(2, Stat.STR), stage.table.printed(2, Stat.STR)) == (1, 1)
