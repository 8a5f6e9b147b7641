from tests.editions.c3.abilities.plays import difficulties, fight, hand, never_offered, place, totals
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.bouts import bout, dealt, strike
from tests.scenes import scene
from tests.stage import Say, bow, gems


@scene("martial-devotion", expect=[(1, 2, 0), (2, 1, 0), (3, 0, 0)])
def test_martial_devotion_adds_a_die_in_attack(stage):
    bout(stage, "Martial Devotion", "fire")
    cast(stage, 1)
    return sorted(option.values for option in fight(stage, place(2, 0, 2), until="dice").options)


@scene("burn-of-steel", expect=[5 + 3 - 3])
def test_burn_of_steel_halves_res_rounding_down(stage):
    bout(stage, "Burn of Steel", "fire", "", "RES 7")
    cast(stage, 1)
    strike(stage, (1, 5))
    return dealt(stage)


def test_burn_of_steel_does_nothing_for_a_shot(stage):
    magician(stage, "Burn of Steel", gems={"fire": 2})
    stage.add(0, "AIM 3", 38, weapon=bow())
    stage.add(1, "RES 7", 50)
    cast(stage, 1)
    stage.turn(1, say=[Say("fire")], dice={"aim": [4], "damage": [(1, 5)]})
    assert dealt(stage) == [5 + 3 - 7]


@scene("elemental-warrior", expect=[7])
def test_elemental_warrior_lets_the_magician_cast_and_fire(stage):
    magician(stage, "Elemental Warrior", "POW 4, AIM 3", {"water": 2}, weapon=bow())
    stage.add(1, "", 45)
    cast(stage, None, Say("fire"), aim=[4], damage=[(1, 2)])
    return totals(stage, "aim", 0) if stage.events("invokes") else None


def test_elemental_warrior_lasts_while_it_is_paid_for(stage):
    magician(stage, "Elemental Warrior", gems={"water": 5})
    stage.add(1, "", touching=0)
    cast(stage, None)
    stage.maintenance(say=[Say("maintain")])
    assert (stage.table.has(0, "counter-attack"), stage[0].gems) == (True, gems(water=1))
    stage.maintenance()
    assert not stage.table.has(0, "warrior-mage")


@scene("anger-of-the-warrior", expect=[(3, 0, 0)])
def test_anger_of_the_warrior_gives_a_fanatic_war_fury(stage):
    bout(stage, "Anger of the Warrior", "fire", "Fanaticism")
    cast(stage, 1)
    fight(stage, Say("adopt", 1), place(2, 0, 2), att=[1, 1, 1])
    return hand(stage, 1)


def test_anger_of_the_warrior_is_for_fanatics_only(stage):
    bout(stage, "Anger of the Warrior", "fire")
    with never_offered("cast"):
        cast(stage, 1)


@scene("mark-of-infamy", expect=[3])
def test_mark_of_infamy_makes_an_enemy_easier_to_shoot(stage):
    magician(stage, "Mark of Infamy", gems={"fire": 2})
    stage.add(1, "", 70)
    stage.add(0, "AIM 3", 55, 36, weapon=bow())
    cast(stage, 1)
    stage.turn(2, say=[Say("fire")], dice={"aim": [2], "damage": [(1, 2)]})
    return difficulties(stage, "aim")
