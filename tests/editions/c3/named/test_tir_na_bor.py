import pytest

from aarklash.cards.extras import Extra, Kind
from aarklash.editions.common.building.eligibility import card_problems
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.firing import can_fire
from tests.editions.c3.abilities.plays import LIGHT, NO_PARRY, blow, fight, fire, health, never_offered, place, totals
from tests.editions.c3.belongings.plays import card, faults, faults_on, hero
from tests.editions.c3.miracles.plays import melee
from tests.editions.c3.mystic.plays import call, cast, magician
from tests.editions.c3.spells.bouts import dealt
from tests.scenes import scene
from tests.stage import Say, bow

DWARF = {"people": "tir-na-bor"}
STOKE = Say("build-pressure")
AXE = ["Steam axe/STR"]
CANNON = {"name": "Cannon", "str": 10, "ranges": [30, 60, 90], "artillery": "light"}


def priest(stage, spell):
    magician(stage, spell, gems={"earth": 8}, paths=["forge"], **DWARF)


def may_cast(stage):
    asked = stage.turn(0, until="act")
    return any(one.verb == "cast" for one in asked.options)


@scene("dwarf-alchemist", expect=[[], ["army.bearer"]])
def test_a_telluric_dwarf_may_have_what_is_reserved_for_alchemists(stage):
    for path in ("Tellurism", "forge"):
        stage.add(0, "POW 3", paths=[path], **DWARF)
    retort = Extra(kind=Kind.ARTEFACT, name="Retort", bearers=("Alchemists",))
    return [[one.id for one in card_problems(stage.table, dwarf, retort)] for dwarf in (0, 1)]


@scene("spells-of-the-forge", expect=False)
def test_no_spell_of_the_forge_works_on_a_destroyed_boiler(stage):
    priest(stage, "Thermo-destruction")
    stage.add(0, "", 38, equipment=AXE)
    stage.table.gain(1, "broken-boiler")
    return may_cast(stage)


@scene("thermo-acceleration", expect=13)
def test_thermo_acceleration_allows_a_pressure_roll_for_mov(stage):
    priest(stage, "Thermo-acceleration")
    stage.add(0, "", 40, capacities=["Thermo-acceleration module"])
    cast(stage, 1)
    return stage.turn(1, say=[STOKE, Say("walk")], dice={"steam": [3]}, until="walk").area.reach


@scene("thermo-acceleration-module", expect=True)
def test_thermo_acceleration_needs_its_module(stage):
    priest(stage, "Thermo-acceleration")
    stage.add(0, "", 40, capacities=["Thermo-acceleration module"])
    return may_cast(stage)


@scene("thermo-compression-module", expect=["bearer", "module"])
def test_a_module_needs_its_spell_and_a_boiler(stage):
    return sorted(faults_on(stage, card(capacities=["Thermo-compression module"], **DWARF)))


@pytest.mark.parametrize(
    ("spell", "fields", "found"),
    [
        ("Thermo-compression", {"equipment": AXE}, []),
        ("Thermo-compression", {"name": "Fils d'Uren"}, []),
        ("Thermo-compression", {"equipment": ["Carburettor/STR"]}, ["bearer"]),
        ("Thermo-acceleration", {"equipment": ["War razorback"]}, []),
        ("Thermo-acceleration", {"name": "Boor on razorback"}, ["bearer"]),
    ],
)
def test_who_may_have_a_module(spell, fields, found):
    mage = hero("POW 3", spells=[spell], paths=["forge"], elements=["earth"], **DWARF)
    assert faults(mage, card(capacities=[f"{spell} module"], **fields, **DWARF)) == found


@scene("thermo-compression", expect=[5])
def test_thermo_compression_rolls_a_pressure_roll_again(stage):
    priest(stage, "Thermo-compression")
    stage.add(0, "", 38, facing=90, equipment=AXE, capacities=["Thermo-compression module"])
    stage.add(1, "", touching=1)
    cast(stage, 1)
    fight(stage, place(2, 0, 2), place(1, 1, 1), NO_PARRY, STOKE, att=[4], steam=[1, 3], damage=[(1, 2)])
    return dealt(stage)


@scene("thermo-destruction", expect=([12], True))
def test_thermo_destruction_explodes_a_boiler(stage):
    priest(stage, "Thermo-destruction")
    stage.add(0, "RES 9", 38, equipment=AXE)
    cast(stage, 1, damage=[(1, 2)])
    return dealt(stage), stage.table.has(1, "broken-boiler")


@scene("the-provosts-of-uren", expect=(5, 4))
def test_a_provost_takes_courage_from_the_dwarves_around_him(stage):
    stage.add(0, "COU 3", 30, name="Provost of Uren", aspects=[1, 0, 1], aura=10, **DWARF)
    stage.add(0, "FEAR 4", 30, 50, name="Prévôt d'Uren", aspects=[1, 0, 1], aura=10, **DWARF)
    for x, y, more in ((35, 30, {}), (25, 30, {}), (30, 35, {"character": True}), (50, 30, {}), (35, 50, {})):
        stage.add(0, "", x, y, **more, **DWARF)
    stage.turn(0, 1)
    return stage.table.value(0, Stat.COU), stage.table.value(1, Stat.FEAR)


def test_a_provost_gives_those_of_uren_one_second_try_a_round(stage):
    stage.duel(name="Uren's son", equipment=AXE, **DWARF)
    stage.add(0, "", 52, name="Provost of Uren", aspects=[1, 0, 1], aura=10, **DWARF)
    dice = {"att": [4, 4], "steam": [1, 3, 1], "boiler_incident": [5], "damage": [(1, 2), (1, 2)]}
    fight(stage, place(1, 0, 2), place(0, 2, 0), NO_PARRY, STOKE, NO_PARRY, STOKE, **dice)
    assert dealt(stage) == [5, 2]


@scene("the-chariot-s-machinery", expect=(12, False))
def test_the_chariots_equipment_shares_one_boiler(stage):
    stage.add(0, "AIM 3", 30, name="Armoured chariot", weapon=bow(), figures={"chariot-mov-dice": 1}, **DWARF)
    stage.add(1, "", 45)
    stage.moment(Hook.MUSTERED)
    stage.turn(0, say=[STOKE, Say("fire")], dice={"steam": [2]}, until="shoot")
    mov = stage.table.mov(0)
    stage.go_on(say=[STOKE], dice={"steam": [1], "boiler-incident": [3], "aim": [1]})
    stage.maintenance()
    return mov, stage.turn(0, until="announce").kind == "pressure"


def arkhon(stage, target="", **fields):
    stage.add(0, "AIM 3", 30, name="Lor-Arkhon the Deranged", weapon=CANNON, **fields, **DWARF)
    stage.add(1, target, 50)


@scene("experimental-ammunition", expect=[2])
def test_a_perforating_shell_counts_res_as_10_at_most(stage):
    arkhon(stage, "RES 14")
    fire(stage, Say("load", name="perforating-shell"), aim=[4], damage=[(1, 2)])
    return dealt(stage)


@pytest.mark.parametrize(("dice", "total"), [([(1, 5), 6], 7), ([(1, 4)], 0)])
def test_a_lacerating_shell_rolls_a_high_die_once_more(stage, dice, total):
    arkhon(stage, "RES 14")
    assert fire(stage, Say("load", name="lacerating-shell"), aim=[4], damage=dice) <= LIGHT
    assert dealt(stage) == [total]


def test_a_cluster_shell_has_a_zone_effect(stage):
    arkhon(stage)
    stage.add(1, "", 50, 33)
    fire(stage, Say("load", name="cluster-shell"), aim=[4], bystander=[4], damage=[(1, 2), (1, 2)])
    assert dealt(stage) == [7, 3]


@pytest.mark.parametrize(
    ("say", "incidents"), [(Say("load", name="perforating-shell"), 1), (Say("load-cannonball"), 0)]
)
def test_a_shell_makes_a_2_an_incident(stage, say, incidents):
    arkhon(stage, equipment=["Steam cannon/STR 2d6"])
    fire(stage, say, STOKE, steam=[(2, 5)], aim=[1], **{"boiler-incident": [6] * incidents})
    assert len(stage.events("pressure-incident")) == incidents


@scene("odnir-s-forge", expect=LIGHT)
def test_odnirs_forge_makes_a_weapon_wound(stage):
    melee(stage, "Odnir's forge")
    call(stage, 1, Say("forge", name="weapon-of-odnir"))
    fight(stage, place(2, 0, 2), place(1, 1, 1), NO_PARRY, att=[4], damage=[(1, 2)])
    return health(stage, 2)


def test_odnirs_forge_makes_armour_save(stage):
    melee(stage, "Odnir's forge")
    call(stage, 1, Say("forge", name="armour-of-odnir"))
    fight(stage, place(1, 0, 2), place(2, 1, 1), NO_PARRY, ini=[2, 5], att=[4], survival_instinct=[6])
    assert stage.events("saved", subject=1)


def alchemist(stage, spell, target="", **fields):
    magician(stage, spell, "POW 5", {"earth": 10})
    stage.add(1, target, 40, **fields)


@scene("crash-concentrate", expect=[(1, 6), (2, 3)])
def test_crash_concentrate_splashes(stage):
    alchemist(stage, "Crash Concentrate")
    stage.add(1, "", 40, 34)
    stage.add(1, "", 40, 26)
    cast(stage, 1, Say("intensity", values=(7, 3, 8)), crash_concentrate=[5, 4], damage=[(1, 2), (1, 2)])
    return [(roll["target"], roll["total"]) for roll in stage.damage()]


def test_a_failed_crash_concentrate_harms_the_magician(stage):
    alchemist(stage, "Crash Concentrate")
    cast(stage, 1, pow=[1], damage=[(1, 4)])
    assert [(roll["target"], roll["total"]) for roll in stage.damage()] == [(0, 1)]


@scene("petrification-resin", expect=(7, 0, False, 40))
def test_petrification_resin_holds_an_enemy_fast(stage):
    alchemist(stage, "Petrification Resin", "AIM 3", weapon=bow())
    cast(stage, 1)
    if stage.strict:
        with never_offered("walk"):
            stage.turn(1, say=[Say("walk")])
    table = stage.table
    return table.printed(1, Stat.RES), table.value(1, Stat.INI), can_fire(table, 1), stage[1].pose.x


@scene("the-diamond-s-soul", expect=[6, 2])
def test_the_diamonds_soul_gives_one_master_strike_of_one_die(stage):
    magician(stage, "The Diamond's Soul", "POW 4, ATT 4", {"earth": 8})
    stage.add(1, "", touching=0)
    cast(stage, None)
    fight(stage, place(1, 0, 2), place(0, 2, 0), NO_PARRY, NO_PARRY, att=[4, 4], damage=[(1, 2), (1, 2)])
    return dealt(stage)


def test_the_diamonds_soul_cast_twice_gives_two(stage):
    magician(stage, "The Diamond's Soul", gems={"earth": 8})
    cast(stage, None, Say("cast", 0), pow=[5, 5])
    assert stage.table.count(0, "the-diamond-s-soul") == 2


@scene("elixir-of-savagery", expect=([0, 1], True, 5))
def test_elixir_of_savagery_is_for_the_living(stage):
    magician(stage, "Elixir of Savagery", gems={"water": 8})
    stage.add(0, "", 36)
    stage.add(0, "Construct", 36, 35)
    asked = cast(stage, None, until="aim", pow=[])
    offered = sorted(one.target for one in asked.options if one.verb == "aim") if asked else []
    stage.go_on(say=[Say("aim", 0, 1)], dice={"pow": [5]})
    return offered, stage.table.has(1, "brutish-charge"), stage.table.modify(Hook.FEAR_CHARGING, 1, 0)


def petrify(stage, face):
    alchemist(stage, "Alchemical Petrification", "Reinforcement" * (face == 6))
    cast(stage, 1, alchemical_petrification=[face])


@scene("alchemical-petrification", expect=[7.5, 7.5, 10, True, False])
def test_paralysis_goes_on_until_it_eases_into_a_round_of_slow_motion(stage):
    petrify(stage, 2)
    seen = [stage.table.mov(1)]
    for face in (5, 1):
        stage.maintenance(dice={"alchemical-petrification": [face]})
        seen.append(stage.table.mov(1))
    seen.append(stage.table.has(1, "alchemical-petrification"))
    stage.maintenance()
    return [*seen, stage.table.has(1, "alchemical-petrification")]


def test_slow_motion_lasts_for_the_round(stage):
    magician(stage, "Alchemical Petrification", "POW 6", {"earth": 10})
    stage.add(1, "", touching=0)
    cast(stage, 1, alchemical_petrification=[1])
    blow(stage, (1, 2))
    assert totals(stage, "ini", 1) == [4]
    stage.maintenance()
    assert not stage.table.has(1, "alchemical-petrification")


def test_a_statue_outlasts_the_magician_and_is_freed_if_the_spell_ends(stage):
    petrify(stage, 6)
    stage.table.update(0, out=True)
    stage.table.place(0, None)
    stage.maintenance()
    assert (stage[1].out, stage[2].pose.x) == (True, 40)
    stage.table.lose(2, "alchemical-petrification")
    stage.maintenance()
    assert (stage[1].pose.x, stage[2].out) == (40, True)


@scene("gylfa-gar-and-uren-gar", expect=([4, 5], LIGHT))
def test_example_gylfa_gar_asks_more_of_each_roll_as_he_heals(stage):
    stage.add(0, "", 30, artefacts=["Gylfa-Gar and Uren-Gar"])
    stage.table.update(0, wound=3)
    stage.maintenance(dice={"regeneration": [4, 5]})
    return [roll["difficulty"] for roll in stage.events("ability-roll")], health(stage, 0)


@pytest.mark.parametrize(("name", "found"), [("(II)", []), ("(2nd)", []), ("(I)", ["bearer"])])
def test_gylfa_gar_is_for_the_second_pilzenbhir(name, found):
    assert faults(hero(name=f"Pilzenbhir {name}", artefacts=["Gylfa-Gar et Uren-Gar"], **DWARF)) == found
