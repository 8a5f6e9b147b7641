import pytest

from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.geometry.sight import Sight
from tests.stage import REAR, Stage, scenery

NONE, PARTIAL, CLEAR = Sight


def seen(stage, source=0, target=1):
    return line_of_sight(stage.table, source, target)


def across(*pieces, source="medium", target="medium"):
    """Two fighters 20 cm apart, with scenery."""
    stage = Stage(scenery=pieces)
    stage.add(0, "", 10, size=source)
    stage.add(1, "", 30, size=target)
    return stage


def test_example_the_tyrant_hides_the_half_elf_from_the_reaper(stage):
    stage.add(0, "", 10)
    stage.add(1, "", 30)
    stage.add(1, "", 20, base="creature")
    assert seen(stage) is NONE


def test_example_the_reaper_sees_the_tyrant_behind_the_half_elf(stage):
    stage.add(0, "", 10)
    stage.add(1, "", 30, base="creature")
    stage.add(1, "", 20)
    assert seen(stage) is PARTIAL


def test_example_a_grove_hides_only_what_its_trees_cover():
    trunks = [(x, y) for x in (18, 22) for y in (27, 33)]
    assert seen(across(*(scenery(x, y, 2, 2, height=12) for x, y in trunks))) is CLEAR
    assert seen(across(*(scenery(x, y + 3, 2, 2, height=12) for x, y in trunks))) is NONE


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("source", "obstacle", "target", "expected"),
    [
        ("medium", "medium", "medium", NONE),
        ("small", "medium", "medium", NONE),
        ("large", "very-large", "small", NONE),
        ("medium", "small", "medium", PARTIAL),
        ("large", "medium", "small", PARTIAL),
        ("small", "medium", "large", PARTIAL),
    ],
)
def test_friend_or_foe_hides_by_size(seat, source, obstacle, target, expected):
    stage = across(source=source, target=target)
    stage.add(seat, "", 20, size=obstacle)
    assert seen(stage) is expected


@pytest.mark.parametrize(
    ("x", "y", "expected"), [(20, 31.25, PARTIAL), (20, 34, CLEAR), (33, 30, CLEAR), (7, 30, CLEAR)]
)
def test_an_obstacle_hides_only_what_it_covers(x, y, expected):
    stage = across()
    stage.add(1, "", x, y)
    assert seen(stage) is expected


def test_two_obstacles_hide_a_target_between_them():
    stage = across()
    stage.add(1, "", 20, 28.75)
    stage.add(1, "", 20, 31.25)
    assert seen(stage) is NONE


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [(80, 30, CLEAR), (63, 5, CLEAR), (63, 55, CLEAR), (60.5, 50, CLEAR), (60, 50, NONE), (40, 30, NONE)],
)
def test_the_field_of_vision_is_the_half_beyond_the_front_edge(stage, x, y, expected):
    stage.add(0, "", 60)
    stage.add(1, "", x, y)
    assert seen(stage) is expected


@pytest.mark.parametrize(("facing", "expected"), [(0, CLEAR), (80, CLEAR), (100, NONE), (180, NONE), (280, CLEAR)])
def test_the_field_of_vision_turns_with_the_base(stage, facing, expected):
    stage.add(0, "", 10, facing=facing)
    stage.add(1, "", 40)
    assert seen(stage) is expected


def test_an_opponent_in_contact_is_seen_even_behind(stage):
    stage.add(0, "", 60)
    stage.add(1, touching=0, edge=REAR)
    assert seen(stage) is CLEAR


@pytest.mark.parametrize(
    ("height", "size", "expected"),
    [
        (0, "small", CLEAR),
        (1, "small", PARTIAL),
        (2, "small", NONE),
        (2, "medium", PARTIAL),
        (3, "medium", NONE),
        (3, "large", PARTIAL),
        (5, "large", NONE),
        (5, "very-large", PARTIAL),
        (10, "very-large", NONE),
    ],
)
def test_scenery_hides_by_height(height, size, expected):
    stage = across(scenery(20, 30, 1, 10, height=height), source="small", target=size)
    assert seen(stage) is seen(stage, 1, 0) is expected


@pytest.mark.parametrize(("x", "expected"), [(10, CLEAR), (20, NONE), (30, PARTIAL)])
def test_a_thicket_is_seen_out_of_and_into_but_not_through(x, expected):
    assert seen(across(scenery(x, 30, 8, 8, height=8, ground="encumbered"))) is expected
