import pytest

from tests.editions.ragnarok.battles import Battle, Go, card, scene
from tests.editions.ragnarok.machinery import ballista, gun, losses, strengths
from tests.stage import Say, scenery


def _file(battle, weapon, line="", **more):
    """A cannon, and a file of five whose RES is 0."""
    unit = battle.add(0, card("AIM 5", weapon=weapon, **more), at=(20, 60))
    return unit, battle.add(1, card(line or "RES 0", 5), before=unit, gap=15, front=1)


@scene("artillery", expect=([12, 10, 8, 6], 4))
def test_example_4466_a_light_bolt_weakens_and_stops_without_a_wound_to_spare(battle):
    unit, _ = _file(battle, gun())
    battle.fire(unit, dice={"aim": [3], "damage": [5, 4, 5, 3], "cou": [5]})
    return strengths(battle), losses(battle)


def test_a_heavy_bolt_does_not_weaken():
    battle = Battle()
    unit, _ = _file(battle, gun(12, "heavy"))
    battle.fire(unit, dice={"aim": [3], "damage": [5, 5, 2], "cou": [5]})
    assert strengths(battle) == [12, 12, 12]


def test_a_bolt_reaches_another_unit_but_not_through_a_wall():
    for walls, expected in (((), 2), ([scenery(45, 60, 1, 20)], 1)):
        battle = Battle(scenery=walls)
        unit = battle.add(0, card("AIM 5", weapon=gun()), at=(20, 60))
        for x in (35, 55):
            battle.add(1, card("RES 0"), at=(x, 60))
        battle.fire(unit, dice={"aim": [3], "damage": [5] * expected})
        assert losses(battle) == expected


def test_a_natural_1_into_a_fray_strikes_a_friend():
    battle = Battle()
    unit = battle.add(0, card("AIM 5", weapon=gun()), at=(20, 60))
    friend = battle.add(0, card("RES 20"), at=(35, 63), facing=270)
    battle.add(1, card(), before=friend)
    battle.fire(unit, dice={"aim": [1], "damage": [2]})
    assert [one["target"] for one in battle.damage()] == [1]


def _block(battle, weapon):
    unit = battle.add(0, card("AIM 1", weapon=weapon), at=(20, 60))
    return unit, battle.add(1, card("RES 20", 25), at=(45, 60), front=5)


def test_example_4506_a_stray_shell_hits_five_of_the_nine_under_it():
    battle = Battle()
    unit = battle.add(0, card("AIM 1", weapon=gun(8, zone=True)), at=(20, 60))
    battle.add(1, card("RES 20"), at=(40, 60))
    battle.add(1, card("RES 20", 8), at=(38, 55), front=4, facing=90)
    dice = {"aim": [2], "scatter": [1], "scatter-arrow": [5], "bystander": [(4, 2, 5, 4, 1, 6, 3, 5, 1)]}
    battle.fire(unit, say=[Say("fire", target=10_001)], dice={**dice, "damage": [2] * 5})
    (shell,) = battle.events("template")
    assert (shell["x"], shell["y"]) == pytest.approx((38, 56.536))
    assert strengths(battle) == [4] * 5


@pytest.mark.parametrize(("calibre", "expected"), [("light", [9, 5]), ("heavy", [9, 9, 9])])
def test_a_shell_that_hits_strikes_its_target_in_full(calibre, expected):
    battle = Battle()
    unit, _ = battle.clash(card("AIM 5", weapon=gun(9, calibre, zone=True)), card("RES 20", 3), gap=15)
    battle.fire(unit, dice={"aim": [3], "bystander": [(3, 4)], "damage": [2] * len(expected)})
    assert strengths(battle) == expected


def test_a_natural_1_jams_a_zone_weapon_for_the_next_round():
    battle = Battle()
    unit, _ = _block(battle, gun(zone=True))
    battle.fire(unit, dice={"aim": [1]})
    able = []
    for number in (1, 2):
        battle.table.state.round = number
        battle.moment("upkeep")
        able.append(battle.table.modify("may-fire", 0, True))
    assert able == [False, True]


def test_a_shell_that_misses_a_flier_bursts_on_the_ground():
    battle = Battle()
    unit = battle.add(0, card("AIM 1", weapon=gun(zone=True)), at=(20, 60))
    flier, _ = battle.add(1, card(), at=(40, 60)), battle.add(1, card("RES 20"), at=(44, 60))
    battle.table.update_unit(flier, level=1)
    battle.table.place(flier, {1: battle[1].pose})
    dice = {"aim": [2], "scatter": [1], "scatter-arrow": [1], "bystander": [6], "damage": [2]}
    battle.fire(unit, say=[Say("fire", target=flier)], dice=dice)
    assert [one["target"] for one in battle.damage()] == [2]


@scene("mobile-machine", expect=(20, 6))
def test_a_mobile_machine_moves_twice_its_mov_and_fires_at_2_more(battle):
    unit = battle.add(0, card("AIM 5", weapon=gun()), at=(20, 60))
    battle.add(1, card("RES 20", 4), at=(55, 60))
    battle.act(unit, "move-and-fire")
    battle.fire(unit, "move-and-fire", dice={"aim": [3], "damage": [2]})
    return round(battle.unit(unit).pose.x - 20), battle.pools("aim")[0]["difficulty"]


def test_only_a_turret_fires_behind():
    for turret in (False, True):
        battle = Battle()
        unit = battle.add(0, card("AIM 5", weapon=gun(), machine={"structure": 3, "turret": turret}), at=(40, 60))
        battle.add(1, card(), at=(25, 60))
        battle.fire(unit, dice={"aim": [1] * turret})
        assert len(battle.pools("aim")) == turret


def test_an_immobile_machine_turns_freely_to_fire_at_1_more():
    battle = Battle()
    unit = battle.add(0, ballista(), at=(40, 60))
    battle.add(1, card("", 4), at=(25, 60), facing=0)
    battle.act(unit, "fire", say=[Go(40, 60, 180)])
    battle.fire(unit, dice={"aim": [1]})
    assert battle.pools("aim")[0]["difficulty"] == 5


@scene("experimental-ammunition", expect=([10], 10))
def test_a_perforating_shell_counts_no_res_above_10(battle):
    unit, _ = _file(battle, gun(6), "RES 15", artefacts=["Experimental ammunition"])
    battle.fire(unit, say=[Say("load-shell", name="perforating-shell")], dice={"aim": [3], "damage": [2]})
    return strengths(battle), sum(value for _, value in battle.damage()[0]["against"])


def test_a_lacerating_shell_opens_on_5_and_a_2_is_an_incident():
    battle = Battle()
    unit, _ = _file(battle, gun(6), "RES 15", artefacts=["Experimental ammunition"], equipment=["Steam cannon/STR"])
    dice = {"pressure": [2], "incident": [6], "aim": [3], "damage": [5, 1]}
    battle.fire(unit, say=[Say("load-shell", name="lacerating-shell")], dice=dice)
    assert (strengths(battle), battle.wounds()) == ([5], [1])


def test_a_cluster_shell_has_a_zone_effect_and_pressure_adds_to_it():
    battle = Battle()
    unit, _ = _file(battle, gun(6), "RES 20", artefacts=["Experimental ammunition"], equipment=["Steam cannon/STR"])
    dice = {"pressure": [4], "aim": [3], "bystander": [4], "damage": [2, 2]}
    battle.fire(unit, say=[Say("load-shell", name="cluster-shell")], dice=dice)
    assert strengths(battle) == [12, 6]


@scene("the-argument", expect=[10])
def test_the_argument_is_light_artillery_that_its_gunner_serves(battle):
    unit = battle.add(0, card("AIM 5", capacities=["The Argument"]), at=(20, 60))
    battle.add(1, card("RES 20"), at=(35, 60))
    battle.fire(unit, dice={"aim": [3], "damage": [2]})
    return strengths(battle)
