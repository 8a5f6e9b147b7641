import pytest

from aarklash.editions.skirmish.ground.contact import berths
from tests.stage import FRONT, LEFT, REAR, RIGHT, Say, Stage, scenery

WIDTH = {"infantry": 2.5, "cavalry": 2.5, "creature": 3.75, "large-creature": 5}


def edges_open(stage, fighter, target=0):
    return {berth.edge for berth in berths(stage.table, fighter, target, 40)}


def charge(stage, fighter, target=0, edge=FRONT):
    stage.turn(fighter, say=[Say("charge", fighter, target), Say("contact", name=str(edge))])


@pytest.mark.parametrize(("offset", "foes"), [(0, [1]), (1.2, [1]), (-1.2, [1]), (1.25, []), (2, []), (2.5, [])])
def test_example_contact_takes_more_than_half_an_edge(stage, offset, foes):
    stage.add(0, "", 60)
    stage.add(1, touching=0, offset=offset)
    assert stage.table.foes(0) == foes
    assert len(stage.table.foes(1)) == len(foes)


@pytest.mark.parametrize(("offset", "foes"), [(1.8, [1]), (1.9, [])])
def test_the_half_is_that_of_the_shorter_edge(stage, offset, foes):
    stage.add(0, "", 60, base="creature")
    stage.add(1, touching=0, offset=offset)
    assert stage.table.foes(0) == foes


def test_a_friend_in_contact_or_an_enemy_nearby_leaves_a_fighter_free(stage):
    stage.add(0, "", 60)
    stage.add(0, touching=0, edge=LEFT)
    stage.add(1, "", 63)
    assert stage.table.foes(0) == []


@pytest.mark.parametrize(
    ("first", "second", "fits"),
    [
        ("infantry", "infantry", True),
        ("infantry", "creature", False),
        ("creature", "infantry", False),
        ("creature", "creature", False),
    ],
)
def test_example_what_shares_the_edge_of_a_creature_base(stage, first, second, fits):
    stage.add(1, "", 60, base="creature")
    # As far to one side as he can be, so that only the edge sizes keep the second out.
    stage.add(0, touching=0, offset=1.8, base=first)
    stage.add(0, "", 45, base=second)
    assert stage.table.foes(0) == [1]
    assert (FRONT in edges_open(stage, 2)) is fits


@pytest.mark.parametrize("target", ["infantry", "creature"])
def test_example_one_creature_base_fits_any_edge(stage, target):
    stage.add(1, "", 60, base=target)
    stage.add(0, "", 45, base="creature")
    charge(stage, 1)
    assert stage.table.foes(0) == [1]


@pytest.mark.parametrize(
    ("base", "room"),
    [
        ("infantry", (1, 1, 1, 1)),
        ("cavalry", (1, 2, 1, 2)),
        # A pair overhangs both corners of its edge, which leaves room for one on the next.
        ("creature", (2, 1, 2, 1)),
        ("large-creature", (2, 2, 2, 2)),
    ],
)
@pytest.mark.parametrize("facing", [180, 37])
def test_edge_sizes_limit_how_many_surround_a_base(stage, base, room, facing):
    stage.add(1, "", 60, facing=facing, base=base)
    mob = [stage.add(0, "MOV 20", 45, 15 + 3 * n, card=1) for n in range(9)]
    stage.turn(*mob, say=[Say("engage", one, 0) for one in mob])
    edges = [touch.edge for touch in stage.table.layout.touches(0) if touch.contact]
    assert tuple(map(edges.count, (FRONT, RIGHT, REAR, LEFT))) == room


@pytest.mark.parametrize("base", WIDTH)
@pytest.mark.parametrize("target", WIDTH)
def test_as_much_of_the_base_as_possible_is_put_in_contact(stage, base, target):
    stage.add(1, "", 60, base=target)
    stage.add(0, "", 48, 36, base=base)
    charge(stage, 1)
    assert stage.table.foes(1) == [0]
    assert abs(stage[1].pose.y - 30) <= abs(WIDTH[base] - WIDTH[target]) / 2 + 0.001


def test_a_fighter_in_contact_is_slid_aside_to_make_room(stage):
    stage.add(1, "", 60, base="creature")
    stage.add(0, touching=0)
    stage.add(0, "", 45)
    charge(stage, 2)
    assert stage.table.foes(0) == [1, 2]
    assert sorted(stage[one].pose.y for one in (1, 2)) == [28.75, 31.25]
    assert stage[1].pose.x == stage[2].pose.x == 56.875


def test_a_fighter_out_of_contact_is_an_obstacle_and_is_not_slid(stage):
    stage.add(1, "", 60, base="creature")
    stage.add(0, "", 56.5)
    stage.add(0, "", 45)
    assert edges_open(stage, 2) == {RIGHT, REAR, LEFT}


def test_a_fighter_is_not_slid_away_from_another_opponent(stage):
    stage.add(1, "", 60, base="creature")
    stage.add(0, touching=0)
    stage.add(1, touching=1, edge=REAR)
    stage.add(0, "", 45)
    assert edges_open(stage, 3) == {RIGHT, REAR, LEFT}


def test_scenery_beside_an_edge_leaves_a_partial_contact():
    stage = Stage(scenery=[scenery(57, 32, 2, 3)])
    stage.add(1, "", 60)
    stage.add(0, "", 45)
    charge(stage, 1)
    assert (stage.table.foes(1), stage[1].pose.y) == ([0], 29.25)


def test_no_contact_is_made_from_off_the_table(stage):
    stage.add(1, "", 118, 2)
    stage.add(0, "", 105, 10)
    assert edges_open(stage, 1) == {FRONT, LEFT}
