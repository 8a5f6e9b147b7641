from functools import partial

import pytest

from aarklash.editions.c2.mystic.mana import recovered
from aarklash.editions.c2.shooting import SHOOTING_DEEDS
from aarklash.editions.skirmish.building.learning import spell_problems
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.rules.wounds import inflict, suffer
from tests.editions.c2.mystic.plays import GRAZE, SHOOTING, cast, new_stage, scene
from tests.mystics import magician, offered, pending
from tests.stage import Say, bow, gems

FIRST = ["first-edition"]


def can_cast(stage):
    return bool(stage.table.modify(SHOOTING_DEEDS, 0, ()))


@scene("magician", gems(fire=4))
def test_he_starts_with_as_many_gems_as_his_power(stage):
    magician(stage, gems={})
    stage.moment(Hook.MUSTERED)
    return stage[0].gems


def test_example_a_power_of_three_holds_six_gems():
    magician(stage := new_stage(), line="POW 3", gems={"fire": 4}, rank="master")
    stage.mystic_phase(dice={"pow": [5]})
    assert stage[0].gems == gems(fire=6)


def test_nobody_casts_in_the_movement_phase():
    magician(stage := new_stage(), "Mirror of Rain")
    assert can_cast(stage)
    assert offered(stage.turn(0, until="act"), "cast") == []


@pytest.mark.parametrize(
    ("pace", "order", "difficulty"),
    [(None, ["aim", "pow"], 6), ("rapid-incantation", ["pow", "aim"], 7), ("prolonged-incantation", ["aim", "pow"], 5)],
)
def test_spells_take_their_turn_among_the_shots(pace, order, difficulty):
    magician(stage := new_stage(), "Mirror of Rain")
    stage.add(1, "INI 4, AIM 0", 50, weapon=bow())
    say = [Say("pace", 0, name=pace)] * bool(pace)
    stage.play(SHOOTING, say=[*say, Say("cast"), Say("aim", 0, 0)], dice={"pow": [4], "aim": [2]})
    tests = stage.events("test-passed", "test-failed")
    assert ([test["stat"] for test in tests], stage.tests("pow")[0]["difficulty"]) == (order, difficulty)


@pytest.mark.parametrize(
    ("rank", "options", "more"), [("initiate", [], False), ("adept", [], True), ("initiate", FIRST, True)]
)
def test_rank_limits_the_casts_of_a_round_but_in_the_first_edition(rank, options, more):
    magician(stage := new_stage(options=options), "Mana Spark", rank=rank)
    for y in (24, 30, 36):
        stage.add(1, "", 35, y)
    cast(stage, 1, Say("cast"), Say("aim", 0, 2), pow=[1, 1])
    assert can_cast(stage) == more
    assert [one.target for one in casts(stage.table, 0, "mana-spark")] == [3]


def test_mastery_takes_gems_of_the_spells_own_elements():
    magician(stage := new_stage(), "Mirror of Rain", gems={"water": 3, "fire": 4})
    decision = cast(stage, 0, pow=[], until="mastery")
    assert decision.options[-1].values == (2, 3)
    stage.go_on(say=[Say("mastery", values=(2, 3))], dice={"pow": [(1, 1, 2)]})
    assert (stage[0].gems, stage.table.has(0, "mirror-of-rain")) == (gems(fire=4), True)


def test_neither_wounds_nor_a_melee_hinder_a_spell():
    magician(stage := new_stage(), "Mirror of Rain")
    stage.add(1, touching=0)
    stage.table.update(0, wound=3)
    cast(stage, 0, pow=[2])
    assert stage.table.has(0, "mirror-of-rain")


@pytest.mark.parametrize("deed", ["ran", "feat", "fired", "fled", "dodged", "walked"])
@pytest.mark.parametrize("warrior", [False, True])
def test_what_leaves_time_for_a_spell(deed, warrior):
    magician(stage := new_stage(), "Mirror of Rain", line="POW 4" + ", Warrior-mage" * warrior)
    stage.table.gain(0, "rout")
    stage.table.note(0, deed)
    assert can_cast(stage) == (deed == "walked" or (warrior and deed != "dodged"))


def duel(stage, spell="Mana Spark", held=None):
    magician(stage, spell, gems={"darkness": 2})
    magician(stage, seat=1, x=35, gems=held or {"darkness": 3})


def test_a_counter_that_equals_the_result_stops_the_spell():
    duel(stage := new_stage())
    cast(stage, 1, Say("counter"), pow=[5, 5])
    assert (len(stage.events("countered")), stage[1].gems) == (1, gems(darkness=2))


@pytest.mark.parametrize(("options", "verbs"), [([], {"counter", "absorb"}), (FIRST, {"counter", "counter-harder"})])
def test_the_first_edition_counters_with_more_gems_and_darkness_does_not_absorb_itself(options, verbs):
    duel(stage := new_stage(options=options))
    decision = pending(stage, "counter-magic", partial(cast, stage, 1))
    assert {one.verb for one in decision.options[1:]} == verbs


def test_each_gem_of_a_first_edition_counter_is_a_die():
    duel(stage := new_stage(options=FIRST))
    cast(stage, 1, Say("counter-harder", values=(3,)), pow=[5, (1, 2, 5)])
    assert (len(stage.events("countered")), stage[1].gems) == (1, ())


@pytest.mark.parametrize(
    ("rank", "options", "column"),
    [
        ("initiate", [], [1, 2, 2, 4, 6, 8, 10]),
        ("adept", [], [1, 3, 3, 5, 7, 9, 11]),
        ("master", [], [2, 4, 4, 6, 8, 10, 12]),
        ("virtuoso", [], [3, 5, 5, 7, 9, 11, 13]),
        ("master", FIRST, [0, 1, 1, 2, 4, 4, 18]),
    ],
)
def test_the_mana_recovery_tables(rank, options, column):
    magician(stage := new_stage(options=options), line="POW 9", gems={}, rank=rank)
    assert [recovered(stage.table, 0, total) for total in (0, 1, 5, 6, 11, 20, 21)] == column


def recovery(stage, die=5, line="POW 4", melee=False, before=None, **fields):
    """What he is granted when he holds 3 gems: a 5 makes 9, less 3 or 6."""
    magician(stage, "Mirror of Rain", line=line, gems={"water": 3}, **fields)
    if melee:
        stage.add(1, touching=0)
    if before:
        before(stage)
    stage.mystic_phase(dice={"pow": [die]})
    return stage.events("recovers")[0]["count"]


@pytest.mark.parametrize(
    ("case", "count"),
    [
        ({}, 4),
        ({"die": 4}, 2),
        ({"melee": True}, 2),
        ({"melee": True, "paths": ["Necromancy"]}, 4),
        ({"die": 1}, 0),
        ({"die": 1, "people": "bran-o-kor"}, 2),
    ],
)
def test_the_gems_held_come_off_the_recovery_roll(case, count):
    assert recovery(new_stage(), **case) == count


def trance(stage):
    stage.turn(0, say=[Say("enter-trance")])
    assert not stage.events("walks", "runs")


@scene("trance", (4, False))
def test_a_trance_spares_him_the_gems_held_and_costs_him_the_round(stage):
    return recovery(stage, 4, before=trance), can_cast(stage)


def test_a_damage_roll_breaks_a_trance():
    def disturbed(stage):
        trance(stage)
        stage.rule(lambda table: inflict(table, "mana-spark", 0, 0), dice={"damage": [GRAZE]})

    assert recovery(new_stage(), 4, before=disturbed) == 2


@pytest.mark.parametrize(
    ("before", "count"),
    [
        (None, 2),
        (lambda stage: stage.table.note(0, "walked"), 1),
        (lambda stage: stage.rule(lambda t: suffer(t, 0, 1)), 1),
    ],
)
def test_in_the_first_edition_rest_is_enough(before, count):
    assert recovery(new_stage(options=FIRST), 4, before=before) == count


@scene("warrior-mage", (4, False))
def test_a_warrior_mage_recovers_in_melee_and_knows_no_trance(stage):
    magician(stage, line="POW 4, Warrior-mage", seat=1, x=80, gems={"fire": 8})
    magician(stage, line="POW 4, Warrior-mage", gems={"fire": 3})
    stage.add(1, touching=1)
    may_rest = bool(offered(stage.turn(0, until="act"), "enter-trance"))
    stage.mystic_phase(dice={"pow": [5]})
    return stage.events("recovers")[0]["count"], may_rest


@scene("spirit-of", True)
def test_spirit_of_water_saves_a_spell_that_is_partly_of_water(stage):
    magician(stage, "Sucking Mire", line="POW 6, Spirit of Water")
    stage.add(1, "", 35)
    cast(stage, 1, pow=[1])
    return stage.table.has(1, "sucking-mire")


@pytest.mark.parametrize(
    ("options", "line", "spells", "problems"),
    [
        ([], "POW 2", ["Mana Spark", "Mirror of Rain", "Far Lightning"], []),
        ([], "POW 2, Warrior-mage", ["Mana Spark", "Far Lightning"], ["army.intensity"]),
        (
            FIRST,
            "POW 2",
            ["Mana Spark", "Mirror of Rain", "Far Lightning"],
            ["army.spell-count", "army.spell-beyond-him"],
        ),
        (FIRST, "POW 3, Warrior-mage", ["Mana Spark", "Far Lightning"], ["army.spell-count"]),
        (FIRST, "POW 3, Warrior-mage", ["Far Lightning"], []),
    ],
)
def test_what_a_magician_may_know(options, line, spells, problems):
    magician(stage := new_stage(options=options), *spells, line=line, gems={"air": 0, "water": 0})
    assert [one.id for one in spell_problems(stage.table, 0, [])] == problems
