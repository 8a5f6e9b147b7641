import pytest

from aarklash.editions.common.hooks import Stat
from tests.editions.c3.abilities.plays import LIGHT, SERIOUS, fight, health, never_offered, totals
from tests.editions.c3.belongings.plays import begin, card, faults
from tests.editions.c3.mystic.plays import cast, magician
from tests.scenes import scene
from tests.stage import Say, gems

ARROW = "Arrow of Mana"


def marks_a_foe(stage, line, held=None, **fields):
    """The spell costs 2 gems, and its difficulty is POW + 4."""
    magician(stage, ARROW, line, held, **fields)
    stage.add(1, "", 45)


def drain(stage, count, *say, damage=(1, 2)):
    wishes = [Say("use", 0, name="devotion"), Say("draw-gems", 0, 1, (count, 5 * count)), *say]
    stage.turn(0, say=wishes, dice={"damage": [damage]})


@scene("devotion", expect=(gems(light=1, water=2), [2 + 10], SERIOUS))
def test_devotion_trades_a_damage_roll_for_gems_of_one_element(stage):
    magician(stage, ARROW, gems={"light": 1, "water": 0})
    stage.add(0, "RES 9, Devotion/3", 20)
    drain(stage, 2, Say("gems", values=gems(water=2)))
    return stage[0].gems, [roll["total"] for roll in stage.damage()], health(stage, 1)


def test_devotion_gives_no_more_than_x_or_than_there_is_room_for(stage):
    magician(stage, ARROW, gems={"light": 6})
    stage.add(0, "Devotion/3", 20)
    stage.add(0, "Devotion/1", 40)
    asked = stage.turn(0, say=[Say("use", 0)], until="draw-on")
    assert [(one.target, *one.values[:1]) for one in asked.options] == [(1, 1), (1, 2), (2, 1), (None,)]


@pytest.mark.parametrize("hindrance", ["far", "engaged", "routed", "dying"])
def test_devotion_needs_a_free_magician_and_a_willing_friend_within_10_cm(stage, hindrance):
    magician(stage, ARROW, gems={"light": 1})
    stage.add(0, "Devotion/3", 17 if hindrance == "far" else 20)
    if hindrance == "engaged":
        stage.add(1, "", touching=0)
    if hindrance in ("routed", "dying"):
        stage.table.gain(1, "rout" if hindrance == "routed" else "dying")
    with never_offered("use"):
        drain(stage, 1)


def test_hard_boiled_softens_the_roll_of_devotion(stage):
    magician(stage, ARROW, gems={"light": 1})
    stage.add(0, "Devotion/1, Hard-boiled", 20)
    drain(stage, 1, damage=(2, 2))
    assert health(stage, 1) == LIGHT


@scene("focus", expect=[4 + 5 + 2])
def test_focus_rolls_a_5_again_on_an_incantation(stage):
    marks_a_foe(stage, "POW 4, Focus")
    cast(stage, 1, Say("reroll"), pow=[5, 2], damage=[(1, 2)])
    return totals(stage, "pow", 0)


def test_focus_does_nothing_for_mana_recovery(stage):
    magician(stage, ARROW, "POW 4, Focus", {"light": 1})
    with never_offered("reroll"):
        stage.mystic_phase(say=[Say("reroll")], dice={"pow": [5]})


@scene("mastery-of-the-arcana", expect=([4 + 2], gems(earth=2)))
def test_example_magnus_gives_up_1_pow_for_the_gem_that_he_lacks(stage):
    """His spell has no card here. Another stands in, for which he also lacks one gem."""
    magician(stage, "Solar Star", "POW 5", {"earth": 2, "light": 1}, character=True)
    stage.add(1, "", 40)
    cast(stage, 1, pow=[2])
    return totals(stage, "pow", 0), stage[0].gems


def test_mastery_of_the_arcana_leaves_1_pow_at_least(stage):
    marks_a_foe(stage, "POW 2, Mastery of the arcana", {"light": 0})
    with never_offered("cast"):
        cast(stage, 1)


@scene("negation", expect=[2])
def test_negation_counters_a_spell_without_seeing_its_caster(stage):
    marks_a_foe(stage, "POW 4")
    stage.add(1, "POW 6, Negation", 40, 40, 0, gems={"light": 1})
    cast(stage, 1, Say("counter", 2), pow=[5, 4])
    return [event["subject"] for event in stage.events("countered")]


@scene("recovery", expect=1 + 2)
def test_recovery_gives_gems_even_after_a_1(stage):
    magician(stage, ARROW, "POW 4, Recovery/2", {"light": 1})
    stage.mystic_phase(dice={"pow": [1]})
    return sum(stage[0].gems)


def test_recovery_does_not_overfill_the_reserve(stage):
    magician(stage, ARROW, "POW 4, Recovery/2", {"light": 7})
    stage.mystic_phase(dice={"pow": [1]})
    assert sum(stage[0].gems) == 8


@scene("selenite", expect=[3 + 1 + 5])
def test_the_half_moon_quickens_a_selenite(stage):
    stage.duel("Selenite")
    begin(stage, selenite=[4])
    fight(stage, until="dice")
    return totals(stage, "ini", 0)


@pytest.mark.parametrize(("face", "values"), [(3, [3, 5, 5, 3]), (4, [4, 5, 5, 3]), (5, [3, 6, 6, 4])])
def test_the_phases_of_the_moon(stage, face, values):
    stage.add(0, "FEAR 5, Selenite", 30)
    begin(stage, selenite=[face])
    assert [stage.table.value(0, stat) for stat in (Stat.INI, Stat.COU, Stat.FEAR, Stat.DIS)] == values


def test_the_full_moon_gives_an_ability_and_pow_before_gems_are_taken_and_a_selenite_masters_water(stage):
    stage.add(0, "POW 3, Selenite", 30, elements=["air"])
    wishes = Say("acquire", name="possessed"), Say("raise", name="pow"), Say("gems", values=gems(water=4))
    begin(stage, *wishes, selenite=[6])
    assert (stage.table.has(0, "possessed"), stage[0].gems) == (True, gems(water=4))


def test_a_selenite_may_join_the_wolfen():
    assert (faults(card("Selenite"), people="wolfen"), faults(card(), people="wolfen")) == ([], ["not-allied"])


def heals_on_a_1(stage, held, *say):
    magician(stage, "Minor Cure", "POW 9, Spirit of Fire", held)
    stage.add(0, "", 38)
    stage.table.update(1, wound=SERIOUS)
    cast(stage, 1, *say, pow=[(1,) * (1 + bool(say))])
    return health(stage, 1)


@scene("spirit-of", expect=LIGHT)
def test_a_spirit_of_fire_does_not_fail_on_a_1_with_gems_of_fire(stage):
    return heals_on_a_1(stage, {"fire": 3})


def test_a_spirit_of_fire_fails_on_a_1_if_the_spell_takes_another_element_too(stage):
    assert heals_on_a_1(stage, {"fire": 2, "air": 1}) == SERIOUS


def test_a_spirit_of_fire_may_buy_dice_with_other_gems(stage):
    wishes = Say("gems", values=gems(fire=3)), Say("mastery", values=(1, 2))
    assert heals_on_a_1(stage, {"fire": 3, "air": 1}, *wishes) == LIGHT


@scene("warrior-mage", expect=(LIGHT, [1]))
def test_a_warrior_mage_casts_and_then_engages(stage):
    marks_a_foe(stage, "POW 4, Warrior-mage")
    wishes = [Say("engage", 0, 1), Say("cast", 0), Say("aim", 0, 1)]
    stage.turn(0, say=wishes, dice={"pow": [5], "damage": [(1, 5)]})
    return health(stage, 1), stage.table.foes(0)


@scene("warrior-mage", expect=[4 + 5])
def test_a_warrior_mage_casts_unhindered_in_contact(stage):
    magician(stage, ARROW, "POW 4, Warrior-mage")
    stage.add(1, "", touching=0)
    cast(stage, 1, damage=[(1, 5)])
    return totals(stage, "pow", 0)


@pytest.mark.parametrize(("line", "held", "after"), [("", 1, 4), ("", 6, 8), ("Fierce", 1, 3)])
def test_the_death_of_a_devotee_gives_one_more_gem_of_that_element_if_there_is_room(stage, line, held, after):
    magician(stage, ARROW, gems={"light": held, "water": 0})
    stage.add(0, f"Devotion/2, {line}", 20)
    drain(stage, 2, Say("gems", values=gems(light=2)), damage=(6, 6))
    assert stage[0].gems == gems(light=after)


def test_a_magician_draws_on_one_devotee_a_round(stage):
    magician(stage, ARROW, gems={"light": 1})
    stage.add(0, "Devotion/1", 20)
    stage.add(0, "Devotion/1", 40)
    drain(stage, 1)
    with never_offered("use"):
        stage.turn(0, say=[Say("use", 0)])
    stage.maintenance()
    drain(stage, 1)
    assert sum(stage[0].gems) == 3


def test_a_devotee_serves_one_magician_a_round(stage):
    magician(stage, ARROW, gems={"light": 1})
    stage.add(0, "Devotion/1", 20)
    stage.add(0, "POW 3", 15, elements=["light"])
    drain(stage, 1)
    with never_offered("use"):
        stage.turn(2, say=[Say("use", 2)])
