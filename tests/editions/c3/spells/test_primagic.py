from tests.editions.c3.abilities.plays import LIGHT, SERIOUS, fight, health, totals
from tests.editions.c3.mystic.plays import cast, magician
from tests.scenes import scene


@scene("arrow-of-mana", expect=[(6, "light")])
def test_arrow_of_mana_strikes_with_the_magicians_pow(stage):
    magician(stage, "Arrow of Mana")
    stage.add(1, "RES 3", 45)
    cast(stage, 1, damage=[(1, 5)])
    return [(roll["total"], roll["harm"]) for roll in stage.damage()]


@scene("minor-cure", expect=LIGHT)
def test_minor_cure_heals_one_degree(stage):
    magician(stage, "Minor Cure")
    stage.add(0, "", 38)
    stage.table.update(1, wound=SERIOUS)
    cast(stage, 1)
    return health(stage, 1)


@scene("mystical-galvanisation", expect=[9])
def test_mystical_galvanisation_adds_one_to_tests(stage):
    magician(stage, "Mystical Galvanisation")
    stage.add(0, "", 40)
    stage.add(1, "", touching=1)
    cast(stage, 1)
    fight(stage, until="dice")
    return totals(stage, "ini", 1)
