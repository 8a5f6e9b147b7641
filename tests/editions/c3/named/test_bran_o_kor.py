import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.wounds import fall
from aarklash.geometry.shapes import Pose, gap
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import LIGHT, NO_PARRY, apart, charge, fight, fire, never_offered, place, totals
from tests.editions.c3.belongings.plays import card, faults, hero
from tests.editions.c3.mystic.plays import call, cast, faithful, magician
from tests.scenes import scene
from tests.stage import Say, Stage, scenery

ORC = {"people": "bran-o-kor"}
USE = Say("use", 0)
MASTER_STRIKE = Say("attack-with", name="master-strike")


def harmed(stage):
    return [(roll["target"], roll["total"]) for roll in stage.damage()]


def shaman(stage, spell, line="POW 4", **fields):
    magician(stage, spell, line, {"neutral": 8}, elements=[], **fields, **ORC)


@scene("the-elusive", expect=((0,), (1,), 2))
def test_the_elusive_goes_into_the_reserve_for_free(stage):
    stage.add(0, "", 30, name="Avangorok the Elusive", **ORC)
    stage.add(0, "", 30, 40)
    stage.table.update_camp(0, unplayed=(0, 1), pile=(1, 0))
    stage.play(step("round.activation"), until="draw")
    camp = stage.table.state.camps[0]
    return camp.reserve, camp.pile, camp.reserves_left


@scene("combat-drugs", expect=(7, 1))
def test_a_dose_of_drugs_gives_a_mutagenic_roll(stage):
    stage.duel(artefacts=["Combat Drugs"] * 2)
    say = [USE, place(1, 0, 2), place(0, 1, 1), NO_PARRY, Say("mutate", name="mutated-str", values=(4,))]
    fight(stage, *say, combat_drugs=[6], mutagenic=[2], att=[4], damage=[(1, 2)])
    return stage.table.value(0, Stat.STR), stage.table.count(0, "combat-drugs")


def test_a_bad_dose_wounds_and_is_the_rounds_only_one(stage):
    stage.duel(artefacts=["Combat Drugs"] * 2)
    stage.turn(0, say=[USE], dice={"combat-drugs": [1]})
    fight(stage, until="dice")
    assert (stage[0].wound, stage.table.count(0, "combat-drugs")) == (LIGHT, 1)


def test_any_number_of_doses_is_one_artefact():
    assert faults(hero(name="Avangorok", rank="regular", artefacts=["Drogues de combat"] * 5, **ORC)) == []


def horn(stage, slayers, *favours):
    stage.add(0, "", 30, artefacts=["Gorok's Horn"], spells=["Gift of the Boar"], pow=4, gems={"neutral": 1})
    for y in (35, 25, 40, 55)[:slayers]:
        stage.add(0, "", 30, y, name="Tueur Amok (1)")
    stage.turn(0, say=[USE, *(Say("favour", name=one) for one in favours)])


@scene("gorok-s-horn", expect=(5, 5, [4]))
def test_goroks_horn_buys_favours_with_the_slayers_near(stage):
    horn(stage, 4, "favour-of-the-stone", "favour-of-the-colossus")
    points = [event["points"] for event in stage.events("horn")]
    return stage.table.value(0, Stat.STR), stage.table.value(0, Stat.RES), points


def test_goroks_favour_is_an_immunity_to_doubles(stage):
    horn(stage, 2, "gorok-s-favour")
    assert stage.table.kit(0).find("immunity").label == "exceptional-wounds"


def test_the_favour_of_the_elements_makes_a_spell_cheaper(stage):
    horn(stage, 0, "favour-of-the-elements")
    cast(stage, 0)
    assert stage.table.has(0, "brutish-charge")


@scene("the-froof", expect=[(1, 7)])
def test_the_froof_in_cobra_mode_is_artillery_with_an_injection_roll(stage):
    apart(stage, "AIM 3", gap=14, name="Carbone", **ORC)
    fire(stage, Say("build-pressure"), steam=[3], aim=[4], damage=[(1, 2)])
    return harmed(stage)


@pytest.mark.parametrize(
    ("dice", "harm"), [({"steam": [4], "damage": [(1, 2)]}, [(1, 3)]), ({"steam": [1], "boiler-incident": [6]}, [])]
)
def test_the_froof_in_dragon_mode_needs_no_aim(stage, dice, harm):
    apart(stage, "AIM 3", gap=9, name="Carbone (Gobelin)", people="no-dan-kar")
    fire(stage, Say("dragon-mode"), **dice)
    assert harmed(stage) == harm


@scene("skull-crusher", expect=[(1, 8)])
def test_the_skull_crusher_is_thrown_in_an_assault(stage):
    apart(stage, "AIM 3", artefacts=["Skull-crusher"], figures={"menhir-str": 9})
    stage.moment(Hook.MUSTERED)
    charge(stage, Say("assault-fire"), aim=[5], damage=[(1, 2)])
    return harmed(stage)


def swarm(stage):
    shaman(stage, "Swarm of Carrion Fowl")
    stage.add(1, "", 45, 35)
    stage.add(1, "", 80)
    cast(stage, None, Say("place", at=(36, 30, 0)))


@scene("swarm-of-carrion-fowl", expect=7)
def test_the_swarm_feeds_on_the_dead_and_an_orc_on_the_swarm(stage):
    swarm(stage)
    for one in (1, 2):
        stage.rule(lambda table, one=one: fall(table, one, "event.killed"))
    stage.turn(0, say=[Say("use", name="swarm-of-carrion-fowl-zone")])
    return sum(stage[0].gems)


def test_the_swarm_flies_20_cm_covers_nobody_and_leaves_with_its_master(stage):
    swarm(stage)
    asked = stage.turn(0, say=[Say("use", name="master-of-the-swarm")], until="move-swarm")
    refused = [asked.refusal(asked.place(Pose(*at))).id for at in ((58, 30), (45, 35))]
    assert refused == ["refusal.spot-too-far", "refusal.spot-taken"]
    stage.go_on(say=[Say("place", at=(55, 30))])
    stage.maintenance()
    with never_offered("cast"):
        stage.turn(0, say=[Say("cast")])
    assert stage.table.state.zones[0].at.x == 55
    stage.rule(lambda table: fall(table, 0, "event.killed"))
    assert not stage.table.state.zones


@scene("spirit-of-the-storms", expect=(True, [3], False, 0))
def test_spirit_of_the_storms_has_a_brontops_charge_and_fight_at_once(stage):
    shaman(stage, "Spirit of the Storms")
    stage.add(0, "", 40, name="Brontops rider")
    stage.add(1, "", 55)
    stage.add(1, "", 58, 31)
    say = [Say("charge", 1, 2), place(2, 0, 2), place(1, 1, 1), NO_PARRY, Say("engage", 1, 3)]
    cast(stage, 1, *say, ini=[5, 2], att=[4], damage=[(6, 6)])
    return stage[2].out, stage.table.foes(1), stage[1].fought, stage[1].pursuits


def test_a_shaman_casts_the_storm_on_himself_only_as_he_begins(stage):
    shaman(stage, "Spirit of the Storms", name="Animistic shaman on brontops")
    stage.add(1, "", 45)
    cast(stage, 0, place(1, 0, 2), place(0, 0, 2), ini=[5, 2])
    assert (stage[0].charged, len(stage.events("combat"))) == (True, 1)


def test_the_storm_is_not_for_the_shaman_once_he_has_let_the_moment_pass(stage):
    shaman(stage, "Spirit of the Storms", name="Animistic shaman on brontops")
    stage.add(1, "", 45)
    with never_offered("cast"):
        stage.turn(0, say=[Say("decline"), Say("cast")])


def pendulum(stage, ini, *say):
    stage.add(0, "", 30, artefacts=["The Pendulum of Mesmerism"])
    stage.add(1, "", 60)
    stage.add(0, "", 30, 50)
    stage.table.update_camp(0, unplayed=(2,), pile=(2,))
    stage.turn(0, say=[Say("mesmerise", 0, 1), *say], dice={"ini": ini})
    return stage[0].activated, stage[1].activated, stage.table.state.camps[0].pile


@scene("the-pendulum-of-mesmerism", expect=(False, True, (2, 0)))
def test_the_pendulum_activates_another_and_puts_his_card_back(stage):
    return pendulum(stage, [5, 2], Say("put-after"))


def test_a_failed_pendulum_changes_nothing(stage):
    assert pendulum(stage, [2, 5]) == (True, False, (2,))


@scene("favour-of-the-long-sun", expect=(False, True))
def test_the_long_sun_trades_brutal_for_focus(stage):
    shaman(stage, "Favour of the Long Sun", "POW 4, Brutal")
    cast(stage, None)
    return stage.table.has(0, "brutal"), stage.table.has(0, "focus")


def mystic_strikes(stage, *placed):
    stage.duel("Born killer", name="Mystic warrior", **ORC)
    att = [4, 1] if placed[0] == 3 else [4]
    fight(stage, place(1, 0, 2), place(0, *placed), MASTER_STRIKE, NO_PARRY, att=att, damage=[(1, 2)])
    return totals(stage, "att", 0)[0], harmed(stage)


@scene("the-blood-of-bran-o-kor", expect=(8, [(1, 6)]))
def test_a_mystic_warrior_makes_a_surer_master_strike(stage):
    return mystic_strikes(stage, 2, 1)


def test_it_is_surer_still_with_all_his_dice_in_attack(stage):
    assert mystic_strikes(stage, 3, 0)[0] == 9


def test_he_loses_it_in_water():
    stage = Stage(scenery=[scenery(60, 30, 20, 20, look="water", ground="encumbered")])
    stage.duel(name="Guerrier Mystique (1)", **ORC)
    with never_offered("attack-with"):
        fight(stage, place(1, 0, 2), place(0, 2, 0), MASTER_STRIKE, att=[1, 1])


def vortex(stage):
    shaman(stage, "Vortex of Quartz")
    stage.add(1, "RES 7", 37)
    stage.add(1, "", 45)
    cast(stage, None, damage=[(1, 2)])
    return harmed(stage)


@scene("vortex-of-quartz", expect=[(1, 1)])
def test_the_vortex_lashes_those_who_are_near(stage):
    return vortex(stage)


def test_a_vortex_that_is_kept_up_takes_his_activation_and_strikes_again(stage):
    vortex(stage)
    stage.combat()
    stage.maintenance(say=[Say("keep-zone")])
    stage.moment(Hook.ROUND_BEGINS)
    stage.turn(0)
    stage.combat(dice={"damage": [(1, 2)]})
    assert (stage[0].activated, harmed(stage), sum(stage[0].gems)) == (False, [(1, 1)], 5)
    stage.table.place(0, Pose(20, 30))
    assert not stage.table.state.zones


@scene("rejection", expect=(1, 5, "refusal.zone", 0, 38))
def test_rejection_lifts_a_fighter_for_the_round_and_keeps_his_place(stage):
    shaman(stage, "Rejection")
    stage.add(1, "", 38, size="large")
    cast(stage, 1)
    aloft, asked = stage[1].level, stage.turn(0, say=[Say("walk")], until="walk")
    refusal = asked.refusal(asked.place(Pose(38, 30))).id
    stage.go_on()
    stage.turn(1)
    stage.maintenance()
    return aloft, sum(stage[0].gems), refusal, stage[1].level, stage[1].pose.x


def test_a_rejected_fighter_whose_place_is_taken_waits_off_the_table_for_another(stage):
    shaman(stage, "Rejection")
    stage.add(1, "", 38, size="large")
    cast(stage, 1)
    stage.table.place(0, Pose(38, 30))
    asked = stage.maintenance(until="come-down")
    assert stage[1].pose is None
    assert asked.refusal(asked.place(Pose(38, 30)))


@scene("kiss-of-the-earth", expect=[20, 5])
def test_kiss_of_the_earth_doubles_or_halves_mov(stage):
    shaman(stage, "Kiss of the Earth")
    stage.add(0, "", 36, 34)
    stage.add(1, "", 38, 26)
    cast(stage, 1, Say("cast"), Say("aim", 0, 2), pow=[5, 5])
    return [stage.table.mov(1), stage.table.mov(2)]


def rock(stage, res, strength):
    faithful(stage, "Tenacity of the Rock")
    stage.add(1, "Brutal", 45)
    call(stage, None)
    stage.turn(1, say=[Say("charge", 1, 0)], dice={"res": [res], "str": [strength]})
    return round(gap(stage.table.box(0), stage.table.box(1)), 1), stage.table.has(0, "charge-penalty")


@scene("tenacity-of-the-rock", expect=(1, False))
def test_the_rock_stops_an_assailant_short(stage):
    return rock(stage, 5, 2)


def test_one_who_reaches_the_rock_does_not_shake_it(stage):
    assert rock(stage, 2, 5) == (0, False)


@scene("rhino-charge", expect=([(3, 7)], [3], True))
def test_rhino_charge_runs_through_all_who_are_slower(stage):
    shaman(stage, "Rhino Charge", size="large")
    stage.add(0, "", 38)
    stage.add(0, "", 45, 36)
    stage.add(1, "RES 3", 56)
    cast(stage, None, ini=[4, 4, 3], damage=[(1, 2)])
    return harmed(stage), stage.table.foes(0), stage.table.has(3, "charge-penalty")


def test_scenery_stops_a_rhino_and_stuns_him():
    stage = Stage(scenery=[scenery(42, 30, 2, 10, height=1)])
    shaman(stage, "Rhino Charge")
    stage.add(1, "", 52)
    cast(stage, None)
    assert (stage.table.has(0, "stunned"), 38 < stage[0].pose.x < 40, stage.table.mov(0)) == (True, True, 10)


def test_a_failed_rhino_charge_leaves_no_charge(stage):
    shaman(stage, "Rhino Charge")
    stage.add(1, "", 45)
    with never_offered("charge"):
        cast(stage, None, Say("charge"), pow=[1])


@scene("spirit-of-the-buffalo", expect=([2], []))
def test_the_buffalo_must_charge_and_knows_no_fear(stage):
    shaman(stage, "Spirit of the Buffalo")
    stage.add(0, "", 40, **ORC)
    stage.add(1, "FEAR 9", 55)
    cast(stage, 1)
    stage.turn(1)
    return stage.table.foes(1), stage.tests("cou")


@scene("the-cunning-of-the-jackal", expect=(3, 1))
def test_the_jackals_cunning_gives_authority_and_a_reserve(stage):
    shaman(stage, "The Cunning of the Jackal")
    stage.moment(Hook.ROUND_BEGINS, say=[Say("cast")], dice={"pow": [5]})
    stage.play(step("draw.begin"))
    camp = stage.table.state.camps[0]
    return camp.reserves_left, camp.counters


def stone_charges(stage, target=""):
    apart(stage, "Brutal", target, name="Guerrier de Pierre (1)", people="behemoth")
    charge(stage)
    fight(stage, until="dice")
    return totals(stage, "ini", 1)


@scene("the-warriors-of-stone", expect=[3])
def test_a_warrior_of_stone_doubles_the_charge_penalty_of_the_much_weaker(stage):
    return stone_charges(stage)


def test_one_who_is_only_a_point_weaker_has_the_usual_penalty(stage):
    assert stone_charges(stage, "Hard-boiled") == [4]


@scene("the-patrollers-of-the-behemoth", expect=([True, True, False], 14))
def test_a_patroller_scouts_and_trades_brutal_for_precision(stage):
    stage.add(0, "Brutal", 30, capacities=["The Patrollers of the Behemoth"])
    return [stage.table.has(0, one) for one in ("scout", "precision", "brutal")], stage.table.cost(0)


@pytest.mark.parametrize(("name", "found"), [("Arbalétrier Orque", []), ("Orc brute", ["bearer"])])
def test_only_a_crossbowman_is_a_patroller(name, found):
    assert faults(card(name=name, capacities=["The Patrollers of the Behemoth"], **ORC)) == found


def test_a_rhino_cannot_pick_the_far_side_of_his_target(stage):
    shaman(stage, "Rhino Charge")
    stage.add(1, "", 45)
    with never_offered("contact"):
        cast(stage, None, Say("contact", name="2"), ini=[2, 5])
    assert stage[0].pose.x == 42.5
