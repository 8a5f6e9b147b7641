import pytest

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.mystics import Eyes
from aarklash.editions.ragnarok.rules.dice import test_of as spec_of
from aarklash.editions.ragnarok.rules.fear import dread
from aarklash.editions.ragnarok.rules.wounds import wound
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.measures import wound_levels
from aarklash.kernel.effects import Until
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.fights import (
    aims,
    beset,
    blow,
    devastations,
    dice,
    fight,
    hero,
    losses,
    passed,
)
from tests.stage import Say, bow, scenery

OWN, ENEMY = 10_000, 10_001

HIT = {"att": [4], "parry": [1]}


def strengths(battle):
    return [sum(value for _, value in one["terms"]) for one in battle.events("damage", "damage-altered")]


@scene("kayl-kartan", expect=[3, 7])
def test_kayl_kartan_has_one_more_attack_by_his_name(battle):
    blow(battle, card(name="Kayl Kartan"), card("RES 9"), att=[4, 4], parry=[1], damage=[2, 2])
    return strengths(battle)


@scene("sasia-samaris", expect=[7, 7])
def test_sasia_samaris_has_two_more_attacks(battle):
    sasia = card(name="Sasia Samaris", capacities=["Sasia Samaris"])
    blow(battle, sasia, card("RES 9"), att=[1, 4, 4], parry=[1], damage=[2, 2])
    return strengths(battle)


@scene("the-enraged", expect=[1, 0])
def test_only_the_first_damage_roll_of_the_enraged_has_two_dice(battle):
    rolls = {"att": [(4, 4)], "parry": [1], "damage": [(1, 4), 2] if battle.strict else []}
    blow(battle, hero("The Enraged"), card(), say=[dice(0, 2, 0), aims(5)], **rolls)
    return battle.wounds()


@scene("the-rage-of-the-desert", expect=({0}, True))
def test_a_mutated_arkeon_only_attacks_and_never_tires(battle):
    battle.clash(hero(name="Arkeon Sanath"), card())
    assert not battle.table.modify(Hook.RELENTLESS, 0, 0)
    battle.table.gain(0, "mutated", Until.ROUND, 1, "str")
    options = fight(battle, say=[dice(1, 0, 1)], until="dice").options
    return {one.values[1] for one in options if one.verb == "dice"}, battle.table.modify(Hook.RELENTLESS, 0, 0) > 20


@scene("master-shot", expect=([1], [0]))
def test_a_bard_has_one_master_shot(battle):
    battle.clash(card("AIM 3", name="Bard of Alahan", weapon=bow(3)), hero(), 10)
    battle.fire(OWN, dice={"aim": [4], "damage": [(2, 4) if battle.strict else 2]})
    first = battle.wounds()
    battle.table.update_unit(OWN, did=())
    battle.fire(OWN, dice={"aim": [4], "damage": [2]})
    return first, battle.wounds()


@scene("bran-o-kor-s-blood", expect=(5, 1))
def test_a_mystic_warrior_turns_str_into_att(battle):
    battle.clash(card("Bran-Ô-Kor's Blood"), card())
    fight(battle, say=[Say("trade-strength", values=(2,))], until="dice")
    return battle.table.value(0, Stat.ATT), battle.table.value(0, Stat.STR)


def test_a_mystic_warrior_trades_nothing_in_water():
    battle = Battle(scenery=[scenery(40, 60, 20, 20, look="water", ground="encumbered")])
    battle.clash(card("Bran-Ô-Kor's Blood"), card())
    with pytest.raises(AssertionError, match="never asked: trade-strength"):
        fight(battle, say=[dice(1, 0, 1), dice(0, 0, 1)], until="trade-strength")


@scene("the-armripper", expect=[1])
def test_the_armripper_rolls_again_on_a_two(battle):
    blow(battle, card(name="Black Troll"), card(), **HIT, damage=[2, 4])
    return losses(battle)


def _bereaved(battle, faces):
    battle.clash(card(count=6, name="Danu warrior"), card(), 30)

    def kill_two(field):
        for one in (0, 1):
            yield from wound(field, one, 1)

    battle.rule(kill_two, dice={"the-earth-lovers": [faces]})
    feared = dread(battle.table, OWN, ENEMY)
    return battle.table.value(2, Stat.STR), feared and feared.fear


@scene("the-earth-lovers", expect=(6, 6))
def test_danu_warriors_go_into_spasm_after_their_losses(battle):
    return _bereaved(battle, (4, 5, 1, 1))


def test_too_few_faces_transform_nobody():
    assert _bereaved(Battle(), (4, 3, 1, 1)) == (3, None)


def test_the_spasm_ends_after_a_whole_quiet_round():
    _bereaved(battle := Battle(), (4, 5, 1, 1))
    battle.moment(Hook.UPKEEP)
    assert battle.table.has(2, "spasm-warrior")
    battle.table.update_unit(OWN, did=())
    battle.moment(Hook.UPKEEP)
    assert not battle.table.has(2, "spasm-warrior")


def _blow_gas(battle, gas):
    battle.table.state.phase = Phase.DIVINATION
    battle.moment(Hook.PHASE_BEGINS, say=[Say("gas", name=gas)])


@scene("the-no-dan-kar-cleaners", expect=[0, -1, 0])
def test_a_stinging_cloud_spares_the_blowers_and_the_dead(battle):
    battle.clash(card(count=2, name="Goblin gas-blower"), [card(), card("Living-dead")])
    _blow_gas(battle, "stinging-cloud")
    return [sum(dict(spec_of(battle.table, one, Stat.ATT).on_die).values()) for one in (0, 2, 3)]


def test_a_frenzy_vapour_leaves_no_die_in_defence():
    (battle := Battle()).clash(card(name="Goblin gas-blower"), card())
    _blow_gas(battle, "frenzy-vapour")
    fight(battle, say=[dice(0, 0, 1)], att=[1])
    assert [(one["attack"], one["defence"]) for one in battle.events("places", subject=1)] == [(1, 0)]


def test_a_veil_of_soot_blinds_all_but_the_blowers():
    (battle := Battle()).clash(card(name="Goblin gas-blower"), card(), 30)
    _blow_gas(battle, "veil-of-soot")
    assert (Eyes(battle.table, 0).sees(1), Eyes(battle.table, 1).sees(0)) == (True, False)


@scene("the-one-who-protects-eternity", expect=[1])
def test_a_grave_guardian_is_the_bane_of_the_dead(battle):
    blow(battle, card(name="Wolfen grave guardian"), card("Living-dead"), **HIT, damage=[3])
    return battle.wounds()


@pytest.mark.parametrize(("people", "wounds"), [("dirz", 1), ("no-dan-kar", 1), ("drune", 1), ("sessairs", 0)])
def test_a_grave_guardian_is_the_bane_of_three_peoples(people, wounds):
    blow(battle := Battle(), card(name="Grave guardian"), card(people=people), **HIT, damage=[3])
    assert battle.wounds() == [wounds]


@scene("the-scorpion-claws", expect=([1], [1], True))
def test_scorpion_claws_add_one_to_the_dice_of_a_charge(battle):
    battle.clash(card(name="Skorize warrior"), card())
    battle.table.update_unit(OWN, charged=(ENEMY,))
    fight(battle, say=[dice(1, 0, 1), aims(8)], **HIT, damage=[3])
    return passed(battle, "att"), battle.wounds(), battle.table.has(0, "fierce")


def test_scorpion_claws_need_an_infantry_base():
    (battle := Battle()).clash(card(name="Skorize warrior"), card(base="cavalry"))
    battle.table.update_unit(OWN, charged=(ENEMY,))
    assert not spec_of(battle.table, 0, Stat.ATT, about=About(1, melee=True)).on_die


@scene("the-life-stealers", expect=(2, [1], 0))
def test_a_spectre_heals_by_an_overkill(battle):
    battle.clash(card("STR 14", name="Spectre of Acheron"), card())
    battle.table.update(0, wounds=int(battle.strict))
    fight(battle, say=[dice(1, 0, 1)], **HIT, damage=[4])
    return wound_levels(battle.table, 0), losses(battle), battle[0].wounds


@pytest.mark.parametrize(("verb", "outcome"), [("steal-life", (0, 0)), ("strike-on", (1, 1))])
def test_a_spectre_heals_or_devastates(verb, outcome):
    beset(battle := Battle(), card("STR 14", name="Spectre of Acheron"), card(count=2))
    battle.table.update(0, wounds=1)
    attacks = [4, 1][: 1 + outcome[1]]
    fight(battle, say=[dice(1, 0, 2), Say(verb)], att=attacks, parry=[(1, 1)], damage=[4])
    assert (battle[0].wounds, len(devastations(battle))) == outcome


def test_a_spectre_charges_through_a_wall():
    battle = Battle(scenery=[scenery(48, 60, 2, 100)])
    battle.clash(card(name="Spectre of Acheron"), card(), 15)
    battle.act(OWN, "charge")
    assert battle.unit(OWN).engaged
