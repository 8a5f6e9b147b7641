"""The artefacts and capacities of the Lions of Alahan."""

import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.reserves import room_for_gems
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import (
    NO_PARRY,
    SERIOUS,
    UNHURT,
    apart,
    blow,
    charge,
    fight,
    fire,
    hand,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.belongings.plays import begin, card, faults, hero
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.bouts import dealt
from tests.scenes import scene
from tests.stage import Say, bow, gems

LANCE, SHIELD, CAPE = ["The Lance of the Heliast"], ["The Shields of the Baronies"], ["Cape of Dissimulation"]
DAGGERS = {"name": "Throwing daggers", "str": 1, "ranges": (5, 10, 15)}


def in_the_lance(stage, fighter=0):
    return stage.table.count(fighter, "gems-in-the-lance")


@scene("the-lance-of-the-heliast", expect=([7], 1))
def test_the_lance_adds_a_point_of_str_for_each_gem(stage):
    stage.duel(artefacts=LANCE)
    begin(stage)
    blow(stage, (1, 5), Say("lance-strength", values=(2,)))
    return dealt(stage), in_the_lance(stage)


@pytest.mark.parametrize(("face", "held"), [(3, 3), (1, 0)])
def test_the_lance_recovers_as_an_initiate_of_pow_3_when_he_kills(stage, face, held):
    stage.duel(artefacts=LANCE)
    begin(stage)
    blow(stage, (6, 6), pow=[face])
    assert in_the_lance(stage) == held


def test_the_lance_counters_only_a_spell_that_is_aimed_at_him(stage):
    magician(stage, "Arrow of Mana", "POW 2")
    stage.add(1, "", 40, artefacts=LANCE)
    stage.add(1, "", 40, 36)
    stage.table.gain(1, "gems-in-the-lance", x=3)
    cast(stage, 1, Say("counter-with", 1), pow=[4, 3])
    assert (len(stage.events("countered")), in_the_lance(stage, 1)) == (1, 2)
    with never_offered("counter-with"):
        cast(stage, 2, Say("counter-with", 1), damage=[(1, 2)])


def test_the_lance_absorbs_a_spell_of_darkness(stage):
    magician(stage, "Arrow of Mana", gems={"darkness": 2})
    stage.add(1, "", 40, artefacts=LANCE)
    stage.table.gain(1, "gems-in-the-lance", x=3)
    cast(stage, 1, Say("absorb", 1), pow=[])
    assert in_the_lance(stage, 1) == 1


def test_a_magician_of_light_draws_on_the_lance(stage):
    magician(stage, "Arrow of Mana", gems={"light": 6})
    stage.add(0, "", 40, artefacts=LANCE)
    stage.table.gain(1, "gems-in-the-lance", x=3)
    stage.turn(0, say=[Say("use", 0)])
    assert (stage[0].gems, in_the_lance(stage, 1)) == (gems(light=8), 1)


def shielded(stage, **fields):
    stage.add(0, "STR 7", 60)
    stage.add(1, "RES 9, Hard-boiled", touching=0, artefacts=SHIELD, **fields)


@scene("the-shields-of-the-baronies", expect=(UNHURT, [5], 2))
def test_the_shield_takes_the_blow_with_its_own_res(stage):
    shielded(stage)
    return blow(stage, (4, 5), the_shields_of_the_baronies=[5]), dealt(stage), stage.table.count(1, "dented-shield")


def test_a_broken_shield_is_not_rolled_for(stage):
    shielded(stage, figures={"shield-of-the-baronies": 3})
    assert blow(stage, (6, 6), the_shields_of_the_baronies=[3]) == UNHURT
    assert blow(stage, (5, 5)) == SERIOUS


@pytest.mark.parametrize(("x", "cost"), [(5, 9), (4, 18), (3, 27)])
def test_the_shield_costs_by_his_res(stage, x, cost):
    shielded(stage, figures={"shield-of-the-baronies": x})
    assert stage.table.cost(1) == 10 + cost


def test_who_may_have_the_lions_artefacts():
    assert faults(hero("RES 7", artefacts=SHIELD)) == []
    assert faults(hero("RES 6", artefacts=SHIELD)) == faults(hero(artefacts=LANCE)) == ["bearer"]
    assert faults(card("RES 7", artefacts=SHIELD)) == ["for-characters"]
    alahel = hero(name="Alahel le Messager", rank="regular", artefacts=["Délivrance", "Ring of Fortune"])
    assert faults(alahel) == []


@scene("the-sentinels-of-the-skies", expect=2)
def test_kill_hampers_an_enemy(stage):
    stage.add(0, "", 30, name="Falconer of Alahan")
    stage.add(1, "", 45)
    stage.add(0, "", touching=1)
    stage.turn(0, say=[Say("use", name="falcon-kill")])
    fight(stage, place(2, 0, 2), place(1, 1, 1), NO_PARRY, ini=[2, 5], att=[3], damage=[(1, 2)])
    return totals(stage, "att", 1)[0] - 3


@scene("the-falconer-of-kaiber", expect=True)
def test_fly_gives_consciousness(stage):
    apart(stage, name="Aldenys le Discret")
    stage.turn(0, say=[Say("use", name="falcon-fly")])
    return stage.table.has(0, "consciousness")


def test_a_falconer_gives_one_order(stage):
    apart(stage, name="Fauconnier d'Alahan")
    with never_offered("use"):
        stage.turn(0, say=[Say("use", name="falcon-fly"), Say("use", name="falcon-kill")])


def test_scouts_keep_25_cm_from_a_falconer_but_in_their_own_zone(stage):
    left = stage.scenario.deployment[1]
    x, y = (left[0] + left[2]) / 2, (left[1] + left[3]) / 2
    stage.add(0, "", x - 20 * (left[0] > 0), y - 20 * (left[1] > 0), name="Falconer of Alahan")
    stage.add(1, "Scout")
    asked, at = stage.play(step("approach.place", 1), until="deploy"), stage[0].pose
    assert asked.refusal(asked.place(Pose(x, y, 0))) is None
    abroad = Pose(at.x - 15 * (left[0] > 0), at.y - 15 * (left[1] > 0), 0)
    assert asked.refusal(asked.place(abroad)).params["reach"] == 25


@scene("silentz", expect=[8])
def test_silentz_is_a_weapon_that_never_strays(stage):
    stage.add(0, "AIM 3", 30, weapon=bow(2, (5, 10, 15)), name="Aldenyss", character=True, artefacts=["Silentz"])
    stage.add(1, "", 50)
    stage.add(0, "", touching=1, edge=2)
    dice = {"aim": [4], "damage": [(1, 5)]}
    asked = stage.turn(0, say=[Say("use", name="falcon-mutilate")], until="act")
    assert not stage.strict or "rapid-reloading" not in {one.verb for one in asked.options}
    stage.go_on(say=[Say("fire", 0)], dice=dice)
    return dealt(stage)


def sung_duel(stage, bards=1, **fields):
    stage.duel(**{"character": True, **fields})
    for number in range(bards):
        stage.add(0, "", 54, 25 + 10 * number, name="Bard of Alahan")


@scene("the-tellers-of-legends", expect=[0, 7])
def test_destiny_of_heroes_rolls_a_die_again(stage):
    sung_duel(stage, 2)
    blow(stage, (1, 2), Say("destiny-of-heroes", 2), att=[1, 4])
    return totals(stage, "att", 0)


def test_destiny_of_heroes_is_for_characters(stage):
    sung_duel(stage, character=False)
    assert blow(stage, None, att=[1]) == UNHURT


def test_each_bard_rolls_one_die_of_several_and_the_best_counts(stage):
    magician(stage, "Troubling Aura", character=True)
    stage.add(0, "", 25, name="Barde d'Alahan (1)")
    stage.add(0, "", 25, 35, name="Barde d'Alahan (2)")
    cast(stage, None, Say("mastery", values=(1, 2)), pow=[(2, 3), 1, 5])
    assert (len(stage.events("destiny-of-heroes")), stage.table.has(0, "troubling-aura")) == (2, True)


def test_a_master_shot_is_located_by_the_higher_die_once(stage):
    apart(stage, "AIM 3", "RES 12", 4, name="Bard of Alahan", weapon=DAGGERS)
    for location in ("head", "legs"):
        fire(stage, aim=[4], damage=[(1, 5)])
        assert stage.damage()[-1]["location"] == location


@scene("the-sermon-of-shaon", expect=(4, 4, [6]))
def test_the_sermon_of_shaon_adds_the_natural_attack(stage):
    stage.duel(artefacts=["The Sermon of Shaon"])
    blow(stage, (1, 2))
    return stage.table.printed(0, Stat.ATT), stage.table.value(0, Stat.DEF), dealt(stage)


@scene("orb-of-the-immortals", expect=([4], gems(light=5)))
def test_the_orb_dazzles_enemies_in_its_reach(stage):
    magician(stage, "Arrow of Mana", artefacts=["Orb of the Immortals"])
    stage.add(1, "", 50)
    stage.add(0, "", touching=1)
    stage.turn(0, say=[Say("use", 0), Say("orb-reach", values=(3, 20))])
    fight(stage, place(1, 0, 2), place(2, 0, 2))
    return totals(stage, "ini", 1), stage[0].gems


def test_the_orb_holds_ten_gems_beyond_his_reserve(stage):
    magician(stage, "Arrow of Mana", "POW 6", {"light": 12}, artefacts=["Orb of the Immortals"])
    stage.mystic_phase(dice={"pow": [3]})
    assert (sum(stage[0].gems), room_for_gems(stage.table, 0)) == (16, 6)


@scene("armour-of-allmoon", expect=(5, 1))
def test_the_armour_of_allmoon_costs_enemies_a_die(stage):
    stage.duel("RES 7", artefacts=["Armour of Allmoon"])
    fight(stage, Say("dice", 1, values=(0, 1, 0)), place(0, 0, 2))
    return stage.table.value(0, Stat.RES), sum(hand(stage, 1)[0])


@scene("deliverance", expect=("chest", 0))
def test_deliverance_strikes_the_chest_and_takes_an_attack_die(stage):
    stage.duel(artefacts=["Deliverance"])
    fight(stage, place(1, 1, 1), place(0, 1, 1), NO_PARRY, att=[4], damage=[(1, 2)])
    return stage.damage()[0]["location"], len(stage.events("attack", subject=1))


@pytest.mark.parametrize(("foe", "dice"), [("Construct", (1, 2)), ("Righteous", (1, 2)), ("", (1, 1))])
def test_deliverance_does_not_guide_every_blow(stage, foe, dice):
    stage.duel("", foe, artefacts=["Deliverance"])
    blow(stage, dice)
    assert stage.damage()[0]["location"] == "legs"


def cloaked(stage, line="AIM 3", gap=15):
    stage.add(0, line, 30, weapon=bow(3, (30, 50, 80)))
    stage.add(1, "", 32.5 + gap, artefacts=CAPE)


@scene("cape-of-dissimulation", expect=0)
def test_the_cape_cancels_a_shot_by_one_who_fails_to_spot_him(stage):
    cloaked(stage)
    stage.turn(0, say=[Say("fire", 0)], dice={"cape-of-dissimulation": [2]})
    return len(stage.events("shoots"))


def test_one_who_fails_to_spot_the_cape_may_walk_instead_of_charging(stage):
    cloaked(stage)
    charge(stage, Say("walk", 0), Say("place", at=(35, 30)), **{"cape-of-dissimulation": [2]})
    assert (stage[0].pose.x, stage.table.foes(0)) == (35, [])


def test_the_cape_hides_him_from_spells(stage):
    magician(stage, "Arrow of Mana")
    stage.add(1, "", 40, artefacts=CAPE)
    cast(stage, 1, pow=[], cape_of_dissimulation=[1])
    assert stage[0].gems == gems(light=8)


@pytest.mark.parametrize(("line", "gap", "shots"), [("AIM 3, Consciousness", 15, 1), ("AIM 3", 61, 0)])
def test_the_cape_takes_no_roll_of_the_aware_or_the_far(stage, line, gap, shots):
    cloaked(stage, line, gap)
    fire(stage, aim=[1] * shots)
    assert len(stage.events("shoots")) == shots
