import pytest

from aarklash.editions.skirmish.rules.wounds import may_heal
from tests.editions.c3.abilities.plays import (
    CRITICAL,
    DEAD,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    UNHURT,
    apart,
    archer,
    blow,
    charge,
    fight,
    fire,
    health,
    never_offered,
    place,
    totals,
)
from tests.scenes import scene
from tests.stage import Say


def deathblows_to_fell(stage, ability):
    stage.duel("", ability)
    blows = 1
    while blow(stage, (6, 6)) == CRITICAL:
        blows += 1
    return blows, health(stage, 1)


@scene("enormous", expect=(2, DEAD))
def test_an_enormous_fighter_falls_to_the_second_deathblow(stage):
    return deathblows_to_fell(stage, "Enormous")


@scene("colossal", expect=(3, DEAD))
def test_a_colossal_fighter_falls_to_the_third_deathblow(stage):
    return deathblows_to_fell(stage, "Colossal")


@scene("gigantic", expect=(4, DEAD))
def test_a_gigantic_fighter_falls_to_the_fourth_deathblow(stage):
    return deathblows_to_fell(stage, "Gigantic")


@pytest.mark.parametrize(
    ("charger", "target", "shaken"),
    [
        ("Enormous", "Enormous", True),
        ("Enormous", "Colossal", False),
        ("Enormous, Brutal", "Colossal", True),
        ("Colossal", "Gigantic", False),
        ("Colossal, Brutal", "Gigantic", True),
        ("Brutal", "Enormous", False),
    ],
)
def test_each_size_of_giant_has_one_more_force(stage, charger, target, shaken):
    apart(stage, charger, target)
    charge(stage)
    assert stage.table.has(1, "charge-penalty") == shaken


def test_a_giant_is_never_hindered_by_more_than_3(stage):
    stage.duel("", "INI 4, Gigantic")
    for _ in range(3):
        blow(stage, (6, 6))
    assert totals(stage, "ini", 1) == [2 + 4 - 3]


def test_a_wound_on_a_critical_giant_is_a_deathblow(stage):
    stage.duel("", "INI 4, Enormous")
    stage.table.update(1, wound=CRITICAL)
    assert [blow(stage, (2, 3)), blow(stage, (2, 3))] == [CRITICAL, DEAD]


@scene("fierce", expect=(CRITICAL, [4 + 3 - 3], LIGHT, DEAD))
def test_a_fierce_fighter_strikes_back_and_falls_in_the_maintenance_phase(stage):
    stage.duel("", "Fierce")
    fight(stage, place(1, 1, 1), place(0, 1, 1), NO_PARRY, NO_PARRY, att=[4, 4], damage=[(6, 6), (3, 4)])
    seen = health(stage, 1), totals(stage, "att", 1), health(stage, 0)
    stage.maintenance()
    return *seen, health(stage, 1)


def test_killing_a_fierce_fighter_even_twice_earns_no_pursuit(stage):
    stage.duel("", "Fierce")
    say = [place(1, 0, 2), place(0, 2, 0), NO_PARRY, NO_PARRY, Say("pursue")]
    with never_offered("pursue"):
        fight(stage, *say, att=[4, 4], damage=[(6, 6), (6, 6)])
    assert health(stage, 1) == CRITICAL


def test_a_dying_fighter_may_pursue(stage):
    stage.duel("", "Fierce")
    say = [place(1, 1, 1), place(0, 1, 1), NO_PARRY, NO_PARRY, Say("pursue", 1), Say("place", at=(66, 30))]
    fight(stage, *say, att=[4, 4], damage=[(6, 6), (6, 6)])
    assert (health(stage, 0), stage[1].pose.x) == (DEAD, 66)


def test_a_fierce_giant_endures_before_he_is_dying(stage):
    stage.duel("", "INI 4, Fierce, Enormous")
    seen = []
    for _ in range(2):
        blow(stage, (6, 6))
        stage.maintenance()
        seen.append(health(stage, 1))
    assert seen == [CRITICAL, DEAD]


@scene("hard-boiled", expect=SERIOUS)
def test_hard_boiled_reads_damage_one_row_higher(stage):
    stage.duel("STR 5", "RES 4, Hard-boiled")
    return blow(stage, (4, 5))


@pytest.mark.parametrize(
    ("attacker", "damage", "wound"), [("STR 3", (5, 6), CRITICAL), ("STR 3", (6, 6), DEAD), ("STR 0", (4, 4), LIGHT)]
)
def test_hard_boiled_softens_a_kill_but_not_a_double_6(stage, attacker, damage, wound):
    stage.duel(attacker, "Hard-boiled")
    assert blow(stage, damage) == wound


def test_hard_boiled_reads_no_higher_than_the_first_row(stage):
    stage.duel("", "RES 12, Hard-boiled")
    assert blow(stage, (4, 5)) == LIGHT


@scene("hard-boiled", expect=False)
def test_hard_boiled_braces_against_a_charge(stage):
    apart(stage, "", "Hard-boiled")
    charge(stage)
    return stage.table.has(1, "charge-penalty")


def test_hard_boiled_adds_nothing_to_his_own_charge(stage):
    apart(stage, "Hard-boiled", "Hard-boiled")
    charge(stage)
    assert not stage.table.has(1, "charge-penalty")


@scene("possessed", expect=SERIOUS)
def test_a_possessed_fighter_strikes_harder_when_wounded(stage):
    stage.duel("Possessed")
    stage.table.update(0, wound=LIGHT)
    return blow(stage, (3, 4))


@pytest.mark.parametrize(
    ("wound", "stunned", "penalty"),
    [(LIGHT, False, 0), (SERIOUS, False, 1), (CRITICAL, False, 2), (UNHURT, True, 1), (LIGHT, True, 1)],
)
def test_possessed_eases_wounds_but_not_stunned(stage, wound, stunned, penalty):
    stage.duel("Possessed")
    stage.table.update(0, wound=wound)
    if stunned:
        stage.table.gain(0, "stunned")
    blow(stage, (1, 2))
    assert totals(stage, "att", 0) == [4 + 3 - penalty]


def regenerate(stage, wound, *rolls):
    stage.add(0, "Regeneration/5", 30)
    stage.table.update(0, wound=wound)
    stage.maintenance(dice={"regeneration": rolls})
    return health(stage, 0)


@scene("regeneration", expect=SERIOUS)
def test_example_regeneration_turns_critical_into_serious(stage):
    return regenerate(stage, CRITICAL, 5, 4)


@pytest.mark.parametrize(
    ("wound", "rolls", "after"),
    [(CRITICAL, [4], CRITICAL), (CRITICAL, [6, 5], LIGHT), (LIGHT, [5], UNHURT), (UNHURT, [], UNHURT)],
)
def test_regeneration_is_rolled_twice_at_most_and_only_for_wounds(stage, wound, rolls, after):
    assert regenerate(stage, wound, *rolls) == after


@pytest.mark.parametrize(("ability", "after"), [("Fierce", DEAD), ("Enormous", CRITICAL)])
def test_nobody_regenerates_once_killed_outright(stage, ability, after):
    stage.duel("", f"{ability}, Regeneration/2")
    blow(stage, (6, 6))
    stage.maintenance()
    assert health(stage, 1) == after


@scene("survival-instinct", expect=UNHURT)
def test_survival_instinct_cancels_a_blow_on_a_6(stage):
    stage.duel("", "Survival instinct")
    return blow(stage, None, survival_instinct=[6])


def test_survival_instinct_is_rolled_before_each_damage_roll_even_of_a_shot(stage):
    archer(stage, "Master archer", "Survival instinct")
    assert fire(stage, aim=[3, 3], damage=[(3, 4)], **{"survival-instinct": [6, 5]}) == SERIOUS


def test_a_giant_who_endured_death_may_be_healed_by_other_means_than_regeneration(stage):
    stage.duel("", "Enormous, Regeneration/2")
    blow(stage, (6, 6))
    stage.maintenance()
    assert (stage[1].wound, may_heal(stage.table, 1)) == (3, True)
