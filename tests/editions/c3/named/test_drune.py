from aarklash.editions.skirmish.rules.fear import fright, threats
from tests.editions.c3.abilities.plays import difficulties
from tests.editions.c3.miracles.plays import aimable
from tests.editions.c3.mystic.plays import call, faithful
from tests.scenes import scene

PRIEST = {"aspects": [1, 1, 1], "aura": 10}


@scene("demonic-auras", expect=[False, False, True, True])
def test_a_formor_fears_only_the_greatest_of_the_unnatural(stage):
    stage.add(0, "FEAR 6", 30, name="Séide Formor", people="drune")
    lines = ("FEAR 12", "FEAR 9, Living-dead", "FEAR 10, Living-dead", "COU 10, Hyperian")
    foes = [stage.add(1, line, 40 + 5 * n) for n, line in enumerate(lines)]
    return [fright(stage.table, 0, threats(stage.table, [one])) is not None for one in foes]


def profane(stage, line):
    faithful(stage, "Aura of Profanation")
    stage.add(1, line, 50, **PRIEST)
    call(stage, 1)
    return difficulties(stage, "faith"), stage.table.has(1, "iconoclast")


@scene("aura-of-profanation", expect=([4], True))
def test_aura_of_profanation_makes_an_iconoclast(stage):
    return profane(stage, "DIS 4")


def test_aura_of_profanation_makes_an_iconoclast_orthodox_and_goes_by_res_without_dis(stage):
    assert profane(stage, "RES 7, Living-dead, Iconoclast") == ([7], False)


def test_aura_of_profanation_spares_one_whose_own_card_settles_his_creed(stage):
    faithful(stage, "Aura of Profanation")
    stage.add(1, "", 50, artefacts=["Bitterness"])
    assert aimable(stage) == [0]
