import pytest

from aarklash.editions.c3.named.shared.dark_arts import friends_in_contact
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.ground.gaits import IGNORES_SLOW
from aarklash.editions.skirmish.mystic.believers import aura_of_faith
from aarklash.editions.skirmish.rules.fear import fright
from aarklash.editions.skirmish.rules.scenarios import losses
from aarklash.geometry.shapes import Pose
from tests.editions.c3.abilities.plays import (
    LIGHT,
    NO_PARRY,
    SERIOUS,
    difficulties,
    fight,
    health,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.miracles.plays import friend_strikes, melee
from tests.editions.c3.mystic.plays import call, cast, faithful, magician
from tests.editions.c3.named.falls import kill
from tests.editions.c3.spells.bouts import bout, dealt, strike
from tests.scenes import scene
from tests.stage import LEFT, Say

DARK = {"darkness": 8}
ZOMBIE = "Living-dead, Regeneration/5"


def boost(x):
    return _Boost("boost-gems", values=x)


class _Boost(Say):
    """Picks a boost by its X."""

    def answer_to(self, decision):
        return next((one for one in decision.options if one.verb == self.verb and one.values[0] == self.values), None)


def standing(stage):
    return [(stage[one].profile.name, stage[one].wound) for one in stage.table.standing(0)[1:]]


@scene("morbid-puppet-invocation", expect=[("Morbid puppet", 0)] * 2)
def test_puppets_are_summoned_for_as_long_as_he_can_control_them(stage):
    magician(stage, "Morbid Puppet Invocation", gems=DARK)
    cast(stage, None, Say("cast", 0), pow=[5, 5])
    return standing(stage)


def puppets(stage, *wounds):
    magician(stage, "Morbid Angel Invocation", gems=DARK)
    stage.add(0, "", 38, name="Pantin Morbide (1)")
    stage.add(0, "", touching=1, edge=LEFT, name="Morbid puppet")
    for one, wound in enumerate(wounds, 1):
        stage.table.update(one, wound=wound)


@scene("morbid-angel-invocation", expect=([("Morbid angel", 0)], 7))
def test_two_puppets_become_an_angel_for_one_gem(stage):
    puppets(stage, 0, LIGHT)
    cast(stage, None)
    return standing(stage), sum(stage[0].gems)


def test_an_angel_costs_four_gems_when_both_puppets_are_wounded(stage):
    puppets(stage, LIGHT, LIGHT)
    cast(stage, None)
    assert (len(standing(stage)), sum(stage[0].gems)) == (3, 4)


@scene("morbid-division", expect=([("Morbid puppet", SERIOUS)] * 2, 1))
def test_an_angel_divides_into_two_puppets_as_hurt_as_he_was(stage):
    magician(stage, "Morbid Division", gems=DARK)
    stage.add(0, "", 38, name="Ange morbide")
    stage.table.update(1, wound=SERIOUS)
    cast(stage, 1)
    return standing(stage), len(stage.table.layout.touches(stage.table.standing(0)[-1]))


def test_an_engaged_angel_does_not_divide(stage):
    bout(stage, "Morbid Division", "darkness", name="Morbid angel")
    with never_offered("cast"):
        cast(stage, 1)


def quaestors(stage, x, spell="Hymn of Despair", **third):
    magician(stage, spell, gems=DARK, name="Quaestor", people="acheron")
    stage.add(0, "POW 3", x, name="Questeur d'Achéron", people="acheron", gems={"darkness": 3})
    stage.add(0, "Leadership/15", 45, 35, people="acheron", **third)


@scene("salauel-s-chorus", expect=(1, True))
def test_a_quaestor_lends_two_gems_to_anothers_mastery(stage):
    quaestors(stage, 40)
    cast(stage, None, Say("lend-to-chorus", values=(2,)), pow=[(2, 2, 5)])
    return sum(stage[1].gems), stage.table.modify(IGNORES_SLOW, 0, False)


def test_the_chorus_is_only_for_circaeus(stage):
    quaestors(stage, 40, "Pallid Aura")
    with never_offered("lend-to-chorus"):
        cast(stage, None, Say("lend-to-chorus"))


@scene("the-coryphaeus", expect=2)
def test_the_coryphaeus_joins_the_quaestors_in_his_aura(stage):
    quaestors(stage, 60, name="Le Coryphée")
    cast(stage, None, Say("lend-to-chorus", 1, values=(1,)), pow=[(2, 5)])
    return sum(stage[1].gems)


def hymn(stage, **foe):
    magician(stage, "Hymn of Despair", "POW 4, Warrior-mage", DARK)
    stage.add(1, touching=0, **foe)
    cast(stage, None, boost(3))
    fight(stage, place(1, 0, 2), place(0, 1, 1), NO_PARRY, att=[4], damage=[(1, 2)])
    return dealt(stage)


@scene("hymn-of-despair", expect=[2 + 3])
def test_hymn_of_despair_adds_str_by_the_gem(stage):
    return hymn(stage)


@pytest.mark.parametrize("foe", [{"pow": 3, "elements": ["water"]}, {"name": "Water Elemental", "people": "elemental"}])
def test_hymn_of_despair_is_nothing_against_water(stage, foe):
    assert hymn(stage, **foe) == [2]


def litany(stage, *say):
    magician(stage, "Mortal Litany", "POW 9, FEAR 5", {"darkness": 18})
    cast(stage, None, *say)
    return [stage.table.value(0, stat) for stat in (Stat.FEAR, Stat.STR, Stat.RES, Stat.ATT, Stat.DEF)]


@scene("mortal-litany", expect=[6, 3, 3, 3, 3])
def test_mortal_litany_raises_fear(stage):
    return litany(stage)


@pytest.mark.parametrize(("gems", "values"), [(4, [6, 4, 4, 3, 3]), (8, [6, 4, 4, 4, 4]), (10, [7, 5, 5, 5, 5])])
def test_mortal_litany_grows_with_the_gems_and_is_kept_up_for_four(stage, gems, values):
    assert litany(stage, boost(gems)) == values
    stage.maintenance(say=[Say("maintain")])
    assert (stage.table.count(0, "mortal-litany"), sum(stage[0].gems)) == (gems, 18 - 2 - gems - 4)


def test_mortal_litany_is_dreadful_with_fourteen_gems(stage):
    stage.duel("FEAR 5")
    stage.table.gain(0, "mortal-litany", x=14)
    assert fright(stage.table, 1, {0: 7}).worst


@scene("psalms-of-insanity", expect=([3 + 4 + 2 * 2], True))
def test_psalms_of_insanity_call_for_a_courage_test(stage):
    bout(stage, "Psalms of Insanity", "darkness", enemy=True)
    cast(stage, 1, boost(2), psalms_of_insanity=[(3, 4)], cou=[5])
    return difficulties(stage, "cou"), stage.table.has(1, "rout")


@pytest.mark.parametrize(
    "fields", [{"character": True}, {"abilities": ["Construct"]}, {"abilities": ["Immunity/Fear"]}]
)
def test_psalms_of_insanity_spare_some(stage, fields):
    bout(stage, "Psalms of Insanity", "darkness", enemy=True, **fields)
    with never_offered("cast"):
        cast(stage, 1)


def enchanted(stage, damage):
    melee(stage, "Salaüel's Enchantment", "Living-dead")
    call(stage, 1, Say("intensity", values=(4, 3, 7)))
    return friend_strikes(stage, damage), stage[1].out, stage.table.has(1, "salauel-s-enchantment")


@scene("salauel-s-enchantment", expect=(2 + 4, False, False))
def test_salauels_enchantment_adds_half_its_difficulty_to_one_damage_roll(stage):
    return enchanted(stage, (1, 2))


def test_a_double_kills_the_enchanted_and_still_wounds(stage):
    assert (enchanted(stage, (2, 2))[1], health(stage, 2)) == (True, SERIOUS)


@scene("evil-eye", expect=(15, 2, True))
def test_evil_eye_makes_a_thaumaturgist_at_ease_in_contact(stage):
    faithful(stage, "Evil Eye")
    stage.add(1, touching=0)
    stage.table.update(0, wound=LIGHT)
    call(stage, None)
    stage.mystic_phase()
    faith = stage[0].faith
    stage.maintenance(say=[Say("maintain")])
    return aura_of_faith(stage.table, 0), faith, stage.table.has(0, "evil-eye")


def gravedigger(stage, faces, *damage):
    faithful(stage, "Chain of the Grave", name="Fossoyeur de Salaüel (1)", people="acheron")
    stage.add(0, f"{ZOMBIE}, Survival instinct", 36, people="acheron")
    call(stage, None, Say("name-fighter", 0, 1), faith=[faces], damage=damage)
    return dealt(stage), stage.table.has(0, "chain-of-the-grave")


@scene("zombies", expect=([], True))
def test_a_zombie_gives_a_gravedigger_one_more_die(stage):
    return gravedigger(stage, (1, 5))


@scene("the-zombie-masters", expect=([4 + 2 - 3], False))
def test_nothing_saves_the_zombie_if_the_call_fails(stage):
    return gravedigger(stage, (1, 2), (1, 4))


def grave(stage, victim="", x=38):
    faithful(stage, "Chain of the Grave")
    stage.add(1, victim, x)
    call(stage, None)
    kill(stage, 1)
    return standing(stage), stage.table.has(0, "chain-of-the-grave")


@scene("chain-of-the-grave", expect=([("Zombie in armour", 0)], False))
def test_chain_of_the_grave_raises_the_next_to_die(stage):
    return grave(stage)


@pytest.mark.parametrize("victim", [("Living-dead", 38), ("", 45)])
def test_chain_of_the_grave_waits_for_a_living_victim_in_his_aura(stage, victim):
    assert grave(stage, *victim) == ([], True)


@scene("brutality-of-the-shadows", expect=([8], 10))
def test_brutality_of_the_shadows_takes_an_opponents_str(stage):
    faithful(stage, "Brutality of the Shadows", "Warrior-monk")
    stage.add(1, "STR 9", touching=0)
    call(stage, None, Say("intensity", values=(1, 2, 8)))
    return difficulties(stage, "faith"), stage.table.value(0, Stat.STR)


def gaze(stage, power, ini, *damage):
    magician(stage, "Eternal Torpor", f"POW {power}", DARK)
    stage.add(1, "", 40)
    stage.add(1, "", 30, 50, facing=270, miracles=["Purifying Clarity"], aspects=[1, 1, 1], aura=10, faith=4)
    stage.table.update(1, wound=LIGHT)
    cast(stage, 1, ini=[ini], damage=damage)


@pytest.mark.parametrize(("power", "strength"), [(1, None), (2, 0), (6, 0), (7, 6), (11, 10)])
def test_eternal_torpor_harms_by_the_difference(stage, power, strength):
    gaze(stage, power, 4, *[(1, 2)] * (strength is not None))
    assert dealt(stage) == ([] if strength is None else [2 + strength - 3])


@scene("eternal-torpor", expect=(10, (40, LIGHT)))
def test_one_who_is_petrified_is_lost_until_the_gorgon_falls(stage):
    gaze(stage, 12, 4)
    lost = losses(stage.table, 1)[0]
    kill(stage, 0)
    return lost, (stage[1].pose.x, stage[1].wound)


def test_a_statue_cannot_be_assaulted_and_is_freed_by_dissipation(stage):
    gaze(stage, 12, 4)
    stage.table.place(2, Pose(40, 40, 270))
    with never_offered("charge"):
        stage.turn(2, say=[Say("charge", 2, 3)])
    stage.turn(2, say=[Say("call", 2), Say("aim", 2, 3)], dice={"faith": [5]})
    assert (stage[1].out, stage[3].out) == (False, True)


def test_a_statue_engages_no_friend_of_his_and_is_no_friend_of_hers(stage):
    gaze(stage, 12, 4)
    stage.table.place(2, Pose(40, 32.5, 180))
    stage.table.place(0, Pose(40, 27.5, 0))
    assert (stage.table.foes(2), stage.table.foes(3), friends_in_contact(stage.table, 0)) == ([], [], [])
    stage.turn(2, say=[Say("walk", 2), Say("place", 2, at=(40, 40, 180))])
    assert stage[2].pose.y == 40


def test_only_its_target_opposes_eternal_torpor(stage):
    magician(stage, "Eternal Torpor", gems=DARK)
    for y in (30, 35):
        stage.add(1, "POW 3", 40, y, gems={"light": 1})
    assert {one.subject for one in cast(stage, 1, until="counter-magic", pow=[]).options} == {None, 1}


@scene("funeral-march", expect=([3 + 4 + 2], [2 + 2, 2 - 2]))
def test_funeral_march_favours_the_magician_against_one_enemy(stage):
    magician(stage, "Funeral March", "POW 5", DARK)
    stage.add(1, "RES 3", touching=0)
    cast(stage, 1)
    stage.table.gain(1, "immunity", label="legs")
    fight(stage, place(1, 1, 1), place(0, 1, 1), NO_PARRY, NO_PARRY, att=[4, 4], damage=[(1, 2)] * 2)
    return totals(stage, "att", 0), dealt(stage)


def test_funeral_march_is_for_one_enemy_at_a_time(stage):
    bout(stage, "Funeral March", "darkness", enemy=True)
    stage.table.gain(2, "funeral-march", by=0)
    with never_offered("cast"):
        cast(stage, 1)


def arrows(stage, *say, damage):
    magician(stage, "Arrows of Hecate", gems={"fire": 8})
    stage.add(1, "", 80)
    cast(stage, 1, *say, damage=damage)
    return dealt(stage)


@scene("arrows-of-hecate", expect=[2 + 5 - 3])
def test_arrows_of_hecate_fly_10_cm_further_for_each_gem(stage):
    return arrows(stage, boost(2), damage=[(1, 2)])


def test_arrows_of_hecate_fall_short_with_too_few_gems(stage):
    assert arrows(stage, boost(1), damage=[]) == []


@scene("pallid-aura", expect=4 - 1 + 2)
def test_pallid_aura_gives_a_gem_for_each_of_the_living_who_dies_near(stage):
    magician(stage, "Pallid Aura", gems={"darkness": 4})
    victims = [stage.add(1, *one) for one in (("", 40), ("", 25), ("Possessed", 35), ("", 50))]
    cast(stage, None)
    for one in victims:
        kill(stage, one)
    return sum(stage[0].gems)


@scene("putrefaction", expect=(1, True, 3))
def test_putrefaction_eats_res_away_and_then_kills(stage):
    bout(stage, "Putrefaction", "darkness", "RES 2", enemy=True)
    cast(stage, 1)
    res = stage.table.value(1, Stat.RES)
    stage.maintenance()
    return res, stage[1].out, sum(stage[0].gems)


def discord(stage, damage, other=""):
    bout(stage, "The Blood of Discord", "darkness", "", other)
    stage.table.update(1, wound=LIGHT)
    cast(stage, 1)
    strike(stage, damage)
    return stage[1].wound


@scene("the-blood-of-discord", expect=0)
def test_the_blood_of_discord_heals_by_a_wound_to_the_chest(stage):
    return discord(stage, (4, 5))


@pytest.mark.parametrize("blow", [((3, 5), ""), ((4, 5), "Construct")])
def test_the_blood_of_discord_takes_nothing_from_the_belly_or_the_lifeless(stage, blow):
    assert discord(stage, *blow) == LIGHT


def test_the_blood_of_discord_ends_badly_on_a_1(stage):
    discord(stage, (4, 5))
    stage.maintenance(dice={"the-blood-of-discord": [1], "damage": [(1, 2)]})
    assert (dealt(stage), stage.table.has(1, "the-blood-of-discord")) == ([2 - 3], False)
