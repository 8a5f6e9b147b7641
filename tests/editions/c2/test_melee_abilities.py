import pytest

from aarklash.editions.skirmish.rules.wounds import hit, suffer
from tests.editions.c2.test_combat import INI, at, parries, places
from tests.scenes import scenes_of
from tests.stage import LEFT, REAR, Say, Stage

scene = scenes_of("c2")
# Fighter 0 wins the Initiative and attacks once.
ONE_BLOW = [places(1, 0, 2), places(0, 1, 1), at(5), parries(0)]


def charge(stage, line, target=""):
    stage.add(0, line, 50)
    stage.add(1, target, 60)
    stage.turn(0, say=[Say("charge", 0, 1)])


def dice_of(stage, say=()):
    """The ways in which fighter 0, who loses the Initiative, may place his dice."""
    decision = stage.combat(say=say, dice={"ini": [2, 5]}, until="dice")
    return sorted(answer.values[:2] for answer in decision.options)


def blow(table):
    return hit(table, 0, 1, [("stat.str", 3)], melee=True)


@scene("additional-limb", expect=(6, 2))
def test_additional_limb_swaps_att_and_def_for_the_round(stage):
    stage.duel("ATT 2, DEF 6, Extra arms")
    stage.combat(say=[Say("adopt"), places(1, 0, 2), places(0, 0, 2)], dice=INI)
    return stage.table.value(0, "att"), stage.table.value(0, "def")


@scene("ambidextrous", expect=1)
def test_ambidextrous_earns_one_die_for_a_blow_however_many_parry_it(stage):
    stage.duel("", "Ambidextrous")
    stage.combat(say=[*ONE_BLOW[:3], parries(2), at(5)], dice={**INI, "att": [3, 1], "def": [(4, 5)]})
    return len(stage.tests("att", subject=1))


def test_a_die_earned_by_the_first_to_strike_is_used_after_the_reprisal():
    stage = Stage(edition="c2")
    stage.duel("Ambidextrous")
    say = [places(1, 2, 0), places(0, 1, 1), at(5), at(5), parries(1)]
    stage.combat(say=say, dice={**INI, "att": [1, 1, 3, 1], "def": [4]})
    assert [test["subject"] for test in stage.tests("att")] == [0, 1, 1, 0]


@scene("assassin", expect=[3, 2])
def test_an_assassins_first_damage_roll_on_his_victim_takes_three_dice(stage):
    charge(stage, "Assassin")
    rolled = []
    for faces in ((1, 2, 3), (1, 2)):
        stage.rule(blow, dice={"damage": [faces]})
        rolled.append(len(stage.damage()[0]["rolls"][0]))
    return rolled


def test_an_assassin_is_immune_to_another():
    stage = Stage(edition="c2")
    charge(stage, "Assassin", "Assassin")
    stage.rule(blow, dice={"damage": [(1, 2)]})
    assert len(stage.damage()[0]["rolls"][0]) == 2


@pytest.mark.parametrize(("options", "faces"), [((), (1, 2)), (("first-edition",), (1, 2, 3))])
def test_only_the_first_editions_assassin_may_strike_another_than_his_victim(options, faces):
    stage = Stage(edition="c2", options=options)
    stage.add(0, "Assassin", 50)
    other, victim = stage.add(1, x=20), stage.add(1, x=60)
    stage.turn(0, say=[Say("charge", 0, victim)])
    stage.rule(blow, dice={"damage": [faces]})
    assert stage.damage(target=other)[0]["rolls"] == (faces,)


@scene("bane", expect="serious")
def test_bane_reads_one_row_lower(stage):
    stage.duel("Bane/Alahan")
    stage.rule(blow, dice={"damage": [(2, 4)]})
    return stage.damage()[0]["harm"]


@scene("born-killer", expect=3)
def test_a_born_killer_has_another_die(stage):
    stage.duel("Natural born killer")
    return sum(dice_of(stage)[0])


@scene("brutal", expect=9)
def test_brutal_rolls_a_5_again_and_a_later_1_stands(stage):
    stage.duel("Brutal")
    say = [*ONE_BLOW[:2], at(9), Say("reroll"), parries(0)]
    stage.combat(say=say, dice={**INI, "att": [5, 1], "damage": [(1, 1)]})
    return stage.tests("att")[0]["total"]


@scene("brutish-charge", expect=[(1, 2), (2, 1), (3, 0)])
def test_a_brutish_charge_gives_an_attack_die_against_its_target(stage):
    charge(stage, "Bestial charge")
    return dice_of(stage)


@scene("concentration", expect=8)
def test_concentration_may_raise_def_once_the_blows_are_known(stage):
    stage.duel("", "Concentration/2 (DEF)")
    say = [*ONE_BLOW[:2], at(8), Say("mutate", values=(2,)), parries(2)]
    stage.combat(say=[*say[:2], Say("wait"), *say[2:]], dice={**INI, "att": [5], "def": [(2, 3)]})
    return stage.tests("def")[0]["total"]


@scene("feint", expect=(0, 0))
def test_a_feint_comes_before_the_parry(stage):
    stage.duel("Feint")
    stage.combat(say=[places(1, 1, 1), places(0, 1, 1), at(5), Say("feint-attack")], dice={**INI, "att": [3]})
    return len(stage.tests("def")), len(stage.tests("att", subject=1))


@scene("fencer", expect=5)
def test_a_fencer_ignores_the_minimum(stage):
    stage.duel("Duelist", "DEF 8")
    return min(answer.values[0] for answer in stage.combat(say=ONE_BLOW[:2], dice=INI, until="attack").options)


@scene("fierce", expect=(False, 3, True))
def test_fierce_stays_critically_wounded_until_the_end_of_the_round(stage):
    stage.duel("Fierce")
    for _ in range(2):
        stage.rule(lambda table: suffer(table, 0, 4, 1))
    during = stage[0]
    stage.maintenance()
    return during.out, during.wound, stage[0].out


@scene("implacable", expect=2)
def test_implacable_pursues_again(stage):
    stage.duel("Implacable/1")
    stage.table.update(0, pursuits=1)
    stage.combat(say=[*ONE_BLOW, Say("pursue")], dice={**INI, "att": [3], "damage": [(6, 6)]})
    return stage[0].pursuits


@scene("personal-enemy", expect=(0, 2))
def test_killing_a_personal_enemy_heals_all_and_steals_an_ability(stage):
    stage.add(0, "Personal enemy/Tharn", 60, character=True)
    stage.add(1, "Brutal, Implacable/2", touching=0, name="Tharn")
    stage.table.update(0, wound=3)
    stage.rule(blow, dice={"damage": [(6, 6)]}, say=[Say("learn", name="implacable")])
    return stage[0].wound, stage.table.count(0, "implacable")


@scene("war-fury", expect=[3, 0])
def test_war_fury_puts_three_dice_in_attack(stage):
    stage.duel("Berserk")
    stage.combat(say=[Say("adopt"), places(1, 0, 2)], dice=INI, until="attack")
    return list(stage.table.hand(0).placed[:2])


@scene("counter-attack", expect=(7, 1))
def test_a_counter_attack_is_announced_before_the_attack_roll(stage):
    stage.add(1, touching=stage.add(0, x=60), character=True)
    say = [*ONE_BLOW[:3], Say("adopt"), parries(2), at(5)]
    stage.combat(say=say, dice={**INI, "att": [3, 1], "def": [(2, 4)]})
    return stage.tests("def")[0]["difficulty"], len(stage.tests("att", subject=1))


@pytest.mark.parametrize(("options", "rolled"), [((), 0), (("first-edition",), 1)])
def test_in_the_first_edition_he_announces_it_after_the_attack_roll(options, rolled):
    stage = Stage(edition="c2", options=options)
    stage.add(1, touching=stage.add(0, x=60), character=True)
    stage.combat(say=ONE_BLOW[:3], dice={**INI, "att": [3] * rolled}, until="counter")
    assert len(stage.tests("att")) == rolled


@pytest.mark.parametrize(("line", "character", "may"), [("POW 4", True, False), ("POW 4, Warrior-mage", False, True)])
def test_of_mystics_only_warriors_counter_attack(line, character, may):
    stage = Stage(edition="c2")
    stage.duel(line, character=character)
    assert stage.table.has(0, "counter-attack") is may


@scene("master-strike", expect=[1 + 2 + 3 + 7 + 2 - 3])
def test_a_master_strike_takes_every_die_and_adds_its_difficulty_and_x(stage):
    stage.duel("Master strike/2, Born killer")
    say = [places(1, 0, 2), places(0, 3, 0), Say("attack-at-with", values=(7,)), parries(0)]
    stage.combat(say=say, dice={**INI, "att": [4], "damage": [(1, 2)]})
    return [roll["total"] for roll in stage.damage()]


@scene("sequence", expect=(4, 1, 0))
def test_a_personality_buys_dice_while_att_and_def_last(stage):
    stage.duel("ATT 5, DEF 4", character=True)
    dice = sum(dice_of(stage, [Say("buy-dice", values=(2,))])[0])
    return dice, stage.table.value(0, "att"), stage.table.value(0, "def")


@scene("polearms", expect=3, options=["polearms"])
def test_a_free_friend_with_a_polearm_gives_a_die(stage):
    stage.duel()
    stage.add(0, touching=0, edge=REAR, equipment=["Halberd"])
    return sum(dice_of(stage)[0])


def test_a_sword_supports_nobody():
    stage = Stage(edition="c2", options=["polearms"])
    stage.duel()
    stage.add(0, touching=0, edge=REAR, equipment=["Sword"])
    assert sum(dice_of(stage)[0]) == 2


@scene("heroic-charge", expect=([2], 10, 0), options=["heroic-charge"])
def test_a_heroic_charge_goes_further_and_fears_nothing_once_a_round(stage):
    stage.add(0, x=40, character=True)
    stage.add(0, x=40, y=10, character=True)
    stage.add(1, "FEAR 12", 66)
    stage.add(1, x=50, y=10)
    stage.turn(0, say=[Say("charge", 0, 2), Say("adopt")])
    stage.turn(1, say=[Say("charge", 1, 3)])
    return stage.table.foes(0), stage.table.mov(0), len(stage.events("gains", name="heroic"))


@scene("blood-rage", expect=(1 + 2 + 1, 0), options=["blood-rage"])
def test_a_kill_earns_a_marker_that_is_spent_on_a_roll(stage):
    stage.duel(character=True)
    slain = stage.add(1, touching=0, edge=LEFT)
    stage.rule(lambda table: suffer(table, slain, 4, 0))
    stage.combat(say=[*ONE_BLOW, Say("spend-rage", values=(1,))], dice={**INI, "att": [3], "damage": [(1, 2)]})
    return stage.damage()[0]["total"], stage.table.count(0, "rage")
