import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.geometry.shapes import Pose
from aarklash.kernel.effects import Until
from tests.editions.c3.abilities.plays import (
    CRITICAL,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    UNHURT,
    difficulties,
    fight,
    health,
    place,
    totals,
)
from tests.editions.c3.miracles.plays import aimable, foe_attacks, friend_strikes, melee, verbs
from tests.editions.c3.mystic.plays import call, faithful
from tests.scenes import scene
from tests.stage import Say, bow

PRIEST = {"rank": "devout", "aspects": [1, 1, 1], "aura": 10, "cult": "arin"}


@scene("avenging-arm", expect=[((2, 5),)])
def test_avenging_arm_adds_a_die_to_a_counter_attack(stage):
    melee(stage, "Avenging Arm", "Counter-attack, DEF 4")
    call(stage, 1)
    foe_attacks(stage, Say("parry-with", values=(1,)), att=[4, 1], parry=[(2, 5)])
    return [test["rolls"] for test in stage.tests("def", subject=1)]


def test_avenging_arm_adds_nothing_to_a_plain_parry(stage):
    melee(stage, "Avenging Arm", "Counter-attack")
    call(stage, 1)
    foe_attacks(stage, Say("parry", values=(1,)), parry=[5])
    assert [test["rolls"] for test in stage.tests("def")] == [((5,),)]


def charged_by_a_horror(stage, x=38, dis=(5,), **fields):
    faithful(stage, "Martial Exaltation")
    stage.add(0, "", x, 36, **fields)
    stage.add(1, "FEAR 7", 60, 36)
    call(stage, None)
    stage.turn(2, say=[Say("charge", 2, 1)], dice={"cou": [2], "dis": dis})
    return len(stage.events("stands-ground"))


@scene("martial-exaltation", expect=1)
def test_martial_exaltation_makes_fanatics_of_kin_in_the_aura(stage):
    return charged_by_a_horror(stage, 40)


@pytest.mark.parametrize("fields", [{"x": 48}, {"x": 40, "people": "akkylannie"}])
def test_martial_exaltation_does_nothing_for_others(stage, fields):
    assert charged_by_a_horror(stage, dis=(), **fields) == 0


def charged(stage, *say, die=5):
    faithful(stage, "Renouncement")
    stage.add(0, "", 35, 36)
    stage.add(1, "ATT 4", 50, 36)
    stage.turn(2, say=[Say("charge", 2, 1), Say("call", 0), *say], dice={"faith": [die]})


@scene("renouncement", expect=([], False, (38.5, 36, 180)))
def test_renouncement_cancels_an_assault(stage):
    charged(stage)
    at = stage[2].pose
    return stage.table.foes(1), stage.table.has(1, "charge-penalty"), (at.x, at.y, at.facing)


def test_renouncement_pushes_one_cm_the_way_that_is_picked(stage):
    charged(stage, Say("place", 2, at=(47.5, 46, 0)))
    at = stage[2].pose
    assert (at.x, at.y) == pytest.approx((38.21, 36.71), abs=0.02)
    assert (180 < at.facing < 200, difficulties(stage, "faith")) == (True, [6])


def test_renouncement_cannot_push_him_into_contact(stage):
    faithful(stage, "Renouncement")
    stage.add(0, "", 35, 36)
    stage.add(1, "", 50, 36)
    decision = stage.turn(2, say=[Say("charge", 2, 1), Say("call", 0)], dice={"faith": [5]}, until="push-back")
    assert decision.seat == 0
    assert decision.refusal(decision.place(Pose(20, 36, 0))) is not None


def test_an_unheard_renouncement_leaves_the_charge(stage):
    charged(stage, die=2)
    assert stage.table.has(1, "charge-penalty")


@scene("purifying-clarity", expect=(3, True))
def test_purifying_clarity_ends_spells_and_miracles_only(stage):
    melee(stage, "Purifying Clarity")
    stage.table.gain(2, "force-of-darkness", Until.ROUND, 4)
    stage.table.gain(2, "stunned", Until.ROUND)
    call(stage, 2)
    return stage.table.value(2, Stat.STR), stage.table.has(2, "stunned")


def test_purifying_clarity_lifts_a_spell_and_leaves_what_he_knows(stage):
    melee(stage, "Purifying Clarity")
    stage.table.gain(0, "mystical-galvanisation", Until.ROUND)
    assert aimable(stage) == [0]
    stage.go_on(say=[Say("aim", 0, 0)], dice={"faith": [5]})
    assert not stage.table.has(0, "mystical-galvanisation")
    assert [one.effect for one in stage[0].effects if one.known] == ["purifying-clarity"]


@scene("wish-of-the-healer", expect=(LIGHT, 2))
def test_wish_of_the_healer_heals_a_degree_for_each_5_or_6(stage):
    melee(stage, "Wish of the Healer")
    stage.table.update(1, wound=CRITICAL)
    call(stage, 1, Say("boost-faith", values=(3, 2)), wish_of_the_healer=[(4, 5, 6)])
    return health(stage, 1), stage[0].faith


@pytest.mark.parametrize(("die", "wound"), [(4, LIGHT), (5, UNHURT)])
def test_wish_of_the_healer_rolls_one_die_unless_more_is_paid(stage, die, wound):
    melee(stage, "Wish of the Healer", "RES 7")
    stage.table.update(1, wound=LIGHT)
    call(stage, 1, wish_of_the_healer=[die])
    assert (health(stage, 1), difficulties(stage, "faith")) == (wound, [7])


def master_strike(stage, line):
    melee(stage, "Weapon of Angels", line)
    call(stage, 1)
    fight(stage, place(2, 0, 2), place(1, 2, 0), Say("attack-with"), NO_PARRY, att=[4], damage=[(1, 2)])
    return [roll["total"] for roll in stage.damage()]


@scene("weapon-of-angels", expect=[5])
def test_weapon_of_angels_gives_master_strike(stage):
    return master_strike(stage, "")


def test_weapon_of_angels_adds_3_to_a_printed_master_strike(stage):
    assert master_strike(stage, "Master strike/2") == [10]


@scene("celestial-inspiration", expect=(8, [9], [8], 1))
def test_celestial_inspiration_adds_to_tests_and_turns_faith_into_damage(stage):
    melee(stage, "Celestial Inspiration")
    call(stage, 1)
    return friend_strikes(stage, (1, 2)), totals(stage, "ini", 1), totals(stage, "att", 1), stage[0].faith


@pytest.mark.parametrize(("x", "total", "left"), [(20, 8, 3), (8, 4, 5)])
def test_any_faithful_within_20_cm_adds_to_celestial_inspiration_up_to_6(stage, x, total, left):
    melee(stage, "Celestial Inspiration")
    stage.add(0, "", x, facing=180, faith=5, **PRIEST)
    call(stage, 1)
    assert (friend_strikes(stage, (1, 2), Say("lend-might", 0, values=(1, 2))), stage[3].faith) == (total, left)


def test_celestial_inspirations_damage_is_bought_for_each_blow(stage):
    melee(stage, "Celestial Inspiration")
    call(stage, 1)
    blows = [NO_PARRY, Say("lend-might", values=(1, 2)), NO_PARRY, Say("decline", 0)]
    fight(stage, place(2, 0, 2), place(1, 2, 0), *blows, att=[4, 4], damage=[(1, 2), (1, 2)])
    assert [roll["total"] for roll in stage.damage()] == [4, 2]


@scene("celestial-archer", expect=True)
def test_celestial_archer_gives_harassment(stage):
    faithful(stage, "Celestial Archer")
    stage.add(0, "AIM 3", 38, weapon=bow())
    stage.add(1, "", 70)
    call(stage, 1)
    return "fire-run" in verbs(stage.turn(1, until="act"))


def severity(stage, *say, foe="", **dice):
    """Fighter 1 is an enemy in the aura, 2 an enemy outside it, and 3 a friend in it."""
    faithful(stage, "Aura of Severity")
    stage.add(1, foe, 38)
    stage.add(1, "", 50)
    stage.add(0, "", 22)
    stage.table.update(1, wound=LIGHT)
    call(stage, None, *say)
    stage.maintenance(dice=dice)
    return [health(stage, fighter) for fighter in (1, 2, 3)]


@scene("aura-of-severity", expect=[SERIOUS, UNHURT, UNHURT])
def test_aura_of_severity_withers_enemies_in_the_aura(stage):
    return severity(stage, ephemeral=[6, 5])


def test_aura_of_severity_works_on_a_5_for_3_more(stage):
    assert (severity(stage, Say("boost-faith"), ephemeral=[5, 4])[0], stage[0].faith) == (SERIOUS, 1)


def test_aura_of_severity_stops_regeneration(stage):
    assert severity(stage, foe="Regeneration/5", ephemeral=[1])[0] == LIGHT


def test_one_who_resists_aura_of_severity_is_spared_all_of_it(stage):
    assert severity(stage, foe="Regeneration/5, Insensitive/4", insensitive=[4], regeneration=[5])[0] == UNHURT


def test_aura_of_severity_adds_nothing_for_one_who_is_ephemeral(stage):
    assert severity(stage, Say("boost-faith"), foe="Ephemeral/6", ephemeral=[5])[0] == LIGHT


def test_no_faith_is_spent_on_a_blow_that_becomes_a_feint(stage):
    melee(stage, "Celestial Inspiration", "Feint")
    call(stage, 1)
    fight(stage, place(2, 0, 2), place(1, 1, 1), NO_PARRY, Say("feint-defence"), att=[4])
    assert stage[0].faith == 4


def test_purifying_clarity_ends_what_a_spell_has_left(stage):
    melee(stage, "Purifying Clarity")
    stage.table.gain(2, "nature-unleashed", Until.ROUND)
    assert stage.table.value(2, Stat.STR) == 3 + 4
    call(stage, 2)
    assert stage.table.value(2, Stat.STR) == 3
