from fractions import Fraction

from aarklash.editions.lookup import questions_for
from aarklash.editions.questions import Terms
from aarklash.editions.skirmish.rules.pursuit import pursuit_potential, quarries
from aarklash.kernel.effects import Until
from aarklash.odds.answers import outcome_of
from tests.scenes import scenes_of
from tests.stage import LEFT, REAR, Say, Stage, profile

scene = scenes_of("c2")
INI = {"ini": [5, 2]}


def places(fighter, attack, defence):
    return Say("dice", fighter, values=(attack, defence, 0))


def at(difficulty):
    return Say("attack-at", values=(difficulty,))


def parries(dice):
    return Say("parry" if dice else "no-parry", values=(dice,))


def outnumbered(second=""):
    """Fighter 1 between fighters 0 and 2."""
    stage = Stage(edition="c2")
    stage.duel("", second)
    stage.add(0, touching=1, edge=REAR)
    return stage


def test_example_alahel_parries_tharn_and_strikes_back():
    """The book's sword always strikes the torso. Without it the blow is to the arms, and as Light."""
    stage = Stage(edition="c2")
    alahel, tharn = stage.duel("INI 3, ATT 5, STR 5, DEF 5, Ambidextrous", "ATT 7, DEF 6, RES 9, Born killer")
    stage.table.gain(alahel, "charge-penalty", Until.ROUND)
    say = [places(tharn, 2, 1), places(alahel, 0, 2), at(11), at(11), parries(2), Say("reroll"), at(8), parries(1)]
    stage.combat(say=say, dice={"ini": [4, 1], "att": [2, 5, 5], "def": [(4, 6), 4, 1], "damage": [(2, 5)]})
    assert stage.tests("ini", subject=alahel)[0]["total"] == 6
    assert [test["total"] for test in stage.tests("att")] == [9, 12, 9]
    assert stage.tests("def", subject=alahel)[0]["total"] == 14
    assert (stage.damage()[0]["total"], stage[tharn].wound, stage[alahel].wound) == (3, 1, 0)


def test_the_difficulty_is_at_least_the_def_of_a_target_who_defends():
    stage = Stage(edition="c2")
    stage.duel("", "DEF 8")
    decision = stage.combat(say=[places(1, 1, 1), places(0, 1, 1)], dice=INI, until="attack")
    assert sorted(answer.values[0] for answer in decision.options) == list(range(8, 16))


def test_against_no_defence_any_die_but_a_1_hits():
    stage = Stage(edition="c2")
    stage.duel("STR 20", "DEF 8")
    stage.combat(say=[places(1, 2, 0), places(0, 1, 1)], dice={**INI, "att": [2], "damage": [(4, 5)]})
    assert stage[1].out


def test_every_attack_is_rolled_before_any_parry_and_the_wounds_come_before_the_reprisal():
    stage = Stage(edition="c2")
    stage.duel()
    say = [places(1, 1, 1), places(0, 2, 0), at(5), at(7), parries(1)]
    stage.combat(say=say, dice={**INI, "att": [2, 4, 2], "def": [2], "damage": [(2, 3)]})
    rolls = [event.params.get("stat", "damage") for event in stage.log if "rolls" in event.params]
    assert rolls[2:] == ["att", "att", "def", "damage", "att"]
    assert stage[0].wound == 0


def test_a_lone_fighter_picks_his_targets_after_rolling_among_those_whose_minimum_he_met():
    stage = Stage(edition="c2")
    stage.duel("INI 9", "DEF 7")
    weak = stage.add(1, touching=0, edge=REAR)
    say = [places(1, 0, 2), places(weak, 0, 2), places(0, 2, 1), at(5), at(7)]
    decision = stage.combat(say=say, dice={**INI, "att": [2, 4]}, until="blow")
    assert [event["target"] for event in stage.events("blow")] == [weak]
    assert [answer.target for answer in decision.options] == [1, weak]


def test_a_sustained_defence_is_2_harder_each_time_until_it_fails():
    stage = outnumbered("DEF 4")
    say = [places(1, 1, 2), places(0, 2, 0), places(2, 2, 0), *[at(5)] * 4, parries(2)]
    dice = {**INI, "att": [3, 3, 3, 3, 1], "def": [(2, 3), 3, 4], "damage": [(1, 1), (1, 1)]}
    stage.combat(say=say, dice=dice)
    assert [test["difficulty"] for test in stage.tests("def")] == [5, 7, 9]
    assert len(stage.damage()) == 2


def test_no_sustained_defence_with_more_dice_in_attack():
    stage = outnumbered()
    say = [places(1, 2, 1), places(0, 1, 1), places(2, 1, 1), at(5), at(5), parries(1)]
    stage.combat(say=say, dice={**INI, "att": [3, 3], "def": [5], "damage": [(1, 1)]}, until="attack")
    assert not stage.events("sustain")


def test_no_sustained_defence_in_a_duel():
    stage = Stage(edition="c2")
    stage.duel()
    say = [places(1, 0, 2), places(0, 2, 0), at(5), at(5), parries(2)]
    stage.combat(say=say, dice={**INI, "att": [3, 3], "def": [(4, 5)], "damage": [(1, 1)]})
    assert not stage.events("sustain")


def test_the_best_ini_rolls_even_when_wounded():
    stage = Stage(edition="c2")
    stage.duel("INI 4")
    stage.add(0, touching=1, edge=LEFT)
    stage.table.update(0, wound=3)
    stage.combat(dice=INI, until="dice")
    assert [(test["subject"], test["total"]) for test in stage.tests("ini")] == [(0, 7), (1, 5)]


def test_the_tactician_picks_every_combat():
    stage = Stage(edition="c2")
    for x in (20, 40, 60):
        stage.add(1, touching=stage.add(0, x=x))
    stage.table.state.tactician = 1
    say = [Say("fight"), places(1, 0, 2), places(0, 0, 2)]
    assert stage.combat(say=say, dice=INI, until="select").seat == 1


def test_a_pursuit_is_half_mov_and_joins_no_combat_that_is_over():
    stage = Stage(edition="c2")
    stage.add(0, "MOV 12.5", 50)
    engaged = stage.add(1, touching=stage.add(0, x=60))
    free = stage.add(1, x=40)
    for one in (engaged, free):
        stage.table.update(one, fought=True)
    assert (pursuit_potential(stage.table, 0), quarries(stage.table, 0)) == (6.25, [free])


@scene("charge-penalty", expect=1)
def test_a_charged_fighters_2_fails(stage):
    stage.duel("INI 9")
    stage.table.gain(0, "charge-penalty", Until.ROUND)
    stage.combat(dice={"ini": [2, 2]}, until="dice")
    return stage.table.combat.first


def test_the_odds_of_a_duel_pick_the_best_difficulty():
    """At equal skill, 7 is hit by 3 faces and not parried by 3. Every other difficulty does worse."""
    questions = questions_for("c2")
    fight = questions.fight(profile("STR 40"), [profile()], Terms(0, ((1, 1), (1, 1))))
    struck = 1 - outcome_of(questions, fight, 1).healths[1]["unhurt"]
    assert struck == Fraction(1, 4) * Fraction(34, 36)
