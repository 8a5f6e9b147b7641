import pytest

from aarklash.cards.profiles import slug
from aarklash.editions.skirmish.state import NO_CARD
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import (
    LIGHT,
    SERIOUS,
    UNHURT,
    apart,
    blow,
    charge,
    difficulties,
    fight,
    fire,
    health,
    never_offered,
    totals,
)
from tests.editions.c3.belongings.plays import EDITION, army, card, faults, heard, hero, priest, priest_and_friend
from tests.editions.c3.mystic.plays import cast, faithful, magician
from tests.scenes import scene
from tests.stage import Say, bow

DRINK = Say("use")
ZEPHYR, ROLL = ["Offering of the Zephyr"], "offering-of-the-zephyr"


def graded(name, play, *outcomes):
    """A scene for each of the minor, the major and the supreme one."""

    def one(artefact, expect):
        return scene(slug(artefact), expect)(lambda stage: play(stage, [artefact]))

    return [one(f"{grade} {name}", out) for grade, out in zip(("Minor", "Major", "Supreme"), outcomes, strict=True)]


def cured_on(stage, artefacts):
    """The lowest face that heals him."""
    stage.add(0, "", 30, artefacts=artefacts)
    stage.table.update(0, wound=LIGHT)
    for face in range(1, 7):
        stage.maintenance(dice={"cure": [face]})
        if not stage[0].wound:
            return face
    return None


def resolute_initiative(stage, artefacts):
    stage.duel(artefacts=artefacts)
    fight(stage, Say("use-resolution"), until="dice")
    return totals(stage, "ini", 0)


def under_fire(stage, artefacts, strength=3):
    stage.add(0, "AIM 3", 30, weapon=bow(strength))
    stage.add(1, "", 42.5, artefacts=artefacts)


def difficulty_of_a_shot(stage, artefacts):
    under_fire(stage, artefacts)
    stage.table.update(0, wound=3)
    fire(stage, aim=[2])
    return difficulties(stage, "aim")


def spared_on(stage, artefacts, line=""):
    """The lowest face that spares him a spell."""
    magician(stage, "Arrow of Mana", gems={"light": 12})
    stage.add(1, f"RES 20, {line}", 45, artefacts=artefacts)
    stage.strict = False
    for face in range(1, 7):
        cast(stage, 1, insensitive=[face], damage=[(1, 2)])
        if stage.events("resists"):
            return face
        stage.maintenance()
    return None


def damage_after_a_drink(stage, artefacts):
    drinker = int("resilience" in artefacts[0])
    stage.add(0, "", 60, artefacts=artefacts * (1 - drinker))
    stage.add(1, "", touching=0, artefacts=artefacts * drinker)
    stage.turn(drinker, say=[DRINK], dice={slug(artefacts[0]): [2]})
    blow(stage, (1, 4))
    return stage.damage()[0]["total"]


def walk_after_a_drink(stage, artefacts):
    stage.add(0, "", 30, artefacts=artefacts)
    stage.turn(0, say=[DRINK], dice={slug(artefacts[0]): [2]})
    return stage.table.mov(0)


def initiative_after_a_drink(stage, artefacts):
    stage.duel(artefacts=artefacts)
    stage.turn(0, say=[DRINK], dice={slug(artefacts[0]): [2]})
    fight(stage, until="dice")
    return totals(stage, "ini", 0)[0]


test_minor_healing, test_major_healing, test_supreme_healing = graded("Rune of Healing", cured_on, 6, 5, 4)
test_minor_will, test_major_will, test_supreme_will = graded("Rune of Will", resolute_initiative, [9], [10], [11])
test_minor_pendant, test_major_pendant, test_supreme_pendant = graded(
    "Pendant of Mirages", difficulty_of_a_shot, [5], [6], [7]
)
test_minor_amulet, test_major_amulet, test_supreme_amulet = graded("Amulet of Protection", spared_on, 6, 5, 4)
test_minor_strength, test_major_strength, test_supreme_strength = graded(
    "potion of strength", damage_after_a_drink, 6, 7, 8
)
test_minor_resilience, test_major_resilience, test_supreme_resilience = graded(
    "potion of resilience", damage_after_a_drink, 2, 1, 0
)
test_minor_speed, test_major_speed, test_supreme_speed = graded("potion of speed", walk_after_a_drink, 11, 12, 13)
test_minor_vivacity, test_major_vivacity, test_supreme_vivacity = graded(
    "potion of vivacity", initiative_after_a_drink, 10, 11, 12
)


def test_an_amulet_betters_a_weaker_insensitive(stage):
    assert spared_on(stage, ["Supreme Amulet of Protection"], "Insensitive/6") == 4


def test_a_potion_is_lost_on_a_1_and_doses_add_up_for_the_round(stage):
    stage.add(0, "", 30, artefacts=["Minor potion of speed"] * 3)
    with never_offered("use"):
        stage.turn(0, say=[DRINK] * 4, dice={"minor-potion-of-speed": [1, 2, 6]})
    assert stage.table.mov(0) == 12
    stage.maintenance()
    assert stage.table.mov(0) == 10


def test_a_potion_may_be_drunk_before_a_charge(stage):
    apart(stage, gap=25, artefacts=["Supreme potion of speed"])
    stage.turn(0, say=[DRINK, Say("charge", 0, 1)], dice={"supreme-potion-of-speed": [2]})
    assert stage.table.foes(0) == [1]


@scene("ring-of-fortune", expect=SERIOUS)
def test_the_ring_of_fortune_turns_a_miss_into_a_hit(stage):
    stage.duel(artefacts=["Ring of Fortune"])
    return blow(stage, (3, 4), Say("use-luck"), att=[1, 4])


@scene("seal-of-negation", expect=False)
def test_the_seal_of_negation_censures_without_seeing(stage):
    priest_and_friend(stage)
    stage.add(1, "", 40, 36, 0, aspects=[1, 1, 1], faith=3, artefacts=["Seal of Negation"])
    return heard(stage, Say("censure", 2, values=(3, 3)))


@scene("ring-of-bravery", expect=False)
def test_the_ring_of_bravery_holds_on_a_1(stage):
    stage.add(0, "FEAR 4", 30)
    stage.add(1, "", 40, artefacts=["Ring of Bravery"])
    charge(stage, cou=[1])
    return stage.table.has(1, "rout")


@scene("symbol-of-power", expect=[4 + 5 + 2])
def test_the_symbol_of_power_rolls_a_5_again(stage):
    magician(stage, "Arrow of Mana", artefacts=["Symbol of Power"])
    stage.add(1, "", 45)
    cast(stage, 1, Say("reroll"), pow=[5, 2], damage=[(1, 2)])
    return totals(stage, "pow", 0)


@scene("consecrated-emblem", expect=[3 + 5 + 2])
def test_the_consecrated_emblem_rolls_a_5_again(stage):
    priest_and_friend(stage, artefacts=["Consecrated Emblem"])
    heard(stage, Say("reroll"), faith=[5, 2])
    return totals(stage, "faith", 0)


@scene("crown-of-the-strategist", expect=[3 + 5 + 2])
def test_the_crown_of_the_strategist_rolls_a_5_again(stage):
    stage.add(0, "", 30, artefacts=["Crown of the Strategist"])
    stage.add(1, "DIS 5", 60)
    stage.play(step("tactics.roll"), dice={"dis": [5, 4, 2]})
    return totals(stage, "dis", 0)


@scene("offering-of-the-zephyr", expect=(UNHURT, SERIOUS))
def test_the_zephyr_blows_a_shot_on_to_the_nearest_fighter(stage):
    under_fire(stage, ZEPHYR)
    stage.add(1, "", 48)
    return fire(stage, aim=[4], damage=[(3, 4)], **{ROLL: [5]}), health(stage, 2)


@pytest.mark.parametrize(("face", "wound"), [(2, SERIOUS), (3, UNHURT), (4, UNHURT), (6, UNHURT)])
def test_the_zephyr_lets_a_shot_through_or_cancels_it_as_it_does_with_two_equally_near(stage, face, wound):
    under_fire(stage, ZEPHYR)
    stage.add(1, "", 55)
    assert fire(stage, aim=[4], damage=[(3, 4)] * bool(wound), **{ROLL: [face]}) == wound


def test_the_zephyr_does_nothing_against_strength_10(stage):
    under_fire(stage, ZEPHYR, 10)
    assert fire(stage, aim=[4], damage=[(1, 4)]) == SERIOUS


RUNE = ["Minor Rune of Healing"]


@pytest.mark.parametrize(
    ("one", "found"),
    [
        (card(artefacts=["Ring of Bravery"]), ["for-characters"]),
        (hero("Bravery", artefacts=["Ring of Bravery"]), ["has-ability"]),
        (hero(artefacts=["Ring of Bravery"] * 2), ["one-of-a-kind"]),
        (priest(cult="Merin", artefacts=["Consecrated Emblem"]), ["has-ability"]),
        (hero(artefacts=["Minor Pendant of Mirages"] * 2), ["one-of-a-kind"]),
        (hero(artefacts=["Minor Rune of Will", *RUNE]), []),
        (hero("Insensitive/6", artefacts=["Major Amulet of Protection"]), []),
        (hero("Insensitive/5", artefacts=["Major Amulet of Protection"]), ["has-ability"]),
        (hero(artefacts=["Minor potion of speed"] * 3), []),
        (hero(artefacts=["Minor potion of speed"] * 4), ["artefacts"]),
        (card(artefacts=RUNE), ["for-characters"]),
        (card("POW 2", count=2, artefacts=RUNE), []),
        (priest(character=False, count=3, artefacts=RUNE), ["runes"]),
    ],
)
def test_who_may_have_artefacts(one, found):
    assert faults(one) == found


def test_a_fighter_has_one_rune_of_will():
    assert "one-of-a-kind" in faults(hero(artefacts=["Minor Rune of Will", "Major Rune of Will"]))


def test_each_dose_is_paid_for():
    assert EDITION.cost(army(hero(artefacts=["Major potion of speed"] * 2))) == 10 + 5 + 5


def test_a_potion_counts_as_printed_for_the_cap_on_steam(stage):
    stage.duel("STR 3", equipment=["Steam axe/STR"], artefacts=["Minor potion of strength"])
    stage.turn(0, say=[DRINK], dice={"minor-potion-of-strength": [2]})
    blow(stage, (1, 2), Say("build-pressure"), steam=[6])
    assert [roll["total"] for roll in stage.damage()] == [2 + 5 + 5 - 3]


def test_a_potion_counts_as_printed_for_spirit_of_war(stage):
    faithful(stage, "Spirit of War", "INI 1", artefacts=["Minor potion of vivacity"])
    stage.turn(0, say=[DRINK, Say("call", 0), Say("aim", 0, 0)], dice={"minor-potion-of-vivacity": [2], "faith": [5]})
    assert difficulties(stage, "faith") == [8 - 3]


def test_the_zephyr_passes_over_a_barricade(stage):
    under_fire(stage, ZEPHYR)
    stage.add(1, "", 52)
    stage.add(1, "", 42.5, 34, card=NO_CARD)
    assert (fire(stage, aim=[4], damage=[(3, 4)], **{ROLL: [5]}), health(stage, 2)) == (UNHURT, SERIOUS)
