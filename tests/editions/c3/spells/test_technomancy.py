import pytest

from aarklash.editions.skirmish.hooks import Hook
from tests.editions.c3.abilities.plays import (
    CRITICAL,
    LIGHT,
    SERIOUS,
    UNHURT,
    difficulties,
    fight,
    health,
    never_offered,
    place,
)
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.bouts import bout, targets
from tests.scenes import scene
from tests.stage import Say

ROLL = Say("roll-mutagen")


def mutant(stage, spell, x=0, *, die=True):
    magician(stage, spell, "POW 5", {"darkness": 8})
    stage.add(0, f"Mutagenic/{x}", 36)
    if die:
        stage.moment(Hook.STRATEGY)


def roll(stage, face, until=None):
    return stage.turn(1, say=[ROLL], dice={"mutagenic": [face]}, until=until)


def points(stage):
    return stage.table.count(1, "mutagen-points")


@scene("genetic-reliability", expect=3)
def test_genetic_reliability_makes_a_1_count(stage):
    mutant(stage, "Genetic Reliability", 2)
    cast(stage, 1)
    roll(stage, 1)
    return points(stage)


@pytest.mark.parametrize("spell", ["Genetic Reliability", "Assimilation Serum", "Intoxication of Darkness"])
def test_some_spells_come_too_late_once_the_die_is_rolled(stage, spell):
    mutant(stage, spell)
    roll(stage, 1)
    with never_offered("cast"):
        cast(stage, 1)


@pytest.mark.parametrize(("spell", "die"), [("Genetic Reliability", False), ("Intoxication of Darkness", True)])
def test_one_spell_needs_a_die_and_another_none(stage, spell, die):
    mutant(stage, spell, die=die)
    with never_offered("cast"):
        cast(stage, 1)


@scene("intoxication-of-darkness", expect=5)
def test_intoxication_of_darkness_gives_a_die(stage):
    mutant(stage, "Intoxication of Darkness", 1, die=False)
    cast(stage, 1)
    roll(stage, 4)
    return points(stage)


@pytest.mark.parametrize(("x", "difficulty"), [(2, 10), (-1, 8)])
def test_intoxication_of_darkness_is_harder_by_a_positive_x(stage, x, difficulty):
    mutant(stage, "Intoxication of Darkness", x, die=False)
    cast(stage, 1)
    assert difficulties(stage, "pow") == [difficulty]


@scene("starving-blades", expect=3)
def test_starving_blades_let_a_friend_buy_a_die(stage):
    bout(stage, "Starving Blades", "darkness")
    cast(stage, 1)
    return sum(fight(stage, place(2, 0, 2), Say("buy-dice", 1), until="dice").default.values)


def test_starving_blades_raise_sequence_no_higher_than_3(stage):
    bout(stage, "Starving Blades", "darkness", "ATT 9, DEF 9, Sequence/2")
    stage.add(0, "Sequence/3", 38, 38)
    assert targets(stage) == [0, 1]
    stage.go_on(say=[Say("aim", 0, 1)], dice={"pow": [5]})
    assert fight(stage, until="buy-dice").options[-1].values == (3,)


@scene("genetic-reconstitution", expect=(SERIOUS, 3))
def test_genetic_reconstitution_heals_one_degree_for_three_points(stage):
    mutant(stage, "Genetic Reconstitution")
    stage.table.update(1, wound=CRITICAL)
    roll(stage, 6)
    cast(stage, 1)
    return health(stage, 1), points(stage)


def test_genetic_reconstitution_heals_a_fighter_once_a_round(stage):
    mutant(stage, "Genetic Reconstitution")
    stage.table.update(1, wound=CRITICAL)
    roll(stage, 6)
    with never_offered("cast"):
        cast(stage, 1, Say("cast"))


def test_a_wounded_mutant_may_roll_his_die_for_genetic_reconstitution(stage):
    mutant(stage, "Genetic Reconstitution")
    stage.table.update(1, wound=LIGHT)
    stage.turn(0, say=[ROLL, Say("cast"), Say("aim", 0, 1)], dice={"mutagenic": [3], "pow": [5]})
    assert (health(stage, 1), points(stage)) == (UNHURT, 0)


def test_genetic_reconstitution_needs_three_points(stage):
    mutant(stage, "Genetic Reconstitution")
    stage.table.update(1, wound=LIGHT)
    roll(stage, 2)
    with never_offered("cast"):
        cast(stage, 1)


@scene("genetic-alteration", expect=(3,))
def test_genetic_alteration_raises_the_limit(stage):
    mutant(stage, "Genetic Alteration", -1)
    cast(stage, 1)
    return roll(stage, 6, until="mutate").options[-1].values


@scene("assimilation-serum", expect=((4,), 6))
def test_assimilation_serum_raises_x_for_the_roll_and_the_limit(stage):
    mutant(stage, "Assimilation Serum", 1)
    cast(stage, 1)
    return roll(stage, 4, until="mutate").options[-1].values, points(stage)


def test_genetic_reconstitution_is_not_for_one_in_rout_who_cannot_use_his_points(stage):
    mutant(stage, "Genetic Reconstitution")
    stage.table.update(1, wound=LIGHT)
    roll(stage, 6)
    stage.table.gain(1, "rout")
    with never_offered("cast"):
        cast(stage, 1)
