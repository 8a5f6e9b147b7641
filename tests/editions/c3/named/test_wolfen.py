import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.moving import stuck
from aarklash.editions.skirmish.rules.wounds import may_heal
from aarklash.geometry.shapes import Pose, overlap
from tests.editions.c3.abilities.plays import (
    CRITICAL,
    UNHURT,
    archer,
    blow,
    difficulties,
    fight,
    fire,
    health,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.belongings.plays import card, faults, faults_on, hero, priest, renewed
from tests.editions.c3.mystic.plays import call, cast, faithful, magician
from tests.editions.c3.spells.bouts import bout, dealt, strike, targets
from tests.scenes import scene
from tests.stage import Say, bow, gems

ARROWS, SUMMONING = ["Arrows of Alabaster"], "Sylvan Animae Summoning"


@scene("sylvan-animae-summoning", expect=["Sylvan animae"] * 2)
def test_a_zealot_summons_two_animae(stage):
    faithful(stage, SUMMONING, people="wolfen", rank="zealot")
    call(stage, None, Say("call", 0), faith=[5, 5])
    return [one.profile.name for one in stage.table.state.fighters[1:]]


def test_a_devout_summons_one_animae_in_his_sight(stage):
    faithful(stage, SUMMONING, people="wolfen")
    asked = call(stage, None, until="summon")
    assert asked.refusal(asked.place(Pose(24, 30, 0))).id == "refusal.spot-unseen"
    with never_offered("call"):
        stage.go_on(say=[Say("call", 0)])


def animae(count):
    return [card("Being of Destiny/3", name="Animae Sylvestre", people="wolfen", cost=1) for _ in range(count)]


@scene("sylvan-animae-recruitment", expect=["sylvan-animae"])
def test_no_animae_without_a_faithful(stage):
    return faults_on(stage, card(people="wolfen"), *animae(1))


@pytest.mark.parametrize(
    ("fields", "most"), [({"character": False}, 2), ({"rank": "zealot"}, 5), ({"name": "Syriak the Intrepid"}, 4)]
)
def test_the_faithful_bring_animae_by_rank(fields, most):
    shaman = priest(**{"people": "wolfen", "rank": "devout", "miracles": [SUMMONING], **fields})
    assert (faults(shaman, *animae(most)), faults(shaman, *animae(most + 1))) == ([], ["sylvan-animae"])


@scene("the-maalivate", expect=(True, "light"))
def test_kaelliss_feints_and_is_the_bane_of_marksmen(stage):
    stage.duel("", "AIM 2", name="Kaëliss (I) Le Silencieux", people="daikinee")
    blow(stage, (1, 3))
    return stage.table.has(0, "feint"), stage.damage()[0]["harm"]


@scene("arrows-of-alabaster", expect=([7], False, True))
def test_arrows_of_alabaster_leave_wounds_that_do_not_heal_in_the_round(stage):
    archer(stage, artefacts=ARROWS)
    fire(stage, aim=[4], damage=[(1, 5)])
    damage, at_once = dealt(stage), may_heal(stage.table, 1)
    stage.maintenance()
    return damage, at_once, may_heal(stage.table, 1)


def test_who_may_have_the_wolfens_artefacts():
    assert faults(hero(people="daikinee", weapon=bow(), artefacts=ARROWS)) == []
    assert (
        faults(hero(people="daikinee", artefacts=ARROWS)) == faults(hero(weapon=bow(), artefacts=ARROWS)) == ["bearer"]
    )
    astrolabe = {"people": "wolfen", "artefacts": ["Astrolabe of Destiny"]}
    assert (faults(hero("POW 3", **astrolabe)), faults(hero(**astrolabe))) == ([], ["bearer"])


@scene("ring-of-mire", expect=True)
def test_ring_of_mire_slows_those_near_the_magician(stage):
    magician(stage, "Ring of Mire", gems={"water": 2})
    stage.add(1, "", 41)
    cast(stage, None)
    asked = stage.turn(1, say=[Say("walk", 1)], until="walk")
    return asked.refusal(asked.place(Pose(34, 30, 0))) is not None


@scene("sparkle-of-ice", expect=2)
def test_sparkle_of_ice_takes_res_for_good(stage):
    bout(stage, "Sparkle of Ice", "water")
    cast(stage, 1)
    strike(stage, (1, 5))
    stage.maintenance()
    return stage.table.printed(2, Stat.RES)


def guarded(stage):
    faithful(stage, people="wolfen", name="Gardien des Runes", rank="dean")
    stage.add(0, "", 35, people="wolfen")


@scene("the-protectors-of-yllia", expect=5)
def test_a_guardian_of_the_runes_protects_a_wolfen(stage):
    guarded(stage)
    stage.turn(0, say=[Say("use", 0), Say("aim", 0, 1)])
    return stage.table.value(1, Stat.RES)


def test_a_wolfen_with_a_critical_wound_counts_twice(stage):
    guarded(stage)
    before = renewed(stage)
    stage.table.update(1, wound=CRITICAL)
    assert renewed(stage) == before + 1


def omened(stage, face, att):
    faithful(stage, "Blind Omen")
    stage.add(1, "", touching=stage.add(0, "", 35, people="wolfen"))
    call(stage, 1, blind_omen=[face])
    say = place(2, 0, 2), place(1, 1, 1), Say("parry", 2, values=(1,))
    fight(stage, *say, att=[att], parry=[1], damage=[(1, 2)])
    return totals(stage, "att", 1)


@scene("blind-omen", expect=[5])
def test_a_glorious_omen_saves_a_1(stage):
    return omened(stage, 5, 1)


def test_a_good_omen_adds_1(stage):
    assert omened(stage, 3, 4) == [8]


def test_a_disastrous_omen_rolls_no_6_again(stage):
    faithful(stage, "Blind Omen")
    stage.add(1, "INI 9", touching=stage.add(0, "", 35, people="wolfen"))
    call(stage, 1, blind_omen=[2])
    fight(stage, place(1, 0, 2), place(2, 0, 2), ini=[6, 2])
    assert totals(stage, "ini", 1) == [9]


@scene("eternal-cycle", expect=([7], UNHURT))
def test_rebirth_heals_every_wound(stage):
    bout(stage, "Eternal cycle", "water")
    stage.table.update(1, wound=CRITICAL)
    cast(stage, 1)
    return difficulties(stage, "pow"), health(stage, 1)


def test_disenchantment_dissipates_spells_and_not_miracles(stage):
    bout(stage, "Eternal cycle", "water")
    for effect in ("cold-blood", "salutary-intuition"):
        stage.table.gain(1, effect)
    cast(stage, 1)
    assert (difficulties(stage, "pow"), [one.effect for one in stage[1].effects]) == ([9], ["salutary-intuition"])


def test_purification_removes_the_unnatural_but_no_character(stage):
    magician(stage, "Eternal cycle", "POW 5", {"water": 3})
    stage.add(1, "FEAR 4, Living-dead", 38, 26)
    stage.add(1, "Living-dead", 38, 34, character=True)
    assert targets(stage) == [1]
    stage.go_on(dice={"pow": [4]})
    assert (difficulties(stage, "pow"), stage[1].out) == ([9], True)


@scene("deluge-of-idabaath", expect=([8], gems(fire=3)))
def test_the_deluge_has_3_str_a_gem(stage):
    magician(stage, "Deluge of Idabaath", "POW 5", {"water": 1, "fire": 5})
    stage.add(1, "", 50)
    cast(stage, 1, Say("intensity", values=(2, 3, 10)), damage=[(1, 2)])
    return dealt(stage), stage[0].gems


@scene("astrolabe-of-destiny", expect=([8], [7]))
def test_the_astrolabe_adds_a_die_once_a_round(stage):
    stage.duel(artefacts=["Astrolabe of Destiny"])
    blow(stage, (1, 2), ini=[(1, 5), 2])
    return totals(stage, "ini", 0), totals(stage, "att", 0)


def deafened(stage):
    magician(stage, "Deafening Spout", "POW 5", {"water": 4})
    stage.add(1, "", 45)
    stage.add(1, "AIM 3", touching=1, edge=1, weapon=bow())
    cast(stage, 1)


@scene("deafening-spout", expect=[3])
def test_deafening_spout_hampers_those_in_contact(stage):
    deafened(stage)
    stage.table.place(2, Pose(stage[2].pose.x, stage[2].pose.y, 180))
    stage.turn(2, say=[Say("fire", 2)], dice={"aim": [2]})
    return totals(stage, "aim", 2)


@pytest.mark.parametrize("face", [2, 3])
def test_deafening_spout_lasts_if_he_fails_his_initiative(stage, face):
    deafened(stage)
    stage.maintenance(say=[Say("prolong-spout", values=(2, 6))], dice={"ini": [face]})
    assert (stage.table.has(1, "deafening-spout"), stage[0].gems) == (face == 2, gems(water=1))


def sceptred(stage, power, line="", **dice):
    magician(stage, "Rapidity", "POW 5", {"air": 4, "water": 3}, artefacts=["Sceptre of Nocturnal Sacrifice"])
    stage.add(1, line, touching=0)
    stage.turn(0, say=[Say("use", name=power), Say("aim", 0, 1)], dice={power: dice.pop("strength", []), **dice})


@scene("sceptre-of-nocturnal-sacrifice", expect=(5, [6], gems(air=4)))
def test_lunar_radiation_has_a_str_of_2d6(stage):
    sceptred(stage, "lunar-radiation", strength=[(3, 4)], damage=[(1, 2)])
    return stage.table.value(0, Stat.STR), dealt(stage), stage[0].gems


def test_stellar_apogee_lifts_him_until_the_round_ends(stage):
    sceptred(stage, "stellar-apogee", strength=[(1, 2, 3)], damage=[(1, 2)])
    assert (dealt(stage), stage[1].level, stuck(stage.table, 1), stage.table.foes(0)) == ([5], 1, True, [])
    stage.maintenance()
    assert (stage[1].level, stuck(stage.table, 1), stage.table.foes(0)) == (0, False, [1])


def test_one_whose_place_is_taken_comes_down_beside_it(stage):
    sceptred(stage, "celestial-offering")
    stage.table.place(0, stage[1].pose)
    stage.maintenance()
    assert (stage[1].level, overlap(stage.table.box(0), stage.table.box(1))) == (0, False)


def test_a_flyer_who_is_lifted_stays_free(stage):
    sceptred(stage, "celestial-offering", "Flight")
    assert (stage[1].level, stuck(stage.table, 1)) == (1, False)


@scene("spiritual-claws", expect=([0, 7, 9], [7, 9], [5]))
def test_spiritual_claws_make_three_attacks(stage):
    magician(stage, "Spiritual Claws", "POW 5", {"water": 2, "air": 2})
    stage.add(1, "", 40)
    stage.table.update(0, wound=CRITICAL)
    cast(stage, 1, att=[1, 2, 4], damage=[(1, 2)], **{"def": [4, 4]})
    return totals(stage, "att", 0), difficulties(stage, "def"), dealt(stage)


@scene("rapidity-spell", expect=(1, 18))
def test_rapidity_trades_res_for_mov(stage):
    bout(stage, "Rapidity", "water", "RES 5", people="wolfen")
    cast(stage, 1, Say("rapidity", values=(4, 8)))
    return stage.table.value(1, Stat.RES), stage.table.mov(1)


def test_one_who_is_purified_never_returns(stage):
    magician(stage, "Eternal cycle", "POW 6", {"water": 3})
    stage.add(1, "Living-dead, Reinforcement", 38)
    cast(stage, 1)
    assert (stage[1].out, stage.table.has(1, "gone")) == (True, True)


def test_a_celestial_offering_ends_a_vortex(stage):
    magician(stage, "Vortex of Quartz", "POW 4", {"neutral": 2})
    stage.add(1, "POW 4", 40, artefacts=["Sceptre of Nocturnal Sacrifice"], gems={"air": 2})
    cast(stage, None)
    whirls = len(stage.table.state.zones)
    stage.turn(1, say=[Say("use", 1), Say("aim", 1, 0)])
    assert (whirls, stage.table.state.zones) == (1, ())
