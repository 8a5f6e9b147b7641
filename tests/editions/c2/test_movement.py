import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.firing import targets
from aarklash.editions.skirmish.rules.wounds import damage_roll, suffer
from aarklash.editions.skirmish.state import Phase
from aarklash.geometry.shapes import Pose
from aarklash.geometry.sight import Sight
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import step
from tests.scenes import scenes_of
from tests.stage import Say, Stage, scenery

scene = scenes_of("c2")
FIRST = ["first-edition"]


@pytest.fixture
def stage():
    return Stage(edition="c2")


def allows(decision, x, y=30):
    return decision.refusal(decision.place(Pose(x, y, 0))) is None


def reaches(stage, verb, x, *before):
    return allows(stage.turn(0, say=[*before, Say(verb, 0)], until=verb), x)


def test_any_charge_gives_the_penalties(stage):
    stage.add(0, "", 20, size="small")
    stage.add(1, "", 35, base="large-creature")
    stage.turn(0, say=[Say("charge", 0, 1)])
    assert stage.table.has(1, "charge-penalty")


def test_a_charge_that_falls_short_moves_twice_mov(stage):
    stage.add(0, "", 20)
    stage.add(1, "", 50)
    stage.turn(0, say=[Say("charge", 0, 1)])
    assert stage[0].pose.x == 40


def test_contact_is_along_the_whole_edge():
    stage = Stage(edition="c2", scenery=[scenery(32, 31.75, 3, 2, height=1)])
    stage.add(0, "", 20)
    stage.add(1, "", 35)
    decision = stage.turn(0, say=[Say("engage", 0, 1)], until="contact")
    assert "0" not in [answer.name for answer in decision.options]


@scene("held", expect=True)
def test_a_withdrawal_is_by_initiative_alone(stage):
    stage.duel("STR 9", "RES 1", base="creature")
    stage.turn(0, say=[Say("disengage", 0)], dice={"ini": [2]})
    return stage.table.modify(Hook.ALL_IN_DEFENCE, 0, False)


@scene("under-cover", expect=(3.75, Sight.NONE, Sight.CLEAR))
def test_a_shot_goes_past_no_fighter_but_one_who_dodges(stage):
    stage.add(0, "MOV 7.5", 30, size="small")
    stage.add(0, "", 20)
    stage.add(1, "", 50)
    before = line_of_sight(stage.table, 1, 2, purpose="fire")
    reach = stage.turn(0, say=[Say("cover", 0)], until="cover").area.reach
    stage.go_on()
    return reach, before, line_of_sight(stage.table, 1, 2, purpose="fire")


@scene("war-horse", expect=([True, False], 1))
def test_only_a_war_horse_lets_a_rider_dodge(stage):
    stage.add(0, "War-horse", 20, base="cavalry")
    stage.add(0, "", 20, 40, base="cavalry", card=0)
    stage.add(1, "", 90)
    options = stage.turn(0, until="announce").options
    return [Answer("cover", one) in options for one in (0, 1)], stage.table.modify(Hook.COMBAT_DICE, 0, 0)


@pytest.mark.parametrize(("options", "dice"), [((), [1, 0]), (FIRST, [0, 1])])
def test_the_war_horses_die_is_lost_in_a_charge(options, dice):
    stage = Stage(edition="c2", options=options)
    stage.add(0, "War-horse", 20)
    stage.add(1, "", 35)
    hooks = (Hook.COMBAT_DICE, Hook.ATTACK_DICE)
    assert [stage.table.modify(hook, 0, 0) for hook in hooks] == dice
    stage.turn(0, say=[Say("charge", 0, 1)])
    assert [stage.table.modify(hook, 0, 0) for hook in hooks] == [0, 0]


def engage_from_afar(stage):
    stage.add(0, "Haste", 20)
    stage.add(1, "", 50)
    stage.turn(0, say=[Say("engage", 0, 1)])
    return stage.table.foes(0)


@scene("rapidity", expect=[1])
def test_rapidity_triples_an_engagement(stage):
    return engage_from_afar(stage)


def test_first_edition_rapidity_does_not():
    assert engage_from_afar(Stage(edition="c2", options=FIRST)) == []


@scene("leap", expect=True, scenery=[scenery(25, 30, 4, 60, height=10)])
def test_leap_clears_what_is_as_high_as_his_mov(stage):
    stage.add(0, "Leap", 20)
    return reaches(stage, "walk", 30)


@pytest.mark.parametrize(("length", "height"), [(6, 2), (2, 11)])
def test_a_leap_has_its_limits(length, height):
    stage = Stage(edition="c2", scenery=[scenery(28, 30, length, 60, height=height)])
    stage.add(0, "Leap", 20)
    assert not reaches(stage, "run", 36)


@scene("flight", expect=(2, 40), scenery=[scenery(30, 30, 4, 60, height=30)])
def test_a_flyer_pays_for_each_level_and_may_climb_two(stage):
    stage.add(0, "Flight", 20, mov_flying=20)
    stage.turn(0, say=[Say("soar", 0), Say("run", 0), Say("place", at=(40, 30, 0))])
    return stage[0].level, stage[0].pose.x


@pytest.mark.parametrize(("height", "passes"), [(10, True), (11, False)])
def test_level_one_clears_what_is_no_higher_than_his_ground_mov(height, passes):
    stage = Stage(edition="c2", scenery=[scenery(30, 30, 4, 60, height=height)])
    stage.add(0, "Flight", 20, mov_flying=20, level=1)
    assert reaches(stage, "walk", 40) is passes


def swoop(stage, level):
    stage.add(0, "Flight", 20, mov_flying=20, level=level)
    stage.add(1, "", 40)
    stage.turn(0, say=[Say("charge", 0, 1)])
    assert stage.table.foes(0) == [1]
    return [stage.table.value(0, stat) for stat in (Stat.INI, Stat.ATT, Stat.STR)]


@scene("dive", expect=[6, 6, 6])
def test_a_dive_adds_three(stage):
    return swoop(stage, 1)


def test_a_charge_from_two_levels_up_is_no_dive(stage):
    assert swoop(stage, 2) == [3, 3, 3]


def kills(stage, ability):
    """His wound and his Attack bonus after each kill that he outlives."""
    stage.add(0, ability, 20)
    found = []
    while not stage[0].out:
        stage.rule(lambda table: suffer(table, 0, Harm.KILLED))
        found += [] if stage[0].out else [(stage[0].wound, roll_of(stage.table, 0, Stat.ATT).bonus)]
    return found


@scene("enormous", expect=[(3, 3)])
def test_enormous(stage):
    return kills(stage, "Enormous")


@scene("colossal", expect=[(2, 3), (3, 3)])
def test_colossal(stage):
    return kills(stage, "Huge")


@scene("gigantic", expect=[(1, 3), (2, 3), (3, 3)])
def test_gigantic(stage):
    return kills(stage, "Gigantic")


@scene("scout", expect=([True, False], []))
def test_a_scout_deploys_beyond_a_walk_and_hides_beyond_a_charge(stage):
    stage.add(0, "Scout")
    stage.add(1, "", 100)
    decision = stage.play(step("approach.place", 0), phase=Phase.APPROACH, until="deploy")
    allowed = [allows(decision, x) for x in (87, 88)]
    stage.go_on(say=[Say("place", at=(77, 30, 0))])
    stage.moment(Hook.DEPLOYED)
    return allowed, targets(stage.table, 1)


def test_a_scout_within_a_charge_is_seen(stage):
    stage.add(0, "Scout", 78)
    stage.add(1, "", 100)
    stage.moment(Hook.DEPLOYED)
    assert targets(stage.table, 1) == [0]


@pytest.mark.parametrize(
    ("options", "mover", "x", "hidden"),
    [((), 0, 21, False), ((), 1, 35, True), ((), 1, 32, False), (FIRST, 1, 35, False)],
)
def test_what_ends_his_hiding(options, mover, x, hidden):
    stage = Stage(edition="c2", options=options)
    stage.add(0, "Scout", 20)
    stage.add(1, "", 50)
    stage.moment(Hook.DEPLOYED)
    stage.turn(mover, say=[Say("run", mover), Say("place", at=(x, 30, 180))])
    assert stage.table.has(0, "hidden") is hidden


@scene("consciousness", expect=([1], True))
def test_consciousness_charges_a_scout_behind_him(stage):
    stage.add(0, "Consciousness", 50)
    stage.add(1, "MOV 5, Scout", 30)
    stage.moment(Hook.DEPLOYED)
    stage.turn(0, say=[Say("charge", 0, 1)])
    return stage.table.foes(0), stage[0].charged


@pytest.mark.parametrize(("victim", "dice"), [("", 3), ("Consciousness", 2)])
def test_consciousness_foils_an_assassin(stage, victim, dice):
    stage.add(0, "Assassin", 20)
    stage.add(1, victim, 35)
    stage.turn(0, say=[Say("charge", 0, 1)])
    assert damage_roll(stage.table, 0, 1, [], melee=True).dice == dice
