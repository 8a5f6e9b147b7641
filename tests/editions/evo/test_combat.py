from fractions import Fraction

import pytest
from msgspec.structs import replace

from aarklash.editions.lookup import questions_for
from aarklash.editions.questions import Terms
from aarklash.editions.skirmish.state import NO_CARD
from aarklash.kernel.effects import Until
from aarklash.odds.answers import chances_of, outcome_of
from tests.scenes import scenes_of
from tests.stage import LEFT, REAR, RIGHT, Say, Stage, profile

scene = scenes_of("evo")


def places(fighter, attack, defence):
    return Say("dice", fighter, values=(attack, defence, 0))


def two_duels(first="", second="", one=None, other=None):
    """Fighters 0 and 1 are the Generals."""
    stage = Stage(edition="evo")
    stage.add(0, first, 60, character=True, **(one or {}))
    stage.add(1, second, touching=0, character=True, **(other or {}))
    stage.add(1, touching=stage.add(0, x=30))
    return stage


def with_altar(stage, **where):
    altar = stage.add(1, "RES 5", card=NO_CARD, machine={"structure": 4}, **where)
    stage.table.gain(altar, "obstacle")
    return altar


@pytest.mark.parametrize(
    ("stage", "reason"),
    [
        (lambda: two_duels("POW 4", one={"cost": 90}), "kind"),
        (lambda: two_duels("POW 4", "POW 4, Warrior-mage", one={"cost": 90}), "kind"),
        (lambda: two_duels(one={"rank": "elite"}, other={"cost": 20}), "cost"),
        (lambda: two_duels(one={"cost": 19}, other={"rank": "elite"}), "rank"),
        (lambda: two_duels("DIS 9", "FEAR 4"), "morale"),
        (lambda: two_duels("", "DIS 4"), "discipline"),
    ],
)
def test_the_dominion_goes_by_the_generals_in_the_books_order(stage, reason):
    stage = stage()
    assert stage.combat(until="select").seat == 1
    assert stage.events("dominion") == [{"seat": 1, "reason": reason}]


@pytest.mark.parametrize(("face", "seat"), [(3, 1), (4, 0)])
def test_equal_generals_roll_for_the_dominion(face, seat):
    assert two_duels().combat(dice={"dominion": [face]}, until="select").seat == seat


def test_whoever_picks_a_fray_splits_it_and_picks_its_first_combat():
    stage = Stage(edition="evo")
    stage.duel("DIS 5", cost=30)
    one = stage.add(0, x=30)
    two = stage.add(1, touching=one)
    three = stage.add(0, touching=two, edge=REAR)
    four = stage.add(1, touching=three, edge=REAR)
    say = [Say("fight", values=(0, 1)), places(1, 0, 2), places(0, 0, 2)]
    decision = stage.combat(say=say, dice={"ini": [5, 2]}, until="select")
    assert decision.seat == 1
    assert [answer.values for answer in decision.options] == [(one, two), (three, four)]


def test_a_parry_takes_one_die():
    stage = Stage(edition="evo")
    stage.duel()
    decision = stage.combat(say=[places(1, 0, 2), places(0, 2, 0)], dice={"ini": [5, 2]}, until="parry")
    assert [(answer.verb, answer.values) for answer in decision.options] == [("parry", (1,)), ("no-parry", (0,))]


def test_a_sustained_defence_is_2_harder_and_keeps_the_die():
    stage = Stage(edition="evo")
    stage.duel("Born killer")
    say = [places(1, 0, 2), places(0, 3, 0), Say("parry"), Say("sustain")]
    stage.combat(say=say, dice={"ini": [5, 2], "att": [2, 2, 3], "def": [2, 4, 4], "damage": [(1, 2)]})
    assert [test["difficulty"] for test in stage.tests("def")] == [5, 7, 8]
    assert len(stage.damage()) == 1


def test_no_sustained_defence_in_rout():
    stage = Stage(edition="evo")
    stage.duel()
    stage.table.gain(1, "rout")
    decision = stage.combat(say=[places(1, 1, 1), places(0, 2, 0)], dice={"ini": [5, 2]}, until="parry")
    assert "sustain" not in [answer.verb for answer in decision.options]


def test_scenery_is_fought_last_and_its_fall_earns_no_pursuit():
    stage = Stage(edition="evo")
    stage.add(0, "STR 20", 30)
    stage.add(1, touching=stage.add(0, x=60))
    altar = with_altar(stage, touching=0)
    say = [places(2, 0, 2), places(1, 0, 2)]
    assert not stage.combat(say=say, dice={"ini": [5, 2], "att": [3], "damage": [(4, 5)]})
    assert [event["sides"] for event in stage.events("combat")] == [([1], [2]), ([0], [altar])]
    assert stage[altar].out
    assert stage[0].pursuits == 0


def test_who_touches_scenery_and_an_enemy_attacks_the_scenery_first():
    stage = Stage(edition="evo")
    stage.duel()
    altar = with_altar(stage, touching=0, edge=LEFT)
    stage.combat(say=[places(1, 0, 2), places(0, 1, 2)], dice={"ini": [5, 2], "att": [3], "damage": [(1, 2)]})
    assert [event["target"] for event in stage.events("attack")] == [altar]
    assert len(stage.events("combat")) == 1


def test_a_comrade_who_does_not_touch_the_scenery_cannot_attack_it():
    stage = Stage(edition="evo")
    stage.duel()
    friend = stage.add(0, touching=1, edge=RIGHT)
    with_altar(stage, touching=0, edge=REAR)
    say = [places(1, 0, 3), places(0, 0, 3), places(friend, 1, 1), Say("no-parry")]
    stage.combat(say=say, dice={"ini": [5, 2], "att": [3], "damage": [(1, 2)]})
    assert [event["target"] for event in stage.events("attack")] == [1]


def test_the_combat_ends_when_the_dice_left_cannot_reach_the_scenery():
    stage = Stage(edition="evo")
    stage.duel()
    friend = stage.add(0, "STR 20", touching=1, edge=RIGHT)
    altar = with_altar(stage, touching=0, edge=REAR)
    say = [places(1, 0, 3), places(0, 0, 3), places(friend, 2, 0), Say("no-parry")]
    stage.combat(say=say, dice={"ini": [5, 2], "att": [3], "damage": [(4, 5)]})
    assert (stage[1].out, stage[altar].out, stage.table.state.combat) == (True, False, None)


@scene("charge-penalty", expect=[7, 5])
def test_a_charged_fighter_is_at_minus_1(stage):
    stage.duel()
    stage.table.gain(0, "charge-penalty", Until.ROUND)
    stage.combat(dice={"ini": [5, 2]}, until="dice")
    return [test["total"] for test in stage.tests("ini")]


def test_the_odds_of_a_blow_are_in_hit_points():
    questions = questions_for("evo")
    found = chances_of(questions.damage(3, 3, [], []))
    assert found == {"stunned": Fraction(7, 36), "1": Fraction(16, 36), "2": Fraction(5, 36), "3": Fraction(8, 36)}
    worst = chances_of(questions.damage(30, 0, ["Sword-axe", "Sacred weapon"], []))
    assert worst.keys() <= set(questions.harms)


def test_the_odds_of_a_duel_follow_the_dice_and_the_table():
    """One unparried attack, which fails only on a 1 and then a 5 or a 6, and at this STR kills above the legs."""
    questions, card = questions_for("evo"), profile("STR 30")
    feeble = replace(profile("STR 0"), res=0)
    fight = questions.fight(replace(card, res=99), [feeble], Terms(0, ((1, 1), (2, 0))))
    assert outcome_of(questions, fight, 1).healths[1]["killed"] == Fraction(17, 18) * Fraction(25, 36)
