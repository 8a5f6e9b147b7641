import pytest

from aarklash.editions.common.arena import total_of
from aarklash.editions.ragnarok.rules.shots import Aim
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.states import set_morale
from tests.editions.ragnarok.battles import Battle, Go, card, scene
from tests.stage import Say, bow, scenery

OWN, ENEMY = 10_000, 10_001


def rifles(count=1, line="AIM 3"):
    return card(line, count, weapon=bow(6, (25, 50, 75)))


def difficulties(battle, independent=None, target=ENEMY):
    shots = Aim(battle.table, OWN, target).shots(battle.unit(OWN).members, independent)
    return [total_of(one.against) for one in shots]


def test_example_2251_a_large_hero_behind_his_troops_is_no_harder_to_hit():
    battle = Battle()
    battle.add(0, rifles(), at=(20, 60))
    enemy = battle.add(1, card(count=9), card(size="large", character=True), card(character=True), at=(40, 60), front=3)
    field = battle.table
    places = {one: field[other].pose for one, other in ((10, 8), (8, 10), (11, 9), (9, 11))}
    field.place(enemy, places)
    assert (difficulties(battle), difficulties(battle, 10), difficulties(battle, 11)) == ([4], [4], [])


def test_example_2354_medium_range_needs_a_four():
    battle = Battle()
    battle.clash(rifles(3), card(count=4), 47)
    battle.fire(OWN, dice={"aim": [(3, 5, 6)], "damage": [(1, 1)]})
    assert [(one["difficulty"], one["passed"]) for one in battle.pools("aim")] == [(7, 2)]


def test_example_2344_a_one_after_a_six_misses_at_long_range():
    battle = Battle()
    battle.clash(rifles(5), card(count=5), 60)
    battle.fire(OWN, dice={"aim": [(6, 6, 5, 4, 2), (1, 2)], "damage": [1]})
    assert [(one["difficulty"], one["passed"]) for one in battle.pools("aim")] == [(10, 1)]


def _into_a_fray(battle, line="AIM 3"):
    battle.add(0, rifles(8, line), at=(40, 40), facing=90, front=4)
    friends = battle.add(0, card(count=3), at=(44, 60), front=3, facing=0)
    return battle.add(1, card(base="large-creature", cost=40), before=friends), friends


def test_example_2350_a_one_into_a_fray_hits_a_friend_at_random():
    battle = Battle()
    _into_a_fray(battle)
    dice = {"aim": [(5, 5, 5, 1, 2, 2, 2, 2)], "pick": [6], "damage": [(1, 1, 1), 1]}
    battle.fire(OWN, dice=dice)
    assert [(one["difficulty"], one["passed"]) for one in battle.pools("aim")] == [(7, 3)]
    assert [one["subject"] for one in battle.events("stray")] == [10]


def test_example_2364_only_those_in_sight_are_removed():
    battle = Battle()
    battle.add(0, rifles(12), at=(20, 60), front=6)
    battle.add(1, card("FEAR 5, Living-dead", 24), at=(42, 60), front=8)
    battle.fire(OWN, dice={"aim": [(4,) * 12], "damage": [(4,) * 10 + (1, 1)]})
    assert len(battle.unit(ENEMY).members) == 16


@pytest.mark.parametrize(("scattered", "firing"), [(False, 4), (True, 6)])
def test_two_ranks_fire_or_three_when_scattered(scattered, firing):
    battle = Battle()
    battle.add(0, rifles(8), at=(20, 60), front=2, scattered=scattered)
    battle.add(1, card(count=4), at=(40, 60))
    assert len(difficulties(battle)) == firing


@pytest.mark.parametrize(("at", "expected"), [((40, 78), [5]), ((30, 78), []), ((5, 60), []), ((98, 60), [])])
def test_a_target_must_be_in_the_front_arc_and_in_range(at, expected):
    battle = Battle()
    battle.add(0, rifles(), at=(20, 60))
    battle.add(1, card(), at=(at[0] + 2, at[1]))
    assert difficulties(battle) == expected


@pytest.mark.parametrize(
    ("ys", "size", "expected"),
    [((60,), "medium", []), ((60,), "small", [6]), ((54, 66), "medium", []), ((53, 67), "medium", [5])],
)
def test_miniatures_hide_a_target_unless_smaller_or_ten_cm_apart(ys, size, expected):
    battle = Battle()
    battle.add(0, rifles(), at=(20, 60))
    battle.add(1, card(), at=(40, 60))
    for y in ys:
        battle.add(1, card(size=size), at=(30, y))
    assert difficulties(battle) == expected


def test_a_house_hides_a_target():
    battle = Battle(scenery=[scenery(30, 60, 4, 20, height=10)])
    battle.add(0, rifles(), at=(20, 60))
    battle.add(1, card(), at=(40, 60))
    assert difficulties(battle) == []


def test_marksmen_divide_their_shots():
    battle = Battle()
    battle.clash(rifles(4), [card(count=4), card(character=True)], 20)
    say = [Say("fire-some", target=8), Say("marksmen", values=(1,)), Say("fire", target=ENEMY)]
    battle.fire(OWN, say=say, dice={"aim": [1, (1, 1, 1)]})
    assert [(one["target"], one["count"]) for one in battle.events("aims")] == [(8, 1), (ENEMY, 3)]


def test_a_unit_routed_by_faster_marksmen_does_not_fire_back():
    battle = Battle()
    battle.clash(rifles(3, "AIM 3, INI 5"), rifles(5), 20)
    battle.table.update_camp(1, chief=None)
    battle.table.update_unit(ENEMY, order=Order.FIRE, activated=True)
    battle.fire(OWN, dice={"aim": [(4, 4, 4)], "damage": [(5, 5, 5)], "cou": [1]})
    assert (battle.unit(ENEMY).morale, battle.tests("cou")[0]["difficulty"]) == (Morale.ROUT, 3)
    assert len(battle.events("fires")) == 1


@pytest.mark.parametrize(("face", "difficulty"), [(3, [6]), (2, [])])
def test_rapid_fire_needs_a_disorganised_unit_to_reorganise(face, difficulty):
    battle = Battle()
    battle.clash(rifles(), card(count=4), 20)
    battle.table.update_camp(0, chief=None)
    set_morale(battle.table, OWN, Morale.DISORGANISED)
    battle.give(OWN, "rapid-fire")
    battle.phase("first-firing", dice={"dis": [face], "aim": [2] * len(difficulty)})
    assert [one["difficulty"] for one in battle.pools("aim")] == difficulty
    assert battle.table.has(0, "fired-rapidly") == bool(difficulty)


@scene("harassment", expect=([4], 50))
def test_harassment_moves_fires_and_moves_on_before_anyone_else(battle):
    battle.clash(rifles(1, "AIM 3, Harassment"), card(count=4), 28)
    battle.give(OWN, "move-and-fire")
    battle.phase("first-firing", say=[Say("carry-out"), Go(44, 60, 0), Say("advance")], dice={"aim": [1]})
    shots = [one["difficulty"] for one in battle.pools("aim")]
    battle.phase("second-firing")
    assert not battle.pools("aim")
    return shots, battle.unit(OWN).pose.x


@scene("instinctive-firing", expect=(60, [7]))
def test_instinctive_firing_runs_and_fires_at_short_range(battle):
    battle.clash(rifles(1, "AIM 3, Instinctive firing"), card(count=4), 40)
    battle.act(OWN, "move-and-fire", say=[Say("advance")])
    return battle.unit(OWN).pose.x, difficulties(battle)


def test_instinctive_firing_spares_friends():
    battle = Battle()
    _into_a_fray(battle, "AIM 3, Instinctive firing")
    battle.fire(OWN, dice={"aim": [(1,) * 8]})
    assert (battle.pools("aim")[0]["difficulty"], battle.events("stray")) == (4, [])


@scene("master-archer-crossbowman", expect=4)
def test_a_master_fires_twice(battle):
    battle.clash(rifles(2, "AIM 3, Master crossbowman"), card(count=4), 20)
    battle.fire(OWN, dice={"aim": [(1, 1, 1, 1)]})
    return battle.pools("aim")[0]["count"]


@scene("sharp-shooter", expect=1)
def test_a_sharp_shooter_may_hit_on_a_one(battle):
    battle.clash(rifles(1, "AIM 3, Sharp shooter"), card(count=4), 20)
    battle.fire(OWN, dice={"aim": [1], "damage": [1]})
    return battle.pools("aim")[0]["passed"]
