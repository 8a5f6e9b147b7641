import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.activation.fleeing import flee
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules import fear
from aarklash.editions.ragnarok.rules.wounds import is_immune
from aarklash.editions.ragnarok.state import Morale
from aarklash.editions.ragnarok.units.command import leadership
from aarklash.editions.ragnarok.units.measures import domination
from aarklash.editions.ragnarok.units.states import set_morale, worsen
from aarklash.editions.ragnarok.victory.scenarios import destroyed
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.stage import Say

OWN, ENEMY = 10_000, 10_001


def meet(battle, own, enemy, gap=10):
    """The Commander-in-Chief is far away, so that every test has one die."""
    battle.clash(own, enemy, gap)
    for seat in (0, 1):
        battle.table.update_camp(seat, chief=None)
    return battle


def faced(battle, say=(), style="", **dice):
    battle.rule(lambda field: fear.face(field, OWN, fear.dread(field, ENEMY, OWN, style)), dice=dice, say=say)
    return battle.unit(OWN).morale


def feared(battle, style="", victim=OWN):
    found = fear.dread(battle.table, OWN + ENEMY - victim, victim, style)
    return found and found.fear


def hero(line):
    return card(line, character=True, name="Hero")


def test_example_1188_the_more_numerous_are_only_held_in_control():
    battle = meet(Battle(), card("COU 2", 16), card("FEAR 6", 12))
    start = battle.unit(OWN).pose
    battle.act(OWN, "charge", dice={"cou": [4]})
    assert (battle.unit(OWN).morale, battle.unit(OWN).pose) == (Morale.CONTROL, start)


def test_example_1192_the_fewer_and_less_brave_are_routed():
    battle = meet(Battle(), card("COU 2", 16), [card("FEAR 4", 19), hero("FEAR 7, Leadership/10")])
    assert faced(battle, cou=[5]) is Morale.ROUT
    assert battle.events("fears")[0]["fear"] == 7


def test_example_1269_domination_counts_size():
    battle = meet(Battle(), [card(count=12), card(size="large", character=True)], card())
    assert domination(battle.table, OWN) == 14


def test_example_1271_a_troll_and_his_goblin_are_one_miniature():
    assert domination(meet(Battle(), card(base="large-creature"), card()).table, OWN) == 2


@scene("war-cry", expect=Morale.CONTROL)
def test_example_1302_a_lone_crier_does_not_rout_a_unit(battle):
    meet(battle, [card(count=15), hero("COU 5, Leadership/10")], [card(count=20), hero("War cry/6")])
    return faced(battle, style="charge", cou=[1])


def test_example_1304_a_mostly_fearsome_unit_makes_no_test():
    assert feared(meet(Battle(), [card("FEAR 5", 5), hero("")], card("FEAR 6", 3))) is None


def test_example_1306_a_mostly_courageous_unit_tests_with_its_whole_domination():
    own = [card(count=2, size="large"), card("FEAR 5", size="large", character=True)]
    assert faced(meet(Battle(), own, card("FEAR 6", 5)), cou=[2]) is Morale.CONTROL
    assert faced(meet(Battle(), own, card("FEAR 6", 7)), cou=[2]) is Morale.ROUT


def test_only_a_passed_test_makes_a_unit_immune():
    battle = meet(Battle(), card("COU 7", 5), card("FEAR 6", 2))
    assert (faced(battle, cou=[1]), feared(battle)) == (Morale.VALOUR, 6)
    assert (faced(battle, cou=[2]), feared(battle)) == (Morale.VALOUR, None)


def test_a_unit_in_control_gains_no_immunity_and_recovers_with_the_round():
    battle = meet(Battle(), card(count=5), card("FEAR 6", 2))
    assert [faced(battle, cou=[face]) for face in (3, 4)] == [Morale.CONTROL] * 2
    battle.table.state.round = 6
    battle.play(step("round.end"))
    assert (battle.unit(OWN).morale, feared(battle)) == (Morale.VALOUR, 6)


def _shaken(battle, morale):
    meet(battle, card(count=2), card())
    for state in (Morale.DISORGANISED, morale):
        set_morale(battle.table, OWN, state)
    return [battle.table.value(0, stat) for stat in (Stat.INI, Stat.ATT, Stat.DEF, Stat.RES)]


@scene("disorganisation", expect=[2, 2, 2, 3])
def test_disorganisation_lowers_three_characteristics(battle):
    return _shaken(battle, Morale.DISORGANISED)


@scene("control", expect=[2, 2, 2, 3])
def test_control_replaces_disorganisation(battle):
    return _shaken(battle, Morale.CONTROL)


@scene("rout", expect=([2, 2, 2, 3], False))
def test_a_unit_in_rout_cannot_attack(battle):
    return _shaken(battle, Morale.ROUT), battle.table.modify(Hook.MAY_ATTACK, 0, True)


@scene("scattered", expect=[3, 2, 2, 0])
def test_scattered_formation_lowers_nothing_below_zero(battle):
    battle.add(0, card("RES 0", 4), at=(40, 60), scattered=True)
    return [battle.table.value(0, stat) for stat in (Stat.INI, Stat.ATT, Stat.DEF, Stat.RES)]


@scene("charged", expect=[2, 2, 2])
def test_a_charge_by_as_many_gives_penalties(battle):
    meet(battle, card(count=4), card(count=4)).act(ENEMY, "charge")
    return [battle.table.value(0, stat) for stat in (Stat.INI, Stat.ATT, Stat.DEF)]


@scene("character", expect=(3, 2))
def test_a_character_has_more_wound_levels_and_dice(battle):
    field = meet(battle, hero(""), card()).table
    return field.modify(Hook.WOUND_LEVELS, 0, 1), field.modify(Hook.COMBAT_DICE, 0, 1)


@pytest.mark.parametrize(
    ("own", "enemy", "expected"),
    [
        ("FEAR 4", "FEAR 6", None),
        ("FEAR 4", "FEAR 6, Living-dead", 6),
        ("FEAR 4, Living-dead", "FEAR 6, Dreadful", None),
        ("FEAR 4, Dreadful", "FEAR 6, Living-dead", None),
        ("FEAR 4, Construct", "COU 8, Hyperian", None),
        ("COU 4", "COU 8, Hyperian", None),
    ],
)
def test_who_fears_whom(own, enemy, expected):
    assert feared(meet(Battle(), card(own), card(enemy))) == expected


def test_the_fearsome_fear_a_dead_hero_among_living_troops():
    battle = meet(Battle(), card("FEAR 4", 2), [card("FEAR 5", 6), hero("FEAR 8, Living-dead")])
    assert fear.dread(battle.table, ENEMY, OWN) == (ENEMY, 8, 1)


@scene("dreadful", expect=(6, 1))
def test_the_dreadful_frighten_the_fearsome(battle):
    return feared(meet(battle, card("FEAR 4"), card("FEAR 6, Dreadful"))), battle.table.modify(Hook.DREAD, 1, 0)


@scene("hyperian", expect=(Morale.CONTROL, None))
def test_a_hyperian_repels_the_dead_who_still_do_not_rout(battle):
    meet(battle, card("FEAR 4, Living-dead"), card("COU 8, Hyperian", 2))
    return faced(battle, cou=[4]), feared(battle, victim=ENEMY)


@scene("being-of-darkness", expect=(6, None))
def test_a_being_of_darkness_is_feared_and_fearless(battle):
    meet(battle, card("FEAR 4, Hard-boiled"), card("FEAR 6, Being of Darkness/2"))
    return feared(battle), feared(battle, victim=ENEMY)


@scene("being-of-light", expect=None)
def test_a_being_of_light_is_righteous(battle):
    return feared(meet(battle, card("Being of Light/3"), card("FEAR 9, Dreadful")))


@scene("being-of-destiny", expect=True)
def test_a_being_of_destiny_is_safe_from_assassins(battle):
    return is_immune(meet(battle, card("Being of Destiny/3"), card()).table, 0, "assassin")


@scene("bravery", expect=[7, 14])
def test_the_brave_add_a_one_and_roll_a_five_again(battle):
    totals = []
    meet(battle, card("COU 6, Bravery", 9), card("FEAR 12"))
    for faces in ([1], [5, 2]):
        faced(battle, cou=faces)
        totals.append(battle.tests("cou")[0]["total"])
    return totals


@pytest.mark.parametrize(("face", "resisted"), [(5, 4), (4, 0)])
def test_a_brave_commander_must_sway_his_troops(face, resisted):
    battle = meet(Battle(), [card(count=4), hero("COU 4, Bravery, Leadership/10")], card("FEAR 4"))
    faced(battle, dis=[face], cou=[1])
    assert battle.unit(OWN).resisted == resisted


@scene("fanaticism", expect=Morale.CONTROL)
def test_fanatics_turn_a_rout_into_control(battle):
    return faced(meet(battle, card("Fanaticism"), card("FEAR 9", 2)), cou=[2], dis=[5, 2])


@pytest.mark.parametrize(("faces", "morale"), [([4, 2], Morale.DISORGANISED), ([3], Morale.ROUT)])
def test_a_fanatic_commander_may_hold_a_beaten_unit(faces, morale):
    battle = meet(Battle(), [card(count=4), hero("DIS 4, Fanaticism, Leadership/10")], card())
    set_morale(battle.table, OWN, Morale.DISORGANISED)
    beaten = [("source.outfought", 6)]
    battle.rule(lambda field: fear.stands(field, OWN, "outcome", beaten), dice={"cou": [2], "dis": faces})
    assert battle.unit(OWN).morale is morale


@pytest.mark.parametrize(("enemy", "expected"), [("FEAR 7", None), ("FEAR 7, Living-dead", 7)])
def test_a_war_cry_carries_a_whole_unit_but_not_against_the_dead(enemy, expected):
    battle = meet(Battle(), [card("War cry/4"), hero("")], card(enemy))
    assert (feared(battle, "charged"), feared(battle)) == (expected, 7)


def test_a_commander_lends_his_war_cry_in_a_charge():
    battle = meet(Battle(), card(), [card("War cry/4", 3), hero("War cry/7, Leadership/10")])
    assert (feared(battle, "charge"), feared(battle)) == (7, None)


@scene("rallying-cry", expect=(Morale.DISORGANISED, Morale.ROUT))
def test_a_rallying_cry_rallies_those_within_earshot_once(battle):
    battle.add(0, hero("Rallying cry"), at=(20, 60))
    near, far = battle.add(0, card(), at=(52, 60)), battle.add(0, card(), at=(53, 30))
    for one in (near, far):
        set_morale(battle.table, one, Morale.ROUT)
    battle.moment(Hook.BEFORE_RALLYING, say=[Say("rallying-cry")])
    states = battle.unit(near).morale, battle.unit(far).morale
    set_morale(battle.table, near, Morale.ROUT)
    battle.moment(Hook.BEFORE_RALLYING)
    assert not battle.events("rallying-cry")
    return states


def test_a_rallying_cry_spares_a_courage_test():
    battle = meet(Battle(), [card(), hero("Rallying cry")], card("FEAR 9, Living-dead", 5))
    assert (faced(battle, say=[Say("rallying-cry")]), feared(battle)) == (Morale.VALOUR, None)


@scene("desperate", expect=(ENEMY + 1, Morale.VALOUR, True, 3, None))
def test_the_desperate_stay_when_their_unit_flees(battle):
    meet(battle, [card(count=3), hero("Desperate, Leadership/10")], card())
    set_morale(battle.table, OWN, Morale.ROUT)
    start, att = battle[3].pose, battle.table.value(3, Stat.ATT)
    battle.rule(lambda field: flee(field, OWN))
    return battle[3].unit, battle.table.unit_of(3).morale, battle[3].pose == start, att, leadership(battle.table, 3)


@pytest.mark.parametrize("morale", [Morale.DISORGANISED, Morale.ROUT])
def test_desperate_troops_keep_their_valour(morale):
    battle = meet(Battle(), card("Desperate", 3), card())
    battle.rule(lambda field: worsen(field, OWN, morale))
    assert battle.unit(OWN).morale is Morale.VALOUR


@scene("righteous", expect=(True, False))
def test_the_righteous_may_charge_alone(battle):
    meet(battle, [card(count=4), hero("Righteous")], card("FEAR 9", 2))
    battle.act(OWN, "charge", dice={"cou": [2]}, say=[Say("assail-alone")])
    return bool(battle[4].foes), battle.unit(OWN).engaged


def test_the_righteous_are_not_routed_by_fear_and_may_stay_later():
    battle = meet(Battle(), [card(count=2), hero("Righteous")], card("FEAR 9", 9))
    assert (faced(battle, cou=[2]), destroyed(battle.table, 1)) == (Morale.ROUT, 20)
    battle.rule(lambda field: flee(field, OWN), say=[Say("stay-with-unit")])
    assert battle[2].unit == OWN
    battle.rule(lambda field: flee(field, OWN), say=[Say("stand-alone")])
    assert battle.table.unit_of(2).members == (2,)
