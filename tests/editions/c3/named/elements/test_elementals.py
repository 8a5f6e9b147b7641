import pytest

from aarklash import make_bot
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.ground.movement import objection
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.rules.wounds import eliminate, inflict
from aarklash.geometry.shapes import Pose
from aarklash.kernel.effects import Until
from tests.editions.c3.mystic.plays import cast
from tests.editions.c3.named.elements.plays import at, facing, zones
from tests.editions.c3.spells.onlooker import boost, caster, gems_left, targets, with_x
from tests.mystics import changes, strengths
from tests.scenes import scene
from tests.stage import Say, Stage, bow

ACROSS = (at(36, 25), at(36, 35))
GRAZE = (1, 2)


@scene("fireball", expect=[(1, 13), (2, 7)])
def test_fireball_grows_with_more_gems_and_splashes(stage):
    facing(stage, "Fireball", "fire", "RES 20")
    stage.add(1, "RES 20", 40, 34)
    cast(stage, 1, boost(2, fire=2), fireball=[5], damage=[GRAZE, GRAZE])
    return strengths(stage)


@scene("chthonian-eruption", expect=[(1, 13), (2, 7)])
def test_chthonian_eruption_is_as_strong_as_it_is_hard(stage):
    facing(stage, "Chthonian Eruption", "earth", "RES 20")
    stage.add(1, "RES 20", 40, 34)
    cast(stage, 1, with_x(8, 4, 8), chthonian_eruption=[5], damage=[GRAZE, GRAZE])
    return strengths(stage)


@scene("wall-of-fire", expect=(False, 1))
def test_wall_of_fire_hides_and_burns(stage):
    facing(stage, "Wall of fire", "fire")
    cast(stage, None, *ACROSS)
    seen = bool(line_of_sight(stage.table, 1, 0))
    stage.turn(1, say=[Say("walk"), at(33, 30, 180)])
    return seen, stage[1].wound


def test_one_who_has_the_movement_goes_round_a_wall_of_fire():
    facing(stage := Stage(), "Wall of fire", "fire")
    cast(stage, None, *ACROSS)
    stage.turn(1, say=[Say("run"), at(33, 30, 180)])
    assert (stage[1].pose.x, stage[1].wound) == (33, 0)


def test_a_wall_is_at_most_10_cm_long_and_passes_under_nobody():
    facing(stage := Stage(), "Wall of fire", "fire", x=38)
    decision = cast(stage, None, at(38, 25), until="wall-end")
    refusals = [decision.refusal(decision.place(Pose(*end))).id for end in ((35, 36), (38, 34))]
    assert refusals == ["refusal.wall-length", "refusal.spot-taken"]


def test_a_wall_is_kept_for_a_gem_only_by_one_who_sees_it():
    facing(stage := Stage(), "Wall of fire", "fire")
    cast(stage, None, *ACROSS)
    stage.maintenance(say=[Say("keep-zone")])
    assert (len(zones(stage)), gems_left(stage)) == (1, 6)
    stage.table.place(0, Pose(30, 30, 180))
    stage.maintenance()
    assert zones(stage) == []


@scene("wall-of-earth", expect=(False, False))
def test_wall_of_earth_hides_and_bars(stage):
    facing(stage, "Wall of Earth", "earth")
    cast(stage, None, *ACROSS)
    return bool(line_of_sight(stage.table, 1, 0)), objection(stage.table, 1, Pose(36, 30)) is None


def test_a_wall_of_earth_falls_to_shots_and_blows():
    facing(stage := Stage(), "Wall of Earth", "earth", "STR 20", x=37.8)
    stage.add(1, "AIM 3", 50, 34, weapon=bow(20))
    cast(stage, None, *ACROSS)
    stage.turn(2, say=[Say("shoot-zone")], dice={"aim": [3], "damage": [(2, 3)]})
    assert 0 < stage[3].breaches < 5
    stage.combat(say=[Say("hack")], dice={"att": [1, 2], "damage": [(5, 6)]})
    assert (stage[3].out, zones(stage)) == (True, [])


def legion(stage, *, portal):
    stage.add(0, "POW 6", 30, spells=["We Are Legion", "Portal of Darkness"], gems={"darkness": 10})
    stage.add(0, "", 36, 36, cost=11)
    stage.add(1, "", 90)
    opening = [Say("cast", name="portal-of-darkness"), at(39, 25)] * portal
    stage.turn(0, say=[Say("cast", name="we-are-legion"), Say("aim", 0, 1), *opening], dice={"pow": [5] * (1 + portal)})
    eliminate(stage.table, 1, "event.killed")
    stage.maintenance(dice={"reinforcement": [5]})


@scene("we-are-legion", expect=(False, False, 5))
def test_we_are_legion_brings_a_friend_back_once(stage):
    legion(stage, portal=True)
    return stage[1].out, stage.table.has(1, "reinforcement"), gems_left(stage)


@scene("portal-of-darkness", expect=True)
def test_the_legion_returns_by_a_portal(stage):
    legion(stage, portal=True)
    return any(one.patch.touches(stage.table.box(1), 5) for one in stage.table.state.zones)


def test_with_no_portal_the_legion_waits():
    legion(stage := Stage(), portal=False)
    assert (stage[1].out, stage.table.has(1, "reinforcement")) == (True, True)


@pytest.mark.parametrize(("line", "fields"), [("Reinforcement", {}), ("", {"character": True})])
def test_we_are_legion_is_not_for_characters_or_reinforcements(line, fields):
    caster(stage := Stage(), "We Are Legion", "darkness")
    stage.add(0, line, 36, **fields)
    assert targets(stage) == [0]


def turn_to_stone(stage):
    stage.add(0, "", 30, name="Élémentaire de Terre")
    stage.add(1, "", 40)
    stage.table.update(0, wound=3)
    stage.table.gain(0, "dhalilia-s-dance", Until.GAME)
    stage.turn(0, say=[Say("turn-to-stone")])


@scene("the-force-of-the-earth", expect=(0, {"STR": 2, "RES": 4}, True, False))
def test_the_earth_elemental_wakes_healed_and_stronger(stage):
    turn_to_stone(stage)
    stage.maintenance()
    stage.turn(0, dice={"the-force-of-the-earth": [2, 4]})
    table = stage.table
    return stage[0].wound, changes(stage, 0), table.has(0, "regeneration"), table.has(0, "dhalilia-s-dance")


def test_nothing_affects_an_elemental_of_stone_and_it_is_one_only_once():
    turn_to_stone(stage := Stage())
    stage.rule(lambda table: inflict(table, "fireball", 0, 20))
    assert not any(one.target == 0 for one in stage.turn(1, until="announce").options)
    stage.go_on()
    stage.maintenance()
    stage.turn(0, dice={"the-force-of-the-earth": [1, 1]})
    stage.maintenance()
    stage.table.update(0, wound=3)
    stage.turn(0)
    assert (stage.table.has(0, "elemental-stone"), stage.table.value(0, Stat.STR)) == (False, 3)


def test_one_whom_a_wall_of_fire_kills_never_gets_across(stage):
    facing(stage, "Wall of fire", "fire")
    cast(stage, None, *ACROSS)
    stage.table.update(1, wound=3)
    stage.turn(1, say=[Say("walk"), at(33, 30, 180)])
    assert (stage[1].out, stage.events("walks")) == (True, [])


def walled(stage, spell, element):
    facing(stage, "Wall of Earth", "earth", "POW 6", x=44, spells=[spell], gems={element: 4})
    cast(stage, None, *ACROSS)
    return stage.table.state.zones[0].body


@pytest.mark.parametrize(("spell", "element"), [("Fireball", "fire"), ("Celestial Scourge", "light")])
def test_a_spell_that_harms_may_be_aimed_at_a_wall(stage, spell, element):
    wall = walled(stage, spell, element)
    stage.turn(1, say=[Say("cast", 1), Say("aim", 1, wall)], dice={"pow": [5], "damage": [(6, 6)]})
    assert stage[wall].breaches == 4


def test_a_bolt_of_the_storm_of_light_may_be_aimed_at_a_wall(stage):
    facing(stage, "Wall of Earth", "earth", "POW 8", x=44, spells=["Storm of Light"], gems={"light": 7, "air": 3})
    cast(stage, None, *ACROSS)
    wall = stage.table.state.zones[0].body
    said = [Say("cast", 1), Say("aim", 1, wall), Say("scourge-gems", values=(3, 6))]
    stage.turn(1, say=said, dice={"pow": [5], "damage": [(6, 6)]})
    assert stage[wall].breaches == 4


def test_no_other_spell_is_aimed_at_a_wall(stage):
    walled(stage, "Tornado", "air")
    assert "cast" not in {one.verb for one in stage.turn(1, until="act").options}


@pytest.mark.parametrize(("spell", "element"), [("Fireball", "fire"), ("Celestial Scourge", "light")])
def test_veteran_sees_a_spell_at_a_wall_through(stage, spell, element):
    wall, bot = walled(stage, spell, element), make_bot("veteran")
    asked = stage.turn(1, until="act")
    assert bot.answer(stage.match.view(1)) in asked.options
    asked = stage.go_on(say=[Say("cast", 1), Say("aim", 1, wall)], until="mastery")
    assert bot.answer(stage.match.view(1)) in asked.options
