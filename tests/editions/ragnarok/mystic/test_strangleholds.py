"""Strangleholds (appendix 4)."""

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.abilities.strangleholds import stored
from aarklash.editions.ragnarok.rules.orders import Orders
from aarklash.editions.ragnarok.units.command import leadership
from tests.editions.ragnarok.battles import card, scene
from tests.editions.ragnarok.mystic.adepts import held, hold, mage, problems
from tests.stage import Say

NECROMANCER = {"people": "acheron", "elements": ["darkness"], "paths": ["necromancy"]}
DEAD, GOLEMS = card("Living-dead", 2, people="acheron"), card("Construct", 2, people="cynwall")


def discipline(battle, points, *fighters):
    battle.phase("movement", say=[Say("stranglehold", values=(points,))])
    return [battle.table.value(one, Stat.DIS) for one in fighters]


@scene("dark-stranglehold", expect=([2, 2, 0, 3], 1))
def test_gems_become_discipline_for_the_dead_in_his_unit_and_his_leadership(battle):
    battle.add(0, DEAD, mage(line="POW 4, Leadership/10", **NECROMANCER), at=(40, 60))
    battle.add(0, DEAD, at=(40, 70))
    battle.add(0, DEAD, at=(40, 90))
    hold(battle, 2, darkness=3)
    return discipline(battle, 2, 0, 3, 5, 2), held(battle, 2)


@scene("luminous-stranglehold", expect=(0, -1))
def test_a_chief_buys_orders_that_only_receptacles_can_have(battle):
    battle.add(0, mage(people="cynwall", elements=["light"], paths=["solaris"], chief=True), at=(20, 20))
    golems, living = battle.add(0, GOLEMS, at=(40, 60)), battle.add(0, card(people="cynwall"), at=(40, 90))
    hold(battle, 0, light=5)
    battle.moment("before-orders", say=[Say("stranglehold-orders", values=(2, 4))])
    orders = Orders(battle.table, 0)
    return orders.spare({golems: 2}), orders.spare({living: 1})


def with_an_orb(battle, troops, orb):
    battle.add(0, troops, card(character=True, people=troops.fighter.people, artefacts=[orb]), at=(40, 60))
    battle.moment("mustered")
    given = discipline(battle, 2, 0)
    battle.phase("mana", dice={"pow": [4]})
    return given, stored(battle.table, 2)


@scene("orb-of-clarity", expect=([2], 5))
def test_an_orb_holds_and_recovers_gems_as_an_initiate(battle):
    return with_an_orb(battle, GOLEMS, "Orb of Clarity")


@scene("orb-of-obscurity", expect=([2], 5))
def test_the_orb_of_obscurity(battle):
    return with_an_orb(battle, DEAD, "Orb of Obscurity")


def test_an_orb_is_for_a_character_or_a_leader_who_is_a_fighting_mystic():
    bearer = {"line": "POW 2, Warrior-mage", "artefacts": ["Orb of Obscurity"], **NECROMANCER}
    assert "for-characters" not in problems(mage(leaders=1, **bearer), people="acheron")
    assert "for-characters" in problems(mage(**bearer), people="acheron")


@scene("horns-of-damnation", expect=(20, 5, [5], 1))
def test_the_horns_are_filled_by_magicians_up_to_their_bearers_fear(battle):
    line = "FEAR 5, Living-dead, Leadership/10"
    bearer = card(line, people="acheron", artefacts=["Horns of Damnation"], chief=True)
    battle.add(0, bearer, mage(people="acheron", elements=["darkness"]), at=(40, 60))
    battle.moment("mustered", dice={"horns-of-damnation": [2]})
    battle.phase("first-firing", say=[Say("supply", values=(3,))])
    return leadership(battle.table, 0), stored(battle.table, 0), discipline(battle, 5, 0), held(battle, 1)
