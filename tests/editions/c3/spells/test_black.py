import pytest

from tests.editions.c3.abilities.plays import DEAD, LIGHT, NO_PARRY, SERIOUS, fight, health, place, totals
from tests.editions.c3.mystic.plays import cast
from tests.editions.c3.spells.onlooker import (
    boost,
    caster,
    damage,
    difficulty,
    duel,
    is_struck,
    may_cast,
    targets,
    with_x,
)
from tests.scenes import scene
from tests.stage import Say, Stage


def _tormented(stage, foe=""):
    duel(stage, "Vow of Torment", "darkness", foe=foe)
    stage.table.update(2, wound=SERIOUS)
    cast(stage, 2)
    is_struck(stage, ini=[5, 4], damage=[(1, 5)])
    return totals(stage, "att", 2), damage(stage)


@scene("vow-of-torment", expect=([3], [(1, 1)]))
def test_vow_of_torment_doubles_wound_penalties(stage):
    return _tormented(stage)


def test_vow_of_torment_doubles_what_is_left_to_the_possessed():
    assert _tormented(Stage(), "Possessed") == ([5], [(1, 3)])


def _wave(stage, gems):
    duel(stage, "Carmine Wave", "darkness")
    stage.add(1, "", 45, 28.75)
    stage.add(1, "", 38, 20)
    stage.add(0, "", 38, 25)
    is_struck(stage, Say("cast", 0), Say("aim", 0, 1), with_x(gems, gems, 8), pow=[5], damage=[(6, 6), (1, 2), (1, 2)])
    return damage(stage)[1:]


@scene("carmine-wave", expect=[(2, 2), (3, 2)])
def test_carmine_wave_strikes_the_enemies_around_a_fallen_friend(stage):
    return _wave(stage, 1)


@pytest.mark.parametrize(("gems", "total"), [(2, 4), (3, 6)])
def test_more_gems_strengthen_carmine_wave(gems, total):
    assert _wave(Stage(), gems) == [(2, total), (3, total)]


@pytest.mark.parametrize(
    ("hands", "fallen"), [((place(1, 1, 1), place(0, 0, 2)), 0), ((place(1, 0, 2), place(0, 1, 1)), 1)]
)
def test_carmine_wave_is_not_offered_when_the_magician_or_an_enemy_falls(hands, fallen):
    caster(stage := Stage(), "Carmine Wave", "darkness")
    stage.add(1, "", touching=0)
    assert fight(stage, *hands, NO_PARRY, att=[4], damage=[(6, 6)], until="pursuit").kind == "pursuit"
    assert (health(stage, fallen), stage.events("invokes", "invokes-on")) == (DEAD, [])


def _scream(stage, *rolls, say=()):
    caster(stage, "Screaming Death", "darkness")
    for x in (45, 52, 59, 66):
        stage.add(1, "", x)
    stage.add(1, "", 45, 36)
    cast(stage, 1, *say, damage=rolls)
    return damage(stage)


@scene("screaming-death", expect=[(1, 12), (2, 5), (3, 4)])
def test_screaming_death_leaps_twice_as_long_as_it_wounds(stage):
    return _scream(stage, (6, 6), (1, 2), (1, 4), say=[Say("aim", 0, 2)])


def test_screaming_death_ends_on_a_roll_that_does_not_wound():
    caster(stage := Stage(), "Screaming Death", "darkness")
    stage.add(1, "RES 10", 45)
    stage.add(1, "", 50)
    cast(stage, 1, damage=[(1, 2)])
    assert [roll["harm"] for roll in stage.damage()] == ["stunned"]


def test_screaming_death_does_not_leap_back():
    assert _scream(Stage(), (1, 2), (1, 2), say=[Say("aim", 0, 5)]) == [(1, 8), (5, 5)]


def _degenerate(stage, *say, rolls):
    caster(stage, "Degeneration", "darkness")
    stage.add(1, "RES 7", touching=0)
    cast(stage, 1, *say)
    needed = difficulty(stage)
    stage.maintenance(dice={"ephemeral": rolls})
    return needed, health(stage, 1)


@scene("degeneration", expect=([7], LIGHT))
def test_degeneration_makes_an_enemy_ephemeral(stage):
    return _degenerate(stage, rolls=[5, 4])


@pytest.mark.parametrize(("gems", "x"), [(2, 4), (4, 3)])
def test_more_gems_hasten_degeneration(gems, x):
    assert _degenerate(Stage(), boost(x, darkness=gems), rolls=[x, x - 1]) == ([7], LIGHT)


def test_degeneration_needs_contact_with_one_who_does_not_regenerate():
    caster(stage := Stage(), "Degeneration", "darkness")
    stage.add(1, "Regeneration/5", touching=0)
    stage.add(1, "", 30, 34)
    assert not may_cast(stage)


@scene("curse-of-the-shadows", expect=[3])
def test_curse_of_the_shadows_takes_two_off_initiative(stage):
    duel(stage, "Curse of the Shadows", "darkness")
    cast(stage, 2)
    fight(stage, until="dice")
    return totals(stage, "ini", 2)


def _embrace(stage, friend=""):
    caster(stage, "Embrace of the Tarantula", "darkness")
    stage.add(0, friend, 32.5)
    stage.add(1, "", touching=1)
    cast(stage, 1)


def _poisoned(stage, friend=""):
    _embrace(stage, friend)
    fight(stage, place(2, 0, 2), place(1, 1, 1), Say("use-toxic", 1), NO_PARRY, att=[4], damage=[(1, 4), (1, 3)])
    return damage(stage)


@scene("embrace-of-the-tarantula", expect=[(2, 4), (2, 3)])
def test_embrace_of_the_tarantula_poisons_a_friends_blow(stage):
    return _poisoned(stage)


def test_embrace_of_the_tarantula_keeps_a_friends_own_toxic():
    assert _poisoned(Stage(), "Toxic/3") == [(2, 4), (2, 6)]


def test_embrace_of_the_tarantula_gives_no_second_die():
    caster(stage := Stage(), "Embrace of the Tarantula", "darkness")
    stage.add(0, "Toxic/2", 32.5)
    stage.table.gain(1, "toxic-die")
    assert targets(stage) == [0]
