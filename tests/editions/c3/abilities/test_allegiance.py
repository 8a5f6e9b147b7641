import pytest

from aarklash.geometry.shapes import Pose
from tests.editions.c3.abilities.plays import CRITICAL, SERIOUS, UNHURT, blow, fight, totals
from tests.editions.c3.belongings.plays import EDITION, army, begin, card, faults, faults_on, hero, renewed
from tests.editions.c3.mystic.plays import faithful
from tests.scenes import scene
from tests.stage import Say


@scene("alliance", expect=[])
def test_alliance_opens_the_army_of_a_people(stage):
    return faults_on(stage, card("Alliance/Wolfen"), people="wolfen")


@pytest.mark.parametrize(
    ("words", "people", "found"),
    [
        ("Goblins of No-Dan-Kar", "no-dan-kar", []),
        ("Orcs", "bran-o-kor", []),
        ("Paths of Destiny", "daikinee", []),
        ("Paths of Destiny", "acheron", ["not-allied"]),
        ("Wolfen", "devourers", ["not-allied"]),
    ],
)
def test_alliance_names_a_people_or_a_path(words, people, found):
    assert faults(card(f"Alliance/{words}"), people=people) == found


def test_one_who_joins_by_alliance_counts_among_the_allies():
    assert faults(card("Alliance/Wolfen", cost=91), people="wolfen") == ["allies"]


@scene("artefact", expect=[])
def test_artefact_lets_a_trooper_have_some(stage):
    return faults_on(stage, card("Artefact/2", artefacts=["Ring of Bravery", "Minor potion of speed"]))


def test_artefact_replaces_the_limit_of_his_rank():
    assert faults(hero("Artefact/1", artefacts=["Ring of Bravery", "Minor potion of speed"])) == ["artefacts"]


def brothers(stage, x, line=""):
    stage.add(0, "", 60)
    stage.add(1, f"Blood brother/Castor, {line}", touching=0, name="Pollux")
    stage.add(1, "Blood brother/Pollux", x, name="Castor the Bold")


@scene("blood-brother", expect=UNHURT)
def test_blood_brothers_side_by_side_have_survival_instinct(stage):
    brothers(stage, 75)
    return blow(stage, None, survival_instinct=[6])


def test_blood_brothers_apart_have_not(stage):
    brothers(stage, 75.5)
    assert blow(stage, (3, 4)) == SERIOUS


@scene("blood-brother", expect=UNHURT)
def test_a_blood_brother_adds_one_to_survival_instinct_that_he_has_already(stage):
    brothers(stage, 75, "Survival instinct")
    return blow(stage, None, survival_instinct=[5])


@pytest.mark.parametrize("answer", ["Blood brother/Pollux", ""])
def test_blood_brothers_cost_a_tenth_less_but_not_their_artefacts(answer):
    pollux = hero("Blood brother/Castor", name="Pollux", cost=41, artefacts=["Ring of Fortune"])
    assert EDITION.cost(army(pollux)) == 41 + 20
    assert EDITION.cost(army(pollux, hero(answer, name="Castor", cost=30))) == 36 + 20 + 27


@scene("mercenary", expect=[])
def test_a_mercenary_joins_any_army(stage):
    return faults_on(stage, card("Mercenary"), people="acheron")


def test_a_mercenary_is_an_ally_except_among_his_own_people():
    sellsword = card("Mercenary", cost=91)
    assert (faults(sellsword, people="acheron"), faults(sellsword)) == (["allies"], [])


@scene("stateless", expect=[3 + 1])
def test_the_stateless_acquire_the_most_common_ability_that_is_not_starred(stage):
    stage.duel("Stateless")
    for number, line in enumerate(["Vivacity, Pariah", "Vivacity, Pariah", "Dodge, Pariah"]):
        stage.add(0, line, 10 + 5 * number, cost=10 + 40 * number)
    begin(stage)
    fight(stage, ini=[1, 3], until="dice")
    return totals(stage, "ini", 0)


def test_the_player_settles_a_tie_and_the_most_common_x_counts(stage):
    stage.add(0, "Stateless")
    for line in ("War cry/7, Dodge", "War cry/5, Dodge", "War cry/5, Dodge"):
        stage.add(0, line)
    begin(stage, Say("acquire", name="war-cry"))
    assert (stage.table.count(0, "war-cry"), stage.table.has(0, "dodge")) == (5, False)


def test_the_stateless_join_any_army_always_as_allies_and_never_believe(stage):
    assert (faults(card("Stateless"), people="acheron"), faults(card("Stateless", cost=91))) == ([], ["allies"])
    faithful(stage)
    stage.add(0, "Stateless", 35)
    assert renewed(stage) == 2


def test_a_blood_brother_with_survival_instinct_rolls_once_and_has_no_bonus_when_apart(stage):
    brothers(stage, 75, "Survival instinct")
    assert blow(stage, (3, 4), survival_instinct=[4]) == SERIOUS
    stage.table.place(2, Pose(80, 30, 180))
    assert blow(stage, (3, 4), survival_instinct=[5]) == CRITICAL


@pytest.mark.parametrize(
    ("printed", "ability", "x"), [("Counter-attack", "counter-attack", 0), ("Sequence", "sequence", 1)]
)
def test_the_stateless_acquire_what_a_character_prints_and_not_what_he_makes_of_it(stage, printed, ability, x):
    stage.add(0, "Stateless")
    stage.add(0, printed, character=True)
    begin(stage)
    assert stage.table.kit(0).find(ability).x == x


def test_a_stateless_character_betters_the_master_strike_that_he_has_by_right(stage):
    stage.add(0, "Stateless", character=True)
    stage.add(0, "Master strike/2")
    begin(stage)
    assert [one.x for one in stage.table.kit(0).held if one.effect == "master-strike"] == [2]


def test_for_the_stateless_a_fighter_with_several_banes_counts_once(stage):
    for line in ("Stateless", "Bane/Acheron, Bane/Dirz, Bane/Elite", "Dodge", "Dodge"):
        stage.add(0, line)
    begin(stage)
    assert (stage.table.has(0, "dodge"), stage.table.has(0, "bane")) == (True, False)
