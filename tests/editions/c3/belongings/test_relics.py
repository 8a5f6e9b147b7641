import pytest

from aarklash.editions.common.hooks import Stat
from tests.editions.c3.abilities.plays import (
    LIGHT,
    NO_PARRY,
    UNHURT,
    blow,
    charge,
    fight,
    hand,
    health,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.belongings.plays import (
    AEGIS,
    begin,
    faults,
    heard,
    hero,
    priest,
    priest_and_friend,
    renewed,
    work,
)
from tests.editions.c3.mystic.plays import faithful
from tests.scenes import scene
from tests.stage import REAR, Say, bow, gems

LAHN, VELLUM, EMBLEM = ["The Aegis of Lahn"], ["The Vellum of the Obscure"], ["The Petrified Emblem"]
REMAINS, ASHES = ["The Remains of the Bloodthirsty"], ["Kelgar's Ashes"]
AMBER, CLAWS = ["The Amber of the Abyss"], ["Claws of Torture"]


def enemy_magician(stage, x=40, y=30):
    return stage.add(1, "POW 4", x, y, spells=["Arrow of Mana"], gems={"light": 2}, elements=["light"])


def arrow(stage, caster, target, *say, **dice):
    stage.turn(caster, say=[Say("cast", caster), Say("aim", caster, target), *say], dice=dice)


@scene("the-aegis-of-lahn", expect=[4 + 3 - 4])
def test_the_aegis_adds_to_resilience(stage):
    stage.add(0, "", 60)
    stage.add(1, "", touching=0, artefacts=LAHN)
    blow(stage, (3, 4))
    return [roll["total"] for roll in stage.damage()]


@scene("the-aegis-of-lahn", expect=(UNHURT, 6 - 2))
def test_the_wonder_of_the_aegis_gives_a_die_to_parry_with(stage):
    priest_and_friend(stage, artefacts=LAHN)
    stage.add(1, "", touching=1)
    work(stage, 1)
    fight(stage, place(2, 1, 1), place(1, 2, 0), Say("parry-ward", 1), att=[1, 4, 1], parry=[5])
    return health(stage, 1), stage[0].faith


def test_the_die_of_the_aegis_stays_a_warding_die_after_a_failed_attack(stage):
    priest_and_friend(stage, artefacts=LAHN)
    stage.add(1, "", touching=1)
    work(stage, 1)
    asked = fight(stage, place(2, 2, 0), place(1, 2, 0), Say("parry-ward", 1), att=[1, 1, 1], until="parry")
    assert [one.verb for one in asked.options] == ["parry-ward", "no-parry"]


def test_the_wonder_of_the_aegis_needs_him_free(stage):
    priest_and_friend(stage, artefacts=LAHN)
    stage.add(1, "", touching=0, edge=REAR)
    with never_offered("work"):
        work(stage, 1)


def test_a_wonder_is_worked_once_a_round_and_is_not_censured(stage):
    priest_and_friend(stage, artefacts=LAHN)
    stage.add(1, "", 40, 36, aspects=[1, 1, 1], faith=5)
    with never_offered("work"):
        work(stage, 1, Say("work", 0))
    assert (stage.table.has(1, "wonder-of-the-aegis"), stage[2].faith) == (True, 5)


@scene("the-vellum-of-the-obscure", expect=(gems(darkness=1), 1))
def test_the_vellum_turns_faith_into_gems_that_absorb(stage):
    faithful(stage, artefacts=VELLUM)
    enemy_magician(stage)
    stage.mystic_phase(say=[Say("turn-faith", values=(3,))], dice={"pow": [1]})
    arrow(stage, 1, 0, Say("absorb", 0))
    return stage[0].gems, len(stage.events("absorbs"))


def test_the_gems_of_the_vellum_only_absorb_even_for_a_magician(stage):
    faithful(stage, line="POW 4", artefacts=VELLUM, spells=["Arrow of Mana"], elements=["darkness"])
    enemy_magician(stage)
    stage.mystic_phase(say=[Say("turn-faith", values=(3,))], dice={"pow": [1, 1]})
    stage.table.update(0, faith=0)
    with never_offered("cast"):
        arrow(stage, 0, 1)
    asked = stage.turn(1, say=[Say("cast", 1), Say("aim", 1, 0)], until="counter-magic")
    assert {option.verb for option in asked.options} == {"let-be", "absorb"}
    stage.go_on(say=[Say("absorb", 0)])
    assert (stage[0].gems, stage.table.count(0, "vellum-gems")) == ((), 1)


def test_the_gems_of_the_vellum_do_not_counter(stage):
    faithful(stage, artefacts=VELLUM, gems={"darkness": 2})
    enemy_magician(stage)
    with never_offered("counter"):
        arrow(stage, 1, 0, Say("counter", 0), pow=[2])


@pytest.mark.parametrize(("x", "rolls", "total"), [(40, [6], 4 + 6), (45, [6, 2], 4 + 8)])
def test_the_wonder_of_the_vellum_forbids_rerolls_for_good_within_his_aura(stage, x, rolls, total):
    faithful(stage, artefacts=VELLUM)
    enemy_magician(stage, 20)
    work(stage, 1)
    stage.maintenance()
    stage.table.place(1, type(stage[1].pose)(x, 30, 180))
    stage.table.update(0, faith=0)
    stage.mystic_phase(dice={"pow": rolls}, say=[Say("reroll")] * (len(rolls) - 1))
    assert totals(stage, "pow", 1) == [total]


@scene("the-petrified-emblem", expect=[3 + 5 - 1])
def test_the_emblem_hinders_an_enemy_miracle_at_its_bearer(stage):
    faithful(stage, "Kingdom of the Blind")
    stage.add(1, "AIM 3", 38, artefacts=EMBLEM, weapon=bow())
    stage.turn(0, say=[Say("call", 0), Say("aim", 0, 1)], dice={"faith": [5]})
    return totals(stage, "faith", 0)


@pytest.mark.parametrize(("x", "wound"), [(38, LIGHT), (45, UNHURT)])
def test_the_wonder_of_the_emblem_punishes_a_shot_into_his_aura(stage, x, wound):
    faithful(stage, artefacts=EMBLEM)
    stage.add(1, "AIM 3", 60, weapon=bow())
    stage.add(0, "", x, 35)
    work(stage, 1)
    dice = {"aim": [1], "damage": [(2, 3)] * wound}
    stage.turn(1, say=[Say("fire", 1), Say("shoot", 1, 2)], dice=dice)
    assert health(stage, 1) == wound


def test_the_wonder_of_the_emblem_punishes_a_spell_that_kills_its_target(stage):
    faithful(stage, artefacts=EMBLEM)
    enemy_magician(stage, 50)
    stage.add(0, "", 38, 35)
    work(stage, 1)
    arrow(stage, 1, 2, pow=[5], damage=[(6, 6), (2, 3)])
    assert (stage[2].out, health(stage, 1)) == (True, LIGHT)


@scene("the-remains-of-the-bloodthirsty", expect=[3 + 2])
def test_the_remains_make_him_dreadful(stage):
    faithful(stage, line="FEAR 6", artefacts=REMAINS)
    stage.add(1, "", 40)
    charge(stage, cou=[(5, 2)])
    return totals(stage, "cou", 1)


def test_the_wonder_of_the_remains_gives_sequence_with_every_die_in_attack(stage):
    priest_and_friend(stage, people="wolfen", artefacts=REMAINS)
    stage.add(1, "", touching=1)
    work(stage, 1)
    fight(stage, place(2, 0, 2), Say("buy-dice", 1, values=(1,)), *[NO_PARRY] * 3, att=[1, 1, 1])
    assert hand(stage, 1) == [(3, 0, 0)]


def test_the_wonder_of_the_remains_is_for_wolfen_without_sequence(stage):
    faithful(stage, artefacts=REMAINS, character=True, people="wolfen")
    stage.add(0, "", 35)
    stage.add(0, "Sequence/1", 25, people="devourers")
    with never_offered("work"):
        stage.turn(0, say=[Say("work", 0)])


@scene("kelgar-s-ashes", expect=(3, 2 + 2 + 2))
def test_the_ashes_add_his_alteration_to_his_piety_and_nothing_to_his_first_faith(stage):
    faithful(stage, character=True, faith=0, artefacts=ASHES)
    begin(stage)
    first = stage[0].faith
    stage.table.update(0, faith=9)
    return first, renewed(stage)


def test_the_wonder_of_the_ashes_hinders_a_spell_and_not_mana_recovery(stage):
    faithful(stage, artefacts=ASHES)
    enemy_magician(stage)
    work(stage, 1)
    arrow(stage, 1, 0, pow=[5])
    assert totals(stage, "pow", 1) == [4 + 5 - 2]
    stage.mystic_phase(dice={"pow": [5]})
    assert totals(stage, "pow", 1) == [4 + 5]


@scene("the-amber-of-the-abyss", expect=(True, 6 - 1, False))
def test_the_amber_keeps_a_die_from_a_possessed_friend_killed_in_his_aura(stage):
    priest_and_friend(stage, artefacts=AMBER)
    stage.add(0, "Possessed", 36, 36)
    enemy_magician(stage, 45, 36)
    arrow(stage, 3, 2, pow=[5], damage=[(6, 6)])
    answered = heard(stage, Say("amber-dice", values=(1, 2)), faith=[(2, 5)])
    return answered, stage[0].faith, stage.table.has(0, "amber-dice")


def test_the_wonder_of_the_amber_consumes_a_friend_for_mutagenic_points(stage):
    faithful(stage, artefacts=AMBER)
    stage.add(0, "DIS 1, Possessed", 36, 36)
    stage.add(1, "", touching=0, edge=REAR)
    work(stage, 1)
    assert (stage[1].out, stage.table.has(0, "amber-dice"), stage.table.count(0, "mutagen-points")) == (True, False, 3)
    fight(stage, Say("mutate", values=(2,), name="mutated-ini"), until="dice")
    assert totals(stage, "ini", 0) == [3 + 2 + 5]
    stage.maintenance()
    assert stage.table.count(0, "mutagen-points") == 0


def test_the_wonder_of_the_amber_spares_the_summoned_and_himself(stage):
    faithful(stage, line="Possessed", artefacts=AMBER)
    stage.add(0, "Possessed", 36)
    stage.table.update(1, summoner=0)
    with never_offered("work"):
        work(stage, 1)


@scene("claws-of-torture", expect=4 + 2 + 2 + 1)
def test_the_claws_count_fanatics_and_the_faithful_twice(stage):
    faithful(stage, line="Iconoclast", rank="dean", artefacts=CLAWS)
    stage.add(1, "Fanaticism", 36)
    stage.add(1, "", 24, aspects=[1, 0, 0])
    stage.add(1, "", 30, 36)
    return renewed(stage)


@pytest.mark.parametrize(("stat", "wound"), [("dis", UNHURT), ("cou", LIGHT)])
def test_the_wonder_of_the_claws_wounds_whoever_fails_the_test_of_his_choice(stage, stat, wound):
    faithful(stage, line="FEAR 6", artefacts=CLAWS)
    stage.add(1, "DIS 4", 36)
    work(stage, 1, Say("withstand", 1, name=stat), wonder_of_the_claws=[2], **{stat: [4]})
    assert (health(stage, 1), stage.table.has(1, "rout")) == (wound, False)


def test_the_wonder_of_the_claws_is_lost_on_those_immune_to_fear(stage):
    faithful(stage, artefacts=CLAWS)
    stage.add(1, "Immunity/Fear", 36)
    with never_offered("work"):
        work(stage, 1)


@pytest.mark.parametrize(
    ("cards", "found"),
    [
        ([priest(artefacts=LAHN)], []),
        ([priest(people="cynwall", artefacts=LAHN)], ["reserved"]),
        ([priest(character=False, artefacts=LAHN)], ["for-characters"]),
        ([hero(artefacts=LAHN)], ["no-faithful"]),
        ([priest(artefacts=LAHN), priest(name="Other", artefacts=LAHN)], ["relic-twice"]),
        ([priest(cult="Merin", artefacts=LAHN + ASHES)], ["one-of-a-kind"] * 2),
        ([priest(artefacts=VELLUM)], ["cult"]),
        ([priest(people="devourers", artefacts=EMBLEM)], ["reserved"]),
        ([priest(people="devourers", cult="Vile-Tis", artefacts=REMAINS)], []),
        ([priest(artefacts=CLAWS)], ["for-iconoclasts"]),
        ([priest("Iconoclast", artefacts=CLAWS)], []),
        ([priest(cult="Merin", aspects=[1, 0, 0], miracles=[AEGIS], artefacts=ASHES)], []),
        ([priest(rank="devout", artefacts=[*LAHN, "Ring of Bravery"])], ["artefacts"]),
    ],
)
def test_who_may_have_a_relic(cards, found):
    assert faults(*cards) == found


def test_the_point_of_the_aegis_counts_as_printed_and_only_once(stage):
    faithful(stage, line="RES 3", artefacts=LAHN)
    assert (stage.table.printed(0, Stat.RES), stage.table.value(0, Stat.RES)) == (4, 4)


def test_the_claws_count_those_whom_martial_exaltation_makes_fanatics(stage):
    faithful(stage, line="Iconoclast", rank="dean", artefacts=CLAWS)
    stage.add(1, "", 36)
    stage.add(1, "", 45, rank="devout", aspects=[1, 1, 1], aura=10, miracles=["Martial Exaltation"], faith=2)
    stage.turn(2, say=[Say("call", 2)], dice={"faith": [5]})
    assert renewed(stage) == 4 + 2


def test_the_points_of_the_amber_may_lengthen_the_walk_that_follows(stage):
    faithful(stage, artefacts=AMBER)
    stage.add(0, "DIS 1, Possessed", 36, 36)
    asked = work(stage, 1, Say("mutate", values=(2,), name="mutated-mov"), Say("walk"), until="walk")
    assert asked.area.reach == 12


def test_the_points_of_the_amber_are_not_offered_for_a_walk_that_is_over(stage):
    faithful(stage, artefacts=AMBER)
    stage.add(0, "DIS 1, Possessed", 36, 36)
    with never_offered("mutate"):
        stage.turn(0, say=[Say("walk"), Say("place", at=(31, 30, 0)), Say("work"), Say("aim", 0, 1), Say("mutate")])
