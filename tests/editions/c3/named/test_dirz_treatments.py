import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from tests.editions.c3.abilities.plays import DEAD, NO_PARRY, blow, fight, hand, health, never_offered, place
from tests.editions.c3.belongings.plays import card, faults, faults_on, hero
from tests.scenes import scene
from tests.stage import Say

DIRZ = {"people": "dirz"}
ATLAS, ANTHEMIS, DJINN = "Atlas treatment", "Anthemis treatment", "Djinn treatment"


@scene("mutagenic-revised", expect=6)
def test_mutagenic_ignores_the_limits_that_a_card_adds(stage):
    stage.duel("Mutagenic/1 (STR only: 1 point at most)", **DIRZ)
    stage.moment(Hook.STRATEGY)
    stage.moment(Hook.BEFORE_INITIATIVE, say=[Say("mutate", values=(3,))], dice={"mutagenic": [5]})
    return stage.table.value(0, Stat.INI)


@scene("treatments", expect=["one-treatment"])
def test_a_fighter_has_one_treatment(stage):
    return faults_on(stage, card("Mutagenic/0", capacities=[ATLAS, ANTHEMIS], **DIRZ))


@pytest.mark.parametrize(
    ("bearer", "expected"),
    [
        (card("Mutagenic/0", artefacts=["Traitement Atlas"], **DIRZ), []),
        (card(capacities=[ATLAS], **DIRZ), ["bearer"]),
        (card("Mutagenic/0", capacities=[ATLAS]), ["reserved"]),
        (hero(capacities=[DJINN], base="cavalry", **DIRZ), []),
        (hero(capacities=[DJINN], **DIRZ), ["bearer"]),
        (card(capacities=[DJINN], base="cavalry", **DIRZ), ["for-characters"]),
        (card(name="Clone Dasyatis", capacities=["Antiome treatment"], **DIRZ), []),
        (card(name="Dasyatis guard", capacities=["Antiome treatment"], **DIRZ), ["bearer"]),
    ],
)
def test_who_may_have_a_treatment(bearer, expected):
    assert faults(bearer) == expected


def test_an_army_has_an_anthemis_treatment_for_every_50_points():
    clones = card("Mutagenic/0", count=3, capacities=[ANTHEMIS], **DIRZ)
    assert (faults(clones, points=101), faults(clones, points=100)) == ([], ["anthemis-quota"])


def spurred(stage, face, line="", *say, **dice):
    stage.add(0, line, 30, capacities=[DJINN], **DIRZ)
    stage.add(1, "", 90)
    stage.moment(Hook.STRATEGY)
    stage.turn(0, say=say, dice={"djinn-treatment": [face], **dice})
    return stage.table.mov(0)


@scene("djinn-treatment", expect=14)
def test_the_djinn_treatment_adds_to_mov(stage):
    return spurred(stage, 3)


@pytest.mark.parametrize(("face", "mov"), [(2, 13), (4, 14), (5, 15)])
def test_the_djinn_die(stage, face, mov):
    assert spurred(stage, face) == mov


def test_no_mutagenic_point_goes_to_a_djinns_mov(stage):
    with never_offered("mutate"):
        spurred(stage, 1, "Mutagenic/2", Say("mutate"), mutagenic=[5])


@scene("antiome-treatment", expect=[(0, 3, 0)])
def test_the_antiome_treatment_gives_sequence(stage):
    stage.duel(capacities=["Antiome treatment"])
    fight(stage, place(1, 0, 2), Say("buy-dice"), place(0, 0, 3))
    return hand(stage, 0)


def attackers(stage, *frenzied):
    for fighter in frenzied:
        stage.turn(fighter, say=[Say("adopt")])
    fight(stage, att=[1, 1])
    return [one["subject"] for one in stage.events("attack")]


@scene("anthemis-treatment", expect=([1, 0], True))
def test_the_anthemis_treatment_gives_fury_and_the_last_attack(stage):
    stage.duel(capacities=[ANTHEMIS])
    return attackers(stage, 0), stage.table.has(0, "war-fury")


def test_between_two_anthemis_treatments_the_initiative_decides(stage):
    stage.add(0, "", 60, capacities=[ANTHEMIS])
    stage.add(1, touching=0, capacities=[ANTHEMIS])
    assert attackers(stage, 0, 1) == [0, 1]


def surging(stage):
    stage.duel("Mutagenic/0", capacities=[ATLAS])
    stage.moment(Hook.STRATEGY)


@scene("atlas-treatment", expect=(6, 3))
def test_the_atlas_treatment_adds_a_die_to_str_for_one_roll(stage):
    surging(stage)
    blow(stage, (1, 2), atlas_treatment=[4])
    return stage.damage()[0]["total"], stage.table.value(0, Stat.STR)


@pytest.mark.parametrize(("faces", "say", "total"), [([1], [], 2), ([6], [], 8), ([6, 1], ["roll-atlas"] * 2, 2)])
def test_the_atlas_die_fails_on_a_1(stage, faces, say, total):
    surging(stage)
    blow(stage, (1, 2), *map(Say, say), atlas_treatment=faces)
    assert stage.damage()[0]["total"] == total


def test_an_atlas_overload_is_a_bare_damage_roll(stage):
    stage.duel("Mutagenic/0, RES 9, Hard-boiled", capacities=[ATLAS])
    stage.moment(Hook.STRATEGY)
    say = [place(1, 1, 1), place(0, 0, 2), NO_PARRY, Say("roll-atlas"), Say("roll-atlas")]
    fight(stage, *say, att=[4], atlas_treatment=[6, 4], damage=[(1, 2), (1, 2)])
    assert [(one["total"], one["harm"]) for one in stage.damage()] == [(12, "serious"), (2 + 3 - 19, "none")]
    assert stage.table.value(0, Stat.RES) == 9


def test_one_whom_the_overload_kills_takes_no_other_roll(stage):
    surging(stage)
    say = [place(1, 1, 1), place(0, 0, 2), NO_PARRY, Say("roll-atlas"), Say("roll-atlas")]
    fight(stage, *say, att=[4], atlas_treatment=[6, 5], damage=[(5, 6)])
    assert health(stage, 0) == DEAD
