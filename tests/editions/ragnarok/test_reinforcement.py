import pytest

from aarklash.editions.ragnarok.abilities.reinforcement import bands
from aarklash.editions.ragnarok.rules.wounds import slay
from aarklash.editions.ragnarok.victory.scenarios import destroyed
from tests.editions.ragnarok.battles import Battle, card, scene


def slain(battle, count):
    battle.clash(card("Reinforcement", 20, leaders=1), card(), 20)
    for one in range(count):
        battle.rule(lambda field, one=one: slay(field, one))
    return battle


@scene("reinforcement", expect=([(0, 1, 2, 3, 4)], False, 0))
def test_the_slain_return_without_their_leader(battle):
    slain(battle, 5).phase("reserves", dice={"reinforcement": [5]})
    returned = [one.members for one in battle.table.standing(0)[1:]]
    return returned, battle.table.has(0, "leader"), destroyed(battle.table, 1)


@pytest.mark.parametrize(("count", "faces", "left"), [(4, [], [4]), (13, [3], [8, 5]), (13, [2], [8])])
def test_the_cheapest_unit_worth_fifty_is_rolled_for(count, faces, left):
    battle = slain(Battle(), count)
    battle.phase("reserves", dice={"reinforcement": faces})
    assert list(map(len, bands(battle.table, 0))) == left
