import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.ground.movement import ground_for
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.firing import aim_test, can_fire
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import NO_PARRY, fight, hand, health, place
from tests.editions.c3.mystic.plays import cast
from tests.editions.c3.named.elements.plays import at, facing, zones
from tests.editions.c3.spells.onlooker import caster, damage, difficulty, gems_left, may_cast, with_x
from tests.mystics import strengths
from tests.scenes import scene
from tests.stage import Say, Stage, bow, scenery

GRAZE = (1, 2)


def tornado(stage):
    facing(stage, "Tornado", "air", "AIM 3, RES 9", weapon=bow())
    stage.add(0, "AIM 3", 30, 40, weapon=bow())
    stage.add(0, "AIM 3", 30, 20, weapon={**bow(), "artillery": "light"})
    stage.add(1, "RES 9", 50, 40)
    cast(stage, 1, damage=[GRAZE])


def shots(stage):
    """Whether the target may fire, and whether a bow and a cannon may fire at him."""
    return can_fire(stage.table, 1), *(aim_test(stage.table, one, 1, moving=False) is not None for one in (2, 3))


@scene("tornado", expect=([(1, 0)], (False, False, True)))
def test_a_tornado_stops_all_fire_but_artillery(stage):
    tornado(stage)
    return strengths(stage), shots(stage)


@pytest.mark.parametrize(("x", "free"), [(42.5, False), (43, True)])
def test_the_target_leaves_a_tornado_by_moving_over_2_5_cm(x, free):
    tornado(stage := Stage())
    stage.turn(1, say=[Say("walk"), at(x, 30, 180)], until="shoot" if free else None)
    assert shots(stage) == (free, free, True)


def test_a_tornado_is_kept_for_two_gems_and_moved_for_three():
    tornado(stage := Stage())
    stage.maintenance(say=[Say("keep-zone")])
    assert (gems_left(stage), shots(stage)[0]) == (5, False)
    stage.maintenance(say=[Say("move-tornado", target=4)], dice={"damage": [GRAZE]})
    assert (gems_left(stage), shots(stage)[0], stage.table.has(4, "in-a-tornado")) == (2, True, True)
    stage.maintenance(say=[Say("let-zone-end")])
    assert zones(stage) == []


@scene("the-strange-art", expect=[(1, 2)])
def test_the_strange_art_ignores_res(stage):
    facing(stage, "The Strange Art", "air", "RES 15")
    cast(stage, 1, damage=[GRAZE])
    return damage(stage)


@scene("waterdance", expect=(True, 10), scenery=[scenery(35, 30, 8, 50, ground="encumbered", height=20)])
def test_waterdance_gives_leap_and_a_sure_footing(stage):
    facing(stage, "Waterdance", "water", x=90)
    cast(stage, 0)
    return stage.table.has(0, "leap"), ground_for(stage.table, 0, 40).route((30, 30), (40, 30), 40).cost


@scene("blur", expect=(6, [(0, 1, 0)], [8]))
def test_blur_trades_a_die_for_safety(stage):
    facing(stage, "Blur", "water", "AIM 3", weapon=bow())
    cast(stage, None)
    shot = aim_test(stage.table, 1, 0, moving=False).difficulty
    stage.table.place(1, Pose(32.5, 30, 180))
    fight(stage, place(1, 1, 1), place(0, 0, 1), Say("sustain"), att=[4], parry=[5])
    return shot, hand(stage, 0), [test["difficulty"] for test in stage.tests("def")]


@scene("veil-of-fog", expect=[True, False])
def test_nobody_sees_10_cm_into_the_fog(stage):
    facing(stage, "Veil of Fog", "water", x=42)
    stage.add(1, "", 42, 38)
    cast(stage, None)
    return [bool(line_of_sight(stage.table, one, 0)) for one in (1, 2)]


def test_the_fog_is_kept_only_from_within_10_cm_of_its_middle():
    facing(stage := Stage(), "Veil of Fog", "water", x=90)
    cast(stage, None)
    stage.maintenance(say=[Say("keep-zone")])
    assert (len(zones(stage)), gems_left(stage)) == (1, 4)
    stage.table.place(0, Pose(42, 30))
    stage.maintenance()
    assert zones(stage) == []


@scene("beam-of-light", expect=([(1, 8)], 6))
def test_beam_of_light_has_twice_its_gems_in_str(stage):
    facing(stage, "Beam of Light", "light")
    cast(stage, 1, with_x(4, 4, 10), damage=[GRAZE])
    return strengths(stage), gems_left(stage)


@scene("premonitory-vision", expect=3)
def test_premonitory_vision_adds_a_reserve_and_is_not_opposed(stage):
    caster(stage, "Premonitory Vision", "light")
    stage.add(1, "POW 5", touching=0, gems={"darkness": 5})
    stage.strict = False
    assert stage.moment(Hook.ROUND_BEGINS, say=[Say("cast")], until="counter-magic") is None
    stage.play(step("piles.gather"), step("draw.begin"), until="activation-lead")
    return stage.table.state.camps[0].reserves_left


def banish(stage, face, foe="Living-dead, FEAR 4", **fields):
    facing(stage, "Banishment", "light", foe, **fields)
    cast(stage, 1, banishment=[face])
    return difficulty(stage), health(stage, 1)


@scene("banishment", expect=([10], 4))
def test_banishment_removes_the_undead(stage):
    return banish(stage, 4)


@pytest.mark.parametrize("face", [1, 2, 3])
def test_a_low_die_of_banishment_is_a_wound(face):
    assert banish(Stage(), face, "FEAR 3", people="elemental") == ([9], face)


@pytest.mark.parametrize(("foe", "fields"), [("", {}), ("Construct", {"character": True})])
def test_banishment_spares_the_living_and_characters(foe, fields):
    facing(stage := Stage(), "Banishment", "light", foe, **fields)
    assert not may_cast(stage)


@scene("supreme-banishment", expect=([9], [2, 4]))
def test_supreme_banishment_adds_up_its_targets(stage):
    facing(stage, "Supreme Banishment", "light", "Living-dead, FEAR 4")
    stage.add(1, "Construct, COU 5", 40, 36)
    cast(stage, 1, Say("aim", 0, 2), supreme_banishment=[2, 6])
    return difficulty(stage), [health(stage, one) for one in (1, 2)]


@scene("gem-of-artifice", expect=([(1, 5)], []))
def test_a_gem_of_artifice_explodes_once(stage):
    facing(stage, "Gem of Artifice", "earth", "RES 9", x=48)
    cast(stage, None, at(40, 30))
    stage.turn(1, say=[Say("walk"), at(46, 30, 180)], dice={"damage": [GRAZE]})
    return strengths(stage), zones(stage)


def test_a_gem_of_artifice_is_laid_clear_of_everyone():
    facing(stage := Stage(), "Gem of Artifice", "earth", x=46)
    decision = cast(stage, None, until="place-zone")
    assert {decision.refusal(decision.place(Pose(x, 30))).id for x in (36, 40)} == {"refusal.spot-taken"}


@scene("dhalilia-s-dance", expect=["ini", "att", "def", "cou", "dis", "pow", "faith"])
def test_dhalilias_dance_hinders_most_tests(stage):
    facing(stage, "Dhalilia's Dance", "darkness")
    cast(stage, 1)
    return [stat for stat in Stat if roll_of(stage.table, 1, stat).bonus < stage.table.value(1, stat)]


def send_forth(stage):
    stage.add(0, "POW 6", 30, spells=["Flight of the Soul", "Arrow of Mana"], gems={"darkness": 10})
    stage.add(1, "POW 6, RES 15", 60, spells=["Fireball"], gems={"fire": 5})
    return [Say("cast", name="flight-of-the-soul"), at(40, 30)]


@scene("flight-of-the-soul", expect=[(1, 6)], scenery=[scenery(50, 30, 2, 20, height=10)])
def test_flight_of_the_soul_casts_from_afar_and_round_a_wall(stage):
    say = [*send_forth(stage), Say("cast", name="arrow-of-mana"), Say("aim", 0, 1)]
    stage.turn(0, say=say, dice={"pow": [5, 5], "damage": [GRAZE]})
    return strengths(stage)


@pytest.mark.parametrize(
    ("say", "dice"),
    [([Say("charge", 1, 0)], {}), ([Say("cast", 1), Say("aim", 1, 0), Say("counter")], {"pow": [1]})],
)
def test_the_soul_returns_for_an_enemy_in_contact_or_to_counter_a_spell(say, dice):
    stage = Stage()
    stage.turn(0, say=send_forth(stage), dice={"pow": [5]})
    stage.table.place(1, Pose(48, 30, 180))
    stage.turn(1, say=say, dice=dice)
    assert (zones(stage), stage.table.has(0, "flight-of-the-soul")) == ([], False)


def master_strike(stage, line, *say):
    caster(stage, "Abyssal Force", "darkness", line)
    stage.add(1, "RES 20", touching=0)
    cast(stage, None)
    fight(stage, place(1, 0, 2), place(0, 2, 0), Say("attack-with"), *say, NO_PARRY, att=[4], damage=[GRAZE])
    return damage(stage)[0][1] + 20 - 2, gems_left(stage)


@scene("abyssal-force", expect=(3 + 3 + 4, 5))
def test_abyssal_force_gives_a_master_strike_that_gems_feed(stage):
    return master_strike(stage, "", Say("abyssal-force", values=(2, 4)))


def test_abyssal_force_raises_a_master_strike_that_he_has():
    assert master_strike(Stage(), "Master strike/1") == (3 + 3 + 3, 7)


@scene("putrescence", expect=([11], [(1, 2 + 6 - 5)]))
def test_putrescence_is_resisted_by_the_will(stage):
    facing(stage, "Putrescence", "darkness", "RES 15, COU 2, DIS 5")
    cast(stage, 1, damage=[GRAZE])
    return difficulty(stage), damage(stage)


@scene("fulminating-possession", expect=(3, True))
def test_fulminating_possession_lifts_wound_penalties(stage):
    facing(stage, "Fulminating Possession", "fire")
    stage.table.update(0, wound=2)
    cast(stage, 0)
    return roll_of(stage.table, 0, Stat.ATT).bonus, stage.table.has(0, "bravery")


def pyrotechnia(stage, **dice):
    caster(stage, "Pyrotechnia", "fire")
    stage.add(0, "AIM 5, RES 15", 35, 35, weapon=bow())
    stage.add(1, "RES 15", 50, 35)
    cast(stage, 1, with_x(4, 4, 6), **dice)


@scene("pyrotechnia", expect=[7, 3])
def test_pyrotechnia_feeds_one_shot(stage):
    pyrotechnia(stage)
    seen = []
    for _ in range(2):
        stage.maintenance()
        stage.turn(1, say=[Say("fire"), Say("shoot")], dice={"aim": [4], "damage": [GRAZE]})
        seen.append(strengths(stage)[0][1])
    return seen


def test_pyrotechnia_backfires_on_a_1():
    pyrotechnia(stage := Stage(), pow=[1], damage=[GRAZE])
    assert (strengths(stage), stage.table.has(1, "pyrotechnia")) == ([(1, 4)], False)


def test_a_familiar_can_be_banished(stage):
    facing(stage, "Banishment", "light", name="Familiar of Fire")
    cast(stage, 1, banishment=[4])
    assert stage[1].out


def test_a_gem_of_artifice_strikes_where_it_is_met(stage):
    facing(stage, "Gem of Artifice", "earth", x=48)
    cast(stage, None, at(40, 30))
    stage.turn(1, say=[Say("walk"), at(39, 30, 180)], dice={"damage": [(6, 6)]})
    assert (stage[1].out, stage.events("walks")) == (True, [])
    assert stage.events("is-interrupted")[0]["path"][-1][0] == pytest.approx(46.25, abs=0.1)
