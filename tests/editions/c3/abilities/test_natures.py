import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.fear import courage_test
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import NO_PARRY, apart, blow, charge, difficulties, fight, place, totals
from tests.editions.c3.belongings.plays import card, faults
from tests.editions.c3.mystic.plays import faithful
from tests.scenes import scene
from tests.stage import Say


def meet(stage, first, second, people="alahan", **dice):
    """Fighter 0 charges fighter 1, who is of this people. Returns who tested his Courage, and against what."""
    stage.add(0, first, 30)
    stage.add(1, second, 42.5, people=people)
    charge(stage, **dice)
    return [(test["subject"], test["difficulty"]) for test in stage.tests("cou")]


@scene("being-of-darkness", expect=[(1, 4)])
def test_a_being_of_darkness_fears_nothing_and_frightens_a_greater_fear(stage):
    return meet(stage, "FEAR 4, Being of Darkness/2", "FEAR 8", cou=[4])


@scene("being-of-destiny", expect=[1])
def test_a_being_of_destiny_charges_what_is_behind_him(stage):
    apart(stage, "Being of Destiny", facing=180)
    charge(stage)
    return stage.table.foes(0)


@scene("being-of-light", expect=[])
def test_a_being_of_light_knows_no_fear(stage):
    return meet(stage, "Being of Light/3", "FEAR 8")


@scene("construct", expect=[])
def test_a_construct_knows_no_fear(stage):
    return meet(stage, "Construct", "FEAR 8")


@scene("construct", expect=[4])
def test_a_construct_has_no_discipline_and_heeds_nobody(stage):
    apart(stage, "DIS 5, Construct", "DIS 0")
    stage.add(0, "DIS 0, Leadership/10", 25, role="musician")
    stage.play(step("tactics.roll"), say=[Say("coordinate", 0)], dice={"dis": [4, 2]})
    return totals(stage, "dis", 0)


@pytest.mark.parametrize(("line", "faith"), [("", 3), ("Construct", 2), ("Living-dead", 2)])
def test_constructs_and_the_living_dead_are_no_believers(stage, line, faith):
    faithful(stage)
    stage.add(0, line, 35)
    stage.mystic_phase()
    assert stage[0].faith == faith


@scene("hyperian", expect=[(1, 5)])
def test_a_hyperians_courage_frightens_a_greater_fear_of_darkness(stage):
    return meet(stage, "COU 5, Hyperian", "FEAR 8", "dirz", cou=[4])


@pytest.mark.parametrize(
    ("line", "people", "afraid"),
    [
        ("COU 9", "drune", True),
        ("FEAR 8, Living-dead", "acheron", True),
        ("FEAR 8, Being of Darkness", "alahan", True),
        ("FEAR 8", "wolfen", False),
        ("Construct", "dirz", False),
    ],
)
def test_whom_a_hyperian_frightens(stage, line, people, afraid):
    assert meet(stage, "COU 5, Hyperian", line, people, cou=[4] * afraid) == [(1, 5)] * afraid


def test_the_living_dead_may_balk_at_a_hyperian(stage):
    assert meet(stage, "FEAR 3, Living-dead", "COU 7, Hyperian", cou=[2]) == [(0, 7)]
    assert stage.table.foes(0) == []


def test_the_living_dead_rally_against_the_courage_of_a_hyperian_in_contact(stage):
    stage.duel("FEAR 5, Living-dead", "COU 8, Hyperian")
    stage.table.gain(0, "rout")
    stage.play(step("fear.rally", 0), dice={"cou": [3]})
    assert (difficulties(stage, "cou"), stage.table.has(0, "rout")) == ([8], False)


def test_a_hyperian_commander_lends_his_courage_and_not_his_light(stage):
    stage.add(0, "", 30)
    stage.add(1, "", 42.5, people="dirz")
    stage.add(0, "COU 7, Hyperian, Leadership/20", 25)
    charge(stage)
    assert (stage.tests("cou"), courage_test(stage.table, 0, [("stat.fear", 5)]).bonus) == ([], 7)


def test_no_fighter_of_darkness_is_a_hyperian(stage):
    apart(stage, "Hyperian", "FEAR 6", people="dirz")
    stage.moment(Hook.MUSTERED)
    charge(stage, cou=[4])
    assert difficulties(stage, "cou") == [6]


@scene("immortal", expect=1)
def test_an_immortal_is_immune_to_poison(stage):
    stage.duel("Toxic/3", "Immortal")
    stage.moment(Hook.STRATEGY)
    blow(stage, (1, 6))
    return len(stage.damage())


def all_out(stage, line, attack=2):
    stage.duel(line)
    fight(
        stage,
        place(1, 0, 2),
        place(0, attack, 2 - attack),
        *[NO_PARRY] * attack,
        att=[4] * attack,
        damage=[(1, 2)] * attack,
    )
    return totals(stage, "att", 0)[0]


@scene("righteous", expect=8)
def test_the_righteous_attack_better_with_all_their_dice(stage):
    return all_out(stage, "Righteous")


@pytest.mark.parametrize(("line", "attack", "total"), [("Righteous, Bravery", 2, 8), ("Righteous", 1, 7)])
def test_the_righteous_bonus_needs_every_die_and_does_not_add_to_bravery(stage, line, attack, total):
    assert all_out(stage, line, attack) == total


@scene("righteous", expect=[])
def test_the_righteous_know_no_fear(stage):
    return meet(stage, "Righteous", "FEAR 8, Living-dead")


@pytest.mark.parametrize(
    ("being", "host", "stranger"),
    [("Light", "cynwall", "wolfen"), ("Destiny", "wolfen", "dirz"), ("Darkness", "dirz", "cynwall")],
)
def test_a_being_joins_any_army_of_his_path_and_no_other(being, host, stranger):
    immortal = card(f"Being of {being}/3", people="sessairs")
    assert (faults(immortal, people=host), faults(immortal, people=stranger)) == ([], ["other-path"])


@pytest.mark.parametrize("being", ["Light", "Destiny", "Darkness"])
def test_a_being_is_an_immortal_and_so_immune_to_poison(stage, being):
    stage.duel("Toxic/3", f"Being of {being}")
    stage.moment(Hook.STRATEGY)
    blow(stage, (1, 6))
    assert len(stage.damage()) == 1
