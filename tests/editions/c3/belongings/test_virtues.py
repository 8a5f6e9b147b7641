import pytest

from aarklash.editions.skirmish.mystic.believers import aura_of_faith
from tests.editions.c3.abilities.plays import LIGHT, blow, health, never_offered, totals
from tests.editions.c3.belongings.plays import (
    AEGIS,
    EDITION,
    army,
    begin,
    faults,
    heard,
    hero,
    priest,
    priest_and_friend,
    renewed,
)
from tests.editions.c3.mystic.plays import call, faithful
from tests.scenes import scene
from tests.stage import REAR, Say, bow

SACRIFICE = Say("use", 0, name="sacrifice")


@scene("meditation", expect=([3 + 5], 2 + 1))
def test_meditation_ignores_an_enemy_in_contact(stage):
    priest_and_friend(stage, virtues=["Meditation"])
    stage.add(1, "", touching=0, edge=REAR)
    heard(stage)
    return totals(stage, "faith", 0), renewed(stage)


@scene("mission", expect=4 + 2)
def test_mission_wins_over_allies_and_the_stateless_but_not_the_mindless(stage):
    faithful(stage, rank="dean", virtues=["Mission"])
    stage.add(0, "", 35, people="akkylannie")
    stage.add(0, "Stateless", 25)
    stage.add(0, "Construct", 30, 35, people="cynwall")
    return renewed(stage)


def test_mission_does_nothing_for_an_iconoclast(stage):
    faithful(stage, line="Iconoclast", rank="dean", virtues=["Mission"])
    stage.add(0, "Mercenary", 35, people="akkylannie")
    assert renewed(stage) == 4


@scene("sacrifice", expect=(6 + 2, LIGHT))
def test_sacrifice_trades_a_wound_that_never_heals_for_two_points(stage):
    faithful(stage, line="Regeneration/2", virtues=["Sacrifice"])
    stage.turn(0, say=[SACRIFICE])
    stage.maintenance()
    return stage[0].faith, health(stage, 0)


def test_sacrifice_is_made_once_a_round(stage):
    faithful(stage, virtues=["Sacrifice"])
    with never_offered("use"):
        stage.turn(0, say=[SACRIFICE, SACRIFICE])


@scene("veneration", expect=2 + 1)
def test_veneration_gives_piety(stage):
    faithful(stage, virtues=["Veneration"])
    return renewed(stage)


@scene("veneration", expect=2 + 3)
def test_veneration_raises_the_piety_of_a_character(stage):
    faithful(stage, character=True, virtues=["Veneration"])
    return renewed(stage)


@scene("devotion-virtue", expect=2 + 1)
def test_devotion_widens_the_aura(stage):
    faithful(stage, virtues=["Devotion"])
    stage.add(0, "", 45)
    return renewed(stage)


@scene("penitence", expect=2 + 1)
def test_penitence_widens_the_aura_for_each_wound_even_once_it_is_healed(stage):
    faithful(stage, virtues=["Penitence", "Sacrifice"])
    stage.add(0, "", 47.5)
    for _ in range(2):
        stage.turn(0, say=[SACRIFICE])
        stage.maintenance()
    stage.table.update(0, wound=0, faith=0)
    return renewed(stage)


@pytest.mark.parametrize(("damage", "aura"), [((1, 2), 10), ((3, 4), 12.5)])
def test_penitence_counts_a_serious_wound_once_and_stunned_not_at_all(stage, damage, aura):
    stage.add(0, "", 60)
    stage.add(1, "", touching=0, aspects=[1, 0, 0], aura=10, virtues=["Penitence"])
    blow(stage, damage)
    assert aura_of_faith(stage.table, 1) == aura


@scene("perseverance", expect=True)
def test_perseverance_calls_a_miracle_a_second_time(stage):
    priest_and_friend(stage, virtues=["Perseverance"])
    begin(stage)
    return heard(stage, Say("call", 0), Say("aim", 0, 1), faith=[2, 5])


def test_perseverance_is_for_the_chosen_miracle_only(stage):
    stage.add(0, "", 30, aspects=[1, 1, 1], aura=10, miracles=[AEGIS, "Divine Intuition"], virtues=["Perseverance"])
    stage.add(0, "", 35)
    begin(stage, Say("acquire", name="divine-intuition"))
    with never_offered("call"):
        heard(stage, Say("call", 0, name="aegis-of-fervour"), faith=[2])


@scene("will", expect=[(2, 1), (4, 2)])
def test_will_doubles_the_price_of_censure(stage):
    priest_and_friend(stage, virtues=["Will"])
    stage.add(1, "", 40, 36, aspects=[1, 1, 1], faith=5)
    return [one.values for one in call(stage, 1, until="censure", faith=[]).options[1:]]


def spent_on(stage, miracle):
    faithful(stage, miracle, virtues=["Divine Favour"])
    stage.add(0, "AIM 3", 35, weapon=bow())
    call(stage, 1, faith=[1])
    return 6 - stage[0].faith


@scene("divine-favour", expect=2 - 1)
def test_divine_favour_lowers_fervour(stage):
    return spent_on(stage, "Divine Aim")


def test_divine_favour_leaves_a_fervour_of_1(stage):
    assert spent_on(stage, AEGIS) == 1


@scene("celerity-of-the-soul", expect=(True, 6 - 1 - 1))
def test_celerity_of_the_soul_runs_and_calls_for_one_point(stage):
    priest_and_friend(stage, virtues=["Celerity of the Soul"])
    stage.turn(0, say=[Say("use", 0), Say("run", 0), Say("call", 0), Say("aim", 0, 1)], dice={"faith": [5]})
    return stage.table.has(1, "dodge"), stage[0].faith


@scene("venality-of-the-shadows", expect=6 - 2)
def test_venality_gives_back_the_fervour_and_not_the_bond(stage):
    priest_and_friend(stage, virtues=["Venality of the Shadows"])
    heard(stage, Say("bond", values=(2, 3)), faith=[(2, 3, 5)], venality_of_the_shadows=[5])
    return stage[0].faith


@pytest.mark.parametrize("dice", [{"faith": [2]}, {"venality_of_the_shadows": [4]}])
def test_venality_needs_a_success_and_a_5(stage, dice):
    priest_and_friend(stage, virtues=["Venality of the Shadows"])
    heard(stage, **dice)
    assert stage[0].faith == 6 - 1


@scene("inspiration", expect=(4, True))
def test_inspiration_counts_for_the_first_faith_and_for_divination(stage):
    priest_and_friend(stage, faith=0, virtues=["Inspiration"])
    begin(stage, Say("inspire", values=(2,)))
    return stage[0].faith, heard(stage, faith=[2])


def test_inspiration_goes_to_the_aspect_that_his_miracles_need(stage):
    priest_and_friend(stage, aspects=[1, 0, 1], virtues=["Inspiration"])
    with never_offered("inspire"):
        begin(stage, Say("inspire"))
    assert stage[0].profile.aspects == (1, 1, 1)


@pytest.mark.parametrize(
    ("one", "found"),
    [
        (priest(virtues=["Will", "Mission", "Divine Favour"], artefacts=["Minor potion of speed"] * 3), []),
        (priest(rank="devout", virtues=["Will", "Mission"]), ["virtues"] * 2),
        (priest(virtues=["Will", "Will"]), ["one-of-a-kind"]),
        (hero(virtues=["Will"]), ["no-faithful"]),
        (priest("Warrior-monk", virtues=["Inspiration"]), ["theogonal"]),
        (priest(virtues=["Celerity of the Soul", "Venality of the Shadows"]), ["cult"] * 2),
        (priest("Thaumaturgist", virtues=["Penitence"]), ["penitence"]),
        (priest("Regeneration/5", virtues=["Penitence"]), ["penitence"]),
        (priest(aspects=[1, 0, 0], miracles=[AEGIS], virtues=["Inspiration"]), []),
        (
            priest(people="dirz", aspects=[1, 0, 0], miracles=["Demonic Intuition"], virtues=["Inspiration"]),
            ["aspects"],
        ),
    ],
)
def test_who_may_have_virtues(one, found):
    assert faults(one) == found


@pytest.mark.parametrize(("character", "cost"), [(True, 10 + 4 + 8), (False, 10 + 8 + 12)])
def test_a_warrior_monk_who_is_no_character_pays_more_for_each_virtue(character, cost):
    assert EDITION.cost(army(priest("Warrior-monk", character=character, virtues=["Mission", "Will"]))) == cost
