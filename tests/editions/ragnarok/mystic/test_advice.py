"""How the veteran uses magic and faith."""

import pytest

from aarklash.editions.ragnarok.mystic.advice import TACTICS, chance
from tests.editions.ragnarok.battles import Battle, card
from tests.editions.ragnarok.mystic.adepts import cast, hold, incant, mage


def advised(battle, decision):
    return TACTICS[decision.kind](battle.table, decision, None)


def test_the_chance_of_a_test_counts_the_1_and_the_6_rolled_again():
    assert [chance(short) for short in (0, 4, 7, 9)] == pytest.approx([5 / 6, 1 / 2, 5 / 36, 4 / 36])
    assert chance(4, 2) == 3 / 4


def test_he_aims_at_the_dearest_enemy_whom_he_can_hurt():
    battle = Battle()
    battle.add(0, mage("Mana Dart"), at=(40, 60))
    for y, enemy in ((54, card()), (60, card("RES 20", cost=60)), (66, card(cost=30))):
        battle.add(1, enemy, at=(60, y))
    hold(battle, 0, fire=4)
    assert advised(battle, incant(battle, until="spell")).target == 3


@pytest.mark.parametrize(("gap", "verb"), [(0, "cast"), (10, "no-power")])
def test_he_hardens_only_a_unit_that_will_fight(gap, verb):
    battle = Battle()
    battle.clash([mage("Hide of Slate"), card(count=5)], card(), gap)
    hold(battle, 0, earth=3)
    assert advised(battle, incant(battle, until="spell")).verb == verb


@pytest.mark.parametrize(("cost", "verb"), [(2, "let-be"), (60, "absorb")])
def test_he_absorbs_only_what_is_worth_the_gems(cost, verb):
    battle = Battle()
    battle.clash(mage("Mana Dart"), mage(cost=cost), 10)
    for one in (0, 1):
        hold(battle, one, fire=2)
    assert advised(battle, incant(battle, say=[cast()], dice={"pow": [5]}, until="counter-magic")).verb == verb


@pytest.mark.parametrize(("gap", "target"), [(8, 1), (60, None)])
def test_he_slows_only_an_enemy_who_could_charge(gap, target):
    battle = Battle()
    battle.clash(mage("Kiss of the Earth"), card(cost=60), gap)
    hold(battle, 0, earth=4)
    assert advised(battle, battle.phase("movement", until="occasion")).target == target


@pytest.mark.parametrize(("cost", "verb"), [(5, "cast"), (90, "no-power")])
def test_he_passes_his_wounds_only_to_a_cheaper_friend(cost, verb):
    battle = Battle()
    battle.clash([card(cost=cost), mage("Transfer of Agony", character=True, cost=60)], card(), 30)
    hold(battle, 1, darkness=2)
    battle.table.update(1, wounds=1)
    assert advised(battle, incant(battle, 1, until="spell")).verb == verb
