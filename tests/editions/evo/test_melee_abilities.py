import pytest

from aarklash.editions.skirmish.rules.exchanges import strikes
from aarklash.editions.skirmish.rules.pursuit import pursuit_potential
from aarklash.editions.skirmish.rules.wounds import eliminate, hit, suffer
from tests.editions.evo.test_combat import places
from tests.scenes import scenes_of
from tests.stage import Say, Stage

scene = scenes_of("evo")
# Fighter 0 wins the Initiative, and makes one attack that is not parried.
INI = {"ini": [5, 2]}
ONE_BLOW = [places(1, 0, 2), places(0, 1, 1), Say("no-parry")]
# Fighter 1 parries that attack, and may earn his own.
ONE_PARRY = [places(1, 0, 2), places(0, 1, 1), Say("parry", 1)]


def harm(stage, faces, first="", second=""):
    stage.duel(first, second)
    stage.rule(lambda table: hit(table, 0, 1, [("stat.str", 3)], melee=True), dice={"damage": [faces]})
    return stage.damage()[0]["harm"]


def charge(stage, line, target="", **fields):
    stage.add(0, line, 50, **fields)
    stage.add(1, target, 60)
    stage.turn(0, say=[Say("charge", 0, 1)])


def dice_of(stage, say=()):
    """The ways in which fighter 0, who loses the Initiative, may place his dice."""
    decision = stage.combat(say=say, dice={"ini": [2, 5]}, until="dice")
    return sorted(answer.values[:2] for answer in decision.options)


def attackers(stage):
    return [event["subject"] for event in stage.events("attack", "attack-with")]


@scene("additional-limb", expect=9)
def test_additional_limb_swaps_att_and_def_after_the_initiative(stage):
    stage.duel("ATT 2, DEF 6, Additional limb")
    stage.combat(say=[Say("adopt", 0), *ONE_BLOW], dice={**INI, "att": [3], "damage": [(1, 2)]})
    assert [event.id for event in stage.log[4:6]] == ["event.initiative", "event.gains"] or not stage.strict
    return stage.tests("att")[0]["total"]


@scene("ambidextrous", expect=[0, 1])
def test_ambidextrous_earns_an_attack_with_a_bare_parry(stage):
    stage.duel("", "Ambidextrous")
    stage.combat(say=[*ONE_PARRY, Say("parry", 0)], dice={**INI, "att": [3, 2], "def": [3, 5]})
    return attackers(stage)


def test_a_failed_attack_lets_the_defence_die_be_traded():
    stage = Stage(edition="evo")
    stage.duel("", "Ambidextrous")
    stage.combat(say=[*ONE_PARRY, Say("strike-back")], dice={**INI, "att": [1], "opening-down": [5]}, until="parry")
    assert (attackers(stage), stage.table.hand(1).defence) == ([0, 1], 1)


def test_a_sustained_defence_earns_no_attack():
    stage = Stage(edition="evo")
    stage.duel("", "Ambidextrous")
    say = [places(1, 1, 1), places(0, 1, 1), Say("sustain"), Say("parry", 0)]
    stage.combat(say=say, dice={**INI, "att": [2, 2], "def": [5, 5]})
    assert attackers(stage) == [0, 1]


@scene("counterattack", expect=[0, 1])
def test_counterattack_earns_an_attack_with_a_parry_by_2(stage):
    stage.duel("", "Counterattack")
    stage.combat(say=[*ONE_PARRY, Say("parry", 0)], dice={**INI, "att": [3, 2], "def": [5, 5]})
    return attackers(stage)


@pytest.mark.parametrize(
    ("line", "character", "earned"),
    [("Counterattack", False, 0), ("", True, 0), ("Counterattack", True, 1), ("Warrior-mage, POW 3", True, 1)],
)
def test_counterattack_twice_over_needs_only_1(line, character, earned):
    stage = Stage(edition="evo")
    stage.add(1, line, touching=stage.add(0, x=60), character=character)
    say = [*ONE_PARRY, *[Say("parry", 0)] * earned]
    stage.combat(say=say, dice={**INI, "att": [3, 2][: 1 + earned], "def": [4, 5][: 1 + earned]})
    assert len(stage.events("earns-attack-die")) == earned


@scene("feint", expect=(0, [0]))
def test_a_feint_takes_a_die_instead_of_hit_points(stage):
    stage.duel("Feint")
    say = [places(1, 1, 1), places(0, 1, 1), Say("no-parry"), Say("feint-attack")]
    stage.combat(say=say, dice={**INI, "att": [4]})
    return len(stage.damage()), attackers(stage)


@scene("fencer", expect=[0])
def test_a_fencers_spare_die_gives_nothing_to_ambidextrous(stage):
    stage.duel("Fencer", "Ambidextrous")
    say = [places(1, 0, 2), Say("dice-spare", 0, values=(0, 1, 1)), Say("attack-with", name="fencer"), Say("parry")]
    stage.combat(say=say, dice={**INI, "att": [2], "def": [5]})
    return attackers(stage)


def test_a_fencers_spare_die_sustains_without_penalty():
    stage = Stage(edition="evo")
    stage.duel("Born killer", "Fencer")
    say = [Say("dice-spare", 1, values=(0, 1, 1)), places(0, 3, 0), Say("parry"), Say("hold-spare"), Say("sustain")]
    stage.combat(say=say, dice={**INI, "att": [3, 3, 3], "def": [3, 3, 3]})
    assert [test["difficulty"] for test in stage.tests("def")] == [6, 6, 6]


@scene("master-strike", expect=4 + 3 + 5 + 2 - 3)
def test_a_master_strike_adds_printed_att_and_x_and_ignores_wounds(stage):
    stage.duel("INI 9, ATT 5, Master strike/2")
    stage.table.update(0, wound=2)
    say = [places(1, 0, 2), places(0, 2, 0), Say("attack-with"), Say("no-parry")]
    stage.combat(say=say, dice={**INI, "att": [3], "damage": [(1, 4)]})
    return stage.damage()[0]["total"]


@scene("sequence", expect=(3, 5, 2))
def test_example_malek_seriously_wounded_can_buy_only_one_die(stage):
    stage.duel("ATT 6, DEF 3, Sequence/2")
    stage.table.update(0, wound=2)
    offered = stage.combat(until="buy-dice" if stage.strict else "dice").options
    if stage.strict:
        assert [answer.values for answer in offered] == [(), (1,)]
        offered = stage.go_on(say=[Say("buy-dice")], dice={"ini": [3, 5]}, until="dice").options
    return sum(offered[0].values), stage.table.value(0, "att"), stage.table.value(0, "def")


def test_a_character_has_his_abilities_unprinted():
    stage = Stage(edition="evo")
    stage.duel(character=True)
    held = {one.effect: one.x for one in stage[0].effects}
    assert held.items() >= {"sequence": 2, "master-strike": 0, "counterattack": 0}.items()


@scene("war-fury", expect=[(2, 1), (3, 0)])
def test_war_fury_gives_an_attack_die_and_forbids_prudence(stage):
    stage.duel("War fury")
    return dice_of(stage, [Say("adopt")])


def test_war_fury_hinders_defence_for_the_round():
    stage = Stage(edition="evo")
    stage.duel("War fury")
    say = [Say("adopt"), places(0, 2, 1), places(1, 1, 1), Say("parry", 0)]
    stage.combat(say=say, dice={"ini": [2, 5], "att": [2, 1, 1], "opening-down": [5, 5], "def": [3]})
    assert stage.tests("def")[0]["total"] == 5
    assert (stage.table.has(0, "reckless"), stage.table.has(0, "fury")) == (True, False)


@scene("assassin", expect=[3, 2])
def test_an_assassins_first_blow_after_a_charge_is_deadly(stage):
    charge(stage, "Assassin", "RES 12")
    say = [places(1, 0, 2), places(0, 2, 0), Say("no-parry"), Say("no-parry")]
    stage.combat(say=say, dice={**INI, "att": [3, 3], "damage": [(1, 2, 3), (1, 2)]})
    return [len(roll["rolls"][0]) for roll in stage.damage()]


@scene("bane", expect="2")
def test_bane_reads_one_row_lower(stage):
    return harm(stage, (3, 4), "Bane/Alahan")


@scene("born-killer", expect=3)
def test_a_born_killer_has_another_die(stage):
    stage.duel("Born killer")
    return sum(dice_of(stage)[0])


@scene("brutal", expect=11)
def test_brutal_opens_a_5(stage):
    stage.duel("Brutal")
    stage.combat(
        say=[*ONE_PARRY, Say("reroll")], dice={**INI, "att": [5], "opening-up": [3], "def": [2], "damage": [(1, 2)]}
    )
    return stage.tests("att")[0]["total"]


@scene("brutish-charge", expect=[(1, 2), (2, 1), (3, 0)])
def test_a_brutish_charge_gives_an_attack_die(stage):
    charge(stage, "Brutish charge")
    return dice_of(stage)


@scene("charging-strength", expect=(9, 3, [""]))
def test_charging_strength_lasts_for_one_combat_and_bars_the_master_strike(stage):
    charge(stage, "Charging strength/9, Master strike/0")
    during = stage.table.value(0, "str")
    asked = stage.combat(say=[places(1, 0, 2), places(0, 2, 0)], dice=INI, until="parry")
    ways = list(strikes(stage.table, asked.prompt.params["target"]))
    stage.go_on(dice={"att": [1, 1], "opening-down": [5, 5]})
    return during, stage.table.value(0, "str"), ways


@scene("concentration", expect=8)
def test_concentration_raises_att_before_an_exchange(stage):
    stage.duel("Concentration/2 (ATT)")
    say = [*ONE_BLOW[:2], Say("mutate", values=(2,)), ONE_BLOW[2]]
    stage.combat(say=say, dice={**INI, "att": [3], "damage": [(1, 2)]})
    return stage.tests("att")[0]["total"]


def test_concentration_never_raises_pow():
    cards = Stage(edition="evo").ruleset.edition.cards
    assert cards.parse("Concentration/2 (POW)") is None
    assert {"att", "pow"} & set(cards.parse("Concentration/2").label.split()) == {"att"}


@scene("ferocious", expect="1")
def test_ferocious_turns_stunned_into_a_hit_point(stage):
    return harm(stage, (1, 2), "Ferocious")


@scene("fierce", expect=[False, False, True])
def test_fierce_fights_on_with_2_more_hit_points(stage):
    stage.duel("Fierce")
    outs = []
    for points in (4, 1, 1):
        stage.rule(lambda table, points=points: suffer(table, 0, points, 1))
        outs.append(stage[0].out)
    return outs


def test_the_fierce_stagger_and_fall_in_the_maintenance_phase():
    stage = Stage(edition="evo")
    stage.duel("Fierce, Frenetic")
    stage.rule(lambda table: suffer(table, 0, 5, 1))
    assert pursuit_potential(stage.table, 0) == 2.5
    stage.maintenance()
    assert (stage[0].out, stage[0].slain_by) == (True, 1)


@scene("fine-blade", expect=1 + 3 - 1)
def test_a_fine_blade_keeps_a_1_and_feels_his_wounds_less(stage):
    stage.duel("INI 9, Fine blade")
    stage.table.update(0, wound=2)
    stage.combat(say=ONE_BLOW, dice={**INI, "att": [1], "damage": [(1, 2)]})
    return stage.tests("att")[0]["total"]


@scene("frenetic", expect=10)
def test_frenetic_pursues_for_his_whole_mov(stage):
    stage.duel("Frenetic")
    return pursuit_potential(stage.table, 0)


@scene("implacable", expect=2)
def test_implacable_pursues_again(stage):
    stage.duel("STR 20, Implacable/1")
    stage.table.update(0, pursuits=1)
    stage.combat(say=[*ONE_BLOW, Say("pursue")], dice={**INI, "att": [3], "damage": [(4, 5)]})
    return stage[0].pursuits


@scene("personal-enemy", expect=(True, 1, True))
def test_killing_a_personal_enemy_heals_2_and_teaches(stage):
    stage.add(0, "Personal enemy/Tharn", 60)
    stage.add(1, touching=0, name="Tharn")
    stage.table.update(0, wound=3)
    stage.table.update(1, wound=1)
    script = {"dice": {"damage": [(4, 5)]}, "say": [Say("learn", name="fierce")]}
    stage.rule(lambda table: hit(table, 0, 1, [("stat.str", 5)], melee=True), **script)
    return stage[1].out, stage[0].wound, stage.table.has(0, "fierce")


def test_a_personal_enemy_who_flees_teaches_once_and_heals_nothing():
    stage = Stage(edition="evo")
    stage.add(0, "Personal enemy/Tharn", 60)
    stage.add(1, x=90, name="Tharn")
    stage.table.update(0, wound=2)
    eliminate(stage.table, 1, "event.flees-the-field")
    stage.combat(say=[Say("learn", name="implacable")])
    stage.combat()
    assert (stage[0].wound, stage.table.has(0, "implacable"), stage.events("gains")) == (2, True, [])


@scene("reflexes", expect=1)
def test_reflexes_win_a_tie(stage):
    stage.duel("", "Reflexes")
    stage.combat(dice={"ini": [3, 3] + [5, 2] * (not stage.strict)}, until="dice")
    return stage.table.combat.first


@scene("resolute", expect=8)
def test_resolute_adds_to_one_test(stage):
    stage.duel("Resolute/3")
    stage.combat(say=[Say("use-resolution")], dice={"ini": [2, 3]}, until="dice")
    return stage.tests("ini")[0]["total"]


@scene("ruthless", expect=True)
def test_a_ruthless_engagement_inflicts_charge_penalties(stage):
    stage.add(0, "Ruthless", 50)
    stage.add(1, x=60)
    stage.turn(0, say=[Say("engage", 0, 1)])
    return stage.table.has(1, "charge-penalty")


@scene("sword-axe", expect="4")
def test_a_sword_axe_adds_to_3_hit_points(stage):
    return harm(stage, (4, 5), "Sword-axe")


@scene("sacred-weapon", expect="3")
def test_a_sacred_weapon_adds_2_on_a_double(stage):
    return harm(stage, (2, 2), "Sacred weapon")


@scene("sacred-armour", expect="1")
def test_sacred_armour_takes_2_off_a_double(stage):
    return harm(stage, (5, 5), "", "Sacred armour")
