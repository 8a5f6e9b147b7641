"""Where two of the second edition's rules meet, and where it parts from the third."""

import pytest

from aarklash.editions.c2.mystic.mana import recovered
from aarklash.editions.c2.rout import SUCCUMBED
from aarklash.editions.common.enemies import designates
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.mystic.opposing import invocation_test
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.deeds import FLED
from aarklash.editions.skirmish.rules.firing import can_fire
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.kernel.edition import step
from tests.editions.c2.mystic.plays import SHOOTING, call, new_stage, scene
from tests.editions.c2.test_combat import INI, at, places
from tests.editions.c2.test_firing import GRAZE, difficulties, shot
from tests.stage import REAR, Say

HIT = {"aim": [5], "damage": [GRAZE]}
PRIEST = {"aspects": (1, 1, 1), "aura": 10, "rank": "devout"}


def test_an_instinctive_harasser_fires_during_a_run():
    stage = shot(new_stage(), "Harassment, Instinctive firing", far=60)
    say = [Say("run-fire-run"), Say("place", at=(43, 30, 0)), Say("shoot-moving"), Say("place", at=(37, 30, 0))]
    stage.turn(0, say=say, dice=HIT)
    assert (difficulties(stage), stage[0].pose.x) == ([7], 37)


@pytest.mark.parametrize(("line", "shots"), [("Harassment, Instinctive firing", [7]), ("Harassment", [])])
def test_only_an_instinctive_harasser_fires_before_a_charge(line, shots):
    stage = shot(new_stage(), line)
    stage.turn(0, say=[Say("charge", 0, 1)], dice=HIT if shots else {})
    assert (difficulties(stage), stage[0].charged) == (shots, True)


def test_a_frightened_marksman_fires_unless_he_has_fled():
    table = shot(new_stage()).table
    table.gain(0, "rout")
    assert can_fire(table, 0)
    table.note(0, FLED)
    assert not can_fire(table, 0)


@pytest.mark.parametrize(("courage", "shots"), [(5, [6]), (2, []), (None, [])])
def test_a_frightened_marksman_must_rally_to_counter_shoot(courage, shots):
    stage = shot(new_stage())
    stage.table.gain(0, "rout", x=7)
    stage.table.update_camp(0, unplayed=(0,), reserve=(0,))
    if courage is None:
        stage.table.note(0, SUCCUMBED)
        stage.turn(1, say=[Say("charge", 1, 0)])
        assert not stage.events("plays")
    else:
        stage.turn(
            1, say=[Say("charge", 1, 0), Say("counter-shoot")], dice={"cou": [courage], **(HIT if shots else {})}
        )
    assert difficulties(stage) == shots


@pytest.mark.parametrize(("options", "penalty"), [((), 0), (("first-edition",), 1)])
def test_being_stunned_spoils_the_aim_only_in_the_first_edition(options, penalty):
    table = shot(new_stage(options=options)).table
    table.gain(0, "stunned")
    assert roll_of(table, 0, Stat.AIM).penalty == penalty


@pytest.mark.parametrize(("options", "struck"), [((), [1, 2]), (("first-edition",), [2, 2])])
def test_the_die_of_a_brutish_charge_goes_to_the_one_charged(options, struck):
    stage = new_stage(options=options)
    stage.duel("Brutish charge")
    stage.add(1, touching=0, edge=REAR)
    stage.table.gain(0, "momentum", by=1)
    say = [places(1, 0, 2), places(2, 0, 2), places(0, 2, 2), at(5), at(6), *[Say("attack", 0, 2)] * struck.count(2)]
    stage.combat(say=say, dice={**INI, "att": [4, 4]}, until="parry")
    assert [blow["target"] for blow in stage.events("blow")] == struck


def among(first, second):
    stage = new_stage()
    stage.duel("", first)
    stage.add(1, second, touching=0, edge=REAR)
    return stage, [places(1, 0, 2), places(2, 0, 2), places(0, 1, 2)]


def test_an_attack_that_was_rolled_again_cannot_go_to_a_veteran():
    stage, say = among("Veteran", "")
    stage.combat(say=[*say, at(11)], dice={**INI, "att": [6, 4]}, until="parry")
    assert [blow["target"] for blow in stage.events("blow")] == [2]
    stage, say = among("Veteran", "")
    stage.combat(say=[*say, at(9), Say("attack", 0, 1)], dice={**INI, "att": [6]}, until="parry")
    assert [blow["target"] for blow in stage.events("blow")] == [1]


def test_among_veterans_alone_no_attack_is_rolled_again():
    stage, say = among("Veteran", "Veteran")
    stage.combat(say=[*say, at(11)], dice={**INI, "att": [6]})
    assert not stage.events("blow")


def test_a_martyr_dies_so_that_his_priest_may_censure():
    stage = new_stage()
    stage.add(0, "", 20, miracles=["Arm of the God"], faith=1, **PRIEST)
    stage.add(1, "", 60, **PRIEST)
    stage.add(1, "Martyr/2", touching=1, edge=REAR)
    stage.play(step("divination.act", 0), say=[Say("call", 0), Say("sacrifice-for-faith"), Say("censure")])
    assert (stage[2].out, stage[1].faith, stage.table.has(0, "arm-of-the-god")) == (True, 1, False)


def test_a_martyr_makes_up_for_a_censure_that_leaves_the_fervour():
    stage = new_stage()
    stage.add(0, "", 20, miracles=["Arm of the God"], faith=2, **PRIEST)
    stage.add(0, "Martyr/2", touching=0, edge=REAR)
    stage.add(1, "", 60, faith=1, **PRIEST)
    call(stage, None, Say("censure"), Say("sacrifice-for-faith"), until="bond", faith=[])
    assert (stage[1].out, stage[0].faith) == (True, 2)


def test_a_devotee_dies_so_that_his_magician_may_counter():
    stage = new_stage()
    stage.add(0, "POW 3", 40, spells=["Fist of Flint"], gems={"earth": 3}, elements=["earth"])
    stage.add(1, "POW 3", touching=0, elements=["air"])
    stage.add(1, "Devotion/2", touching=1, edge=REAR)
    say = [Say("cast", 0), Say("use", 1), Say("sacrifice-for-gems")]
    decision = stage.play(SHOOTING, say=say, until="counter-magic")
    assert stage[2].out
    assert "counter" in [answer.verb for answer in decision.options]


def test_altitude_makes_a_spell_harder_and_leaves_its_die_alone():
    stage = new_stage()
    stage.add(0, "POW 3", 40, spells=["Fist of Flint"])
    stage.add(1, "", 50)
    stage.add(1, "Flight", 55, level=1)
    level, above = (invocation_test(stage.table, Cast(0, "fist-of-flint", (one,))) for one in (1, 2))
    assert (above.difficulty - level.difficulty, above.penalty) == (2, 0)


@scene("new-mana-table", expect=4, options=["first-edition", "new-mana-table"])
def test_the_new_mana_table_may_replace_the_booklets(stage):
    stage.add(0, "POW 3", 40, rank="initiate")
    return recovered(stage.table, 0, 8)


@scene("competencies", expect=0, options=["competencies"])
def test_a_war_cry_may_be_held_back(stage):
    stage.add(0, "War cry/7", 50)
    stage.add(1, "", 60)
    stage.turn(0, say=[Say("charge", 0, 1), Say("hold-skill-back")])
    return len(stage.tests("cou"))


def test_a_fanatic_may_choose_to_flee():
    stage = new_stage(options=["competencies"])
    stage.add(0, "FEAR 9", 42)
    stage.add(1, "Fanaticism", 60)
    stage.turn(0, say=[Say("charge", 0, 1), Say("hold-skill-back")], dice={"cou": [2]})
    assert FLED in stage[1].did


NAMES = """
Ambidextre=ambidextrous; Berserk=war-fury; Furie guerriere=war-fury; Bestial Charge=brutish-charge; Bravoure=bravery;
Brutish Lout=brutal; Brute épaisse=brutal; Command=leadership; Commandement/10=leadership; Devotion=devotion;
Duelist=fencer; Bretteur=fencer; Swashbuckler=fencer; Extra Arms=additional-limb; Extra Arm=additional-limb;
Membre supplémentaire=additional-limb; Fanatisme=fanaticism; Gigantesque=gigantic; Harcèlement=harassment;
Haste=rapidity; Huge=colossal; Instinctive Shot=instinctive-firing; Tir instinctif=instinctive-firing; Bond=leap;
Marksman=sharp-shooter; Tireur d'élite=sharp-shooter; Mutant=mutagenic; Mutagène/1=mutagenic; Mutagen=mutagenic;
Natural Born Killer=born-killer; Tueur né=born-killer; Possédé=possessed; Quickness=vivacity; Vivacité=vivacity;
Cri de ralliement=rallying-cry; Régénération=regeneration; Renfort=reinforcement; Juste=righteous; Eclaireur=scout;
Self Preservation=survival-instinct; Instinct de survie=survival-instinct; Staff=war-staff; Etat-Major=war-staff;
Tough=hard-boiled; Dur à cuire=hard-boiled; Undead=living-dead; Mort Vivant=living-dead; Cri de guerre=war-cry;
Warhorse=war-horse; Guerrier-mage=warrior-mage; Master Stroke=master-strike; Counter Attack=counter-attack
"""


def test_abilities_answer_to_the_translations_names():
    names, cards = dict(pair.strip().split("=") for pair in NAMES.split(";")), ruleset_for("c2").edition.cards
    assert {name: getattr(cards.parse(name), "effect", None) for name in names} == names


def test_example_a_bane_may_be_a_people_an_ability_or_a_rank():
    stage = new_stage()
    stage.add(1, "Fanaticism", people="acheron", rank="elite")
    stage.add(1)
    for label in ("acheron", "fanatic", "elite"):
        assert [designates(stage.table, label, one) for one in (0, 1)] == [True, False]


def test_example_a_serious_wound_does_not_fail_a_discipline_test_on_a_3():
    stage = new_stage()
    stage.add(0, "", 40)
    stage.table.update(0, wound=2)
    stage.rule(lambda table: passes(table, roll_of(table, 0, Stat.DIS, [("stat.fear", 6)])), dice={"dis": [3]})
    assert stage.events("test-passed")


def test_example_regenerate_5_makes_a_critical_wound_serious():
    stage = new_stage()
    stage.add(0, "Regenerate/5", 40)
    stage.table.update(0, wound=3)
    stage.maintenance(dice={"regeneration": [5, 4]})
    assert stage[0].wound == 2


def test_example_a_possessed_fighters_serious_wound_weighs_as_a_light_one():
    stage = new_stage()
    stage.add(0, "Possessed", 40)
    stage.table.update(0, wound=2)
    assert roll_of(stage.table, 0, Stat.ATT).penalty == 1
