from itertools import product

import pytest

from aarklash.editions.skirmish.rules.frays import fray_of, possible_combats
from tests.stage import FRONT, LEFT, RIGHT, Say


def row(stage, seats, y=30):
    """Fighters of these seats in a line, each touching the next."""
    return [stage.add(int(seat), "", 50 + 2.5 * index, y) for index, seat in enumerate(seats)]


def splits(table, fray):
    """Every split that the tactician can reach."""
    if not fray:
        return [()]
    return [
        (combat, *rest)
        for combat in possible_combats(table, fray_of(table, min(fray), fray))
        for rest in splits(table, [one for one in fray if one not in combat])
    ]


def test_example_an_unbroken_cluster_is_one_fray(stage):
    everyone = row(stage, "0101")
    assert fray_of(stage.table, 0, everyone) == everyone


def test_example_two_friends_side_by_side_break_a_cluster_in_two(stage):
    everyone = row(stage, "10011")
    assert [fray_of(stage.table, one, everyone) for one in (0, 2, 4)] == [[0, 1], [2, 3], [4]]
    assert [option.values for option in stage.combat(until="select").options] == [(0, 1), (2, 3)]


def test_example_a_fray_that_splits_in_three_ways(stage):
    everyone = row(stage, "0101010")
    assert splits(stage.table, everyone) == [
        ((0, 1), (2, 3), (4, 5, 6)),
        ((0, 1), (2, 3, 4), (5, 6)),
        ((0, 1, 2), (3, 4), (5, 6)),
    ]


@pytest.mark.parametrize(("seats", "only"), [("010", ((0, 1, 2),)), ("0101", ((0, 1), (2, 3)))])
def test_nobody_in_contact_is_left_out(stage, seats, only):
    everyone = row(stage, seats)
    assert splits(stage.table, everyone) == [only]


def test_several_never_fight_several(stage):
    everyone = row(stage, "01") + row(stage, "10", y=32.5)
    assert splits(stage.table, everyone) == [((0, 1), (2, 3)), ((0, 2), (1, 3))]


def test_every_split_of_a_chequered_block_is_legal(stage):
    everyone = [stage.add((x + y) % 2, "", 50 + 2.5 * x, 30 + 2.5 * y) for x, y in product(range(3), repeat=2)]
    found = splits(stage.table, everyone)
    assert len(found) == len(set(found)) > 1
    for split in found:
        assert sorted(one for combat in split for one in combat) == everyone
        for combat in split:
            assert len(combat) > 1
            assert any(set(combat) - {alone} <= set(stage.table.foes(alone)) for alone in combat)


@pytest.mark.parametrize("tactician", [0, 1])
def test_the_tactician_splits(stage, tactician):
    row(stage, "01010")
    stage.table.state.tactician = tactician
    assert stage.combat(until="split").seat == tactician
    stage.go_on(say=[Say("combat", values=(0, 1, 2))], until="select")
    assert stage.table.state.combats == ((0, 1, 2), (3, 4))


def test_a_surrounded_fighter_faces_them_all_in_one_combat(stage):
    alone = stage.add(0, "", 60)
    for edge in (FRONT, LEFT, RIGHT):
        stage.add(1, touching=alone, edge=edge)
    stage.combat(until="initiative")
    assert stage.events("combat") == [{"sides": ([0], [1, 2, 3])}]


@pytest.mark.parametrize("tactician", [0, 1])
def test_the_players_take_turns_to_select_combats_from_the_tactician_on(stage, tactician):
    for y in (10, 30, 50):
        row(stage, "01", y)
    stage.table.state.tactician = tactician
    assert stage.combat(until="select").seat == tactician
    second = stage.go_on(say=[Say("fight", values=(4, 5))], dice={"ini": [5, 2], "att": [1, 1]}, until="select")
    assert (second.seat, [option.values for option in second.options]) == (1 - tactician, [(0, 1), (2, 3)])


def test_with_nobody_in_contact_nothing_is_fought(stage):
    stage.add(0, "", 50)
    stage.add(1, "", 52.8)
    assert stage.combat() is None
    assert stage.log == []
