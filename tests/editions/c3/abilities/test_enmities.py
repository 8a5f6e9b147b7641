import pytest

from tests.editions.c3.abilities.plays import CRITICAL, DEAD, LIGHT, SERIOUS, archer, blow, fight, fire, health, place
from tests.scenes import scene
from tests.stage import Say

# With STR and RES equal, this roll is a Light Wound, and a Serious one a row lower.
GRAZE = (2, 4)


def face(stage, first, second="", **fields):
    stage.add(0, first, 60)
    stage.add(1, second, touching=0, **fields)


@scene("bane", expect=SERIOUS)
def test_bane_reads_damage_one_row_lower(stage):
    face(stage, "Bane/Acheron", people="acheron")
    return blow(stage, GRAZE)


@pytest.mark.parametrize(
    ("words", "line", "fields", "applies"),
    [
        ("Acheron", "", {"name": "Hunter of Acheron"}, False),
        ("Griffins", "", {"people": "akkylannie"}, True),
        ("Tir-Nâ-Bor", "", {"people": "tir-na-bor"}, True),
        ("Meanders of Darkness", "", {"people": "drune"}, True),
        ("Darkness", "", {"people": "drune"}, True),
        ("Cynwälls of Lanever", "", {"people": "cynwall"}, True),
        ("Devourers of Vile-Tis", "", {"people": "devourers"}, True),
        ("Dwarves", "", {"people": "mid-nor"}, True),
        ("Dwarves of Tir-Nâ-Bor", "", {"people": "mid-nor"}, False),
        ("Living-dead of Acheron", "", {"people": "acheron"}, True),
        ("Ghouls of Acheron", "", {"people": "acheron"}, False),
        ("Wolfen zombie", "", {"people": "wolfen"}, False),
        ("Cadwallon", "", {"people": "cadwallon"}, True),
        ("Immortals", "Being of Destiny", {}, True),
        ("Elite", "", {"rank": "elite"}, True),
        ("Elite", "", {"name": "Elite guard"}, False),
        ("Marksman", "AIM 2", {}, True),
        ("Marksman", "", {}, False),
        ("Magicians", "POW 2", {}, True),
        ("Faithful", "", {"aspects": [1, 0, 0]}, True),
        ("Character", "", {"character": True}, True),
        ("Undead", "FEAR 4, Living-dead", {}, True),
        ("Righteous", "Being of Light", {}, True),
        ("Scout", "", {"name": "Scout of Laverne"}, False),
        ("Ghouls", "", {"name": "Ghoul of Acheron"}, True),
        ("Kayl Kartan", "", {"name": "Kayl Kartan"}, True),
        ("Kay", "", {"name": "Kayl Kartan"}, False),
    ],
)
def test_whom_a_bane_designates(stage, words, line, fields, applies):
    face(stage, f"Bane/{words}", line, **fields)
    assert blow(stage, GRAZE) == (SERIOUS if applies else LIGHT)


def test_two_banes_count_once_and_hard_boiled_cancels_them(stage):
    face(stage, "Bane/Alahan, Bane/Regular", "Hard-boiled")
    assert blow(stage, GRAZE) == LIGHT


def test_bane_goes_no_lower_than_the_last_row(stage):
    face(stage, "STR 30, Bane/Alahan")
    assert blow(stage, (1, 2)) == CRITICAL


def test_bane_applies_to_shots(stage):
    archer(stage, "Bane/Alahan")
    assert fire(stage, aim=[4], damage=[GRAZE]) == SERIOUS


def feud(stage, line="", enemy="", name="Melmoth"):
    face(stage, f"Personal enemy/Melmoth, {line}", enemy, name=name, character=True)
    stage.table.update(0, wound=SERIOUS)


@scene("personal-enemy", expect=(LIGHT, 1))
def test_killing_a_personal_enemy_heals_and_teaches(stage):
    feud(stage)
    blow(stage, (6, 6), Say("learn", name="implacable"))
    return health(stage, 0), stage.table.count(0, "implacable")


def test_another_character_is_no_personal_enemy(stage):
    feud(stage, name="Agonn")
    assert (blow(stage, (6, 6)), health(stage, 0)) == (DEAD, SERIOUS)


def test_the_spoils_wait_for_a_fierce_enemy_to_fall_and_leave_out_what_he_has(stage):
    feud(stage, "Survival instinct", "Fierce")
    blow(stage, (6, 6))
    assert health(stage, 0) == SERIOUS
    offered = {answer.name for answer in stage.maintenance(until="spoils").options}
    assert health(stage, 0) == LIGHT
    assert offered - {"authority"} == {"fierce", "implacable", "rallying-cry"}


def test_a_blow_that_a_giant_endures_is_not_the_one_that_kills_him(stage):
    feud(stage, enemy="Enormous")
    fight(stage, place(1, 0, 2), place(0, 1, 1), Say("no-parry"), att=[4], damage=[(6, 6)])
    assert (health(stage, 1), stage[1].slain_by) == (CRITICAL, None)
