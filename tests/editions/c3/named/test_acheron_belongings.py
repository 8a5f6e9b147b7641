import pytest

from aarklash.cards.profiles import Base, Size
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.leadership import aura
from aarklash.editions.skirmish.state import Phase
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import (
    DEAD,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    blow,
    difficulties,
    fight,
    hand,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.belongings.plays import faults, hero, priest
from tests.editions.c3.mystic.plays import faithful
from tests.editions.c3.named.falls import kill
from tests.scenes import scene
from tests.stage import LEFT, Say

USE = Say("use")


def horns(stage):
    stage.add(0, "POW 4", 30, people="acheron", elements=["darkness"], gems={"darkness": 8})
    stage.add(0, "FEAR 3, Leadership/10", 38, people="acheron", artefacts=["Horns of Damnation"])


@scene("horns-of-damnation", expect=(20, 5, 7))
def test_the_horns_widen_leadership_and_keep_gems_for_a_later_round(stage):
    horns(stage)
    stage.turn(0, say=[USE, Say("fill-horns", values=(3,))])
    left = sum(stage[0].gems)
    stage.maintenance()
    stage.turn(0, say=[USE, Say("empty-horns", values=(2,))])
    return aura(stage.table, 1), left, sum(stage[0].gems)


def test_full_horns_take_no_more_and_give_nothing_back_in_the_same_round(stage):
    horns(stage)
    with never_offered("use"):
        stage.turn(0, say=[USE, Say("fill-horns", values=(3,)), USE])


def cloak(stage, x=50):
    stage.add(0, "FEAR 9", 30, artefacts=["The Howling Cloak"])
    stage.add(1, "", x)


@scene("the-howling-cloak", expect=(True, 70))
def test_the_howling_cloak_puts_enemies_to_flight(stage):
    cloak(stage)
    stage.add(1, "Living-dead", 30, 40)
    stage.turn(0, say=[USE], dice={"cou": [5]})
    return stage.table.has(1, "rout"), round(stage[1].pose.x)


@pytest.mark.parametrize("say", [[Say("walk", 1), Say("place", 1, at=(55, 30))], [Say("charge", 1, 0)]])
def test_one_who_would_enter_the_howling_tests_first_and_stays_if_he_fails(stage, say):
    cloak(stage, 60)
    stage.turn(0, say=[USE])
    stage.turn(1, say=say, dice={"cou": [5]})
    assert (difficulties(stage, "cou"), stage[1].pose.x, stage.table.has(1, "rout")) == ([12], 60, True)


def test_the_howling_stops_when_he_moves_and_is_not_to_be_had_again(stage):
    cloak(stage, 60)
    stage.turn(0, say=[USE, Say("walk", 0), Say("place", 0, at=(31, 30))])
    stage.turn(1, say=[Say("walk", 1), Say("place", 1, at=(55, 30))])
    assert stage[1].pose.x == 55
    with never_offered("use"):
        stage.turn(0, say=[USE])


@scene("bitterness", expect=SERIOUS)
def test_bitterness_reads_one_row_lower(stage):
    stage.duel("STR 3", "RES 3", artefacts=["Bitterness"])
    return blow(stage, (3, 3))


def test_bitterness_makes_a_devout_iconoclast_of_an_elite_warrior(stage):
    stage.duel(artefacts=["Bitterness"], rank="elite")
    stage.add(1, "", 60, 40)
    stage.add(1, "", 60, 20)
    stage.mystic_phase()
    assert (stage[0].profile.aspects, stage[0].faith) == ((1, 1, 0), 2 - 1 + 1)


def test_alderan_learns_a_miracle_of_salauel_only_with_bitterness():
    alderan = {"name": "Alderan, Guerrier Crâne", "people": "acheron", "miracles": ["Salaüel's Enchantment"]}
    assert faults(hero(**alderan, artefacts=["Amertume"])) == []
    assert faults(hero(**alderan)) == ["no-faithful"]


@scene("mizar", expect=[8, 15])
def test_mizar_counts_the_centaurs_near_him_up_to_15(stage):
    for y, strength in ((20, 5), (22.6, 14)):
        stage.add(0, f"STR {strength}", 30, y, artefacts=["Mizar"])
    stage.add(0, "", 40, 20, name="Centaur of Acheron", people="acheron")
    stage.add(1, "", 40, 25, name="Centaure Keltois", people="sessairs")
    stage.add(0, "", 60, 20, name="Heavy centaur", people="acheron")
    return [stage.table.value(one, Stat.STR) for one in (0, 1)]


@scene("the-fist-of-kain", expect=([3 + 4 - 2], True))
def test_the_fist_of_kain_is_hard_to_parry(stage):
    stage.duel(artefacts=["The Fist of Kaïn"])
    fight(stage, place(1, 0, 2), place(0, 1, 1), Say("parry", values=(1,)), att=[2], parry=[4])
    return totals(stage, "def", 1), stage.table.has(0, "war-fury")


def spectre(stage):
    stage.duel("", "RES 6", name="Spectre d'Achéron", people="acheron")
    stage.table.update(0, wound=LIGHT)


@scene("the-life-stealers", expect=(DEAD, 0, True))
def test_a_spectre_kills_with_any_wound_to_the_chest_and_heals(stage):
    spectre(stage)
    return blow(stage, (4, 5)), stage[0].wound, stage.table.has(0, "ethereal")


def test_a_spectre_gains_nothing_by_a_wound_elsewhere(stage):
    spectre(stage)
    assert (blow(stage, (3, 5)), stage[0].wound) == (LIGHT, LIGHT)


@scene("sceptre-of-dark-absolution", expect=[6 + 1, 6])
def test_the_sceptre_makes_rallying_harder_by_last_rounds_kills(stage):
    stage.duel("Leadership/10", artefacts=["Sceptre of Dark Absolution"])
    for x in (85, 90):
        stage.add(1, "", x)
    blow(stage, (6, 6))
    for one in (2, 3):
        stage.table.gain(one, "rout")
    stage.moment(Hook.ROUND_BEGINS)
    stage.play(step("fear.rally", 2), step("fear.rally", 3), phase=Phase.STRATEGIC, dice={"cou": [2, 2]})
    return difficulties(stage, "cou")


@scene("the-orpheon", expect=([3 + 4 + 2], 2))
def test_the_orpheon_adds_its_counters_and_earns_two_by_a_wound(stage):
    stage.duel(artefacts=["The Orpheon"])
    stage.moment(Hook.MUSTERED)
    blow(stage, (3, 3), Say("spend-notes", values=(2,)))
    return totals(stage, "att", 0), stage.table.count(0, "orpheon-counters")


def test_the_orpheon_betters_a_characters_sequence(stage):
    stage.duel(artefacts=["The Orpheon"], character=True)
    assert stage.table.kit(0).find("sequence").x == 3


@scene("the-king-of-ashes", expect=(Size.LARGE, Base.CREATURE))
def test_sophet_drahas_is_large_and_on_a_creature_base(stage):
    stage.add(0, "", 30, name="Sophet Drahas", people="acheron")
    return stage[0].profile.size, stage[0].profile.base


def cruel(stage, foe="COU 9"):
    stage.add(0, "FEAR 8, ATT 5, STR 7", 30, artefacts=["Cruel"])
    stage.add(1, foe, 42)
    stage.add(1, "COU 9", 20, facing=0)


@scene("cruel", expect=[(3, 0, 0)])
def test_cruel_gives_a_combat_die(stage):
    stage.duel(artefacts=["Cruel"])
    fight(stage, place(1, 0, 2), place(0, 3, 0), att=[1, 1, 1])
    return hand(stage, 0)


def test_cruel_fights_at_a_distance_unharmed_and_returns(stage):
    cruel(stage)
    stage.turn(0, say=[USE], dice={"cou": [2]})
    fight(stage, place(1, 1, 1), place(3, 1, 1), NO_PARRY, NO_PARRY, att=[4, 4], damage=[(1, 2)])
    assert (totals(stage, "att", 3), [roll["total"] for roll in stage.damage()]) == ([9], [2 + 7 - 3])
    stage.maintenance()
    assert stage[3].out


def test_cruel_returns_at_once_if_its_target_flees_and_is_not_sent_again(stage):
    cruel(stage, "COU 1, MOV 1")
    stage.turn(0, say=[USE], dice={"cou": [2]})
    assert stage[3].out
    with never_offered("use"):
        stage.turn(0, say=[USE])


def test_cruel_returns_when_its_master_is_engaged(stage):
    cruel(stage)
    stage.turn(0, say=[USE], dice={"cou": [2]})
    stage.turn(2, say=[Say("engage", 2, 0)], dice={"cou": [2]})
    assert stage[3].out


def test_cruel_is_not_sent_after_a_run(stage):
    cruel(stage)
    with never_offered("use"):
        stage.turn(0, say=[Say("run", 0), Say("place", 0, at=(31, 30)), USE])


def talisman(stage):
    stage.add(0, "FEAR 9", 30, base="creature", artefacts=["The Talisman of Shadows"])
    stage.add(0, touching=0)
    stage.add(1, "", 72.5)
    stage.turn(0, say=[USE, Say("lend-talisman")])
    stage.maintenance()


@scene("the-talisman-of-shadows", expect=(True, [2], True))
def test_the_talisman_puts_sophet_in_its_holders_place(stage):
    talisman(stage)
    stage.table.place(1, Pose(70, 30, 0))
    stage.turn(0, say=[USE, Say("step-through")], dice={"cou": [2]})
    return stage[1].out, stage.table.foes(0), stage.table.has(2, "rout")


def test_the_talisman_is_used_instead_of_moving(stage):
    talisman(stage)
    with never_offered("walk"):
        stage.turn(0, say=[USE, Say("step-through"), Say("walk", 0)])


def test_the_talisman_is_taken_back_in_contact(stage):
    talisman(stage)
    stage.turn(0, say=[USE, Say("retrieve-talisman")])
    assert not stage.table.has(0, "talisman-lent")


def test_the_talisman_is_lost_with_its_holder(stage):
    talisman(stage)
    kill(stage, 1)
    with never_offered("use"):
        stage.turn(0, say=[USE])


def seal(stage, miracle="Salaüel's Enchantment", x=44):
    """Fighter 1 is made a servant, and goes to the edge of her aura. Fighter 2 is beyond her own range."""
    faithful(stage, miracle, artefacts=["Seal of the Corrupt"], aura=15)
    stage.add(0, "COU 2", touching=0, edge=LEFT)
    stage.add(0, "Living-dead", 52)
    stage.add(1, "", 30, 50)
    stage.turn(0, say=[USE])
    stage.table.place(1, Pose(x, 30, 0))


@scene("seal-of-the-corrupt", expect=6 + 1)
def test_a_corrupt_servant_is_a_martyr_anywhere_in_her_aura(stage):
    seal(stage)
    stage.turn(0, say=[Say("use", name="martyr")], dice={"damage": [(1, 2)]})
    return stage[0].faith


@pytest.mark.parametrize(("face", "heard"), [(5, True), (1, False)])
def test_a_miracle_reaches_from_a_servant_who_dies_if_it_fails(stage, face, heard):
    seal(stage)
    stage.turn(0, say=[Say("call", 0), Say("aim", 0, 2)], dice={"faith": [face]})
    assert (stage.table.has(2, "salauel-s-enchantment"), stage[1].out) == (heard, not heard)


def test_a_servants_martyr_grows_with_his_kills_up_to_his_courage(stage):
    stage.duel("COU 3")
    for x in (2, 3):
        stage.table.gain(0, "corrupt-servant", x=x)
        stage.table.update(1, slain_by=0, out=False)
        stage.table.place(1, Pose(70, 30, 0))
        kill(stage, 1)
        assert stage.table.kit(0).find("martyr").x == 3


def test_an_army_has_one_seal_for_a_faithful_of_darkness():
    sealed = {"artefacts": ["Seal of the Corrupt"], "people": "acheron"}
    assert faults(priest(**sealed), priest(name="Other", **sealed)) == ["one-seal"]
    assert faults(priest(**sealed | {"people": "alahan"})) == ["reserved"]


@scene("grasp-of-the-demon", expect=("zealot", 5, True, True))
def test_ejhins_soul_takes_a_servant_until_the_end_of_the_round(stage):
    seal(stage, "Grasp of the Demon", 40)
    kill(stage, 0, say=[Say("call", 0)], dice={"faith": [5]})
    host = stage[1]
    sealed = stage.table.has(1, "seal-of-the-corrupt")
    stage.maintenance()
    return host.profile.rank, host.faith, sealed, stage[1].out


def test_ejhins_soul_goes_on_from_servant_to_servant(stage):
    seal(stage, "Grasp of the Demon", 40)
    kill(stage, 0, say=[Say("call", 0)], dice={"faith": [5]})
    stage.table.gain(2, "corrupt-servant", x=1)
    stage.maintenance(say=[Say("call", 1)], dice={"faith": [5]})
    assert (stage[1].out, stage[2].out, stage[2].faith) == (True, False, 4)
