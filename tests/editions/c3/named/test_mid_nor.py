import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.deeds import deeds
from aarklash.editions.skirmish.rules.draw import over_the_camp, tactical_test
from aarklash.editions.skirmish.rules.fleeing import flee
from aarklash.editions.skirmish.rules.leadership import aura
from aarklash.editions.skirmish.rules.pursuit import pursuit_potential
from aarklash.editions.skirmish.rules.wounds import damage_roll, fall, inflict
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import (
    LIGHT,
    NO_PARRY,
    SERIOUS,
    apart,
    blow,
    fight,
    place,
    totals,
)
from tests.editions.c3.belongings.plays import faults, faults_on, hero, priest
from tests.editions.c3.mystic.plays import call, cast, faithful, magician
from tests.editions.c3.named.falls import kill
from tests.editions.c3.spells.bouts import bout, dealt
from tests.scenes import scene
from tests.stage import LEFT, Say

USE = Say("use")
HYDRA = {"people": "mid-nor"}
LICTOR = {"paths": ["chthonian"], "artefacts": ["Doll of Servitude"] * 2, **HYDRA}


@scene("lictors", expect=([], {"bearer"}))
def test_dolls_are_for_chthonian_magicians_of_mid_nor(stage):
    other = LICTOR | {"paths": ["corruption"]}
    return faults_on(stage, hero("POW 4", **LICTOR)), set(faults_on(stage, hero("POW 4", **other)))


@scene("doll-of-servitude", expect=["Possessed thrall", "Possessed brute"])
def test_a_doll_summons_by_a_roll_once_a_round_until_none_is_left(stage):
    stage.add(0, "POW 4", 30, rank="adept", **LICTOR)
    for face in (2, 5):
        stage.turn(0, say=[USE], dice={"doll-of-servitude": [face]})
        assert not deeds(stage.table, 0)
        stage.maintenance()
    assert not deeds(stage.table, 0)
    return [one.profile.name for one in stage.table.state.fighters[1:]]


def test_a_doll_may_summon_one_of_the_armys_own_kinds(stage):
    stage.add(0, "POW 4", 30, **LICTOR)
    stage.add(0, "Possessed", 10, name="Skinner", cost=20, **HYDRA)
    stage.turn(0, say=[USE], dice={"doll-of-servitude": [3]})
    assert stage[2].profile.name == "Skinner"


@scene("sefhra-the-demonic", expect=3)
def test_sefhra_strikes_again_for_as_long_as_it_wounds(stage):
    stage.duel(artefacts=["Sefhrà"])
    fight(stage, place(1, 0, 2), place(0, 1, 1), *[NO_PARRY] * 3, att=[4] * 3, damage=[(3, 3), (3, 3), (1, 2)])
    return len(stage.damage())


def test_sefhra_has_no_hold_on_a_construct(stage):
    stage.duel("", "Construct", artefacts=["Sefhrà"])
    assert blow(stage, (3, 3)) == LIGHT


def tentacles(stage):
    stage.add(0, "FEAR 6", 30, artefacts=["Tentacular Appendices"], **HYDRA)
    stage.add(0, "", 110, character=True, **HYDRA)
    stage.add(0, "POW 4", 105, gems={"darkness": 4}, **HYDRA)
    stage.add(0, "", 35, aspects=[1, 1, 1], faith=3, **HYDRA)
    stage.moment(Hook.MUSTERED, say=[Say("name-fighter", 0, 1)])
    stage.moment(Hook.STRATEGY, say=[Say("feed-gems", 2, values=(4,)), Say("feed-faith", 3, values=(2,))])


@scene("tentacular-appendices", expect=(True, 3 + 2, 1))
def test_mystics_near_him_or_his_doll_feed_aggression(stage):
    tentacles(stage)
    stage.moment(Hook.PHASE_BEGINS, say=[Say("aggression", values=(5, 2))])
    return stage.table.has(0, "war-fury"), stage.table.value(0, Stat.STR), stage.table.count(0, "tentacle-counters")


def test_sovereignty_and_the_counters_last_for_the_round(stage):
    tentacles(stage)
    stage.moment(Hook.PHASE_BEGINS, say=[Say("sovereignty")])
    assert stage.table.value(0, Stat.FEAR) == 7
    stage.maintenance()
    assert (stage.table.value(0, Stat.FEAR), stage.table.count(0, "tentacle-counters")) == (6, 0)


@pytest.mark.parametrize(("face", "damage"), [(4, []), (3, [(1, 2)])])
def test_avoidance_cancels_a_damage_roll_on_7(stage, face, damage):
    tentacles(stage)
    dice = {"tentacular-appendices": [face], "damage": damage}
    stage.rule(lambda table: inflict(table, "toxic", 0, 3), say=[Say("avoidance", values=(3, 4))], dice=dice)
    assert (len(stage.damage()), stage.table.count(0, "tentacle-counters")) == (len(damage), 3)


@pytest.mark.parametrize("rule", [lambda table: flee(table, 1, 0), lambda table: fall(table, 1, "event.killed")])
def test_losing_the_dolls_keeper_is_a_damage_roll_of_str_20(stage, rule):
    tentacles(stage)
    stage.rule(rule, say=[Say("decline")], dice={"damage": [(1, 2)]})
    assert dealt(stage) == [2 + 20 - 3]


def test_the_tentacles_count_as_no_artefact():
    ibenseh = {"name": "Yh-Ibenseth, Dominant", "rank": "regular", **HYDRA}
    assert faults(hero(artefacts=["Appendices Tentaculaires", "Aralith"], **ibenseh)) == []


@scene("aralith", expect=(([2], [3]), 10))
def test_aralith_has_his_combat_fought_first_and_pursues_a_whole_move(stage):
    stage.duel()
    stage.add(1, touching=stage.add(0, "", 30, artefacts=["Aralith"]))
    stage.table.state.tactician = 1
    fight(stage, until="dice")
    return stage.events("combat")[0]["sides"], pursuit_potential(stage.table, 2)


def stare(stage, *faces):
    apart(stage, "FEAR 8", "COU 6", 19, name="Cyclope de Mid-Nor", **HYDRA)
    stage.turn(0, say=[USE], dice={"cou": faces})


@scene("the-eye-of-the-abyss", expect=3 - 1)
def test_the_eye_of_the_abyss_hinders_one_who_loses(stage):
    stare(stage, 3, 4)
    return roll_of(stage.table, 1, Stat.ATT).bonus


def test_one_who_outstares_the_cyclops_is_immune_for_good(stage):
    stare(stage, 2, 5)
    stage.maintenance()
    assert not deeds(stage.table, 0)


def chaos(stage, order):
    magician(stage, "Internal Chaos", gems={"darkness": 3})
    for y in (20, 30, 40):
        stage.add(1, "POW 3", 32.5, y, gems={"light": 8})
    stage.table.update_camp(1, unplayed=(1, 2, 3), pile=(1, 2), reserve=(3,), counters=1)
    stage.table.update_camp(0, unplayed=(0,), pile=(0,))
    said = [Say("cast", 0), Say(f"compel-{order}")]
    stage.play(step("draw.turn", 1), say=said, dice={"pow": [5]}, until="act")
    camp = stage.table.state.camps[1]
    return camp.pile, camp.reserve


@scene("internal-chaos", expect=((2,), (3, 1)))
def test_internal_chaos_sends_the_top_card_to_a_full_reserve(stage):
    return chaos(stage, "top-to-reserve")


@pytest.mark.parametrize(("order", "left"), [("top", ((2,), (3,))), ("one-in-reserve", ((1, 2), ()))])
def test_internal_chaos_makes_the_enemy_play_one_card(stage, order, left):
    assert chaos(stage, order) == left


def puppeteer(stage, acolyte):
    magician(stage, "Pallid Aura", gems={"darkness": 4}, name="Maître des Poupées", **HYDRA)
    stage.add(1, touching=0)
    stage.add(0, "", 25, character=True, **HYDRA)
    stage.moment(Hook.APPROACH, say=[Say("learn", name=acolyte)])


@scene("the-despot-s-puppeteers", expect=(True, False))
def test_a_cabalistic_acolyte_adds_a_die_and_dies_on_a_1(stage):
    puppeteer(stage, "cabalistic-acolyte")
    cast(stage, None, pow=[(2, 5)], cabalistic_acolyte=[1])
    return stage.table.has(0, "pallid-aura"), stage.table.has(0, "cabalistic-acolyte")


def test_an_acolyte_of_devastation_gives_one_attack_a_round_two_dice(stage):
    puppeteer(stage, "acolyte-of-devastation")
    fight(
        stage,
        place(1, 0, 2),
        place(0, 2, 0),
        USE,
        NO_PARRY,
        att=[(1, 4), 1],
        damage=[(1, 2)],
        acolyte_of_devastation=[2],
    )
    assert totals(stage, "att", 0)[0] == 7


def test_an_acolyte_of_domination_lends_ambidextrous_while_its_master_stands(stage):
    puppeteer(stage, "acolyte-of-domination")
    stage.moment(Hook.STRATEGY, dice={"acolyte-of-domination": [2]})
    assert stage.table.has(2, "ambidextrous")
    kill(stage, 0)
    assert not stage.table.has(2, "ambidextrous")


@scene("summoning-of-the-reapers", expect=["Reaper of Mid-Nor"])
def test_a_reaper_is_summoned(stage):
    faithful(stage, "Summoning of the Reapers")
    call(stage, None)
    return [stage[one].profile.name for one in stage.table.standing(0)[1:]]


def test_a_reaper_does_not_appear_behind_the_faithful(stage):
    faithful(stage, "Summoning of the Reapers")
    asked = call(stage, None, until="summon")
    assert asked.refusal(asked.place(Pose(24, 30))).id == "refusal.behind-the-summoner"


@scene("the-crown-of-conquerors", expect=(15, 2))
def test_the_crown_widens_leadership_and_doubles_authority(stage):
    stage.add(0, "Leadership/10, Authority", 30, artefacts=["The Crown of Conquerors"])
    return aura(stage.table, 0), over_the_camp(stage.table, Hook.COUNTERS, 0)


@scene("gall-of-the-possessed", expect=[2 + (6 - 3)])
def test_gall_of_the_possessed_makes_a_counter_attack_unstoppable(stage):
    bout(stage, "Gall of the Possessed", "darkness", "ATT 6, Counter-attack")
    cast(stage, 1)
    countering = Say("parry-with", 1, values=(1,))
    fight(stage, place(1, 0, 2), place(2, 1, 1), countering, ini=[2, 5], att=[1, 2], damage=[(1, 2)])
    return dealt(stage)


def deacon(stage, verb, values):
    faithful(stage, name="Ysilthan, le Fou de l'Ymsur", **HYDRA)
    stage.moment(Hook.STRATEGY, say=[Say(verb, values=values)])
    return aura(stage.table, 0), tactical_test(stage.table, 0).dice, stage[0].faith


@scene("the-accursed-deacon", expect=(10, 1, 4))
def test_the_deacon_buys_leadership(stage):
    return deacon(stage, "lead-by-faith", (2, 10))


def test_two_more_points_buy_the_second_tactical_die(stage):
    assert deacon(stage, "lead-with-two-dice", (5, 15)) == (15, 2, 1)


def test_the_deacons_own_miracles_are_besides_his_one():
    def ysilthan(*miracles):
        return faults(priest("Warrior-monk", name="Ysilthan", miracles=["Evil Eye", *miracles], **HYDRA))

    assert (ysilthan("Castling"), ysilthan("Castling", "Brutality of the Shadows")) == ([], ["most-miracles"])


@scene("castling", expect=4 + 2)
def test_castling_counts_the_believers_round_its_target(stage):
    faithful(stage, "Castling", rank="dean")
    stage.add(0, "", 48)
    stage.add(0, "", 55)
    call(stage, 1)
    stage.mystic_phase()
    return stage[0].faith


def kanizhar(stage):
    stage.add(0, "", 30, name="Kanizhar le Cannibale", **HYDRA)
    stage.add(0, touching=0, edge=LEFT)


@scene("the-larva-of-the-imsur", expect=6)
def test_kanizhar_spits_on_his_blade(stage):
    kanizhar(stage)
    stage.turn(0)
    return stage.table.value(0, Stat.STR)


def test_kanizhar_wounds_a_friend_once_to_regenerate_again(stage):
    kanizhar(stage)
    stage.table.update(0, wound=SERIOUS)
    stage.turn(0)
    stage.maintenance(dice={"regeneration": [2, 5, 2]})
    assert (stage[0].wound, stage[1].wound) == (LIGHT, LIGHT)


def test_aralith_has_his_whole_fray_fought_first(stage):
    stage.duel()
    foe = stage.add(1, touching=stage.add(0, "", 30, artefacts=["Aralith"]))
    stage.add(1, touching=stage.add(0, touching=foe, edge=2), edge=2)
    stage.table.state.tactician = 1
    stage._roll = lambda request, number: (2 + number % 2 * (request.kind == "ini"),) * request.dice
    stage.combat()
    assert [one["sides"][0] for one in stage.events("combat")] == [[2], [4], [0]]


def test_a_lictor_with_no_doll_left_carries_no_artefact(stage):
    stage.add(0, "POW 4", 30, **LICTOR | {"artefacts": ["Doll of Servitude"]})
    stage.add(1, "Artefact hunters", 90)
    hunted = [bool(damage_roll(stage.table, 1, 0, [], melee=True).shifts)]
    stage.turn(0, say=[USE], dice={"doll-of-servitude": [2]})
    assert [*hunted, bool(damage_roll(stage.table, 1, 0, [], melee=True).shifts)] == [True, False]
