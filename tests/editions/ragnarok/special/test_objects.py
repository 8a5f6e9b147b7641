import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.ground.sight import faces
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.attacks import counter_penalty, styles
from aarklash.editions.ragnarok.rules.dice import test_of as spec_of
from aarklash.editions.ragnarok.rules.moments import moments
from aarklash.editions.ragnarok.rules.shots import marksmen
from aarklash.editions.ragnarok.rules.wounds import wound
from aarklash.editions.ragnarok.state import Fray, Order, Phase
from aarklash.editions.ragnarok.units.measures import domination, wound_levels
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.fights import (
    REAR,
    aims,
    blow,
    dice,
    fight,
    hero,
    large,
    losses,
    put,
    rolled,
)
from tests.stage import bow

OWN, ENEMY = 10_000, 10_001

HIT = {"att": [4], "parry": [1]}


def shooter(line, **fields):
    return hero(f"AIM 3, {line}", weapon=bow(3), **fields)


@pytest.mark.parametrize(
    "given",
    [
        {"artefacts": ["Symbiotic armour"]},
        {"equipment": ["Symbiotic armour"]},
        {"abilities": ["symbiotic armor"]},
        {"equipment": ["Symbiotic armour"], "artefacts": ["Symbiotic armour"]},
    ],
)
def test_an_object_works_once_however_it_comes(given):
    (battle := Battle()).clash(hero(**given), card())
    assert wound_levels(battle.table, 0) == 4


@scene("symbiotic-armour", expect=(5, 3, 1))
def test_example_5068_razheem_takes_a_fifth_wound_with_less_res(battle):
    battle.clash(large("Symbiotic armour", character=True), card())
    field, res = battle.table, []
    for wounds in (3, 4):
        field.update(0, wounds=wounds)
        res.append(field.value(0, Stat.RES))
    return wound_levels(field, 0), *res


@scene("deliverance", expect=[1])
def test_example_5020_a_six_and_a_one_read_row_seven(battle):
    blow(battle, card("Deliverance"), card("RES 14"), **HIT, damage=[6, 1])
    return battle.wounds()


@scene("breastplate-of-alliance", expect=(1, 3, [0]))
def test_the_breastplate_saves_hardens_and_blunts_a_master_strike(battle):
    script = [dice(0, 2, 0), aims(7, "master-strike")]
    blow(battle, hero(), card("Breastplate of Alliance"), say=script, **HIT, breastplate_of_alliance=[1], damage=[4])
    strength = sum(value for _, value in battle.events("damage", "damage-altered")[0]["terms"])
    return len(battle.events("saves")), strength, battle.wounds()


@pytest.mark.parametrize(("faces", "wounds"), [([6, 2], 0), ([6, 3], 1), ([6, 6, 2], 2)])
def test_the_lance_reads_lower_the_better_the_attack(faces, wounds):
    """The attacks beat their difficulty by 5, 6 and 11."""
    line, damage = ("STR 14", 1) if wounds == 2 else ("STR 3", 3)
    attacker = card(f"{line}, Lance of malachite")
    blow(battle := Battle(), attacker, card(), say=[aims(6)], att=faces, parry=[1], damage=[damage])
    assert battle.wounds() == [wounds]


@scene("lance-of-malachite", expect=[1])
def test_the_lance_turns_a_fine_attack_into_a_wound(battle):
    blow(battle, card("Lance of malachite"), card(), say=[aims(5)], att=[6, 2], parry=[1], damage=[3])
    return battle.wounds()


@scene("the-ring-of-redemption", expect=[1])
def test_the_ring_gives_an_assassin_a_third_die(battle):
    battle.clash(card("Assassin, The Ring of Redemption"), card())
    battle.table.update_unit(OWN, charged=(ENEMY,))
    fight(battle, say=[dice(1, 0, 1)], **HIT, damage=[(1, 2, 4)] if battle.strict else [(1, 2)])
    return battle.wounds()


@scene("the-shroud-of-the-condemned", expect=[])
def test_the_shroud_is_sacred_armour(battle):
    blow(battle, card(), card("The Shroud of the Condemned"), **HIT, the_shroud_of_the_condemned=[5])
    return battle.wounds()


@scene("vorpal-axe", expect=[1])
def test_the_vorpal_axe_kills_whatever_the_res(battle):
    blow(battle, card("Vorpal axe"), card("RES 30"), **HIT, damage=[6, 4])
    return losses(battle)


def test_the_vorpal_axe_spares_an_immune_head():
    blow(battle := Battle(), card("Vorpal axe"), card("RES 25, Immunity/Head"), **HIT, damage=[6, 4])
    assert not losses(battle)


@scene("carnassial-weapon", expect=([1], True))
def test_a_carnassial_weapon_is_a_toxic_sword_axe(battle):
    blow(battle, card("Carnassial Weapon"), card("RES 14"), **HIT, damage=[5, 2])
    return battle.wounds(), battle.table.has(0, "toxic")


@scene("dragon-bow", expect=([2], False))
def test_the_dragon_bow_adds_two_dice_after_a_round_of_aiming(battle):
    battle.clash(shooter("Dragon Bow"), hero(), 10)
    battle.act(OWN, "immobile")
    battle.moment(Hook.UPKEEP)
    battle.fire(OWN, dice={"aim": [4], "damage": [(5, 4) if battle.strict else 5]})
    wounds = battle.wounds()
    battle.moment(Hook.UPKEEP)
    return wounds, battle.table.has(0, "has-taken-aim")


def test_a_wound_spoils_the_aim():
    (battle := Battle()).clash(shooter("Dragon Bow"), hero(), 10)
    battle.act(OWN, "immobile")
    battle.rule(lambda field: wound(field, 0, 1))
    battle.moment(Hook.UPKEEP)
    assert not battle.table.has(0, "has-taken-aim")


@scene("skull-crusher", expect=[0])
def test_the_skull_crusher_fells_a_charger(battle):
    battle.clash(card(), shooter("Skull-crusher"), 15)
    battle.act(OWN, "charge", dice={"aim": [3], "damage": [4]})
    return losses(battle)


@pytest.mark.parametrize("deed", ["fired", "receives"])
def test_the_skull_crusher_stays_silent(deed):
    (battle := Battle()).clash(card(), shooter("Skull-crusher"), 15)
    if deed == "fired":
        battle.table.note(1, deed)
    else:
        battle.table.update_unit(ENEMY, order=Order.CHARGE_RECEPTION)
    battle.act(OWN, "charge")
    assert battle.unit(OWN).engaged
    assert not battle.events("fires")


@scene("the-gae-bolga", expect=([], 2, True))
def test_the_gae_bolga_sticks_and_is_torn_out(battle):
    battle.clash(shooter("The Gae Bolga"), hero(), 10)
    battle.fire(OWN, dice={"aim": [4], "damage": [4]})
    armed = marksmen(battle.table, OWN)
    battle.act(OWN, "charge", dice={"damage": [2]})
    return armed, battle[1].wounds, battle.table.modify(Hook.MAY_FIRE, 0, True)


@scene("banner-of-the-lion", expect=([(5, 6), (6,), (6,)], [2, None]))
def test_the_banner_makes_fanatics_and_one_champion(battle):
    lions = battle.add(0, card(count=2, people="alahan"), at=(40, 60), front=2)
    battle.add(0, card("Banner of the Lion"), at=(20, 60))
    battle.add(0, card(), at=(20, 100))
    battle.add(1, card(count=2), before=lions, front=2)
    battle.table.state.phase = Phase.COMBAT
    battle.moment(Hook.PHASE_BEGINS)
    field = battle.table
    opens = [spec_of(field, one, Stat.DIS).opens for one in (0, 3, 4)]
    return opens, [counter_penalty(field, one, 4) for one in (0, 1)]


def _drink(battle):
    dwarves = {"people": "tir-na-bor"}
    battle.clash([card(count=3, **dwarves), hero("The cauldron of Hyffaid", **dwarves)], card(), 30)
    battle.table.state.phase = Phase.RALLYING


@scene("the-cauldron-of-hyffaid", expect=0)
def test_the_cauldron_heals_its_bearer(battle):
    _drink(battle)
    battle.table.update(3, wounds=1)
    battle.moment(Hook.STRATEGY)
    return battle[3].wounds


def test_the_cauldron_emboldens_one_unhurt_neighbour():
    _drink(battle := Battle())
    battle.moment(Hook.STRATEGY)
    (drinker,) = [one for one in range(3) if counter_penalty(battle.table, one, 4) == 2]
    assert [one.name for one in styles(battle.table, drinker, 1)] == ["", "master-strike"]


@scene("endocrinal-treatment", expect=[2, 5])
def test_the_treated_roll_two_dice_of_their_own(battle):
    battle.clash([card("Mutagenic/0"), hero("Mutagenic/0, Endocrinal treatment")], card(), 30)
    battle.moment(Hook.STRATEGY, dice={"mutagenic": [2, 1, 5]})
    return [battle.table.kit(one).find("mutagen").x for one in (0, 1)]


def test_a_double_hurts_the_treated():
    (battle := Battle()).clash(hero("Mutagenic/0, Endocrinal treatment"), card(), 30)
    battle.moment(Hook.STRATEGY, dice={"mutagenic": [4, 4], "damage": [2]})
    assert (battle[0].wounds, battle.table.kit(0).find("mutagen").x) == (1, 4)


@scene("watchgoblin-jar", expect=(0, 0, True))
def test_blows_from_behind_go_to_the_watchgoblin(battle):
    battle.add(0, large("Watchgoblin jar"), at=(40, 60))
    battle.add(1, card(), at=(80, 60))
    put(battle, 1, 0, REAR)
    battle.table.state.fray = Fray((OWN, ENEMY))
    battle.play(*moments(battle.table, Hook.BEFORE_SPLITTING, [0]))
    fight(battle, say=[dice(1, 1, 0)], att=[4], damage=[4])
    return rolled(battle, "att", 0), battle[0].wounds, battle.table.has(0, "watchgoblin-lost")


def test_example_1271_the_watchgoblin_adds_no_domination_but_sees_behind():
    battle = Battle()
    battle.add(0, large("Watchgoblin jar"), at=(40, 60))
    battle.add(1, card(), at=(20, 60))
    assert (domination(battle.table, OWN), faces(battle.table, OWN, ENEMY)) == (2, True)


@pytest.mark.parametrize(("count", "kept"), [(2, True), (3, False)])
def test_the_watchgoblin_flees_only_in_rout(count, kept):
    battle = Battle()
    battle.add(0, card("FEAR 6", count), at=(25, 60), front=count)
    battle.add(1, large("FEAR 7, Watchgoblin jar"), at=(40, 60), facing=0)
    battle.act(OWN, "charge", dice={"cou": [2]})
    assert battle.table.has(count, "watchgoblin-jar") is kept


def test_the_cauldron_serves_nobody_who_touches_only_a_corner():
    battle, dwarves = Battle(), {"people": "tir-na-bor"}
    battle.add(0, card(count=5, **dwarves), hero("The cauldron of Hyffaid", **dwarves), at=(40, 60), front=3)
    battle.table.state.phase = Phase.RALLYING
    assert sum(one.target is not None for one in battle.moment(Hook.STRATEGY, until="cauldron").options) == 3
