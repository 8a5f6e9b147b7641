import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.characteristics import roll_of
from tests.editions.c2.mystic.plays import GRAZE, call, cast, new_stage, scene
from tests.mystics import changes, faithful, magician, strengths
from tests.stage import Say

OF_FAITH = {"mystic": faithful, "use": call}


def on_one(name, seat, read, expect, *say, x=28, wound=0, mystic=magician, use=cast, **dice):
    def play(stage):
        mystic(stage, name)
        stage.add(seat, "", x)
        stage.table.update(1, wound=wound)
        use(stage, 1, *say, **dice)
        return read(stage)

    return scene(name, expect)(play)


def harming(name, strength, *say, **more):
    return on_one(name, 1, strengths, [(1, strength)], *say, damage=[GRAZE], **more)


def altering(name, seat, expect, *say, **more):
    return on_one(name, seat, lambda stage: changes(stage, 1), expect, *say, **more)


def penalties(stage, fighter=1):
    return [roll_of(stage.table, fighter, stat).penalty for stat in (Stat.INI, Stat.ATT, Stat.DEF)]


test_mana_spark = harming("mana-spark", 1)
test_firebrand_has_a_free_difficulty = harming("firebrand", 5, Say("intensity", values=(9, 2, 9)))
test_far_lightning_has_no_range = harming("far-lightning", 3, x=110)
test_fist_of_flint = harming("fist-of-flint", 6, x=22.5)
test_water_lash_is_strengthened_afterwards = harming("water-lash", 5, Say("boost-gems"))
test_anathema = harming("anathema", 3, **OF_FAITH)
test_withering = altering("withering", 1, {"RES": -2}, Say("intensity", values=(2, 2, 8)))
test_bones_of_the_hill = altering("bones-of-the-hill", 0, {"RES": 2})
test_mirror_of_rain = altering("mirror-of-rain", 0, {"DEF": 2})
test_shepherds_ward = altering("shepherd-s-ward", 0, {"RES": 2}, **OF_FAITH)
test_kindled_zeal = altering("kindled-zeal", 0, {"INI": 1, "ATT": 1}, **OF_FAITH)
test_trial_of_strength = altering("trial-of-strength", 0, {"STR": 4}, Say("intensity", values=(4, 1, 8)), **OF_FAITH)
test_dust_to_dust = altering("dust-to-dust", 1, {"RES": -3}, **OF_FAITH)
test_stinging_gale = on_one("stinging-gale", 1, penalties, [1, 0, 0])
test_sucking_mire = on_one("sucking-mire", 1, penalties, [0, 1, 1])
test_balm_of_noon = on_one("balm-of-noon", 0, lambda stage: stage[1].wound, 1, wound=2)
test_laying_on_of_hands = on_one("laying-on-of-hands", 0, lambda stage: stage[1].wound, 2, wound=3, x=22.5, **OF_FAITH)


@scene("ring-of-embers", [(1, 2), (2, 2)])
def test_ring_of_embers_strikes_all_in_range(stage):
    magician(stage, "Ring of Embers")
    for seat, x in ((0, 12), (1, 28), (1, 40)):
        stage.add(seat, "", x)
    cast(stage, None, damage=[GRAZE] * 2)
    return strengths(stage)


@scene("edge-of-dawn", [True, True, False, False])
def test_edge_of_dawn_covers_those_of_a_card_who_are_in_range(stage):
    magician(stage, "Edge of Dawn")
    for x, card in ((28, 1), (10, 1), (50, 1), (14, 4)):
        stage.add(0, "", x, card=card)
    cast(stage, 1)
    return [changes(stage, one) == {"ATT": 1, "STR": 1} for one in range(1, 5)]


@scene("open-grave", ["Grave ghoul"])
def test_open_grave(stage):
    magician(stage, "Open Grave")
    cast(stage, None)
    return [stage[one].profile.name for one in stage.table.standing(0)[1:]]


@scene("litany-of-shields", [{"DEF": 1}, {"DEF": 1}, {}])
def test_litany_of_shields_is_for_believers(stage):
    faithful(stage, "Litany of Shields")
    stage.add(0, "", 28)
    stage.add(0, "", 12, people="wolfen")
    call(stage, None)
    return [changes(stage, one) for one in range(3)]


@scene("arm-of-the-god", {"ATT": 1, "STR": 3})
def test_arm_of_the_god(stage):
    faithful(stage, "Arm of the God")
    call(stage, None)
    return changes(stage, 0)


@pytest.mark.parametrize(("res", "options", "killed"), [(2, [], True), (3, [], False), (3, ["first-edition"], True)])
def test_a_spell_that_drains_resilience_kills(res, options, killed):
    magician(stage := new_stage(options=options), "Withering")
    stage.add(1, f"RES {res}", 30)
    cast(stage, 1, Say("intensity", values=(3, 3, 9)))
    assert stage[1].out == killed
