from aarklash.cards.profiles import Machine
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.lab.simulation import any_bot
from tests.editions.c3.abilities.plays import (
    NO_PARRY,
    apart,
    blow,
    charge,
    fight,
    fire,
    hand,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.belongings.plays import card, faults, faults_on, hero
from tests.editions.c3.mystic.plays import call, cast, faithful, magician
from tests.scenes import scene
from tests.stage import Say, profile

GOBLIN = {"people": "no-dan-kar"}
GOLBORAK = {"name": "Golborak", **GOBLIN}
STOKE = Say("build-pressure")
FURY = Say("adopt", name="fury")


def harmed(stage):
    return [(roll["target"], roll["total"]) for roll in stage.damage()]


def use(name):
    return Say("use", 0, name=name)


def argument(servant):
    return card(
        name="The Argument", machine={"structure": 1, "crew": 1}, crew=[profile(name=servant, **GOBLIN)], **GOBLIN
    )


@scene("the-argument", expect=([], ["own-servants"]))
def test_the_argument_is_served_by_gunners_and_buccaneers(stage):
    return faults_on(stage, argument("Canonnier Gobelin")), faults_on(stage, argument("Goblin marauder"))


def test_the_argument_has_the_books_figures(stage):
    stage.add(0, "MOV 0", 30, name="L'Argument", machine={"structure": 1, "crew": 2}, **GOBLIN)
    stage.add(0, "AIM 2", 27.5, card=0, **GOBLIN)
    stage.add(1, "", 60)
    fire(stage, aim=[5], damage=[(1, 2)])
    assert harmed(stage) == [(2, 9)]
    assert stage[0].profile.machine == Machine(structure=5, weight=3, crew=1, substitute_aim=2, substitute_dis=2)
    assert stage.table.has(0, "inalterable")


@scene("stone-of-survival", expect=(4, 1, 0))
def test_the_stone_of_survival_gives_defence_dice_even_in_a_fury(stage):
    stage.duel("War fury, Ambidextrous", artefacts=["Stone of Survival"])
    stage.mystic_phase(dice={"pow": [4]})
    held = stage.table.count(0, "gems-in-the-stone")
    say = [FURY, Say("stone-dice", values=(2, 4)), place(1, 1, 1), Say("parry-ward", values=(2,))]
    fight(stage, *say, ini=[2, 5], att=[2, 1, 1, 1], parry=[(5, 5)])
    return held, len(stage.events("parried", subject=0)), len(stage.events("attack-with"))


def test_no_feint_takes_a_die_of_the_stone(stage):
    stage.duel("", "Feint", artefacts=["Stone of Survival"])
    asked = fight(stage, place(0, 2, 0), place(1, 1, 1), NO_PARRY, ini=[2, 5], att=[4], until="feint")
    assert "feint-defence" not in {one.verb for one in asked.options}


def test_the_stone_is_for_one_pirate_character():
    krill, mate, other = (
        hero(name=name, artefacts=["Stone of Survival"], **GOBLIN)
        for name in ("Captain Krill", "Pirate mate", "Kobalt")
    )
    assert (faults(krill), faults(krill, mate), faults(other)) == ([], ["only-one-in-an-army"], ["bearer"])


def punch(stage, **fields):
    apart(stage, gap=8, artefacts=["The P.U.N.C.H."], **fields)


@scene("the-p-u-n-c-h", expect=[(2, 5), (1, 5)])
def test_naphtha_burns_all_who_are_ahead(stage):
    punch(stage)
    stage.add(0, "", 36, 36)
    stage.add(1, "", 24)
    stage.turn(0, say=[use("naphtha-of-bran-o-kor")], dice={"damage": [(1, 2), (1, 2)]})
    return harmed(stage)


def test_the_punch_is_offered_after_a_charge_but_only_once(stage):
    punch(stage)
    charge(stage, use("naphtha-of-bran-o-kor"), damage=[(1, 2)])
    assert harmed(stage) == [(1, 5)]
    with never_offered("use"):
        stage.turn(0, say=[Say("use")])


def test_sewer_water_makes_a_cloud_that_goes_with_him(stage):
    apart(stage, gap=25, artefacts=["The P.U.N.C.H."])
    fuel = "sewer-water-of-klune"
    stage.turn(0, say=[Say("load", name=fuel), use(fuel), Say("walk"), Say("place", at=(38, 30, 0))])
    assert not line_of_sight(stage.table, 1, 0)
    stage.maintenance()
    assert line_of_sight(stage.table, 1, 0)


def test_alternative_fuel_poisons_one_blow(stage):
    stage.duel(artefacts=["The P.U.N.C.H."])
    stage.turn(0, say=[Say("load", name="alternative-fuel"), use("alternative-fuel")])
    fight(stage, place(1, 0, 2), place(0, 1, 1), Say("use-toxic"), NO_PARRY, att=[4], damage=[(2, 3), (1, 2)])
    assert harmed(stage) == [(1, 3), (1, 5)]


@scene("the-golgoth-armour", expect=[(0, 12), (1, 7)])
def test_the_golgoth_armour_explodes_on_all_around(stage):
    stage.duel("RES 10", "INI 4, RES 8", **GOLBORAK)
    dice = {"steam": [1], "the_golgoth_armour": [1], "damage": [(1, 2), (1, 2)], "ini": [3]}
    fight(stage, STOKE, until="dice", **dice)
    return harmed(stage)


def test_a_blinking_light_stops_injections_for_the_round(stage):
    stage.duel(**GOLBORAK)
    fight(stage, STOKE, steam=[1], the_golgoth_armour=[4], until="dice")
    assert [stage.table.has(0, f"{state}-boiler") for state in ("overheated", "broken")] == [True, False]


def test_a_metamorphosis_gives_mutagenic_points(stage):
    stage.duel(**GOLBORAK)
    blow(
        stage, (1, 2), Say("mutate", name="mutated-str", values=(2,)), steam=[1], the_golgoth_armour=[5], mutagenic=[4]
    )
    assert harmed(stage) == [(1, 4)]


@scene("arsenal-of-demolition", expect=[(1, 14)])
def test_the_arsenal_rolls_its_strength_for_each_shot(stage):
    apart(stage, "AIM 3", artefacts=["Arsenal of demolition"])
    fire(stage, aim=[4], damage=[(1, 2)], **{"arsenal-of-demolition": [(4, 5, 6)]})
    return harmed(stage)


def test_with_the_arsenal_golborak_is_a_war_machine_too():
    assert faults(hero(cost=100, **GOLBORAK)) == []
    assert faults(hero(cost=100, artefacts=["Arsenal of demolition"], **GOLBORAK)) == ["machines"]


def cyanhur(stage):
    apart(stage, "AIM 3, Rapid reloading", gap=14, artefacts=["Fuse Bombs"])


@scene("fuse-bombs", expect=[(1, 9), (2, 2)])
def test_a_cluster_bomb_harms_those_around_its_target(stage):
    cyanhur(stage)
    stage.add(1, "", 47, 35)
    stage.add(1, "", 47, 22)
    fire(stage, aim=[2], damage=[(1, 2), (1, 2)], **{"fuse-bombs": [2]})
    return harmed(stage)


def test_a_dud_is_still_the_rounds_one_bomb(stage):
    cyanhur(stage)
    fire(stage, routine="rapid-reloading", **{"fuse-bombs": [1]})
    assert (len(stage.events("shoots")), len(stage.events("dud"))) == (1, 1)


def test_a_smoke_bomb_blocks_sight_and_takes_the_place_of_a_shot(stage):
    cyanhur(stage)
    say = [use("smoke-bomb-zone"), Say("place", at=(38, 30)), Say("run")]
    asked = stage.turn(0, say=say, dice={"fuse-bombs": [2]}, until="run")
    assert (asked.area.reach, bool(line_of_sight(stage.table, 1, 0))) == (10, False)


@scene("the-bell-of-the-god-rat", expect=(1, True))
def test_the_bell_gives_authority_and_a_rallying_cry(stage):
    stage.add(0, "POW 3", 30, artefacts=["The Bell of the God Rat"])
    return stage.table.modify(Hook.COUNTERS, 0, 0), stage.table.has(0, "rallying-cry")


def test_the_bell_is_for_one_goblin_mystic():
    bell = {"artefacts": ["The Bell of the God Rat"], **GOBLIN}
    assert (faults(card("POW 2", **bell)), faults(hero(**bell))) == ([], ["bearer"])
    assert faults(card("POW 2", **bell), hero("POW 2", **bell)) == ["only-one-in-an-army"]


@scene("scroll-of-lightning", expect=[(1, 6)])
def test_the_scroll_of_lightning_is_2_weaker_than_its_difficulty(stage):
    magician(stage, "Scroll of Lightning", gems={"air": 8})
    stage.add(1, "", 50)
    cast(stage, 1, Say("intensity", values=(7, 3, 9)), damage=[(1, 2)])
    return harmed(stage)


def ripostes(stage, *say, placed=(1, 1), att=(2,)):
    """Fighter 1 parries by a wide margin. Returns the attacks that this earns him."""
    say = (*say, place(1, 0, 2), *([place(0, *placed)] if placed else []), Say("parry", 1, values=(1,)))
    fight(stage, *say, att=list(att), parry=[5])
    return len(stage.events("attack-with", subject=1))


@scene("the-chiming-armour", expect=(0, 6, False))
def test_nobody_counter_attacks_the_chiming_armour(stage):
    stage.duel("Scout", "Ambidextrous", artefacts=["The Chiming Armour"])
    return ripostes(stage), stage.table.modify(Hook.FEAR_CHARGING, 0, 0), stage.table.has(0, "scout")


def test_a_counter_attack_is_not_offered_against_the_chiming_armour(stage):
    stage.duel("", "Counter-attack", artefacts=["The Chiming Armour"])
    asked = fight(stage, place(1, 0, 2), place(0, 1, 1), until="parry")
    assert "parry-with" not in {one.verb for one in asked.options}


@scene("the-sceptre-of-communion", expect=(5, 1))
def test_the_sceptre_adds_to_the_printed_dis(stage):
    stage.add(0, "", 30, artefacts=["The Sceptre of Communion"])
    return stage.table.printed(0, Stat.DIS), stage.table.modify(Hook.COUNTERS, 0, 0)


@scene("illusion-of-the-god-rat", expect=([5, 5], [True, True, False], [True, False]))
def test_the_illusion_routs_those_who_can_fear_it(stage):
    magician(stage, "Illusion of the God Rat", "POW 6", {"air": 4, "fire": 8})
    for line, y in (("COU 1", 30), ("COU 1", 40), ("FEAR 5", 20)):
        stage.add(1, line, 50, y)
    stage.table.update(2, activated=True)
    cast(stage, None, Say("boost-gems", values=(5, 0, 0, 0, 2, 0, 0, 0)), cou=[3, 3])
    needed = [test["difficulty"] for test in stage.tests("cou")]
    return needed, [routed(stage.table, one) for one in (1, 2, 3)], [stage[one].pose.x > 60 for one in (1, 2)]


def test_the_illusion_is_tried_once_a_game(stage):
    magician(stage, "Illusion of the God Rat", "POW 6", {"air": 4, "fire": 8})
    cast(stage, None, pow=[1])
    stage.maintenance()
    with never_offered("cast"):
        stage.turn(0, say=[Say("cast")])


def wounded_prophet(stage, face):
    faithful(stage, "Rat's Wrath", "Warrior-monk")
    stage.add(1, "", touching=0)
    call(stage, None)
    fight(stage, place(0, 0, 2), place(1, 1, 1), NO_PARRY, ini=[2, 5], att=[4], damage=[(2, 3)], rat_s_wrath=[face])


@scene("rat-s-wrath", expect=[5, 5, 5, 3])
def test_a_wounded_prophet_changes_until_a_later_roll_ends_it(stage):
    wounded_prophet(stage, 4)
    seen = [stage.table.printed(0, Stat.STR)]
    for dice in ([], [3], [2]):
        stage.maintenance(dice={"shape-of-the-rat": dice})
        seen.append(stage.table.printed(0, Stat.STR))
    return seen


def test_a_prophet_who_has_not_changed_tries_again_in_the_maintenance_phase(stage):
    wounded_prophet(stage, 3)
    stage.maintenance(dice={"rat-s-wrath": [4]})
    assert stage.table.has(0, "possessed")


def test_rats_wrath_ends_with_no_enemy_in_the_aura(stage):
    wounded_prophet(stage, 3)
    stage.table.place(1, None)
    stage.maintenance()
    assert not stage.table.has(0, "rat-s-wrath")


@scene("juicy-appendix", expect=[(1, 3), (2, 3)])
def test_juicy_appendix_bursts_a_mutant(stage):
    magician(stage, "Juicy Appendix", gems={"air": 8})
    stage.add(0, "", 45, name="Mutant Gobelin (1)")
    stage.add(1, "", 52)
    cast(stage, 1, Say("intensity", values=(4, 2, 7)), damage=[(1, 2), (1, 2)])
    return harmed(stage)


@scene("psychic-attack", expect=([(1, 2)], False))
def test_psychic_attack_gnaws_until_it_is_shaken_off(stage):
    magician(stage, "Psychic Attack", gems={"air": 8})
    stage.add(1, "", 50)
    cast(stage, 1)
    stage.maintenance(dice={"dis": [4], "damage": [(1, 2)]})
    first = harmed(stage)
    stage.maintenance(dice={"dis": [5]})
    return first, stage.table.has(1, "psychic-attack")


def gas(stage, name, enemy=""):
    stage.duel("", enemy, name="Goblin gas-blower", **GOBLIN)
    stage.turn(0, say=[use(f"{name}-zone")])
    return [one.values[:2] for one in fight(stage, until="dice").options] if name != "frenzy-vapour" else None


@scene("the-no-dan-kar-cleaners", expect=[(1, 0), (0, 1)])
def test_a_stinging_cloud_takes_a_die(stage):
    return gas(stage, "stinging-cloud")


def test_the_living_dead_do_not_breathe_gas(stage):
    assert (1, 1) in gas(stage, "stinging-cloud", "Living-dead, FEAR 1")


def test_frenzy_vapour_overrides_a_forced_defence(stage):
    gas(stage, "frenzy-vapour")
    stage.table.gain(1, "held")
    fight(stage, until="dice")
    assert hand(stage, 1) == [(2, 0, 0)]


def test_a_veil_of_soot_blocks_sight(stage):
    apart(stage, name="Souffleur Gobelin", **GOBLIN)
    stage.turn(0, say=[use("veil-of-soot-zone")])
    assert not line_of_sight(stage.table, 1, 0)


@scene("tzunami", expect=0)
def test_nobody_counter_attacks_tzunami_in_a_fury(stage):
    stage.duel("War fury", "Ambidextrous", artefacts=["Tzûnami"])
    return ripostes(stage, FURY, placed=(), att=(2, 1, 1))


def test_tzunami_lets_him_renounce_his_fury(stage):
    stage.duel("War fury", artefacts=["Tzunami"])
    say = [FURY, place(1, 0, 2), Say("adopt", name="fury-renounced"), place(0, 1, 1), NO_PARRY]
    fight(stage, *say, att=[4], damage=[(1, 2)])
    assert (totals(stage, "att", 0), harmed(stage), stage.table.has(0, "war-fury")) == ([6], [(1, 1)], False)


def test_veteran_parries_with_the_dice_of_the_stone(stage):
    stage.duel(artefacts=["Stone of Survival"])
    fight(stage, place(0, 0, 2), place(1, 1, 1), ini=[2, 5], until="parry")
    assert any_bot("veteran").answer(stage.match.view(0)).verb != "no-parry"


def test_a_die_of_the_stone_that_was_not_needed_still_earns_no_attack(stage):
    stage.duel("Ambidextrous", artefacts=["Stone of Survival"])
    say = [place(0, 2, 0), place(1, 2, 0), Say("parry-ward")]
    asked = fight(stage, *say, ini=[2, 5], att=[1, 1], until="parry")
    assert {one.verb for one in asked.options} == {"parry-ward", "no-parry"}


def test_the_last_die_of_the_stone_may_be_a_sustained_defence(stage):
    stage.duel(artefacts=["Stone of Survival"])
    say = [place(0, 1, 1), place(1, 2, 0), Say("parry", 0), Say("sustain", 0)]
    fight(stage, *say, ini=[2, 5], att=[2, 1, 2], parry=[5, 5])
    assert len(stage.events("parried", subject=0)) == 2
