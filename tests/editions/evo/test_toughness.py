import pytest

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, School
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.wounds import damage_roll, hit, hit_points, suffer
from aarklash.editions.skirmish.talents.mutagen import points_of
from tests.editions.harms import alone, brothers, penalties, rolled, struck, with_two_lost
from tests.scenes import scenes_of
from tests.stage import Say, Stage, gems

scene = scenes_of("evo")


@pytest.fixture
def stage():
    return Stage(edition="evo")


@scene("blood-brother", expect=([40, 27], 0))
def test_blood_brothers_cost_less_and_share_survival_instinct(stage):
    brothers(stage)
    return [stage.table.cost(one) for one in (1, 2)], struck(stage, survival_instinct=[6])


@scene("cure", expect=1)
def test_cure_as_an_action_has_a_bonus_and_is_once_a_round(stage):
    alone(stage, "Cure/5", wound=2)
    stage.turn(0, say=[Say("use", name="cure")], dice={"cure": [4]})
    stage.maintenance()
    return stage[0].wound


@pytest.mark.parametrize(("face", "wound"), [(4, 2), (5, 1)])
def test_cure_in_maintenance_has_none(stage, face, wound):
    alone(stage, "Cure/5", wound=2)
    stage.maintenance(dice={"cure": [face]})
    assert stage[0].wound == wound


@scene("divine-blood", expect=5)
def test_a_character_has_one_more_hit_point(stage):
    alone(stage, "", character=True)
    return hit_points(stage.table, 0)


@scene("ephemeral", expect=3)
def test_the_ephemeral_lose_two_hit_points_at_most(stage):
    alone(stage, "Ephemeral/4, Vulnerable", wound=1)
    stage.maintenance(dice={"ephemeral": [4, 6]})
    return stage[0].wound


def test_ephemeral_and_regeneration_cancel_out(stage):
    alone(stage, "Ephemeral/2, Regeneration/2", wound=1)
    stage.maintenance()
    assert stage[0].wound == 1


@scene("hard-boiled", expect=2)
def test_hard_boiled_reads_one_row_higher(stage):
    stage.duel("", "Hard-boiled")
    return struck(stage, damage=[(4, 5)])


@scene("immunity", expect=0)
def test_immunity_to_a_location(stage):
    stage.duel("", "Immunity/Head")
    return struck(stage, damage=[(5, 6)])


@pytest.mark.parametrize(
    ("attacker", "fields", "what", "melee", "wound"),
    [
        ("", {}, "Firing", False, 0),
        ("", {}, "Firing", True, 3),
        ("", {"name": "Fire Elemental"}, "Fire", True, 0),
        ("", {"name": "Fire Elemental"}, "Water", True, 3),
        ("STR 1, Bane/Alahan", {}, "Bane", True, 2),
    ],
)
def test_immunity_to_a_kind_of_blow(stage, attacker, fields, what, melee, wound):
    stage.duel(attacker, f"Immunity/{what}", **fields)
    assert struck(stage, melee=melee, damage=[(4, 5)]) == wound


@pytest.mark.parametrize(
    ("what", "school", "spared"),
    [
        ("Fire", School.SPELL, True),
        ("Water", School.SPELL, False),
        ("Magic", School.SPELL, True),
        ("Magic", School.MIRACLE, False),
        ("Faith", School.MIRACLE, True),
    ],
)
def test_immunity_to_powers(stage, what, school, spared):
    stage.duel("", f"Immunity/{what}")
    about, outcome = About(0, style=school, detail=Cast(caster=0, power="", targets=(1,), gems=gems(fire=1, air=1))), []

    def resist(table):
        outcome.append((yield from table.trigger(Hook.RESISTS, 1, about)))

    stage.rule(resist)
    assert outcome == [spared]


@scene("luck", expect=8)
def test_luck_makes_a_test_again(stage):
    alone(stage, "Luck")
    return rolled(stage, Stat.INI, 8, dice={"ini": [2, 5]})


def test_luck_makes_an_abilitys_roll_again_once_a_round(stage):
    alone(stage, "Luck, Regeneration/5", wound=3)
    stage.maintenance(dice={"regeneration": [1, 5, 2]})
    assert stage[0].wound == 2


def mutants(stage, line="RES 8, Mutagenic/1"):
    stage.add(1, "", 80)
    stage.add(0, line, 40, cost=50)
    stage.add(0, "Mutagenic/-", 20, cost=200)


@scene("mutagenic", expect=(11, 2))
def test_example_a_mutant_puts_3_of_his_5_points_in_resilience(stage):
    mutants(stage)
    stage.moment(Hook.STRATEGY, dice={"mutagenic": [(2, 4, 1)]})
    struck(stage, melee=False, say=[Say("mutate", values=(3,))], damage=[(1, 2)])
    return stage.table.value(1, Stat.RES), points_of(stage.table, 1)


@pytest.mark.parametrize(("x", "face", "points"), [(2, 1, 1), (2, 5, 6), (-2, 2, 1)])
def test_a_mutagenic_die_stays_between_1_and_6(stage, x, face, points):
    mutants(stage, f"Mutagenic/{x}")
    stage.moment(Hook.STRATEGY, dice={"mutagenic": [(1, 1, face)]})
    assert [points_of(stage.table, one) for one in (1, 2)] == [points, 0]


@scene("possessed", expect=([0], [-1]))
def test_the_possessed_shrug_off_a_wound_but_not_being_stunned(stage):
    alone(stage, "Possessed", wound=1)
    before = penalties(stage, Stat.ATT)
    stage.rule(lambda table: suffer(table, 0, 0))
    return before, penalties(stage, Stat.ATT)


@scene("regeneration", expect=1)
def test_regeneration_heals_two_hit_points_at_most(stage):
    alone(stage, "Regeneration/4", wound=3)
    stage.maintenance(dice={"regeneration": [4, 6]})
    return stage[0].wound


@scene("reinforcement", expect=(False, 0, True))
def test_the_cheapest_returns(stage):
    with_two_lost(stage)
    stage.maintenance(dice={"reinforcement": [5]})
    return stage[2].out, stage[2].wound, stage[3].out


@pytest.mark.parametrize(("verb", "back"), [("give-up", 3), ("decline", 2)])
def test_on_a_low_roll_his_player_may_give_him_up(stage, verb, back):
    with_two_lost(stage)
    stage.maintenance(dice={"reinforcement": [2]}, say=[Say(verb)])
    stage.maintenance(dice={"reinforcement": [6]})
    assert [one for one in (2, 3) if not stage[one].out] == [back]


@scene("robustness", expect=[0, 0, -1])
def test_robustness_ignores_the_first_hit_point_before_possessed(stage):
    alone(stage, "Robustness, Possessed")
    stage.table.gain(0, "stunned")
    found = []
    for wound in range(3):
        stage.table.update(0, wound=wound)
        found += penalties(stage, Stat.ATT)
    return found


@scene("survival-instinct", expect=0)
def test_survival_instinct_cancels_a_damage_roll(stage):
    stage.duel("", "Survival instinct")
    return struck(stage, survival_instinct=[6])


def test_survival_instinct_saves_once_in_an_exchange(stage):
    stage.duel("", "Survival instinct")
    stage.combat(dice={"ini": [5, 2]}, until="dice")

    def twice(table):
        for _ in range(2):
            yield from hit(table, 0, 1, table.terms(0, Stat.STR), melee=True)

    stage.rule(twice, dice={"survival-instinct": [6], "damage": [(4, 5)]})
    stage.moment(Hook.BEFORE_EXCHANGE)
    assert struck(stage, survival_instinct=[6]) == 3


def poisoned(stage, target):
    stage.duel("Toxic/2", target)
    stage.moment(Hook.STRATEGY)
    say = [Say("dice", 1, values=(0, 2, 0)), Say("dice", 0, values=(1, 1, 0)), Say("no-parry")]
    stage.combat(say=say, dice={"ini": [5, 2], "att": [4], "damage": [(2, 4), (2, 5)]})
    return [roll["harm"] for roll in stage.damage()]


@scene("toxic", expect=["1", "2"])
def test_a_toxic_wound_brings_a_second_roll_against_no_resilience(stage):
    return poisoned(stage, "")


@scene("immortal", expect=["1", "1"])
def test_an_immortal_reads_poison_one_row_higher(stage):
    return poisoned(stage, "Immortal")


@scene("unbowed", expect=4)
def test_an_unbowed_mystic_keeps_his_focus(stage):
    stage.duel("POW 4, Unbowed")
    return roll_of(stage.table, 0, Stat.POW).bonus


@scene("vulnerable", expect=(2, 0))
def test_the_vulnerable_lose_one_more_hit_point(stage):
    stage.duel("", "Vulnerable")
    roll = damage_roll(stage.table, 0, 1, [("stat.str", 3)], melee=True)
    return roll.read(2, 4)[0], roll.read(1, 4)[0]
