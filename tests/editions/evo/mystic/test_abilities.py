from functools import partial

import pytest

from aarklash.editions.skirmish.mystic.believers import aura_of_faith
from aarklash.editions.skirmish.mystic.summoning import card_for_the_summoned, control_left
from tests.editions.evo.mystic.plays import GRAZE, call, cast, new_stage, scene
from tests.editions.evo.mystic.test_rules import focused, rivals
from tests.mystics import faithful, magician, offered, pending
from tests.stage import Say, bow, gems


@scene("enlightened", (9, True))
def test_enlightened_opens_a_5_and_shrugs_off_censure(stage):
    faithful(stage, "Weight of Doubt", line="Enlightened", aspects=[0, 1, 0])
    faithful(stage, seat=1, x=35)
    call(stage, 1, Say("censure"), faith=[2])
    call(stage, 1, Say("censure"), faith=[5], opening_up=[4])
    return stage.tests("faith")[0]["total"], focused(stage)


@scene("focus", (9, True))
def test_focus_opens_a_5_and_shrugs_off_a_counterspell(stage):
    rivals(stage, "POW 1, Focus")
    cast(stage, 1, Say("counter"), pow=[5, 4], opening_up=[3])
    return stage.tests("pow")[0]["total"], focused(stage)


@scene("iconoclast", [5, 4])
def test_an_iconoclast_counts_enemies_and_gains_one_with_none(stage):
    faithful(stage, line="Iconoclast")
    faithful(stage, line="Iconoclast", x=55)
    for y in (22, 26, 34, 38):
        stage.add(1, "", 20, y)
    stage.mystic_phase()
    return [stage[0].faith, stage[1].faith]


@scene("loyal", [6, 6])
def test_loyal_gives_to_every_faithful_and_to_himself(stage):
    faithful(stage, line="Loyal/1")
    faithful(stage, line="Iconoclast", x=12, rank="devout", aura=6)
    stage.add(0, "Loyal/1", 16, 34)
    stage.mystic_phase()
    return [stage[0].faith, stage[1].faith]


def test_an_enemy_iconoclast_makes_a_loyal_fighter_an_ordinary_believer():
    faithful(stage := new_stage())
    stage.add(0, "Loyal/3", 28)
    faithful(stage, line="Iconoclast", seat=1, x=38)
    stage.mystic_phase()
    assert (stage[0].faith, stage[2].faith) == (4, 4)


@scene("insensitive", (1, 1))
def test_insensitive_works_once_in_a_turn(stage):
    magician(stage, "Ember Dart")
    stage.add(1, "Insensitive/4", 35)
    cast(stage, 1, Say("cast"), Say("aim", 0, 1), pow=[5, 5], insensitive=[4], damage=[GRAZE])
    return len(stage.events("resists")), len(stage.damage())


def ways_from_behind(stage, mystic, power, verb, kind, x=30, **rival):
    mystic(stage, power)
    mystic(stage, *rival.pop("knows", ()), seat=1, x=x, facing=0, **rival)
    return pending(stage, kind, partial(stage.turn, 0, say=[Say(verb), Say("aim", 0, 1)])) is not None


@scene("negation", True)
def test_negation_opposes_an_unseen_caster(stage):
    return ways_from_behind(stage, magician, "Ember Dart", "cast", "counter-magic", line="POW 3, Negation")


@pytest.mark.parametrize(("x", "able"), [(30, True), (36, False)])
def test_negation_censures_the_unseen_only_within_the_aura(x, able):
    assert ways_from_behind(new_stage(), faithful, "Weight of Doubt", "call", "censure", x, line="Negation") == able


@pytest.mark.parametrize("knows", [(), ("Tailwind",)])
def test_a_warrior_mage_without_spells_has_negation(knows):
    rival = {"line": "POW 3, Warrior-mage", "knows": knows}
    assert ways_from_behind(new_stage(), magician, "Ember Dart", "cast", "counter-magic", **rival) == (not knows)


@scene("recovery", gems(fire=3, air=2))
def test_recovery_adds_gems_of_one_element(stage):
    magician(stage, line="POW 4, Recovery/2", gems={"fire": 0, "air": 0})
    stage.mystic_phase(dice={"pow": [2]}, say=[Say("gems", values=gems(fire=3)), Say("gems", values=gems(air=2))])
    return stage[0].gems


@scene("spirit-of", [7, 5])
def test_spirit_of_fire_spares_an_initiate_one_1_a_round(stage):
    magician(stage, "Ember Dart", line="POW 6, Spirit of Fire")
    stage.add(1, "", 35)
    cast(stage, 1, Say("cast"), Say("aim", 0, 1), pow=[1, 1], opening_down=[2], damage=[GRAZE])
    return [test["total"] for test in stage.tests("pow")]


@pytest.mark.parametrize(("spirit", "rolls"), [("Fire", [2]), ("Fire and Air", []), ("Fire, Spirit of Air", [])])
def test_spirit_needs_the_whole_spell_in_his_elements(spirit, rolls):
    magician(stage := new_stage(), "Thunderclap", line=f"POW 4, Spirit of {spirit}")
    stage.add(1, "", 35)
    cast(stage, 1, pow=[1], opening_down=rolls)
    assert len(stage.tests("pow")[0]["rolls"]) == 1 + len(rolls)


@scene("summoner", (4, 0))
def test_a_summoner_controls_more_and_keeps_more_on_his_card(stage):
    magician(stage, line="POW 4, Summoner/2")
    for y in (10, 14, 18):
        stage.add(0, "", 20, y, card=0)
    return control_left(stage.table, 0), card_for_the_summoned(stage.table, 0)


@scene("thaumaturgist", 17.5)
def test_a_thaumaturgists_aura_grows_with_each_hit_point(stage):
    faithful(stage, line="Thaumaturgist")
    stage.table.update(0, wound=3)
    return aura_of_faith(stage.table, 0)


def after_moving(stage, move, verb):
    """Whether he can use a power once he has made this move."""
    stage.add(1, "", 58)
    stage.strict = False
    stage.turn(0, say=[Say(move, 0), Say("place", at=(26, 30)), Say(verb, 0), Say("aim", 0, 0)])
    return stage[0].pose.x == 26 and bool(stage.events("invokes"))


@scene("warrior-mage", True)
def test_a_warrior_mage_casts_after_a_run(stage):
    magician(stage, "Tailwind", line="POW 4, Warrior-mage")
    return after_moving(stage, "run", "cast")


@scene("warrior-monk", True)
def test_a_warrior_monk_calls_after_moving_under_cover(stage):
    faithful(stage, "Guided Hand", line="Warrior-monk")
    return after_moving(stage, "cover", "call")


@pytest.mark.parametrize("warrior", [False, True])
def test_only_a_warrior_mage_fires_after_casting(warrior):
    magician(stage := new_stage(), "Tailwind", line="POW 4, AIM 3" + ", Warrior-mage" * warrior, weapon=bow())
    stage.add(1, "", 40)
    assert bool(offered(cast(stage, 0, until="act"), "fire")) == warrior
