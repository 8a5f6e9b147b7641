import pytest

from aarklash.editions.ragnarok.rules.wounds import wound
from aarklash.editions.ragnarok.state import Fray, Morale, Phase
from aarklash.editions.ragnarok.units.states import set_morale
from aarklash.geometry.shapes import Pose, gap
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, card
from tests.editions.ragnarok.fights import FIRST, dice, large, losses
from tests.stage import Say


@pytest.fixture
def battle():
    return Battle()


def conclude(battle, *bled, **script):
    """The outcome of a fray in which the Units have suffered so many Wounds. Nobody has a Commander-in-Chief."""
    field = battle.table
    for seat in (0, 1):
        field.update_camp(seat, chief=None)
    for unit, wounds in zip(field.state.units, bled, strict=False):
        field.update_unit(unit.id, bled=wounds)
    field.state.fray = Fray(tuple(unit.id for unit in field.state.units))
    return battle.play(step("fray.outcome"), phase=Phase.COMBAT, **script)


def fighting(battle, unit):
    return sum(bool(battle[one].foes) for one in battle.unit(unit).members)


@pytest.mark.parametrize(
    ("victim", "before", "wounds", "counted"),
    [
        pytest.param(card(), 0, 3, 1, id="4266"),
        pytest.param(large("Regeneration/5"), 0, 1, 1, id="4268"),
        pytest.param(large("Regeneration/5"), 0, 2, 2, id="4272"),
        pytest.param(large("Regeneration/5"), 1, 3, 1, id="4274"),
    ],
)
def test_example_4266_4268_4272_4274_only_the_wounds_needed_to_kill_count(battle, victim, before, wounds, counted):
    battle.clash(card(), victim)
    battle.table.update(1, wounds=before)
    battle.rule(lambda field: wound(field, 1, wounds, 0))
    conclude(battle, dice={"regeneration": [2] * bool(victim.fighter.abilities)})
    assert battle.events("advantage")[0]["wounds"] == (counted, 0)


def test_a_regenerated_wound_does_not_count_and_an_old_one_cancels_no_other(battle):
    battle.clash(card(count=2), large("Regeneration/5", 2))
    battle.table.update(2, wounds=1)
    battle.rule(lambda field: wound(field, 3, 2, 0))
    conclude(battle, dice={"regeneration": [(5, 5), 2]})
    assert (battle.events("advantage")[0]["wounds"], battle[2].wounds, battle[3].wounds) == ((1, 0), 0, 1)


@pytest.mark.parametrize(
    ("winners", "scattered", "morale", "difficulty"),
    [
        (5, False, Morale.VALOUR, 6),
        (13, False, Morale.VALOUR, 6),
        (14, False, Morale.VALOUR, 8),
        (5, True, Morale.VALOUR, 7),
        (5, False, Morale.CONTROL, 7),
        (14, True, Morale.DISORGANISED, 10),
    ],
)
def test_the_losers_courage_test(battle, winners, scattered, morale, difficulty):
    loser = battle.add(0, card(count=4), at=(40, 60), front=4, scattered=scattered)
    battle.add(1, card(count=winners), before=loser, front=5)
    set_morale(battle.table, loser, morale)
    conclude(battle, 2, 1, dice={"cou": [2]})
    assert (battle.tests("cou")[0]["difficulty"], battle.unit(loser).morale) == (difficulty, Morale.ROUT)


@pytest.mark.parametrize(("losers", "bled"), [(4, (2, 1)), (5, (2, 1)), (2, (1, 1))], ids=["equal", "more", "tie"])
def test_no_test_without_both_a_defeat_and_a_lower_domination_factor(battle, losers, bled):
    battle.clash(card(count=losers), card(count=4))
    conclude(battle, *bled)
    assert (battle.tests("cou"), len(battle.events("advantage"))) == ([], int(bled[0] > bled[1]))


def test_reaching_the_difficulty_holds_the_unit(battle):
    loser, _ = battle.clash(card(count=2), card(count=3))
    conclude(battle, 1, 0, dice={"cou": [3]})
    assert battle.unit(loser).morale is Morale.VALOUR


def test_a_unit_in_rout_loses_whatever_it_has_dealt_and_two_of_them_are_even(battle):
    units = battle.clash(card(), card())
    set_morale(battle.table, units[0], Morale.ROUT)
    conclude(battle, 0, 5)
    assert battle.events("advantage")[0]["seat"] == 1
    set_morale(battle.table, units[1], Morale.ROUT)
    conclude(battle, 0, 5)
    assert (len(battle.events("even")), battle.events("presses")) == (1, [])


def column_against_a_line(battle, line="", enemies=4):
    column = battle.add(0, card(line, 4), at=(40, 60), front=2)
    battle.add(1, card(count=enemies), before=column, front=enemies)
    return column


def test_a_thrust_brings_free_fighters_into_contact_unless_they_are_held_back():
    for say, pressed in (([], [2]), ([Say("stand")], [])):
        column = column_against_a_line(battle := Battle())
        conclude(battle, 0, 1, say=say)
        assert [one["count"] for one in battle.events("presses", subject=column)] == pressed


def test_the_winner_says_who_thrusts_first(battle):
    column_against_a_line(battle)
    asked = conclude(battle, 1, 0, until="thrust-first")
    assert (asked.seat, battle.go_on(say=[Say("you-first")], until="thrust").seat) == (1, 0)


@pytest.mark.parametrize(("line", "faces"), [("", [2]), ("Living-dead", [])], ids=["routed", "living-dead"])
def test_those_who_are_outfought_and_break_or_never_test_make_no_thrust(battle, line, faces):
    column = column_against_a_line(battle, line, enemies=6)
    conclude(battle, 1, 0, dice={"cou": faces})
    assert battle.events("presses", subject=column) == []


def test_example_4302_a_free_fighter_left_far_from_his_unit_rejoins_it_without_engaging(battle):
    column = column_against_a_line(battle, enemies=2)
    stray = next(one for one in battle.unit(column).members if not battle[one].foes)
    battle.table.place(column, {stray: Pose(20, 60, 0)})
    set_morale(battle.table, column, Morale.ROUT)
    conclude(battle, 1, 0)
    field = battle.table
    assert min(gap(field.box(stray), field.box(one)) for one in range(4) if one != stray) <= 2.5
    assert fighting(battle, column) == 2


def test_example_4328_a_unit_with_no_opponent_left_falls_back_into_its_scattered_ranks(battle):
    unit = battle.add(0, card(count=4), at=(40, 60), front=4, scattered=True)
    battle.add(1, card(), at=(80, 60))
    battle.table.place(unit, {one: Pose(40, 56 + 2.5 * one, 0) for one in range(4)})
    conclude(battle, 0, 0, say=[])
    field = battle.table
    assert min(gap(field.box(one), field.box(other)) for one in range(4) for other in range(one)) >= 2.5


def test_a_whole_phase_from_the_initiative_to_a_rout(battle):
    _, loser = battle.clash(card(count=3), card(count=3))
    battle.table.update_camp(1, chief=None)
    rolls = {"ini": FIRST, "att": [(4, 4, 1), 1], "damage": [(4, 4)], "cou": [2]}
    battle.combat(say=[dice(3, 3, 0)], dice=rolls)
    assert (len(losses(battle)), battle.unit(loser).morale, battle.table.state.fray) == (2, Morale.ROUT, None)


@pytest.mark.parametrize(("speed", "fighting_too", "pressed"), [(10, False, True), (10, True, False), (20, True, True)])
def test_a_thrust_passes_through_bystanders_and_goes_round_another_fray(battle, speed, fighting_too, pressed):
    unit = battle.add(0, card(f"MOV {speed}"), at=(40, 60))
    wall = battle.add(0, card(count=4), at=(43, 60), front=4)
    enemy = battle.add(1, card(), at=(50, 60))
    if fighting_too:
        battle.add(1, card(count=4), before=wall, front=4)
    battle.table.state.fray = Fray((unit, enemy))
    battle.play(step("fray.thrust", unit))
    assert battle.unit(unit).engaged == pressed
