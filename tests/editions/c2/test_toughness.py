import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.wounds import suffer
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.talents.mutagen import points_of
from aarklash.kernel.edition import step
from tests.editions.harms import alone, brothers, penalties, rolled, struck, with_two_lost
from tests.editions.wagons import wagon
from tests.scenes import scenes_of
from tests.stage import Say, Stage, bow, gems

scene = scenes_of("c2")
OLDER = ["first-edition"]


@pytest.fixture
def stage():
    return Stage(edition="c2")


@pytest.fixture
def older():
    return Stage(edition="c2", options=OLDER)


def reinforce(stage, *faces, **script):
    stage.moment(Hook.RETURNS, phase=Phase.STRATEGIC, dice={"reinforcement": faces}, **script)
    return [one for one in (2, 3) if not stage[one].out]


@scene("blood-brother", expect=([33, 22], 2))
def test_blood_brothers_cost_less_and_mourn(stage):
    brothers(stage, apart=20)
    stage.rule(lambda table: suffer(table, 2, 4, 0))
    return [stage.table.cost(one) for one in (1, 2)], roll_of(stage.table, 1, Stat.DIS).bonus


@scene("cursed-by-the-gods", expect=9)
def test_the_cursed_keep_their_6(stage):
    alone(stage, "Cursed")
    return rolled(stage, Stat.INI, 12, dice={"ini": [6]})


def devoted(stage):
    stage.add(0, "POW 4", 20, elements=["fire"])
    stage.add(0, "Devotion/2", touching=0)
    stage.add(1, "", 100)


@scene("devotion", expect=(gems(fire=2), True))
def test_a_devotee_gives_his_life_for_gems_in_the_shooting_phase(stage):
    devoted(stage)
    stage.play(step("round.shooting"), say=[Say("use", name="devotion")])
    return stage[0].gems, stage[1].out


def test_under_first_edition_he_gives_three_of_any_element(older):
    devoted(older)
    older.turn(0, say=[Say("use", name="devotion"), Say("sacrifice-for-gems", values=gems(air=3))])
    assert older[0].gems == gems(air=3)


@scene("ephemeral", expect=3)
def test_the_ephemeral_roll_until_they_are_spared(stage):
    alone(stage, "Ephemeral/4, Regeneration/2")
    stage.maintenance(dice={"ephemeral": [4, 5, 6, 3]})
    return stage[0].wound


def test_the_ephemeral_stop_rolling_when_killed_outright(stage):
    alone(stage, "Ephemeral/1, Enormous", wound=3)
    stage.maintenance(dice={"ephemeral": [1]})
    assert not stage[0].out


@scene("hard-boiled", expect=[2, 3])
def test_the_hard_boiled_read_one_row_higher_but_for_doubles(stage):
    stage.duel("", "Tough")
    first = struck(stage, damage=[(4, 5)])
    return [first, struck(stage, damage=[(5, 5)])]


@scene("hardened", expect=11)
def test_the_hardened_roll_a_5_again(stage):
    alone(stage, "Hardened")
    return rolled(stage, Stat.DEF, 10, dice={"def": [5, 3]})


@scene("loved-by-the-gods", expect=8)
def test_the_beloved_roll_a_4_again_and_add_a_1(stage):
    alone(stage, "Loved by the gods")
    return rolled(stage, Stat.DEF, 8, dice={"def": [4, 1]})


@scene("immunity", expect=0)
def test_immunity_to_a_location(stage):
    stage.duel("", "Immunity/Torso")
    return struck(stage, damage=[(3, 6)])


@scene("incarnation", expect=20)
def test_incarnation_doubles_his_cost(stage):
    alone(stage, "Incarnation")
    return stage.table.cost(0)


def mutate(stage, line, face, cost=100):
    alone(stage, line, cost=cost)
    stage.moment(Hook.STRATEGY)
    stage.moment(Hook.ACTIVATED, dice={"mutagenic": [face] * (cost >= 100)})
    return points_of(stage.table, 0)


@scene("mutagenic", expect=(7, 12))
def test_a_mutant_may_put_all_his_points_in_any_characteristic(stage):
    return mutate(stage, "Mutant/2", 5), rolled(stage, Stat.DIS, 12, dice={"dis": [2]})


@pytest.mark.parametrize(
    ("line", "face", "cost"), [("Mutagenic/2", 1, 100), ("Mutagenic/-1", 2, 100), ("Mutagenic", 6, 99)]
)
def test_a_mutagenic_1_gives_nothing_and_so_does_less_than_100_ap(stage, line, face, cost):
    assert mutate(stage, line, face, cost) == 0


def test_under_first_edition_a_mutagenic_1_counts(older):
    assert mutate(older, "Mutagenic/2", 1) == 3


def test_a_mutant_may_raise_his_initiative_to_fire_first(stage):
    stage.add(0, "INI 2, AIM 3, Mutagenic", 20, cost=100, weapon=bow())
    stage.add(1, "INI 4, AIM 3", 35, weapon=bow())
    stage.moment(Hook.STRATEGY)
    say = [Say("mutate", values=(3,), name="mutated-ini")]
    assert stage.play(step("round.shooting"), dice={"mutagenic": [3]}, say=say, until="shoot").seat == 0


def test_a_mutant_may_raise_his_initiative_against_blades(stage):
    wagon(stage, "Mowing/6")
    stage.add(1, "INI 1, Mutagenic", 36, 34.5, cost=100)
    stage.moment(Hook.STRATEGY)
    stage.turn(0, say=[Say("run", 0), Say("place", at=(50, 30, 0))], dice={"mutagenic": [3], "ini": [2]})
    assert stage.tests("ini")[0]["total"] == 6


def test_a_mutant_may_raise_his_attack_in_combat(stage):
    stage.duel("Mutagenic", cost=100)
    stage.moment(Hook.STRATEGY)
    stage.combat(
        dice={"mutagenic": [4], "ini": [5, 2]}, say=[Say("mutate", values=(4,), name="mutated-att")], until="attack"
    )
    assert stage.table.value(0, Stat.ATT) == 7


@scene("possessed", expect=[0, 0])
def test_the_possessed_shrug_off_a_light_wound(stage):
    alone(stage, "Possessed", wound=1)
    return penalties(stage, Stat.ATT, Stat.AIM)


def test_under_first_edition_it_is_like_being_stunned(older):
    alone(older, "Possessed", wound=1)
    assert penalties(older, Stat.ATT, Stat.AIM) == [-1, -1]


@scene("regeneration", expect=0)
def test_regeneration_goes_on_while_it_succeeds(stage):
    alone(stage, "Regeneration", wound=3)
    stage.maintenance(dice={"regeneration": [5, 6, 5]})
    return stage[0].wound


@scene("reinforcement", expect=([], [3], 110))
def test_a_reinforcement_is_lost_or_returns_anywhere(stage):
    with_two_lost(stage)
    stage.maintenance()
    lost = reinforce(stage, 2)
    stage.maintenance()
    return lost, reinforce(stage, 5, say=[Say("place", at=(110, 55))]), stage[3].pose and stage[3].pose.x


def test_under_first_edition_each_rolls_for_a_12_and_still_plays_by_it(older):
    with_two_lost(older)
    assert reinforce(older, (5, 6), (6, 6)) == [3]
    assert older[3].pose.x > 75
    assert [one.effect for one in older[3].effects if one.known] == OLDER


def moonlit(stage, line, *faces, say=()):
    alone(stage, line, elements=["fire"])
    stage.moment(Hook.MUSTERED, dice={"selenite": faces}, say=say)
    return stage.table


@scene("selenite", expect=(12.5, 4))
def test_the_gibbous_moon(stage):
    table = moonlit(stage, "Selenite", 5)
    return table.mov(0), table.value(0, Stat.COU)


@pytest.mark.parametrize(("faces", "values"), [((3,), [3, 3, 2]), ((4,), [4, 4, 2]), ((6, 2), [3, 3, 3])])
def test_other_moons_raise_other_figures(stage, faces, values):
    table = moonlit(stage, "POW 2, Selenite", *faces)
    assert [table.value(0, stat) for stat in (Stat.INI, Stat.DIS, Stat.POW)] == values


def test_the_half_moon_makes_a_magician(stage):
    assert moonlit(stage, "Selenite", 6, 5).has(0, "magician")
    assert sum(stage[0].gems) == 1


@pytest.mark.parametrize(("face", "gift"), [(1, "possessed"), (6, "born-killer")])
def test_the_new_and_the_full_moon_give_an_ability(stage, face, gift):
    assert moonlit(stage, "Selenite", 6, face).has(0, gift)


def test_the_full_moon_may_give_a_spell(stage):
    moonlit(stage, "POW 2, Selenite", 6, 6, say=[Say("learn", name="firebrand")])
    assert [one.effect for one in stage[0].effects if one.known] == ["firebrand"]


@scene("survival-instinct", expect=0)
def test_survival_instinct_cancels_a_damage_roll(stage):
    stage.duel("", "Survival instinct")
    return struck(stage, survival_instinct=[6])


@scene("first-edition", expect=3, options=OLDER)
def test_under_first_edition_survival_instinct_only_softens_a_kill(stage):
    stage.duel("", "Self preservation")
    return struck(stage, damage=[(6, 6)], survival_instinct=[6])


def two_attacks(stage, attacks, damage, target=""):
    stage.duel("Toxic/7", target)
    stage.moment(Hook.STRATEGY)
    say = [Say("dice", 1, values=(2, 0, 0)), Say("dice", 0, values=(2, 0, 0))]
    stage.combat(say=say, dice={"ini": [5, 2], "att": attacks, "damage": damage})
    return [roll["total"] for roll in stage.damage()]


@scene("toxic", expect=[3, 7])
def test_the_toxic_attack_brings_a_second_roll_though_another_misses(stage):
    return two_attacks(stage, [6, 1, 1, 1], [(1, 2), (1, 2)])


def test_the_poison_is_lost_with_its_own_attack(stage):
    assert two_attacks(stage, [1, 6, 1, 1], [(1, 2)]) == [3]


def test_a_shot_may_be_toxic(stage):
    stage.add(0, "AIM 3, Toxic/7", 40, weapon=bow())
    stage.add(1, "", 55)
    stage.moment(Hook.STRATEGY)
    stage.play(step("round.shooting"), say=[Say("shoot")], dice={"aim": [4], "damage": [(1, 2), (1, 2)]})
    assert [roll["total"] for roll in stage.damage()] == [3, 7]
