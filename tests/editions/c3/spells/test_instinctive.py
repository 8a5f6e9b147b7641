from tests.editions.c3.abilities.plays import (
    CRITICAL,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    UNHURT,
    fight,
    hand,
    health,
    place,
    totals,
)
from tests.editions.c3.mystic.plays import cast
from tests.editions.c3.spells.onlooker import (
    apart,
    caster,
    charges,
    damage,
    difficulty,
    duel,
    gems_left,
    is_struck,
    targets,
    with_x,
)
from tests.scenes import scene
from tests.stage import Say, Stage


@scene("gift-of-the-rhinoceros", expect=([10], [(1, -1)]))
def test_gift_of_the_rhinoceros_gives_half_its_difficulty_in_res(stage):
    duel(stage, "Gift of the Rhinoceros", "neutral")
    cast(stage, 1, with_x(5, 2, 10))
    chosen = difficulty(stage)
    is_struck(stage, damage=[(1, 4)])
    return chosen, damage(stage)


def test_gift_of_the_rhinoceros_gives_five_at_most():
    duel(stage := Stage(), "Gift of the Rhinoceros", "neutral")
    assert max(option.values[0] for option in cast(stage, 1, pow=[], until="spell-x").options) == 5


@scene("gift-of-the-boar", expect=[(2, 1, 0)])
def test_gift_of_the_boar_adds_an_attack_die_to_a_charge(stage):
    apart(stage, "Gift of the Boar", "neutral")
    cast(stage, 1)
    charges(stage)
    fight(stage, place(2, 1, 1), place(1, 2, 1), until="parry")
    return hand(stage, 1)


@scene("gift-of-the-snake", expect=[(2, 4)])
def test_gift_of_the_snake_lets_a_friend_counter_attack(stage):
    duel(stage, "Gift of the Snake", "neutral")
    cast(stage, 1)
    counter = Say("parry-with", 1, values=(1,))
    fight(stage, place(2, 1, 1), place(1, 0, 2), counter, NO_PARRY, att=[2, 4], parry=[5], damage=[(1, 4)])
    return damage(stage)


def test_a_gift_is_not_offered_to_one_who_has_the_ability():
    duel(stage := Stage(), "Gift of the Snake", "neutral", "Counter-attack")
    assert targets(stage) == [0]


@scene("gift-of-the-mongoose", expect=[10])
def test_gift_of_the_mongoose_adds_two_to_initiative(stage):
    duel(stage, "Gift of the Mongoose", "neutral")
    cast(stage, 1)
    fight(stage, until="dice")
    return totals(stage, "ini", 1)


def _sap(stage, wound, *say, **dice):
    duel(stage, "Mystic Sap", "neutral")
    stage.table.update(1, wound=wound)
    cast(stage, 1, *say, **dice)
    return health(stage, 1), gems_left(stage)


@scene("mystic-sap", expect=(SERIOUS, 5))
def test_mystic_sap_heals_a_critical_wound_for_three_more_gems(stage):
    return _sap(stage, CRITICAL)


def test_mystic_sap_heals_a_light_wound_for_one_more_gem():
    assert _sap(Stage(), LIGHT) == (UNHURT, 7)


def test_mystic_sap_heals_nobody_if_mastery_took_the_gems():
    assert _sap(Stage(), CRITICAL, Say("mastery", values=(6, 7)), pow=[(5,) * 7]) == (CRITICAL, 2)


@scene("gift-of-preservation", expect=[])
def test_gift_of_preservation_saves_a_friend_nearby(stage):
    caster(stage, "Gift of Preservation", "neutral")
    stage.add(0, "", 37)
    stage.add(1, "", touching=1)
    cast(stage, None)
    is_struck(stage, survival_instinct=[6])
    return damage(stage)


def test_gift_of_preservation_saves_the_magician():
    caster(stage := Stage(), "Gift of Preservation", "neutral")
    stage.add(1, "", touching=0)
    cast(stage, None)
    fight(stage, place(1, 1, 1), place(0, 0, 2), NO_PARRY, att=[4], survival_instinct=[6])
    assert stage.events("saved", subject=0)


def test_gift_of_preservation_stops_at_five_cm():
    duel(stage := Stage(), "Gift of Preservation", "neutral")
    cast(stage, None)
    is_struck(stage, damage=[(1, 4)])
    assert damage(stage) == [(1, 4)]
