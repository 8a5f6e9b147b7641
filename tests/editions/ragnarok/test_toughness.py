import pytest

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.abilities.stimulants import mutagenic_price, points_of, toxic_price
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.wounds import bury, inflict, wound
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.command import led_terms, obeys
from aarklash.editions.ragnarok.units.measures import combat_dice, domination, mov, wound_levels
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.fights import FIRST, blow, dice, fight, hero, large, losses, rolled
from tests.stage import Say, gems


def struck(battle, attacker, defender, *damage, **rolls):
    blow(battle, attacker, defender, att=[4], parry=[1], damage=damage, **rolls)
    return battle.wounds()


def bulk(battle, line):
    unit = battle.add(0, card(line), at=(40, 60))
    return wound_levels(battle.table, 0), combat_dice(battle.table, 0), domination(battle.table, unit)


def values(battle, stat, fighters):
    return [battle.table.value(one, stat) for one in fighters]


def boost(stat, points):
    return Say("boost", name=stat, values=(points,))


@scene("enormous", expect=(3, 3, 3))
def test_enormous(battle):
    return bulk(battle, "Enormous")


@scene("colossal", expect=(4, 4, 4))
def test_colossal(battle):
    return bulk(battle, "Colossal")


@scene("gigantic", expect=(5, 5, 5))
def test_gigantic(battle):
    return bulk(battle, "Gigantic")


@scene("hard-boiled", expect=[0])
def test_hard_boiled_reads_one_row_higher(battle):
    return struck(battle, card(), card("Hard-boiled"), 4)


@scene("bane", expect=[1])
def test_bane_reads_one_row_lower(battle):
    return struck(battle, card("Bane/Acheron"), card(people="acheron"), 3)


def test_bane_spares_others_and_cancels_hard_boiled():
    assert struck(Battle(), card("Bane/Acheron"), card(people="dirz"), 3) == [0]
    found = [struck(Battle(), card("Bane/Acheron"), card("Hard-boiled", people="acheron"), face) for face in (3, 4)]
    assert found == [[0], [1]]


@scene("survival-instinct", expect=[])
def test_survival_instinct_cancels_a_damage_roll_on_a_six(battle):
    return struck(battle, card(), card("Survival instinct"), survival_instinct=[6])


@scene("sacred-armour", expect=[])
def test_sacred_armour_cancels_a_damage_roll_on_a_five(battle):
    return struck(battle, card(), card(equipment=["Sacred armour"]), sacred_armour=[5])


def test_example_5936_the_likelier_save_is_rolled_first():
    battle, victim = Battle(), card("Survival instinct", equipment=["Sacred armour"])
    assert struck(battle, card(), victim, 4, sacred_armour=[4], survival_instinct=[5]) == [1]
    assert [one["name"] for one in battle.events("saves")] == ["sacred-armour", "survival-instinct"]


def test_sacred_armour_and_its_immunity_are_one_save():
    victim = card("Immunity/Exceptional Wounds", equipment=["Sacred armour"])
    assert struck(Battle(), card(), victim, 4, immunity=[4]) == [1]


@scene("sacred-weapons", expect=[5])
def test_a_sacred_weapon_halves_res_rounding_up(battle):
    struck(battle, card(equipment=["Sacred weapon"]), card("RES 9"), 4)
    return [sum(value for _, value in one["against"]) for one in battle.events("damage")]


@scene("sword-axes", expect=[1])
def test_a_sword_axe_rolls_a_five_again(battle):
    return struck(battle, card(equipment=["Sword-axe"]), card("RES 16"), 5, 2)


@scene("immunity", expect=[0])
def test_immunity_of_the_head_spoils_low_rolls(battle):
    return struck(battle, card("STR 14"), card("Immunity/Head"), 3)


@pytest.mark.parametrize(("part", "highest"), [("Head", 3), ("Torso", 2), ("Arms and Legs", 1), ("Legs", 1)])
def test_each_part_of_the_body_spoils_its_own_faces(part, highest):
    found = [struck(Battle(), card("STR 12"), card(f"Immunity/{part}"), face) for face in (highest, highest + 1)]
    assert [bool(wounds) for (wounds,) in found] == [False, True]


def test_immunity_to_fear_and_to_what_the_game_lacks():
    (battle := Battle()).clash(card("Immunity/Fear"), card("Immunity/Fire"))
    assert [battle.table.modify(Hook.FEARLESS, one, False) for one in (0, 1)] == [True, False]
    assert not battle.table.edition.enforces("Immunity/Encumbered ground")


@pytest.mark.parametrize(("element", "targeted"), [("Fire", False), ("Air", True)])
def test_immunity_to_an_element_keeps_off_the_enemy_spells_of_that_element(element, targeted):
    magician = card("POW 4", rank="initiate", elements=["fire"], spells=["Burst of Cinders", "Mana Dart"])
    (battle := Battle()).clash(magician, card(f"Immunity/{element}"), gap=10)
    battle.table.update(0, gems=gems(fire=6))
    asked = battle.play(step("mystic.turn", 0, "spell"), phase=Phase.SECOND_FIRING, until="spell")
    offered = {one.name for one in asked.options if one.target == 1}
    assert offered == {"mana-dart", *["burst-of-cinders"] * targeted}


@scene("regeneration", expect=(2, 2))
def test_example_5932_three_zombies_fall_and_lose_their_dice_and_one_rises(battle):
    battle.clash(card(count=5), card("Regeneration/5, Living-dead", 5))
    rolls = {"ini": FIRST, "att": [(4,) * 5, (1, 1)], "damage": [(4, 4, 4, 2, 2)], "regeneration": [(2, 4, 6)]}
    battle.combat(dice=rolls)
    return rolled(battle, "att", 1), len(losses(battle))


def test_those_shot_down_outside_a_fray_regenerate_in_the_combat_phase():
    (battle := Battle()).clash(card(), large("Regeneration/4", 2), gap=20)
    for victim in (1, 2):
        battle.rule(lambda field, victim=victim: wound(field, victim, 5, 0), phase=Phase.FIRST_FIRING)
    assert losses(battle) == []
    battle.combat(dice={"regeneration": [(4, 3), 6]})
    assert (losses(battle), battle[1].wounds) == ([2], 0)


@scene("ephemeral", expect=([1, 0], 1))
def test_the_ephemeral_wither_until_the_die_fails(battle):
    battle.clash(hero("Ephemeral/5, RES 20"), card(), gap=20)
    battle.moment(Hook.UPKEEP, dice={"ephemeral": [5, 6, 4], "damage": [4, 3]})
    return battle.wounds(), battle[0].wounds


def test_the_ephemeral_never_regenerate():
    assert struck(battle := Battle(), card(), card("Ephemeral/6, Regeneration/2"), 4) == [1]
    assert losses(battle) == [1]


@scene("personal-enemy", expect=(0, ["fencer", "leadership"], True))
def test_killing_a_personal_enemy_heals_and_teaches(battle):
    battle.clash(hero("Personal enemy/Melmoth"), hero("Fencer, War-horse, Leadership/10", name="Melmoth"))
    battle.table.update(0, wounds=2)
    asked = battle.rule(lambda field: wound(field, 1, 3, 0), until="spoils")
    battle.go_on()
    return battle[0].wounds, asked and [one.name for one in asked.options], battle.table.has(0, "fencer")


def test_a_personal_enemy_who_fails_to_regenerate_counts_as_killed():
    (battle := Battle()).clash(hero("Personal enemy/Melmoth"), hero("Regeneration/5", name="Melmoth"))
    battle.rule(lambda field: wound(field, 1, 3, 0))
    assert not battle.table.has(0, "regeneration")
    battle.rule(lambda field: bury(field, [1]))
    assert battle.table.kit(0).find("regeneration").x == 5


@scene("concentration", expect=([4] * 4, [4] * 4))
def test_the_troops_of_a_unit_concentrate_alike_even_out_of_contact(battle):
    unit = battle.add(0, card("Concentration/2 (ATT DEF)", 4), at=(40, 60), front=2)
    battle.add(1, card(count=2), before=unit, front=2)
    fight(battle, say=[boost("att", 1), boost("def", 1)], until="dice")
    return values(battle, Stat.ATT, range(4)), values(battle, Stat.DEF, range(4))


def test_concentration_helps_the_test_at_hand_and_is_not_lent():
    battle = Battle()
    own = battle.add(0, hero("DIS 5, Leadership/20, Concentration/2 (DIS)"), at=(40, 60))
    led = battle.add(0, card(count=2), at=(40, 70))
    battle.table.update_camp(0, chief=None)
    battle.rule(lambda field: obeys(field, own, "run", 9), say=[boost("dis", 2)], dice={"dis": [2]})
    assert battle.events("test-passed")
    assert sum(value for _, value in led_terms(battle.table, led, Stat.DIS)[0]) == 5


def test_concentration_raises_mov_before_a_move_and_res_under_fire():
    unit, _ = (battle := Battle()).clash(card("Concentration/3 (MOV RES)"), card(), gap=40)
    battle.act(unit, "march", say=[boost("mov", 1)], until="move")
    battle.go_on()
    shot = About(style="shot")
    battle.rule(
        lambda field: inflict(field, 1, [0], [("source.weapon", 1)], shot), say=[boost("res", 2)], dice={"damage": [4]}
    )
    assert (mov(battle.table, unit), battle.wounds()) == (11, [0])


@pytest.mark.parametrize(("cost", "points"), [(1, 1), (300, 1), (301, 2), (600, 2)])
def test_example_5756_and_5954_a_point_for_each_300_ap_begun(cost, points):
    (battle := Battle()).clash([card("Mutagenic/0, Toxic/0", cost=cost), hero(cost=300)], card(), gap=20)
    assert [points_of(battle.table, 0, one) for one in ("mutagenic", "toxic")] == [points, points]


def test_what_a_point_affects():
    assert [mutagenic_price(x, 30) for x in range(-2, 6)] == [2, 3, 6, 10, 30, 60, 90, 120]
    assert [toxic_price(x, 30) for x in range(12)] == [3, 3, 6, 6, 10, 10, 30, 30, 60, 60, 90, 90]


def test_example_5786_each_mutagenic_value_in_a_unit_is_paid_for_apart():
    battle = Battle()
    staff = [card("Mutagenic/0", role=role) for role in ("musician", "standard-bearer")]
    battle.add(0, card("Mutagenic/-1", 20), *staff, hero("Mutagenic/1", cost=100), at=(40, 60))
    asked = battle.moment(Hook.STRATEGY, until="doses")
    assert [one.values for one in asked.options[1:]] == [(20, 2), (2, 1), (1, 1)]
    battle.go_on(say=[Say("dose", 22)], dice={"mutagenic": [2, 3]})
    assert [battle.table.has(one, "mutagen") for one in (0, 20, 21, 22)] == [False, True, True, True]


@scene("mutagenic", expect=([5] * 4, [4] * 4))
def test_example_5798_a_mutagenic_roll_raises_every_halberdier_alike(battle):
    unit = battle.add(0, card("Mutagenic/-1", 4), at=(40, 60), front=2)
    battle.add(1, card(count=2), before=unit, front=2)
    battle.moment(Hook.STRATEGY, dice={"mutagenic": [4]})
    fight(battle, say=[boost("att", 2), boost("str", 1)], until="dice")
    return values(battle, Stat.ATT, range(4)), values(battle, Stat.STR, range(4))


@pytest.mark.parametrize(("x", "face", "points"), [(-1, 2, 0), (-1, 3, 2), (2, 1, 0), (2, 6, 8)])
def test_a_mutagenic_roll_of_one_or_less_fails(x, face, points):
    (battle := Battle()).clash(card(f"Mutagenic/{x}"), card(), gap=20)
    battle.moment(Hook.STRATEGY, dice={"mutagenic": [face]})
    assert battle.events("mutagen-roll")[0]["points"] == points


def test_too_few_points_go_to_the_unit_nearest_the_enemy():
    battle = Battle()
    for x in (10, 50):
        battle.add(0, card("Toxic/1", 10), at=(x, 60))
    battle.add(1, card(), at=(90, 60))
    battle.moment(Hook.STRATEGY)
    assert [battle.table.has(one, "envenomed") for one in (0, 10, 19)] == [False, True, True]


def poisoned(battle, victim, *damage):
    battle.clash(card("Toxic/7", 1), victim)
    battle.moment(Hook.STRATEGY)
    fight(battle, say=[dice(1, 0, 1)], att=[4], parry=[1], damage=damage)
    return battle.wounds()


@scene("toxic", expect=[0, 1])
def test_a_roll_that_does_not_kill_is_followed_by_the_poison(battle):
    return poisoned(battle, card(), 3, 3)


@pytest.mark.parametrize(("line", "face"), [("", 4), ("Living-dead", 3), ("Construct", 3), ("Immunity/Toxic", 3)])
def test_no_poison_after_a_kill_or_on_the_immune(line, face):
    assert len(poisoned(Battle(), card(line), face)) == 1


def test_poison_follows_a_wound_once():
    assert poisoned(Battle(), large(), 4, 2) == [1, 0]


@pytest.mark.parametrize("line", ["", "Survival instinct"])
def test_example_5936_a_goblin_character_has_survival_instinct_once(line):
    battle, goblin = Battle(), card(line, people="no-dan-kar", character=True)
    battle.clash(card(), goblin, 10)
    shot = (0, [1], [("source.weapon", 3)], About(style="shot"))
    battle.rule(lambda field: inflict(field, *shot), dice={"survival-instinct": [5], "damage": [1]})
    assert [one["name"] for one in battle.events("saves")] == ["survival-instinct"]
