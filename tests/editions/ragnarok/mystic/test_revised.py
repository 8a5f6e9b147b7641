"""The revised spells and miracles that act on fighters. The mystic is fighter 0."""

from functools import partial
from unittest.mock import patch

import pytest

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.mystic.mystics import suits, touches
from aarklash.editions.ragnarok.rules.fear import dread
from aarklash.editions.ragnarok.rules.wounds import inflict, slay
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.fights import dice, fight, hero, losses, passed
from tests.editions.ragnarok.mystic.adepts import call, cast, held, hold, incant, mage, offered, pray, priest, problems
from tests.stage import Say

GIANT = {"size": "very-large", "character": True}


def against(battle, spell, enemy=None, gap=8, **reserve):
    battle.clash(mage(spell, line="POW 9", name="Enoch the Elementalist", character=True), enemy or hero(), gap)
    hold(battle, 0, **reserve)


def beside(battle, spell, friend, **reserve):
    """His friend is fighter 1, and a distant enemy fighter 2."""
    battle.add(0, mage(spell, line="POW 9", character=True), at=(40, 60))
    battle.add(0, friend, at=(40, 62.5))
    battle.add(1, card(), at=(100, 60))
    hold(battle, 0, **reserve)


def succeed(battle, target=None, *say, **rolls):
    incant(battle, say=[cast(target=target), *say], dice={"pow": [5], **rolls})


def targets(battle):
    return [target for _, target in offered(incant_until(battle))]


def incant_until(battle):
    with patch.object(battle, "strict", False):
        return incant(battle, until="spell")


def strike(battle, victim, strength, *faces):
    terms = [("stat.str", strength)]
    battle.rule(lambda field: inflict(field, None, [victim], terms, About()), dice={"damage": faces})


def columns(battle):
    return [sum(value for _, value in one["terms"]) for one in battle.damage()]


@scene("asphyxia", expect=(2, [-2, 2, 6, 6], 3))
def test_asphyxia_worsens_for_as_long_as_it_is_kept_up(battle):
    against(battle, "Asphyxia", card(**GIANT), air=10)
    succeed(battle)
    weakened, read = battle.table.value(1, Stat.ATT), []
    for _ in range(5):
        battle.table.update(0, did=())
        able = held(battle, 0) > 0
        battle.moment("strategy", say=[Say("maintain")] * able, dice={"damage": [1] * able})
        read += columns(battle)
    return weakened, read, battle.table.value(1, Stat.ATT)


@pytest.mark.parametrize(
    ("spell", "line", "fields"),
    [
        ("Asphyxia", "Possessed", {}),
        ("Asphyxia", "Being of Light/1", {}),
        ("Cold Blood", "Living-dead", {}),
        ("Cold Blood", "", {"name": "Fire elemental"}),
        ("Cenacle of the Damned", "", {"cost": 31}),
        ("Voluptuous Seduction", "", {}),
        ("Excommunication", "", {}),
    ],
)
def test_those_whom_a_spell_cannot_touch(spell, line, fields):
    battle = Battle()
    against(battle, spell, card(line, **fields), air=2, water=3, darkness=3, fire=1)
    assert targets(battle) == []


@scene("cenacle-of-the-damned", expect=(-2, []))
def test_the_cenacle_hinders_both(battle):
    against(battle, "Cenacle of the Damned", gap=0, darkness=3)
    succeed(battle)
    fight(battle, say=[dice(1, 0, 2), dice(0, 0, 2)])
    penalty = dict(battle.tests("ini", subject=1)[0]["terms"]).get("effect.cenacle-of-the-damned")
    battle.phase("mana")
    return penalty, battle.events("recovers")


def test_the_cenacle_ends_with_either_of_them():
    for fallen in (0, 1):
        battle = Battle()
        battle.clash(mage("Cenacle of the Damned", "Mana Dart", line="POW 9"), card(count=3), 8)
        hold(battle, 0, darkness=5)
        incant(battle, say=[cast("cenacle-of-the-damned")], dice={"pow": [5]})
        victim = battle.events("invokes")[0]["target"]
        assert targets(battle) == []
        battle.rule(partial(slay, victim=victim * fallen))
        assert targets(battle) if fallen else not battle.table.has(victim, "cenacle-of-the-damned")


@scene("cold-blood", expect=[(1, True), (1, True), (2, True), (2, False)])
def test_cold_blood_wounds_on_a_6_and_ends_on_a_1(battle):
    against(battle, "Cold Blood", water=3)
    succeed(battle, **{"cold-blood": [6]})
    battle.phase("movement")
    seen = [(battle[1].wounds, battle.table.has(1, "cold-blood"))]
    for face in (5, 6, 1):
        battle.table.update(1, did=())
        battle.phase("movement", dice={"cold-blood": [face]})
        seen.append((battle[1].wounds, battle.table.has(1, "cold-blood")))
    return seen


@scene("excommunication", expect=(2, 3))
def test_the_excommunicated_is_not_counted_when_griffins_charge(battle):
    own, enemy = battle.clash(mage("Excommunication", people="akkylannie"), card("FEAR 6", 3), 8)
    hold(battle, 0, fire=1)
    succeed(battle)
    return tuple(dread(battle.table, enemy, own, style).domination for style in ("charged", "charge"))


@scene("symbiotic-attack", expect=([9], [5], [1]))
def test_a_6_of_the_symbiotic_attack_kills(battle):
    against(battle, "Symbiotic Attack", card(**GIANT), darkness=5)
    succeed(battle, 1, Say("intensity", values=(9, 2, 9)), damage=[6], **{"def": [5]})
    return [one["difficulty"] for one in battle.tests("def")], columns(battle), losses(battle)


@scene("voluptuous-seduction", expect=[0])
def test_the_seduced_only_defends(battle):
    against(battle, "Voluptuous Seduction", gap=0, air=2)
    succeed(battle)
    fight(battle, say=[dice(0, 0, 2)])
    return [one["attack"] for one in battle.events("places", subject=1)]


def doll(battle, strength):
    battle.clash(priest("Enchantment of the Doll"), hero("DIS 1"), 8)
    rolls = {"faith": [5], "dis": [(2, 2)], "damage": [1]}
    pray(battle, 0, 2, say=[call(), Say("intensity", values=(strength, 2, 6))], dice=rolls)
    return [one["difficulty"] for one in battle.tests("dis")] + columns(battle)


@scene("enchantment-of-the-doll", expect=[8, 4])
def test_the_arm_of_the_doll(battle):
    return doll(battle, 4)


def test_the_other_parts_of_the_doll():
    assert [doll(Battle(), strength) for strength in (0, 6, 8)] == [[10, 0], [6, 6], [4, 8]]


@scene("chitinous-eruption", expect=(5, [0], [], [1]))
def test_chitin_protects_until_the_last_round_ends(battle):
    beside(battle, "Chitinous Eruption", card(), darkness=2)
    succeed(battle, 1)
    res = battle.table.value(1, Stat.RES)
    strike(battle, 1, 5, 4)
    wounds = battle.wounds()
    battle.moment("upkeep")
    early, battle.table.state.round = losses(battle), 6
    battle.moment("upkeep")
    return res, wounds, early, losses(battle)


def blood(battle, *rolls):
    beside(battle, "Danu's Blood", hero(), earth=3)
    succeed(battle, 1)
    taken = []
    for strength, face in rolls:
        strike(battle, 1, strength, face)
        taken.append((*battle.wounds(), battle[1].wounds))
    return taken


@scene("danu-s-blood", expect=[(0, 0), (1, 0), (1, 1)])
def test_danus_blood_spares_the_first_wound_alone(battle):
    return blood(battle, (3, 1), (3, 5), (3, 5))


def test_example_5218_two_wounds_count_as_one():
    assert blood(Battle(), (13, 5)) == [(2, 1)]


@scene("fulminating-possession", expect=(True, True))
def test_fulminating_possession(battle):
    beside(battle, "Fulminating Possession", card(), fire=3)
    succeed(battle, 1)
    return battle.table.has(1, "possessed"), battle.table.has(1, "bravery")


@scene("incandescent-chastisement", expect=[1])
def test_a_double_6_of_the_chastisement_kills(battle):
    against(battle, "Incandescent Chastisement", card("RES 20", **GIANT), gap=0, fire=2)
    succeed(battle)
    say = [dice(1, 0, 4), dice(0, 1, 1)]
    fight(battle, say=say, att=[5], parry=[(1, 1, 1, 1)], damage=[(6, 6)])
    return losses(battle)


@scene("spirit-of-the-buffalo", expect=(True, []))
def test_the_buffalo_charges_without_fear(battle):
    battle.add(0, mage("Spirit of the Buffalo", line="POW 9"), at=(30, 57))
    orc, _ = battle.clash(hero(people="bran-o-kor"), card("FEAR 9"), 12)
    hold(battle, 0, earth=1)
    succeed(battle, 1)
    battle.act(orc, "immobile")
    return bool(battle.unit(orc).charged), battle.events("fears")


@scene("the-sad-gaze", expect=(True, 3))
def test_the_sad_gaze_makes_him_buy_his_die(battle):
    against(battle, "The Sad Gaze", card(), gap=0, light=4)
    battle.moment("strategy")
    assert not battle.events("invokes")
    battle.table.update(0, wounds=1)
    battle.moment("strategy", say=[cast()], dice={"pow": [5]})
    fight(battle, say=[dice(1, 0, 1), dice(0, 0, 3)])
    return battle.table.has(0, "possessed"), battle[0].spent


@scene("tenebrous-eye", expect=(True, [0]))
def test_the_tenebrous_eye_is_a_weak_spot(battle):
    against(battle, "Tenebrous Eye", darkness=2)
    succeed(battle)
    aware = battle.table.has(0, "consciousness")
    strike(battle, 0, 0, 6)
    return aware, losses(battle)


def cure(battle, spell, wounds, **reserve):
    beside(battle, spell, hero(), **reserve)
    battle.table.update(1, wounds=wounds)


@scene("ointment-of-cure", expect=0)
def test_the_ointment_heals_only_a_single_wound(battle):
    cure(battle, "Ointment of Cure", 1, earth=2)
    battle.table.update(0, wounds=2)
    succeed(battle, 1)
    assert targets(battle) == []
    return battle[1].wounds


@scene("pearl-of-purification", expect=1)
def test_the_pearl_heals_a_wound(battle):
    cure(battle, "Pearl of Purification", 2, water=2)
    succeed(battle, 1)
    return battle[1].wounds


@scene("primordial-humus", expect=0)
def test_the_humus_is_cast_twice_as_a_phase_begins(battle):
    cure(battle, "Primordial Humus", 2, darkness=4)
    battle.phase("combat", say=[cast(), cast()], dice={"pow": [5, 5]})
    return battle[1].wounds


def difficulties(spell):
    found = []
    for wounds in (1, 2, 3):
        beside(battle := Battle(), spell, card(**GIANT), water=2, darkness=2)
        battle.table.update(1, wounds=wounds)
        succeed(battle, 1)
        found.append(battle.tests("pow")[0]["difficulty"])
    return found


def test_example_5246_the_pearl_is_3_harder_for_each_wound():
    assert difficulties("Pearl of Purification") == [6, 9, 12]


def test_example_5260_the_humus_is_2_harder_for_each_wound():
    assert difficulties("Primordial Humus") == [6, 8, 10]


@scene("transfer-of-agony", expect=(1, [1]))
def test_the_transfer_of_agony_stops_when_it_kills(battle):
    beside(battle, "Transfer of Agony", card(), darkness=2)
    battle.table.update(0, wounds=2)
    succeed(battle, 1)
    return battle[0].wounds, losses(battle)


def left_on_the_enemy(battle):
    return [one.effect for one in battle.unit(10_001).effects]


@scene("dissipation", expect=["leaden-sky"])
def test_dissipation_spares_a_ritual(battle):
    against(battle, "Dissipation", fire=2)
    for one in ("leaden-sky", "hide-of-slate"):
        battle.table.gain(10_001, one)
    succeed(battle, 1)
    return left_on_the_enemy(battle)


@scene("temporal-grasp", expect=["hide-of-slate"])
def test_temporal_grasp_ends_a_miracle(battle):
    battle.clash(priest("Temporal Grasp"), hero(), 8)
    for one in ("hide-of-slate", "hallowed-edge"):
        battle.table.gain(10_001, one)
    pray(battle, 0, 2, say=[call(target=1)], dice={"faith": [5]})
    return left_on_the_enemy(battle)


@scene("animation-of-the-living-dead", expect=(4, []))
def test_each_loss_is_reanimated_once(battle):
    battle.add(0, mage("Animation of the Living-dead", line="POW 9"), at=(30, 60))
    dead, _ = battle.clash(card("Living-dead", 4), card(), 40)
    hold(battle, 0, darkness=8)
    for one in (1, 2):
        battle.rule(partial(slay, victim=one))
    succeed(battle, dead, Say("intensity", values=(2, 4, 8)))
    battle.table.update(0, did=())
    return len(battle.unit(dead).members), targets(battle)


@scene("morbid-division", expect=([1], ["Morbid puppet", "Morbid puppet", "Mage"]))
def test_an_angel_becomes_two_summoned_puppets(battle):
    beside(battle, "Morbid division", card(name="Morbid angel"), darkness=1)
    succeed(battle, 1)
    return losses(battle), [battle[one].name for one in battle.table.unit_of(0).members]


@scene("stone-of-survival", expect=([0, 1], 0, [4]))
def test_the_stone_buys_a_second_parry_and_recovers_its_gems(battle):
    battle.clash(hero(artefacts=["Stone of Survival"]), card())
    battle.moment("mustered")
    fight(battle, say=[dice(1, 1, 0), dice(0, 0, 2)], att=[5], parry=[(1, 1), 5])
    parries, wounds = passed(battle, "def"), battle[0].wounds
    battle.phase("mana", dice={"pow": [4]})
    return parries, wounds, [one["count"] for one in battle.events("stores")]


@scene("the-companion-of-torments", expect=([7], 1))
def test_suffering_beyond_six_is_faith(battle):
    battle.clash(priest("Rebuke", artefacts=["The companion of torments"]), card(count=9), 2)
    battle.add(1, card(), at=(100, 60))
    centre = min(range(1, 10), key=lambda one: abs(battle[one].pose.y - 60))
    for one in {*range(1, 11)} - {centre}:
        battle.rule(partial(slay, victim=one))
    battle.phase("mana")
    pray(battle, 0, 1, say=[call()], dice={"faith": [4], "damage": [1]})
    return [one["total"] for one in battle.tests("faith")], battle[0].faith


@pytest.mark.parametrize(
    ("bearer", "rule"),
    [
        (hero("Living-dead", artefacts=["Stone of Survival"]), "no-stone"),
        (mage(elements=("water",), character=True, artefacts=["Stone of Survival"]), "no-stone"),
        (priest(character=True, artefacts=["The companion of torments"]), "cult"),
        (mage("Cold Blood", elements=("water",)), "bearer"),
        (hero(capacities=["Thermo-compressor"]), "no-steam-equipment"),
    ],
)
def test_who_may_not_have_a_card(bearer, rule):
    assert rule in problems(bearer)


def test_the_doll_meets_a_troopers_commander_and_the_loss_of_the_chief():
    battle = Battle()
    battle.clash(priest("Enchantment of the Doll"), [card("DIS 1"), hero("DIS 6, Leadership/10")], 8)
    battle.table.update_camp(1, bereft=1)
    pray(battle, 0, 2, say=[call(target=1), Say("intensity", values=(4, 2, 6))], dice={"faith": [5], "dis": [3]})
    assert battle.tests("dis")[0]["terms"] == (("source.commander-dis", 6), ("source.chief-lost", -1))


def test_the_living_dead_have_no_discipline_rate_to_be_possessed_by():
    battle = Battle()
    battle.clash([mage("Fulminating Possession"), card("DIS 3, Living-dead")], card(), 30)
    assert [suits(battle.table, 0, "fulminating-possession", one) for one in (0, 1)] == [True, False]


def test_contact_range_crosses_a_gap_in_close_ranks_but_no_corner_and_no_fighter():
    battle = Battle()
    battle.add(0, mage(), card(character=True, base="cavalry"), card("", 7), at=(40, 60), front=3)
    field, own = battle.table, battle.table.box(0)
    reached = [own.local(field.box(one).x, field.box(one).y) for one in range(1, 9) if touches(field, 0, one)]
    assert sorted((round(ahead), round(beside)) for ahead, beside in reached) == [(-5, 0), (-1, -2), (0, 2)]
