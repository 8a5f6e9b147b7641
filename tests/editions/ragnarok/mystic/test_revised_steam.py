"""The revised powers for those who carry steam equipment."""

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.units.measures import combat_dice
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.fights import hero
from tests.editions.ragnarok.mystic.adepts import asked, call, cast, hold, incant, mage, pray, priest
from tests.stage import Say

AXE, COMPRESSOR = ["Steam axe/STR"], ["Thermo-compressor"]


def smiths(battle, spell, friend, **fields):
    """The magician is fighter 1, and both are in contact with an enemy."""
    battle.clash([friend, mage(spell, line="POW 9", **fields)], card(count=2))
    hold(battle, 1, earth=2)


def roll_for_strength(battle, *faces, say=()):
    battle.moment("before-splitting", say=say, dice={"pressure": faces})
    return battle.table.value(0, Stat.STR)


def compressed(battle):
    smiths(battle, "Thermo-compression", card(equipment=AXE, capacities=COMPRESSOR), capacities=COMPRESSOR)
    incant(battle, 1, say=[cast()], dice={"pow": [5]})
    return roll_for_strength(battle, 2, 5, say=[Say("pressure-again")])


@scene("thermo-compression", expect=8)
def test_a_pressure_roll_is_made_again(battle):
    return compressed(battle)


@scene("thermo-compressor", expect=8)
def test_thermo_compression_needs_compressors(battle):
    return compressed(battle)


def test_even_the_independents_need_a_compressor():
    smiths(battle := Battle(), "Thermo-compression", card(equipment=AXE, capacities=COMPRESSOR))
    incant(battle, 1)
    assert asked(battle) == []


@scene("pressure-transfer", expect=(10, 3, 7))
def test_the_magician_lends_his_steam_until_he_stops_paying(battle):
    smiths(battle, "Pressure Transfer", hero(equipment=AXE), equipment=AXE)
    incant(battle, 1, say=[cast()], dice={"pow": [5]})
    lent = roll_for_strength(battle, (3, 4)), battle.table.value(1, Stat.STR)
    battle.moment("upkeep", say=[Say("let-end")])
    roll_for_strength(battle, 4)
    return *lent, battle.table.value(1, Stat.STR)


@scene("selective-compression", expect=(10, 3))
def test_two_boilers_feed_one(battle):
    smiths(battle, "Selective Compression", hero(equipment=[*AXE, "Steam shield/DEF"]))
    incant(battle, 1, say=[cast()], dice={"pow": [5]})
    return roll_for_strength(battle, (3, 4)), battle.table.value(0, Stat.DEF)


@scene("mechanical-frenzy", expect=3)
def test_mechanical_frenzy(battle):
    smiths(battle, "Mechanical Frenzy", hero(equipment=AXE))
    incant(battle, 1, say=[cast()], dice={"pow": [5]})
    return combat_dice(battle.table, 0)


@scene("uren-s-protection", expect=4)
def test_a_1_is_no_incident_under_urens_protection(battle):
    battle.clash([card(count=2, equipment=AXE), priest("Uren's Protection", line="Warrior-monk")], card(count=3))
    pray(battle, 2, 2, say=[call()], dice={"faith": [5]})
    return roll_for_strength(battle, 1)
