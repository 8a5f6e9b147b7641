"""The project's own spells and miracles, and the rules that they show."""

import pytest

from aarklash.cards.armies import Card
from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.mystic.grimoire import SHAMBLER
from aarklash.editions.ragnarok.mystic.summoning import is_held, summon
from aarklash.editions.ragnarok.units.measures import mov
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.mystic.adepts import call, cast, held, hold, incant, mage, offered, pray, priest
from tests.stage import Say, profile


def facing_three(battle, spell, **reserve):
    """The magician is fighter 0, and his enemies are 1 to 3."""
    units = battle.clash(mage(spell, character=True), card(count=3), 10)
    hold(battle, 0, **reserve)
    return units


@scene("mana-dart", expect=[1])
def test_mana_dart(battle):
    facing_three(battle, "Mana Dart", fire=2)
    incant(battle, say=[cast()], dice={"pow": [4], "damage": [3]})
    return battle.wounds()


@scene("burst-of-cinders", expect=1)
def test_those_around_the_target_are_caught_on_a_5(battle):
    _, enemy = facing_three(battle, "Burst of Cinders", fire=3)
    incant(battle, say=[cast()], dice={"pow": [4], "burst-of-cinders": [(4, 5)], "damage": [4, 4]})
    return len(battle.unit(enemy).members)


@scene("hide-of-slate", expect=(5, 0))
def test_a_spell_is_made_stronger_after_the_roll(battle):
    facing_three(battle, "Hide of Slate", earth=5)
    incant(battle, say=[cast(), Say("empower")], dice={"pow": [4]})
    return battle.table.value(0, Stat.RES), held(battle, 0)


@scene("following-wind", expect=12.5)
def test_a_spell_of_the_movement_phase(battle):
    own, _ = facing_three(battle, "Following Wind", air=2)
    battle.phase("movement", say=[cast()], dice={"pow": [4]})
    return mov(battle.table, own)


@scene("undertow", expect=([9], [1]))
def test_a_free_difficulty_is_the_magicians_to_set(battle):
    facing_three(battle, "Undertow", water=2)
    incant(battle, say=[cast(), Say("intensity", values=(9, 2, 9))], dice={"pow": [5], "ini": [5], "damage": [3]})
    return [one["difficulty"] for one in battle.tests("ini")], battle.wounds()


@scene("mending-touch", expect=0)
def test_mending_touch(battle):
    facing_three(battle, "Mending Touch", light=2)
    battle.table.update(0, wounds=1)
    battle.phase("combat", say=[cast()], dice={"pow": [4]})
    return battle[0].wounds


@pytest.mark.parametrize(("scattered", "targets"), [(False, [("mending-touch", 0)]), (True, [])])
def test_contact_range_reaches_a_neighbour_in_close_ranks(scattered, targets):
    battle = Battle()
    battle.add(0, card(character=True), mage("Mending Touch", "Warding Sigil"), at=(40, 60), scattered=scattered)
    battle.table.update(0, wounds=1)
    hold(battle, 1, light=2)
    assert offered(incant(battle, 1, until="spell"))[:-1] == targets


@scene("clinging-gloom", expect=[2, 3])
def test_an_area_takes_a_whole_unit_if_it_covers_half(battle):
    battle.add(0, mage("Clinging Gloom"), at=(40, 60))
    battle.add(1, card(count=3), at=(55, 60))
    battle.add(1, card(count=8), at=(55, 75), front=8)
    hold(battle, 0, darkness=3)
    incant(battle, say=[cast()], dice={"pow": [4]})
    return [battle.table.value(one, Stat.ATT) for one in (3, 4)]


@scene("warding-sigil", expect=[6, 3])
def test_a_maintained_spell_lasts_while_it_is_paid_for(battle):
    facing_three(battle, "Warding Sigil", fire=3)
    incant(battle, say=[cast()], dice={"pow": [4]})
    values = []
    for say in ([Say("maintain")], []):
        battle.moment("upkeep", say=say)
        values.append(battle.table.value(0, Stat.RES))
        battle.table.update(0, did=())
    return values


@scene("unweaving", expect=(False, True))
def test_unweaving_ends_a_spell_and_never_a_ritual(battle):
    _, enemy = facing_three(battle, "Unweaving", fire=4)
    for name in ("hide-of-slate", "tide-of-fury"):
        battle.table.gain(enemy, name)
    incant(battle, say=[cast()], dice={"pow": [4]})
    return battle.table.has(1, "hide-of-slate"), battle.table.has(1, "tide-of-fury")


@scene("barrow-levy", expect=5)
def test_the_summoned_join_a_unit_of_their_kind(battle):
    battle.add(0, mage("Barrow Levy"), at=(40, 60))
    horde = battle.add(0, Card(SHAMBLER, 3), at=(40, 70))
    hold(battle, 0, darkness=3)
    incant(battle, say=[cast(), Say("intensity", values=(2, 3, 8))], dice={"pow": [4]})
    assert len(battle.table.groups(battle.unit(horde).members)) == 1
    return len(battle.table.boxes(horde))


def test_example_2749_a_summoner_with_a_small_unit_cannot_raise_another():
    battle = Battle()
    own = battle.add(0, mage(), at=(40, 60))
    battle.rule(lambda field: summon(field, 0, SHAMBLER, 4, 10))
    assert (len(battle.table.boxes(own)), is_held(battle.table, 0)) == (5, True)
    battle.rule(lambda field: summon(field, 0, profile(name="Angel"), 2, 10))
    assert (len(battle.events("dust")), len(battle.unit(own).members)) == (1, 5)
    battle.rule(lambda field: summon(field, 0, SHAMBLER, 5, 10))
    assert not is_held(battle.table, 0)


def heard(battle, miracle, **dice):
    battle.clash(priest(miracle, character=True), card(), 10)
    battle.table.update(0, wounds=1)
    pray(battle, 0, 3, say=[call()], dice={"faith": [4], **dice})
    return battle.table


@scene("hallowed-edge", expect=4)
def test_hallowed_edge(battle):
    return heard(battle, "Hallowed Edge").value(0, Stat.STR)


@scene("rebuke", expect=True)
def test_rebuke(battle):
    return heard(battle, "Rebuke", damage=[3])[1].out


@scene("laying-on-of-hands", expect=0)
def test_laying_on_of_hands(battle):
    return heard(battle, "Laying On of Hands")[0].wounds


@scene("steadfast-hearts", expect=5)
def test_a_miracle_of_the_movement_phase_uses_the_last_rounds_faith_and_is_not_censured(battle):
    battle.clash(priest("Steadfast Hearts"), priest(), 10)
    battle.table.update_each({0: {"faith": 2}, 1: {"faith": 2}})
    battle.phase("movement", say=[call()], dice={"faith": [4]})
    assert "censure" not in [one.kind for one in battle.match.answers]
    return battle.table.value(0, Stat.COU)
