"""The spells and the miracle of the Lions of Alahan."""

import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.wounds import eliminate, suffer
from aarklash.geometry.shapes import Pose
from tests.editions.c3.abilities.plays import (
    LIGHT,
    NO_PARRY,
    SERIOUS,
    difficulties,
    fight,
    hand,
    health,
    never_offered,
    place,
)
from tests.editions.c3.miracles.plays import melee
from tests.editions.c3.mystic.plays import call, cast, magician
from tests.editions.c3.spells.bouts import bout, dealt
from tests.scenes import scene
from tests.stage import Say, bow, gems, scenery


@scene("for-the-glory-of-the-bold", expect=(LIGHT, [], False))
def test_for_the_glory_of_the_bold_calls_a_hero_out_of_a_fray_and_heals_him(stage):
    bout(stage, "For the Glory of the Bold", "light", character=True)
    stage.table.update(1, wound=SERIOUS, assaulted=True)
    cast(stage, 1)
    return health(stage, 1), stage.table.foes(1), stage[1].activated


def test_the_bold_must_walk_towards_the_magician_and_heal_only_at_his_side(stage):
    bout(stage, "For the Glory of the Bold", "light", character=True)
    stage.table.update(1, wound=SERIOUS)
    asked = cast(stage, 1, until="glory-walk")
    assert asked.refusal(asked.place(Pose(42, 28, 0))).id == "refusal.not-towards"
    stage.go_on(say=[Say("place", at=(35, 28))])
    assert (stage[1].pose.x, health(stage, 1)) == (35, SERIOUS)


@scene("the-sad-gaze", expect=(True, True, 3))
def test_the_sad_gaze_makes_him_buy_his_dice(stage):
    bout(stage, "The Sad Gaze", "light", "Sequence/1", character=True)
    cast(stage, 1)
    fight(stage, place(2, 0, 2), place(1, 0, 3))
    return stage.table.has(1, "possessed"), stage.table.has(1, "fierce"), sum(hand(stage, 1)[0])


@scene("celestial-scourge", expect=([10], gems(light=4), 10 + 18))
def test_celestial_scourge_takes_its_str_from_later_gems(stage):
    magician(stage, "Celestial Scourge", "POW 6")
    stage.add(1, "", 50)
    cast(stage, 1, Say("scourge-gems", values=(3, 11)), damage=[(1, 2)])
    return dealt(stage), stage[0].gems, stage.table.cost(0)


def test_celestial_scourge_perforates_for_two_gems(stage):
    magician(stage, "Celestial Scourge", "POW 6")
    stage.add(1, "", 36)
    stage.add(1, "", 41)
    say = Say("intensity", values=(2, 2, 10)), Say("scourge-gems", values=(2, 8))
    cast(stage, 1, *say, damage=[(6, 6), (1, 2)], perforation=[3])
    assert dealt(stage) == [11, 5]


def test_celestial_scourge_keeps_a_gem_back_from_mastery(stage):
    magician(stage, "Celestial Scourge", "POW 6", {"light": 3})
    stage.add(1, "", 50)
    assert [one.values[0] for one in cast(stage, 1, until="mastery", pow=[]).options] == [0, 1]


def stormy(stage):
    magician(stage, "Storm of Light", "POW 8", {"light": 12, "air": 3})
    stage.add(1, "RES 9", 70)
    stage.add(1, "POW 4", touching=0, edge=1, gems={"darkness": 8})


@scene("storm-of-light", expect=([-1, -3], gems(light=3)))
def test_storm_of_light_hurls_bolts_for_gems(stage):
    stormy(stage)
    bolts = [Say("aim", 0, 1), Say("scourge-gems", values=(3, 6)), Say("use", 0), Say("aim", 0, 1)]
    cast(stage, None, *bolts, Say("scourge-gems", values=(2, 4)), damage=[(1, 2), (1, 2)])
    return dealt(stage), stage[0].gems


def test_storm_of_light_is_not_opposed(stage):
    stormy(stage)
    with never_offered("counter"):
        cast(stage, None, Say("counter"), damage=[(1, 2)])


@pytest.mark.parametrize("how", ["wounded", "pushed"])
def test_storm_of_light_ends_and_is_cast_once(stage, how):
    stormy(stage)
    cast(stage, None, Say("cancel"))
    stage.maintenance()
    stage.table.update(0, gems=gems(light=8, air=3))
    if how == "pushed":
        stage.table.place(0, Pose(20, 30, 0))
    else:
        stage.rule(lambda table: suffer(table, 0, LIGHT))
    with never_offered("cast"):
        stage.turn(0, say=[Say("cast", 0)])
    assert stage.match.board.has(0, "storm-of-light") is False


@scene("carrier-wind", expect=54, scenery=[scenery(42, 30, 4, 50, ground="uncrossable")])
def test_carrier_wind_takes_him_out_of_a_fray_and_over_a_wall(stage):
    magician(stage, "Carrier Wind", "POW 6", {"air": 4})
    stage.add(1, "", touching=0)
    cast(stage, None, Say("place", at=(54, 30)))
    return stage[0].pose.x


def test_carrier_wind_engages_in_place_of_his_move(stage):
    magician(stage, "Carrier Wind", "POW 6", {"air": 4})
    stage.add(1, "", 56)
    cast(stage, None, Say("engage", 0, 1))
    assert (stage.table.foes(0), stage[1].assaulted, stage.table.has(0, "on-the-wind")) == ([1], True, False)


def test_carrier_wind_is_not_cast_after_a_move(stage):
    magician(stage, "Carrier Wind", "POW 6", {"air": 4})
    with never_offered("cast"):
        stage.turn(0, say=[Say("walk", 0), Say("place", at=(35, 30)), Say("cast", 0)])


def diffracted(stage, foe="", **dice):
    magician(stage, "Diffraction", "POW 5")
    stage.add(1, foe, touching=0)
    fight(stage, Say("cast", 0), place(0, 0, 2), place(1, 1, 1), NO_PARRY, ini=[2, 5], pow=[5], att=[4], **dice)
    return len(stage.damage())


@scene("diffraction", expect=0)
def test_diffraction_cancels_a_blow(stage):
    return diffracted(stage, diffraction=[4])


def test_diffraction_is_of_no_use_against_an_immortal_of_light(stage):
    assert diffracted(stage, "Being of Light/3", damage=[(1, 2)]) == 1


@scene("blinding", expect=([1], False))
def test_blinding_strikes_those_who_look_and_fail(stage):
    magician(stage, "Blinding")
    stage.add(1, "AIM 3", 45, weapon=bow())
    stage.add(1, "", 45, 38)
    stage.add(1, "", 45, 22, 0)
    stage.add(1, "POW 2", 40, 20, elements=["light"])
    cast(stage, None, Say("intensity", values=(7, 4, 7)), ini=[3, 4])
    blind = [one for one in range(5) if stage.table.has(one, "blinding")]
    return blind, "charge" in {one.verb for one in stage.turn(1, until="announce").options}


def test_the_blind_cast_only_on_themselves_and_those_in_contact(stage):
    magician(stage, "Arrow of Mana")
    stage.add(1, "", 45, 40)
    stage.add(1, "", touching=0)
    stage.table.gain(0, "blinding")
    assert [one.target for one in stage.turn(0, say=[Say("cast", 0)], until="aim").options] == [2, None]


def empowered(stage):
    magician(stage, "Word of Power", "POW 5")
    stage.add(0, "", 35)
    raises = [Say("raise", name=stat) for stat in ("str", "str", "res")]
    cast(stage, 1, Say("lend-pow", values=(3,)), *raises)


def powers(stage):
    return stage.table.value(0, Stat.POW), stage.table.value(1, Stat.STR), stage.table.value(1, Stat.RES)


@scene("word-of-power", expect=(2, 5, 4))
def test_word_of_power_moves_pow_and_lasts(stage):
    empowered(stage)
    stage.maintenance()
    return powers(stage)


def test_word_of_power_ends_by_choice(stage):
    empowered(stage)
    stage.maintenance(say=[Say("let-end")])
    assert powers(stage) == (5, 3, 3)


def test_word_of_power_ends_with_the_magician(stage):
    empowered(stage)
    eliminate(stage.table, 0, "event.killed")
    assert powers(stage)[1:] == (3, 3)


def under_the_aegis(stage, face, **dice):
    magician(stage, "Arrow of Mana", "POW 4")
    stage.add(1, "POW 4", 40, spells=["Elemental Aegis"], gems={"fire": 1})
    cast(stage, 1, Say("counter-with", 1), pow=[5, face], **dice)
    return difficulties(stage, "pow"), len(stage.damage()), stage[1].gems


@scene("elemental-aegis", expect=([8, 8], 0, ()))
def test_elemental_aegis_cancels_a_spell_against_its_difficulty(stage):
    return under_the_aegis(stage, 4)


def test_a_failed_aegis_lets_the_spell_through(stage):
    assert under_the_aegis(stage, 3, damage=[(1, 2)])[1] == 1


@scene("salutary-intuition", expect=1)
def test_salutary_intuition_parries_after_the_attack_test(stage):
    melee(stage, "Salutary Intuition")
    call(stage, 1)
    fight(stage, place(1, 0, 2), place(2, 1, 1), ini=[2, 5], att=[4], until="parry")
    return len(stage.tests("att"))


def test_his_player_may_end_the_storm(stage):
    stormy(stage)
    cast(stage, None, Say("cancel"), Say("use", 0, name="end-of-the-storm"))
    assert not stage.table.has(0, "storm-of-light")


def test_a_warrior_mage_fires_after_a_walk_on_the_wind(stage):
    magician(stage, "Carrier Wind", "POW 6, AIM 3, Warrior-mage", {"air": 2}, weapon=bow())
    stage.add(1, "", 70)
    cast(stage, None, Say("place", at=(54, 30)), aim=[5], damage=[(1, 2)])
    assert [test["difficulty"] for test in stage.tests("aim")] == [5]


def test_an_engagement_on_the_wind_ends_his_activation(stage):
    stage.add(0, "POW 6", 30, spells=["Carrier Wind", "Arrow of Mana"], gems={"air": 8})
    stage.add(1, "", 56)
    with never_offered("cast"):
        stage.turn(0, say=[Say("cast", name="carrier-wind"), Say("engage", 0, 1), Say("cast")], dice={"pow": [5]})


@pytest.mark.parametrize(("face", "x"), [(5, 54), (1, 39)])
def test_the_wind_replaces_the_walk_that_follows_a_shot_unless_it_fails(stage, face, x):
    magician(stage, "Carrier Wind", "POW 6, AIM 3, Warrior-mage", {"air": 2}, weapon=bow())
    stage.add(1, "", 70)
    said = [Say("fire-walk", 0), Say("shoot-moving", 0, 1), Say("cast", 0), Say("place", at=(x, 30))]
    stage.turn(0, say=said, dice={"aim": [5], "damage": [(1, 2)], "pow": [face]})
    assert (stage[0].pose.x, len(stage.tests("aim")), len(stage.events("walks"))) == (x, 1, 1)
