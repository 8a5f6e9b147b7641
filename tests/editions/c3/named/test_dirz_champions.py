import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.talents.mutagen import points_of
from aarklash.editions.skirmish.talents.venom import potency
from aarklash.geometry.shapes import gap
from aarklash.kernel.effects import Until
from tests.editions.c3.abilities.plays import fight, hand, never_offered, place
from tests.editions.c3.belongings.plays import card, faults, hero
from tests.editions.c3.mystic.plays import magician
from tests.scenes import scene
from tests.stage import LEFT, REAR, RIGHT, Say

DIRZ = {"people": "dirz"}


@scene("keratis-warrior", expect=3)
def test_a_keratis_card_stands_for_three(stage):
    keratis = {"name": "Guerrier Kératis (1)", "per_card": 1, **DIRZ}
    assert [faults(card(count=count, **keratis)) for count in (3, 4)] == [[], ["card"]]
    return stage[stage.add(0, "", 30, **keratis)].profile.per_card


def razheem(stage, x, **fields):
    stage.add(0, "Leadership/10", 30, artefacts=["The Insane's panache"], **DIRZ)
    stage.add(0, "", x, 36, **{**DIRZ, **fields})
    stage.add(1, "FEAR 9", x + 15, 36)


@scene("the-insane-s-panache", expect=[])
def test_the_panache_spares_courage_tests(stage):
    razheem(stage, 35)
    stage.turn(2, say=[Say("charge", 2, 1)])
    return stage.tests("cou")


@pytest.mark.parametrize(("people", "routed"), [("dirz", False), ("acheron", True)])
def test_the_panache_rallies_the_scorpions_that_it_reaches(stage, people, routed):
    razheem(stage, 48, people=people)
    stage.table.gain(1, "rout")
    stage.turn(0, say=[Say("walk"), Say("place", at=(39, 30))])
    assert stage.table.has(1, "rout") == routed


@scene("the-dominator", expect=[(8, 7), (5, 3), (3, 3)])
def test_keratis_near_cypher_use_his_fear_and_dis(stage):
    stage.add(0, "FEAR 8, DIS 7", 30, name="Cypher Lukhan (II)", **DIRZ)
    stage.add(0, "FEAR 5", 45, name="Keratis warrior", **DIRZ)
    stage.add(0, "FEAR 5", 14, name="Keratis warrior", **DIRZ)
    stage.add(0, "", 35, **DIRZ)
    return [
        tuple(led_test(stage.table, one, stat, [("", 6)]).bonus for stat in (Stat.COU, Stat.DIS)) for one in (1, 2, 3)
    ]


@scene("excrescences", expect=(3, True))
def test_excrescences_give_toxic(stage):
    stage.duel(capacities=["Excrescences"])
    stage.moment(Hook.STRATEGY)
    return potency(stage.table, 0), stage.table.has(0, "toxic-die")


def test_only_the_second_cypher_has_excrescences():
    found = [faults(hero(name=f"Cypher Lukhan ({one})", capacities=["Excrescences"], **DIRZ)) for one in ("II", "I")]
    assert found == [[], ["bearer"]]


@scene("the-homunculus", expect=(5, False))
def test_the_homunculus_turns_a_die_into_five_points(stage):
    stage.duel("Mutagenic/1", artefacts=["The Homunculus"])
    stage.moment(Hook.STRATEGY)
    return points_of(stage.table, 0), stage.table.has(0, "mutagen-die")


def sasia(stage):
    magician(stage, "Desert Wind", "POW 6", {"darkness": 8, "earth": 4})
    for seat, x in ((1, 41), (0, 47), (1, 55)):
        stage.add(seat, "RES 9", x)


def scoured(stage):
    return [(one["target"], one["terms"][0][1]) for one in stage.damage()]


@scene("desert-wind", expect=[(1, 4), (2, 4)])
def test_desert_wind_is_as_strong_as_its_darkness(stage):
    sasia(stage)
    mastery = [Say("mastery", values=(2, 3)), Say("gems", values=(0, 1, 0, 0, 1, 0, 0))]
    say = [Say("cast", name="desert-wind"), Say("aim", 0, 1), *mastery]
    stage.turn(0, say=say, dice={"pow": [(5, 2, 2)], "damage": [(1, 2)] * 2})
    return scoured(stage)


def test_desert_wind_at_a_point(stage):
    sasia(stage)
    say = [Say("cast", name="desert-wind-at-a-point"), Say("place", at=(38, 33))]
    stage.turn(0, say=say, dice={"pow": [5], "damage": [(1, 2)]})
    assert scoured(stage) == [(1, 3)]


def kayl(stage, line="", **gems):
    stage.duel("POW 8", line, artefacts=["The Skull of Souls"], gems=gems or {"darkness": 4})


def order(stage, name, *say):
    stage.turn(0, say=[Say("cast", name=name), Say("aim", 0, 1), *say], dice={"pow": [5]})


@scene("the-skull-of-souls", expect=(10, 2))
def test_the_skull_sends_an_enemy_away(stage):
    kayl(stage)
    order(stage, "be-gone")
    return round(gap(stage.table.box(0), stage.table.box(1))), sum(stage[0].gems)


def test_the_skull_sends_nobody_towards_kayl(stage):
    kayl(stage)
    say = [Say("cast", name="be-gone"), Say("aim", 0, 1)]
    decision = stage.turn(0, say=say, dice={"pow": [5]}, until="be-gone")
    assert (decision.seat, decision.refusal(Say("place", at=(50, 30)).answer_to(decision)).id) == (
        0,
        "refusal.not-away",
    )


def test_the_skull_does_not_move_the_surrounded(stage):
    kayl(stage)
    for edge in (RIGHT, REAR, LEFT):
        stage.add(0, touching=1, edge=edge)
    with never_offered("cast"):
        stage.turn(0, say=[Say("cast", name="be-gone")])


@pytest.mark.parametrize(
    ("name", "line", "ways"),
    [
        ("do-not-defend-yourself", "Born killer", [(3, 0, 0)]),
        ("drop-your-weapons", "", [(1, 0, 0)]),
        ("drop-your-weapons", "Born killer", [(1, 1, 0)]),
    ],
)
def test_the_skull_dictates_combat_dice(stage, name, line, ways):
    kayl(stage, line)
    order(stage, name)
    fight(stage, place(0, 0, 2), att=[1] * ways[0][0])
    assert hand(stage, 1) == ways


def test_the_skull_serves_once_a_round_and_takes_only_darkness(stage):
    kayl(stage, darkness=5, fire=3)
    decision = stage.turn(0, say=[Say("cast", name="drop-your-weapons"), Say("aim", 0, 1)], until="mastery")
    assert decision.options[-1].values == (3, 4)
    with never_offered("cast"):
        stage.go_on(say=[Say("cast")], dice={"pow": [5]})


def neuromancer(stage, difficulty=9, line="", face=5):
    stage.add(0, "DIS 5", 30, name="Scorpion neuromancer", **DIRZ)
    stage.add(0, line, 38)
    stage.add(1, touching=1)
    return lambda: stage.moment(
        Hook.STRATEGY, say=[Say("call-on-the-mind", values=(difficulty,))], dice={"dis": [face]}
    )


def work(stage, power, target=1, *say):
    stage.turn(0, say=[Say("work", name=f"psychic-{power}"), Say("aim", 0, target), *say])
    return stage.table.count(0, "mental-energy")


@scene("the-masters-of-the-mind", expect=(5, True))
def test_a_neuromancer_pays_for_powers_with_his_test(stage):
    neuromancer(stage)()
    return work(stage, "preservation"), stage.table.has(1, "survival-instinct")


def test_a_neuromancer_who_fails_only_defends(stage):
    neuromancer(stage, face=3)()
    with never_offered("walk"):
        stage.turn(0, say=[Say("walk")])
    assert stage.table.modify(Hook.ALL_IN_DEFENCE, 0, False)


def test_mental_energy_ends_with_the_activation_phase(stage):
    neuromancer(stage)()
    fight(stage, att=[1, 1])
    assert not stage.table.has(0, "mental-energy")


@pytest.mark.parametrize(
    ("power", "line", "ability", "x"),
    [
        ("rage", "", "sequence", 1),
        ("reprisal", "", "counter-attack", 0),
        ("reprisal", "Counter-attack", "counter-attack", 1),
    ],
)
def test_rage_and_reprisal(stage, power, line, ability, x):
    neuromancer(stage, line=line)()
    work(stage, power)
    assert stage.table.kit(1).find(ability).x == x


def test_preservation_betters_survival_instinct(stage):
    neuromancer(stage, line="Survival instinct")()
    work(stage, "preservation")
    stage.moment(Hook.SAVES, dice={"survival-instinct": [5]})
    assert stage.events("saved")


def test_intimidation_keeps_a_die_in_defence(stage):
    neuromancer(stage, line="War fury")()
    work(stage, "intimidation")
    decision = fight(stage, place(2, 0, 2), until="dice")
    assert (sorted(one.values[1] for one in decision.options), stage.table.has(1, "war-fury")) == ([1, 2], False)


@pytest.mark.parametrize(("line", "under", "target"), [("Construct", "", 1), ("", "psychic-rage", 1), ("", "", 0)])
def test_whom_psychic_powers_do_not_reach(stage, line, under, target):
    neuromancer(stage, line=line)()
    if under:
        stage.table.gain(1, under, Until.ROUND)
    with pytest.raises(AssertionError, match="never offered"):
        work(stage, "preservation", target)


def test_a_neuromancer_uses_his_powers_after_an_assault(stage):
    prepare = neuromancer(stage)
    stage.add(1, "", 34, 22)
    prepare()
    stage.turn(0, say=[Say("engage", 0, 3), Say("work", name="psychic-intimidation"), Say("aim", 0, 3)])
    assert stage.table.has(3, "psychic-intimidation")


@scene("psychic-echo", expect=(6, True))
def test_centurus_clones_cheapen_and_relay_psychic_powers(stage):
    prepare = neuromancer(stage)
    stage.add(0, "", 20, facing=180, name="Clone Centurus (1)", **DIRZ)
    stage.add(0, "", 30, 36, name="Centurus clone", **DIRZ)
    behind = stage.add(0, "", 10)
    prepare()
    return work(stage, "preservation", behind), stage.table.has(behind, "survival-instinct")


def test_the_point_of_a_desert_wind_is_picked_before_the_roll(stage):
    sasia(stage)
    stage.turn(0, say=[Say("cast", name="desert-wind-at-a-point")], until="place-zone")
    assert stage.tests("pow") == []
