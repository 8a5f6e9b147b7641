import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.moving import stuck
from aarklash.geometry.shapes import Pose
from tests.editions.c3.abilities.plays import (
    CRITICAL,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    UNHURT,
    blow,
    difficulties,
    fight,
    health,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.belongings.plays import card, faults, hero
from tests.editions.c3.mystic.plays import cast, faithful, magician
from tests.editions.c3.spells.bouts import dealt, targets
from tests.scenes import scene
from tests.stage import Say

BILLHOOK, TOTEM = ["The Billhook of Thorns"], ["The Totem of the Matrae"]


@scene("lance-of-malachite", expect=([9], False))
def test_the_lance_of_malachite_adds_the_final_attack(stage):
    stage.duel("Master strike/0", artefacts=["Lance of Malachite"])
    blow(stage, (1, 2))
    return dealt(stage), stage.table.has(0, "master-strike")


def masked(stage, face, *say):
    magician(stage, "Devouring Fire", gems={"fire": 2}, artefacts=["Mask of Contemplation"])
    stage.moment(Hook.ROUND_BEGINS, say=say, dice={"mask-of-contemplation": [face]})
    return [one for one in ("leadership", "authority", "strategist", "spirit-of") if stage.table.has(0, one)]


@scene("mask-of-contemplation", expect=["leadership", "authority", "strategist"])
def test_the_mask_makes_him_a_king_on_a_3(stage):
    return masked(stage, 3)


@pytest.mark.parametrize(("face", "gift"), [(1, "authority"), (2, "authority"), (4, "spirit-of"), (5, "spirit-of")])
def test_the_other_faces_of_the_mask(stage, face, gift):
    assert masked(stage, face) == ["leadership", gift]


def test_a_gem_shifts_the_die_of_the_mask(stage):
    masked(stage, 3, Say("mask-gem"), Say("mask-mood", name="mystical-apogee"))
    cast(stage, None, pow=[1])
    assert (totals(stage, "pow", 0), stage[0].gems) == ([6], ())


def overgrown(stage):
    magician(stage, "Vegetative Growth", "POW 7", {"earth": 8})
    stage.add(1, "", 60)
    cast(stage, None, Say("place", at=(60, 30)))


@scene("vegetative-growth", expect=True)
def test_vegetative_growth_encumbers_the_ground_for_good(stage):
    overgrown(stage)
    stage.maintenance()
    asked = stage.turn(1, say=[Say("walk", 1)], until="walk")
    return asked.refusal(asked.place(Pose(53, 30, 0))) is not None


def test_a_second_growth_traps_those_inside(stage):
    overgrown(stage)
    cast(stage, None, Say("grow-thicker"))
    (thicket,) = stage.table.state.zones
    body = stage[thicket.body].profile
    assert (stuck(stage.table, 1), body.res, body.machine.structure) == (True, 10, 6)


@scene("devouring-fire", expect=[2])
def test_devouring_fire_burns_friend_and_foe_on_5_or_6(stage):
    magician(stage, "Devouring Fire", gems={"fire": 1})
    stage.add(0, "", 35)
    stage.add(1, "", 20)
    stage.add(1, "", 50)
    cast(stage, None, devouring_fire=[4, 5], damage=[(1, 2)])
    return [roll["target"] for roll in stage.damage()]


@scene("cold-blood", expect=([6], LIGHT))
def test_cold_blood_makes_him_ephemeral(stage):
    magician(stage, "Cold Blood", gems={"earth": 3})
    stage.add(1, "RES 6", 45)
    cast(stage, 1)
    needed = difficulties(stage, "pow")
    stage.maintenance(dice={"ephemeral": [6, 2]})
    return needed, health(stage, 1)


def test_cold_blood_spares_the_bloodless(stage):
    magician(stage, "Cold Blood", gems={"earth": 3})
    for number, line in enumerate(("", "Living-dead", "Construct", "Regeneration/5")):
        stage.add(1, line, 50, 20 + 5 * number)
    stage.add(1, "", 50, 40, name="Élémentaire de Feu")
    assert targets(stage) == [1]


@scene("the-billhook-of-thorns", expect=[5, 6, 3])
def test_the_billhook_shares_five_points_among_kelts(stage):
    stage.add(0, "", 30, people="sessairs", artefacts=BILLHOOK)
    stage.add(0, "", 36, people="drune")
    stage.add(0, "", 24)
    first = Say("use", 0), Say("aim", 0, 0), Say("thorns", values=(2,))
    stage.turn(0, say=[*first, Say("use", 0), Say("aim", 0, 1)])
    return [stage.table.value(one, Stat.STR) for one in range(3)]


def test_who_may_have_the_kelts_cards():
    def druid(name, **fields):
        return hero(
            "POW 3", **{"name": name, "people": "sessairs", "paths": ["druidism"], "artefacts": BILLHOOK, **fields}
        )

    fianna = card(name="Porte-Totem Fianna", people="sessairs", artefacts=TOTEM)
    assert faults(druid("Kelen"), fianna) == []
    assert faults(druid("Kelen", paths=["shamanism"])) == ["bearer"]
    assert faults(druid("Kelen"), druid("Another")) == faults(fianna, fianna) == ["only-one-in-an-army"]
    solar = {"paths": ["solaris"], "elements": ["light"], "spells": ["Flaring of the Soul"]}
    assert (faults(hero("POW 3", **solar)), faults(hero("POW 3, Hyperian", **solar))) == (["bearer"], [])


@scene("flaring-of-the-soul", expect=([3], [-1]))
def test_flaring_of_the_soul_burns_darkness_now_and_on_arrival(stage):
    magician(stage, "Flaring of the Soul", "POW 5, COU 7, Hyperian")
    stage.add(1, "COU 4", touching=0, people="dirz")
    stage.add(1, "Construct", touching=0, edge=1, people="dirz")
    stage.add(1, "", touching=0, edge=3)
    stage.add(1, "COU 9", 20, facing=0, people="dirz")
    cast(stage, None, damage=[(1, 3)])
    at_once = dealt(stage)
    stage.turn(4, say=[Say("engage", 4, 0)], dice={"cou": [3], "damage": [(1, 2)]})
    return at_once, dealt(stage)


def two_combats(stage, tactician):
    magician(stage, "The Thirteenth Voice")
    for y in (15, 45):
        stage.add(1, "", touching=stage.add(0, "", 60, y))
    stage.table.state.tactician = tactician


@scene("the-thirteenth-voice", expect=0)
def test_the_thirteenth_voice_picks_the_first_combat(stage):
    two_combats(stage, 1)
    return stage.combat(say=[Say("cast", 0)], dice={"pow": [5]}, until="select").seat


def test_the_thirteenth_voice_is_not_for_the_winner(stage):
    two_combats(stage, 0)
    assert stage.combat(until="select").seat == 0
    assert not stage.events("invokes")


@scene("favour-of-danu", expect=([0, 6], 4))
def test_favour_of_danu_makes_a_test_again_at_minus_1(stage):
    faithful(stage, "Favour of Danu")
    stage.add(1, "", touching=stage.add(0, "", 35))
    say = place(2, 0, 2), place(1, 1, 1), NO_PARRY, Say("favour-of-danu", 0)
    fight(stage, *say, att=[1, 4], faith=[4], damage=[(1, 2)])
    return totals(stage, "att", 1), stage[0].faith


def totem(stage, goddess, *say, **dice):
    stage.add(0, "", 30, artefacts=TOTEM)
    stage.add(1, "", touching=stage.add(0, "", 35))
    stage.add(0, "", 10)
    for one in (0, 1, 3):
        stage.table.update(one, wound=SERIOUS)
    stage.turn(0, say=[Say("use", name=goddess), *say], dice=dice)


@scene("the-totem-of-the-matrae", expect=[SERIOUS, LIGHT, SERIOUS])
def test_siobhan_heals_on_4(stage):
    totem(stage, "siobhan", siobhan=[3, 4])
    return [health(stage, one) for one in (0, 1, 3)]


def test_fiann_raises_attack(stage):
    totem(stage, "fiann")
    fight(stage, place(2, 0, 2), place(1, 1, 1), NO_PARRY, att=[4], damage=[(1, 2)])
    assert totals(stage, "att", 1) == [4 + 3 - 2 + 1]


def test_neraidh_harms_on_4(stage):
    totem(stage, "neraidh", neraidh=[4], damage=[(1, 5)])
    assert dealt(stage) == [2]


def test_the_totem_serves_once(stage):
    with never_offered("use"):
        totem(stage, "fiann", Say("use"))


def hurled(stage, **dice):
    magician(stage, "Ball of Flames", gems={"fire": 3})
    stage.add(1, "", 42)
    stage.add(1, "", 42, 34)
    cast(stage, 1, Say("intensity", values=(7, 3, 7)), **dice)
    return [(roll["target"], roll["total"]) for roll in stage.damage()]


@scene("ball-of-flames", expect=[(1, 6), (2, 3)])
def test_ball_of_flames_splashes_for_half(stage):
    return hurled(stage, ball_of_flames=[4], damage=[(1, 2), (1, 2)])


def test_a_failed_ball_of_flames_burns_the_magician(stage):
    assert hurled(stage, pow=[2], damage=[(1, 2)]) == [(0, -1)]


def knows_nymph(stage):
    return any(one.effect == "nymph" for one in stage[0].effects)


@scene("nymph", expect=(UNHURT, False))
def test_nymph_heals_a_friend_anywhere_and_is_lost(stage):
    magician(stage, "Nymph", gems={"water": 4})
    stage.add(0, "", 5, 55)
    stage.table.update(1, wound=CRITICAL)
    cast(stage, 1)
    return health(stage, 1), knows_nymph(stage)


@pytest.mark.parametrize("face", [2, 3])
def test_nymph_stays_with_the_magician_on_3(stage, face):
    magician(stage, "Nymph", gems={"water": 4})
    for number, fields in enumerate(({"name": "Fire elemental"}, {"abilities": ["Being of Darkness/2"]}), 1):
        stage.add(0, "", 40, 10 * number, **fields)
    for one in range(3):
        stage.table.update(one, wound=LIGHT)
    assert targets(stage) == [0]
    stage.go_on(dice={"pow": [5], "nymph": [face]})
    assert knows_nymph(stage) == (face == 3)


def test_one_who_is_trapped_hacks_at_the_thicket(stage):
    overgrown(stage)
    cast(stage, None, Say("grow-thicker"))
    stage.combat(say=[Say("hack", 1)], dice={"att": [4, 4], "damage": [(6, 6), (6, 6)]})
    assert (stage.table.state.zones, stuck(stage.table, 1)) == ((), False)
