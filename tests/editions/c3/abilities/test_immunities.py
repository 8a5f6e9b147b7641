import pytest

from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.wounds import effect_roll
from tests.editions.c3.abilities.plays import (
    LIGHT,
    NO_PARRY,
    SERIOUS,
    UNHURT,
    apart,
    blow,
    charge,
    fight,
    health,
    place,
)
from tests.editions.c3.mystic.plays import cast, magician
from tests.scenes import scene
from tests.stage import Say, profile

CARDS = ruleset_for("c3").edition.cards


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("FEAR", "fear"),
        ("the head", "head"),
        ("Light", "light"),
        ("Light Wound", "light-wounds"),
        ("Master-strike", "master-strike"),
        ("Encumbered", "encumbered-ground"),
        ("Uncrossable ground", "impassable-ground"),
    ],
)
def test_an_immunity_is_read_however_it_is_spelt(words, label):
    assert CARDS.parse(f"Immunity/{words}").label == label


@pytest.mark.parametrize("printed", ["Immunity", "Immunity/Taxes", "Immunity/3", "Immunity/Neutral", "Immunity/Ground"])
def test_an_immunity_that_cannot_be_enforced_is_reported(printed):
    assert CARDS.read(profile(printed)) == ((), (printed,))


@scene("immunity", expect=([], [1]))
def test_example_immunity_to_fear_spares_every_test(stage):
    apart(stage, "FEAR 9, Living-dead", "Immunity/Head, Immunity/Fear")
    charge(stage)
    return stage.tests("cou"), stage.table.foes(0)


@pytest.mark.parametrize(("gems", "harmed"), [({"fire": 2}, False), ({"fire": 1, "air": 1}, True), ({"air": 2}, True)])
def test_example_immunity_to_fire_stops_spells_paid_wholly_in_fire(stage, gems, harmed):
    magician(stage, "Arrow of Mana", gems=gems)
    stage.add(1, "Immunity/Fire", 45)
    cast(stage, 1, damage=[(1, 5)] * harmed)
    assert health(stage, 1) == harmed


@pytest.mark.parametrize(
    ("immunity", "dice", "wound"),
    [
        ("Head", (5, 6), UNHURT),
        ("Head", (6, 6), UNHURT),
        ("Head", (3, 4), SERIOUS),
        ("Legs", (1, 6), UNHURT),
        ("Exceptional Wounds", (6, 6), UNHURT),
        ("Exceptional Wounds", (3, 3), UNHURT),
        ("Exceptional Wounds", (3, 4), SERIOUS),
        ("Light Wounds", (1, 6), UNHURT),
        ("Light Wounds", (3, 4), SERIOUS),
        ("Serious Wounds", (3, 4), UNHURT),
        ("Fear", (1, 6), LIGHT),
    ],
)
def test_example_immunity_to_a_part_of_the_wound_table(stage, immunity, dice, wound):
    stage.duel("", f"Immunity/{immunity}")
    assert blow(stage, dice) == wound


@pytest.mark.parametrize(
    ("attacker", "immunity", "harm"),
    [("", "Stunned", "none"), ("Ferocious", "Stunned", "light"), ("Ferocious", "Light Wounds", "stunned")],
)
def test_immunity_to_a_result_and_the_ferocious(stage, attacker, immunity, harm):
    stage.duel(attacker, f"Immunity/{immunity}")
    blow(stage, (1, 2))
    assert stage.damage()[0]["harm"] == harm


def test_an_immunity_holds_against_the_damage_of_an_effect(stage):
    stage.duel("", "Immunity/Head")
    assert effect_roll(stage.table, "arrow-of-mana", 1, 9).read(5, 6)[0] is Harm.NONE


@pytest.mark.parametrize(("immunity", "total"), [("Master strike", 4), ("Assassin", 9)])
def test_example_immunity_to_master_strike_makes_it_a_plain_attack(stage, immunity, total):
    stage.duel("Master strike/2", f"Immunity/{immunity}")
    fight(stage, place(1, 0, 2), place(0, 2, 0), Say("attack-with"), NO_PARRY, att=[4], damage=[(1, 4)])
    assert stage.damage()[0]["total"] == total


@pytest.mark.parametrize(("immunity", "dice"), [("Assassin", (1, 4)), ("Master strike", (1, 4, 2))])
def test_immunity_to_assassin_leaves_him_two_dice(stage, immunity, dice):
    apart(stage, "Assassin", f"Immunity/{immunity}")
    charge(stage)
    blow(stage, dice)
    assert len(stage.damage()[0]["rolls"][0]) == len(dice)


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("Immunity/Toxic", [True, False, False]),
        ("Living-dead", [True, False, False]),
        ("Construct", [True, False, False]),
        ("Immunity/Encumbered ground", [False, True, False]),
        ("Immunity/Impassable ground", [False, False, True]),
        ("Immunity/Encumbered or impassable ground", [False, True, True]),
    ],
)
def test_poison_and_ground_are_told_of_an_immunity(stage, line, answers):
    stage.add(0, line, 30)
    hooks = ("immune-to-toxic", "ignores-slow-ground", "ignores-uncrossable-ground")
    assert [stage.table.modify(hook, 0, False) for hook in hooks] == answers


@scene("insensitive", expect=UNHURT)
def test_the_insensitive_shrug_off_an_enemy_spell(stage):
    magician(stage, "Arrow of Mana")
    stage.add(1, "Insensitive/4", 45)
    cast(stage, 1, insensitive=[4])
    return health(stage, 1)


def test_the_insensitive_suffer_a_spell_on_a_lower_roll(stage):
    magician(stage, "Arrow of Mana")
    stage.add(1, "Insensitive/4", 45)
    cast(stage, 1, insensitive=[3], damage=[(1, 5)])
    assert health(stage, 1) == LIGHT


def test_the_insensitive_do_not_roll_against_a_friend(stage):
    magician(stage, "Minor Cure")
    stage.add(0, "Insensitive/2", 38)
    stage.table.update(1, wound=SERIOUS)
    cast(stage, 1)
    assert health(stage, 1) == LIGHT
