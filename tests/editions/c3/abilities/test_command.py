import pytest

from aarklash.editions.skirmish.rules.draw import tactical_test
from aarklash.editions.skirmish.state import NO_CARD


@pytest.mark.parametrize(
    ("line", "name", "changes", "dice"),
    [
        ("", "Hunter", {}, 1),
        ("Mercenary", "Hunter", {}, 2),
        ("Stateless", "Hunter", {}, 2),
        ("", "Familiar of Water", {}, 2),
        ("", "Water elemental", {}, 2),
        ("", "Hunter", {"summoner": 0}, 2),
        ("", "Barricade", {"card": NO_CARD}, 2),
    ],
)
def test_who_of_his_people_need_not_be_a_pariah_for_a_pariah_commanders_two_dice(stage, line, name, changes, dice):
    stage.add(0, "Leadership/10, Pariah", 30)
    stage.add(0, line, 40, name=name)
    stage.table.update(1, **changes)
    assert tactical_test(stage.table, 0).dice == dice
