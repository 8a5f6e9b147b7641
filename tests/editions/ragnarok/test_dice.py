import pytest

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.rules.dice import Opposed, Pool, Test
from aarklash.editions.ragnarok.rules.wound_table import chart, column_of, wounds_at
from aarklash.editions.ragnarok.rules.wounds import inflict
from aarklash.editions.ragnarok.state import Order
from aarklash.editions.ragnarok.units.measures import combat_dice, domination, wound_levels
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import step
from aarklash.kernel.match import Match
from aarklash.kernel.records import Checkpoint
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.fights import hero, large, losses
from tests.stage import Say, bow


def spec(value, difficulty=None, on_die=0, seat=0, **more):
    against = () if difficulty is None else (("source.announced", difficulty),)
    changes = (("source.rank", on_die),) * bool(on_die)
    terms = (("stat.ini", value),)
    return Test(stat=Stat.INI, subject=seat, seat=seat, terms=terms, on_die=changes, against=against, **more)


def outcome(request, *faces, say=()):
    battle, found = Battle(), []
    battle.clash(card(), card())

    def rule(field):
        found.append((yield request))

    battle.rule(rule, dice={"ini": faces}, say=say)
    return found[-1]


def alone(battle, *cards):
    return battle.add(0, *cards, at=(40, 60))


def shoot(battle, strength, *faces, count=1, by=0, say=()):
    """Damage Rolls on every fighter but the first."""
    victims = [one.id for one in battle.table.state.fighters[1:]]
    terms, shot = [("source.weapon", strength)], About(style="shot")
    battle.rule(lambda field: inflict(field, by, victims, terms, shot, count=count), dice={"damage": faces}, say=say)


def test_example_1048_a_bonus_raises_the_die():
    assert outcome(spec(0, on_die=1), 3) == 4


def test_example_1050_a_die_lowered_to_one_fails_whatever_the_value():
    assert outcome(spec(20, 5, on_die=-2), 3) is None


def test_example_1056_a_natural_six_is_rolled_again_despite_a_penalty():
    assert outcome(spec(0, on_die=-1), 6, 3) == 8


def test_example_1058_reaching_the_difficulty_is_enough():
    test = spec(3, 7)
    assert [test.passed(outcome(test, face)) for face in (3, 4)] == [False, True]


def test_example_1062_the_higher_total_wins():
    assert outcome(Opposed((spec(2), spec(0, seat=1))), 5, 3) == 0


@pytest.mark.parametrize(
    ("faces", "result"), [((1,), None), ((6, 1), None), ((6, 6, 2), 17), ((6, 5), 14), ((5,), 8)], ids=str
)
def test_a_six_is_rolled_again_until_the_difficulty_is_reached_and_a_one_ruins_it(faces, result):
    assert outcome(spec(3, 16), *faces) == result


def test_a_five_raised_to_six_is_not_rolled_again_and_a_raised_one_still_fails():
    assert (outcome(spec(0, 9, on_die=1), 5), outcome(spec(9, 2, on_die=1), 1)) == (6, None)


def test_a_six_may_be_kept_where_there_is_no_difficulty():
    assert outcome(spec(2), 6, say=[Say("keep")]) == 8


@pytest.mark.parametrize(
    ("faces", "winner"), [((4, 4, 2, 3), 1), ((1, 1, 3, 2), 0), ((6, 6, 2, 3), 1), ((6, 6, 1), 1), ((6, 5), 0)], ids=str
)
def test_in_an_opposed_test_ties_are_rolled_anew_and_only_who_is_not_ahead_risks_his_six(faces, winner):
    assert outcome(Opposed((spec(3), spec(3, seat=1))), *faces) == winner


def test_a_handful_rolls_again_only_the_sixes_that_fall_short():
    assert [die.by for die in outcome(Pool(spec(3, 11), 4), (6, 6, 5, 1), (2, 1))] == [0, -1, -1, -1]
    assert [die.by for die in outcome(Pool(spec(3, 9), 2), (6, 5))] == [0, -1]


@pytest.mark.parametrize(
    ("fields", "levels", "dice", "factor"),
    [
        ({"size": "small"}, 1, 1, 1),
        ({"cost": 90}, 1, 1, 1),
        ({"size": "large", "cost": 29}, 1, 1, 2),
        ({"size": "large", "cost": 30}, 2, 1, 2),
        ({"size": "large", "cost": 20, "leaders": 1}, 2, 1, 2),
        ({"size": "large", "cost": 49}, 2, 1, 2),
        ({"size": "large", "cost": 50}, 2, 2, 2),
        ({"size": "very-large"}, 3, 3, 3),
    ],
    ids=str,
)
def test_size_and_cost_give_wound_levels_combat_dice_and_domination(fields, levels, dice, factor):
    unit = alone(battle := Battle(), card(**fields))
    field = battle.table
    assert (wound_levels(field, 0), combat_dice(field, 0), domination(field, unit)) == (levels, dice, factor)


@scene("character", expect=(3, 2))
def test_example_955_a_small_character_has_three_wound_levels(battle):
    alone(battle, hero(size="small"))
    return wound_levels(battle.table, 0), combat_dice(battle.table, 0)


def test_example_953_a_warrior_mage_and_monk_gains_one_level_for_both():
    alone(battle := Battle(), hero("Warrior-mage, Warrior-monk"))
    assert wound_levels(battle.table, 0) == 1 + 3


def test_example_955_a_large_warrior_mage_character_has_five_wound_levels():
    alone(battle := Battle(), large("Warrior-mage", cost=31, character=True))
    assert wound_levels(battle.table, 0) == 5


def test_example_1016_a_costly_large_character_has_three_combat_dice():
    alone(battle := Battle(), large(cost=51, character=True))
    assert combat_dice(battle.table, 0) == 3


def test_example_1269_twelve_troops_and_a_large_leader_dominate_for_fourteen():
    unit = alone(battle := Battle(), card(count=12), large(character=True))
    assert domination(battle.table, unit) == 14


def test_example_1271_a_troll_and_his_watchgoblin_are_one_miniature():
    unit = alone(battle := Battle(), card(base="large-creature", equipment=["Watchgoblin"]))
    assert domination(battle.table, unit) == 2


def test_the_wound_table_as_printed():
    assert ["".join(row[1:]) for row in chart()[1:]] == [
        "---------------11",
        "-------------1111",
        "-----------111112",
        "---------11111122",
        "-------1111111222",
        "------11111112222",
        "-----111111122223",
        "----1111111222233",
        "---11111112222333",
        "--111111122223334",
        "-1111111222233344",
        "11111112222333445",
    ]
    heads = chart()[0][1:]
    assert [heads[column_of(excess)] for excess in (-25, -20, -19, -1, 0, 1, 10, 11, 40)] == [
        *("≤ -20", "≤ -20", "-19/-18", "-1/0", "-1/0", "1/2", "9/10", "≥ 11", "≥ 11")
    ]


def test_example_1154_a_one_wounds_at_nine_more_strength():
    assert (wounds_at(1, column_of(9)), wounds_at(1, column_of(8))) == (1, 0)


def test_example_1162_two_bullets_wound_a_large_target_once():
    (battle := Battle()).clash(card(), large("RES 6"), gap=20)
    shoot(battle, 6, (2, 5), count=2)
    assert (battle.wounds(), battle[1].wounds, losses(battle)) == ([1, 0], 1, [])


def test_example_1162_four_bullets_kill_three():
    (battle := Battle()).clash(card(), card("RES 2", 5), gap=20)
    shoot(battle, 6, (2, 3, 4, 4), count=4)
    assert (battle.wounds(), len(losses(battle))) == ([1, 1, 1, 0], 3)


def test_one_damage_roll_makes_one_loss_at_most():
    (battle := Battle()).clash(card(), card("RES 0", 3), gap=20)
    shoot(battle, 12, 5)
    assert (battle.wounds(), len(losses(battle))) == ([2], 1)


@pytest.mark.parametrize(("second", "wounds"), [(1, 0), (2, 1), (3, 2), (6, 2)])
def test_a_damage_roll_of_six_is_rolled_again_once_and_a_one_reads_the_first_row(second, wounds):
    (battle := Battle()).clash(card(), hero(), gap=20)
    shoot(battle, 3, 6, second, say=[Say("reroll")])
    assert battle.wounds() == [wounds]


def test_a_six_that_kills_is_not_rolled_again():
    (battle := Battle()).clash(card(), card(), gap=20)
    shoot(battle, 3, 6)
    assert losses(battle) == [1]


def test_wounds_go_to_the_wounded_unless_the_player_who_caused_them_says_otherwise():
    for say, left in (([], [2]), ([Say("wound", target=1)], [])):
        (battle := Battle()).clash(card(), large(count=2), gap=20)
        battle.table.update(2, wounds=1)
        shoot(battle, 3, 4, say=say)
        assert losses(battle) == left


def test_real_dice_are_asked_for_with_who_rolls_and_against_what():
    battle = Battle()
    unit, _ = battle.clash(card("AIM 3", 2, name="Bowman", weapon=bow()), card("RES 4", 4, name="Thrall"), 15)
    battle.table.update_unit(unit, order=Order.FIRE, activated=True)
    battle.table.state.agenda = (step("round.phase", "second-firing"),)
    match = Match(battle.ruleset, battle.table.setup, 0, Checkpoint(battle.table.state, 0, 0, 0), own_dice=[0])
    speaker, said = battle.ruleset.edition.speaker(match.setup, match.state), []
    for faces in ((6, 1), (6,)):
        while (decision := match.pending()).kind != "faces":
            match.answer(decision.id, decision.default)
        said.append(speaker.say(decision.prompt))
        match.answer(decision.id, Answer("faces", values=faces))
    assert said == [
        "Roll 2d6 for the Aim test of Bowman: AIM 3, against difficulty 4.",
        "Roll 1d6 for the Damage that Bowman deals Thrall: weapon 3 against RES 4.",
    ]
