import pytest

from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic.powers import Aim, Targets
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.incantation import absorbs, recovered
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.state import NO_CARD
from aarklash.kernel.effects import Until
from tests.editions.c3.abilities.plays import never_offered
from tests.editions.c3.mystic.plays import cast, magician, stage_with
from tests.scenes import scene
from tests.stage import REAR, Say, Stage, bow, gems

# The example's spell is not among the book's cards.
AURA_OF_LIGHT = spell(
    "Hermetism",
    "Aura of Light",
    "",
    *(Adds(VALUE[stat], 1) for stat in (Stat.STR, Stat.RES, Stat.COU)),
    price={"light": 3},
    difficulty=8,
    reach=10,
    aim=Aim.FRIEND,
    until=Until.GAME,
    cost=0,
)
HIT = [(1, 2)]


def duel_of_magicians(stage, x=45, facing=None, line="POW 4", **rival):
    magician(stage, "Arrow of Mana")
    stage.add(1, line, x, facing=facing, **{"gems": {"darkness": 4}, "elements": ["darkness"], **rival})


def ways_to_oppose(stage):
    decision = stage.turn(0, say=[Say("cast"), Say("aim", 0, 1)], until="mastery")
    stage.match.answer(decision.id, decision.default)
    return [one.verb for one in decision.options] if (decision := stage.match.pending(1)) else []


@scene("magician", expect=gems(light=5))
def test_example_a_magician_begins_with_his_pow_in_gems(stage):
    stage.add(0, "POW 5", 30, elements=["Light"])
    stage.moment(Hook.MUSTERED)
    return stage[0].gems


def test_example_two_elements_are_mixed_freely():
    (stage := Stage()).add(0, "POW 3", 30, elements=["fire", "darkness"])
    options = stage.moment(Hook.MUSTERED, until="take-gems").options
    assert {one.values for one in options} == {gems(fire=fire, darkness=3 - fire) for fire in range(4)}


def test_many_gems_of_many_elements_are_picked_one_at_a_time():
    (stage := Stage()).add(0, "POW 40", 30, elements=["light", "darkness", "air", "fire", "earth", "water"])
    assert len(stage.moment(Hook.MUSTERED, until="take-gems").options) == 6
    stage.go_on()
    assert sum(stage[0].gems) == 40


@pytest.mark.parametrize(
    ("total", "row"),
    [
        (None, [0] * 4),
        (0, [1, 2, 3, 4]),
        (3, [2, 3, 4, 5]),
        (4, [3, 4, 5, 6]),
        (21, [8, 9, 10, 11]),
        (40, [9, 10, 11, 12]),
    ],
)
def test_the_mana_recovery_table(total, row):
    assert [recovered(total, category) for category in range(1, 5)] == row


def recover(line, face, *, contact=False, held=None, rout=False, **fields):
    (stage := Stage()).add(0, line, 30, gems=held or {}, **{"elements": ["air"], "rank": "initiate", **fields})
    if contact:
        stage.add(1, "", touching=0)
    if rout:
        stage.table.gain(0, "rout")
    stage.mystic_phase(dice={"pow": [face]})
    return sum(stage[0].gems)


def test_example_a_reserve_holds_twice_the_pow():
    assert recover("POW 5", 5, held={"air": 6}, rank="adept", elements=["air", "water"]) == 10
    assert recover("POW 4", 5, held={"air": 7}) == 8


def test_example_contact_costs_a_pure_magician_one_gem():
    assert (recover("POW 4", 4), recover("POW 4", 4, contact=True)) == (4, 3)
    assert recover("POW 4, Warrior-mage", 4, contact=True) == 4
    assert [recover("POW 4", 4, contact=True, paths=[path]) for path in ("Hermetism", "necromancy")] == [4, 4]


def test_a_one_recovers_nothing_except_for_an_orc():
    assert (recover("POW 4", 1), recover("POW 4", 1, people="bran-o-kor", elements=["neutral"])) == (0, 3)


def test_rout_takes_two_off_the_roll_and_a_total_of_nothing_still_gives_a_gem():
    assert recover("POW 4", 4, rout=True) == 3
    assert recover("POW 1", 1, rout=True, people="bran-o-kor") == 1


def test_example_sardar_and_velrys():
    stage = stage_with(AURA_OF_LIGHT)
    magician(stage, "Aura of Light", "POW 6", {"light": 5, "earth": 3}, rank="adept")
    stage.add(0, "", 40.5)
    stage.add(1, "POW 5", 36, 38, 270, rank="adept", elements=["darkness", "water"], gems={"darkness": 2, "water": 2})
    picks = [Say("gems", values=gems(light=3, earth=1)), Say("gems", values=gems(darkness=4, water=2))]
    stage.mystic_phase(dice={"pow": [3, 5]}, say=picks)
    assert (stage[0].gems, stage[2].gems) == (gems(light=8, earth=4), gems(darkness=6, water=4))
    mastery = [Say("mastery", values=(1, 2)), Say("gems", 0, values=gems(earth=1))]
    decision = stage.turn(0, say=[Say("cast"), Say("aim", 0, 1), *mastery], until="counter-magic")
    assert [one.values for one in decision.options if one.verb == "absorb"] == [gems(darkness=4)]
    stage.go_on(say=[Say("counter"), Say("gems", 2, values=gems(darkness=1))], dice={"pow": [(2, 5), 5]}, until="act")
    assert [test["total"] for test in stage.tests("pow")][-2:] == [11, 10]
    assert (stage[0].gems, stage.table.value(1, Stat.STR)) == (gems(light=5, earth=3), 4)
    assert "cast" not in [one.verb for one in stage.match.pending().options]


def test_example_a_difficulty_follows_the_targets_present_value():
    stage = stage_with(
        spell("", "Test", "", price={"light": 1}, difficulty=Targets(Stat.ATT), reach=20, aim=Aim.ENEMY, cost=0)
    )
    magician(stage, "Test")
    stage.add(1, "ATT 4", 45)
    stage.table.gain(1, "corrected-att", x=2)
    cast(stage, 1)
    assert stage.tests("pow")[0]["difficulty"] == 6


@pytest.mark.parametrize(
    ("used", "spent", "absorbed"),
    [
        (gems(light=4), gems(darkness=4), True),
        (gems(light=4), gems(darkness=3, fire=1), False),
        (gems(air=2, water=1), gems(earth=2, fire=1), True),
        (gems(air=2, water=1), gems(earth=1, darkness=2), True),
        (gems(air=2, water=1), gems(earth=1, fire=2), False),
        (gems(darkness=3), gems(water=1, earth=2), True),
        (gems(darkness=3), gems(darkness=3), True),
    ],
)
def test_example_absorption_takes_opposed_gems(used, spent, absorbed):
    assert absorbs(spent, used) is absorbed


def test_an_absorbed_spell_is_not_rolled_and_still_counts():
    duel_of_magicians(stage := Stage())
    cast(stage, 1, Say("absorb"), pow=[])
    assert (stage[0].gems, stage[1].gems, stage[0].did.count("tried:arrow-of-mana")) == (
        gems(light=6),
        gems(darkness=2),
        1,
    )


@pytest.mark.parametrize(("face", "rolls"), [(5, 0), (4, 1)])
def test_a_counter_must_equal_the_final_result(face, rolls):
    duel_of_magicians(stage := Stage())
    cast(stage, 1, Say("counter"), pow=[5, face], damage=HIT * rolls)
    assert (len(stage.damage()), stage[1].gems) == (rolls, gems(darkness=3))


def test_counter_magic_needs_sight_range_and_a_steady_mind():
    def ways(rout=False, **setting):
        duel_of_magicians(stage := Stage(), **setting)
        if rout:
            stage.table.gain(1, "rout")
        stage.strict = False
        return ways_to_oppose(stage)

    assert ways() == ["let-be", "counter", "absorb"]
    assert [ways(facing=0), ways(x=60), ways(rout=True), ways(people="bran-o-kor")] == [[]] * 4


def test_nobody_opposes_an_orc():
    magician(stage := Stage(), "Arrow of Mana", gems={"neutral": 4}, people="bran-o-kor")
    stage.add(1, "POW 4", 45, gems={"darkness": 4})
    stage.strict = False
    assert ways_to_oppose(stage) == []


def test_out_of_range_the_gems_are_lost():
    magician(stage := Stage(), "Arrow of Mana")
    stage.add(1, "", 60)
    cast(stage, 1)
    assert (len(stage.events("too-far")), stage[0].gems) == (1, gems(light=6))


@pytest.mark.parametrize(("line", "total"), [("POW 4", 8), ("POW 4, Warrior-mage", 9)])
def test_contact_hinders_a_pure_magician_and_wounds_do_not(line, total):
    magician(stage := Stage(), "Arrow of Mana", line)
    stage.add(1, "", touching=0, edge=REAR)
    stage.table.update(0, wound=2)
    cast(stage, 1, damage=HIT)
    assert stage.tests("pow")[0]["total"] == total


def test_another_altitude_is_two_harder_and_two_levels_are_out_of_reach():
    magician(stage := Stage(), "Arrow of Mana")
    stage.add(1, "Flight", 45, level=1)
    stage.add(1, "Flight", 45, 35, level=2)
    assert {one.target for one in stage.turn(0, say=[Say("cast")], until="aim").options} == {1, None}
    stage.go_on(dice={"pow": [5]})
    assert stage.tests("pow")[0]["total"] == 7


def test_a_spell_succeeds_once_on_a_target_and_is_tried_up_to_its_frequency():
    magician(stage := Stage(), "Arrow of Mana")
    stage.add(1, "", 45)
    stage.add(1, "", 45, 36)
    decision = cast(stage, 1, Say("cast"), damage=HIT, until="aim")
    assert {one.target for one in decision.options} == {2, None}
    decision = stage.go_on(dice={"pow": [1]}, until="act")
    assert [one.verb for one in decision.options] == ["done", "walk"]


def test_he_casts_before_or_after_a_walk_but_never_with_a_run():
    magician(stage := Stage(), "Arrow of Mana")
    stage.add(1, "", 58)
    stage.turn(0, say=[Say("walk"), Say("place", at=(38, 30)), Say("cast")], dice={"pow": [5], "damage": HIT})
    assert len(stage.damage()) == 1
    stage.maintenance()
    with never_offered("cast"):
        stage.turn(0, say=[Say("run"), Say("place", at=(45, 30)), Say("cast")])


@pytest.mark.parametrize(("line", "both"), [("POW 4, AIM 3", False), ("POW 4, AIM 3, Warrior-mage", True)])
def test_only_a_warrior_mage_both_casts_and_fires(line, both):
    magician(stage := Stage(), "Arrow of Mana", line, weapon=bow())
    stage.add(1, "", 45)
    assert ("fire" in [one.verb for one in cast(stage, 1, pow=[1], until="act").options]) is both
    stage.go_on()
    stage.maintenance()
    stage.turn(0, say=[Say("fire")], dice={"aim": [1]}, until="act" if both else None)
    assert (stage.match.pending() is not None) is both


def test_a_warrior_mage_casts_one_spell_and_then_engages():
    stage = Stage()
    stage.add(0, "POW 4, Warrior-mage", 30, spells=["Arrow of Mana", "Mystical Galvanisation"], gems={"light": 8})
    stage.add(1, "", 45)
    say = [Say("engage", 0, 1), Say("cast", name="arrow-of-mana")]
    decision = stage.turn(0, say=say, dice={"pow": [1]}, until="before-assault")
    assert [one.name for one in decision.options] == ["", "arrow-of-mana"]
    stage.go_on()
    assert (stage.table.foes(0), stage[0].charged) == ([1], False)


def test_a_warrior_mage_who_does_not_dare_keeps_his_gems():
    magician(stage := Stage(), "Arrow of Mana", "POW 4, Warrior-mage")
    stage.add(1, "FEAR 9", 45)
    stage.turn(0, say=[Say("engage", 0, 1), Say("decline")], dice={"cou": [2]})
    assert (stage.table.foes(0), stage[0].gems) == ([], gems(light=8))


def test_a_warrior_mage_casts_before_and_after_a_run():
    magician(stage := Stage(), "Arrow of Mana", "POW 4, Warrior-mage")
    stage.add(1, "", 60)
    say = [Say("cast"), Say("run"), Say("place", at=(45, 30)), Say("cast")]
    stage.turn(0, say=say, dice={"pow": [1, 5], "damage": HIT})
    assert (stage[0].pose.x, len(stage.damage())) == (45, 1)


def test_a_pure_magician_who_has_cast_cannot_run():
    magician(stage := Stage(), "Arrow of Mana")
    stage.add(1, "", 45)
    assert [one.verb for one in cast(stage, 1, pow=[1], until="act").options] == ["done", "walk", "cast"]


def test_a_warrior_mage_who_thinks_better_of_a_spell_may_cast_another_before_he_engages():
    stage = Stage()
    stage.add(0, "POW 4, Warrior-mage", 30, spells=["Arrow of Mana", "Mystical Galvanisation"], gems={"light": 8})
    stage.add(1, "", 45)
    say = [Say("engage", 0, 1), Say("cast", name="arrow-of-mana"), Say("cancel")]
    decision = stage.turn(0, say=say, until="before-assault")
    assert [one.name for one in decision.options] == ["", "arrow-of-mana", "mystical-galvanisation"]


@pytest.mark.parametrize(("held", "x"), [(0, [1]), (2, [1, 2])])
def test_mastery_of_the_arcana_supplies_no_gems_to_strengthen_a_spell(held, x):
    magician(stage := Stage(), "Iron of the Mind", "POW 6, Mastery of the arcana", {"earth": held})
    assert [way.x for way in casts(stage.table, 0, "iron-of-the-mind")] == x


def test_a_barricade_in_contact_hinders_no_spell_and_may_be_its_victim():
    magician(stage := Stage(), "Arrow of Mana")
    stage.add(1, "", touching=0, card=NO_CARD)
    cast(stage, 1, damage=HIT)
    assert (stage.tests("pow")[0]["total"], len(stage.damage())) == (9, 1)


@pytest.mark.parametrize(
    ("name", "seat", "targets"), [("mystical-galvanisation", 0, [0]), ("diversion-of-the-shadows", 1, [])]
)
def test_a_barricade_falls_under_no_spell(name, seat, targets):
    magician(stage := Stage(), name, gems={"light": 4, "darkness": 4})
    stage.add(seat, "", 36, card=NO_CARD)
    assert [way.target for way in casts(stage.table, 0, name)] == targets


def test_a_personal_spell_is_not_cast_on_anybody():
    stage = Stage()
    magician(stage, "Elemental Warrior", gems={"fire": 4})
    stage.add(1, "POW 4", touching=0, gems={"air": 1})
    say = stage.ruleset.edition.speaker(stage.table.setup, stage.table.state).say
    prompt = cast(stage, None, pow=[], until="counter-magic").prompt
    assert say(prompt).startswith("Fighter 0 casts Elemental Warrior, with")
    stage.go_on(dice={"pow": [5]})
    assert say(stage.maintenance(until="maintain").prompt).startswith("Does Fighter 0 keep up Elemental Warrior?")


def test_the_log_tells_on_whom_a_spell_is_cast_and_how_strongly():
    magician(stage := Stage(), "Iron of the Mind", gems={"earth": 2})
    cast(stage, 0, Say("intensity", values=(2, 2, 3)))
    assert "casts Iron of the Mind on himself.\nFighter 0 sets the X of Iron of the Mind at 2." in stage.story()
