"""The veteran uses magic, faith, flight and machines to some purpose."""

from aarklash import make_bot
from aarklash.editions.common.mystic.powers import Aim
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import Harms
from tests.editions.c3.mystic.plays import faithful, magician, stage_with
from tests.stage import Say

MORTAR = {"name": "Mortar", "str": 10, "ranges": [40, 60, 80], "artillery": "heavy", "zone": True}


def advice(stage):
    return make_bot("veteran").answer(stage.match.view(stage.match.pending().seat))


def follow(stage):
    stage.match.answer(stage.match.pending().id, answer := advice(stage))
    return answer


def test_it_casts_at_the_target_in_range_that_it_hurts_most(stage):
    magician(stage, "Arrow of Mana", "POW 6")
    stage.add(1, "RES 15", 42, 26)
    frail = stage.add(1, "RES 1", 45, 34, cost=30)
    stage.add(1, "RES 0", 70, cost=90)
    stage.turn(0, until="act")
    assert (follow(stage).verb, follow(stage).target) == ("cast", frail)


def test_it_keeps_its_gems_when_nobody_is_in_range(stage):
    magician(stage, "Arrow of Mana")
    stage.add(1, "", 90)
    stage.turn(0, until="act")
    assert advice(stage).verb == "run"


def test_it_weighs_a_spell_that_it_has_never_met():
    for aim, verb in ((Aim.ENEMY, "cast"), (Aim.FRIEND, "walk")):
        card = {"price": {"light": 1}, "difficulty": 5, "reach": 20, "aim": aim, "outcomes": (Harms(9),)}
        magician(stage := stage_with(spell("", "Novelty", "", cost=10, **card)), "Novelty")
        stage.add(1, "", 45)
        stage.turn(0, until="act")
        assert advice(stage).verb == verb


def test_it_buys_dice_for_a_hard_spell_that_matters(stage):
    magician(stage, "Screaming Death", gems={"darkness": 8})
    stage.add(1, "", 45, cost=60)
    stage.turn(0, say=[Say("cast"), Say("aim", 0, 1)], until="mastery")
    assert advice(stage).values[0] > 0


def test_it_stops_a_deadly_spell_and_lets_a_wasted_one_be(stage):
    magician(stage, "Screaming Death", "POW 7", gems={"darkness": 3})
    stage.add(1, "POW 4", 45, cost=60, gems={"fire": 4})
    stage.add(1, "", 80, 40)
    stage.turn(0, say=[Say("cast"), Say("aim", 0, 1)], until="counter-magic")
    assert advice(stage).verb == "absorb"
    stage.table.update(0, gems=(0, 3, 0, 0, 0, 0, 0), did=())
    stage.turn(0, say=[Say("cast"), Say("aim", 0, 2)], until="counter-magic")
    assert advice(stage).verb == "let-be"


def test_it_prays_for_the_friend_who_is_fighting(stage):
    faithful(stage, "Cleaver of Destiny")
    stage.add(0, "", 34, 22)
    fighting = stage.add(0, "", 44, 34)
    stage.add(1, "", touching=fighting)
    stage.table.update(3, activated=True)
    stage.turn(0, until="act")
    assert (follow(stage).verb, follow(stage).target) == ("call", fighting)


def test_it_censures_a_miracle_that_would_hurt(stage):
    faithful(stage, "Miraculous Reprieve", faith=4, cost=60)
    stage.add(1, "", 42, aspects=[1, 1, 0], faith=3)
    stage.table.update(0, wound=3)
    stage.turn(0, say=[Say("call"), Say("aim", 0, 0)], until="censure")
    assert advice(stage).verb == "censure"


def test_it_takes_off_dives_and_lands_at_the_end(stage):
    flyer = stage.add(0, "STR 8, Flight", 20, mov_flying=20)
    prey = stage.add(1, "", 80)
    stage.turn(flyer, until="act")
    assert [follow(stage).verb for _ in range(3)] == ["take-off", "run", "place"]
    stage.go_on()
    stage.maintenance()
    stage.turn(flyer, until="announce")
    assert (stage[flyer].level, advice(stage).verb, advice(stage).target) == (1, "charge", prey)
    stage.table.state.round = 6
    stage.turn(flyer, until="act")
    assert advice(stage).verb == "land"


def test_it_drops_a_shell_on_the_crowd_and_keeps_its_crew_at_their_post(stage):
    mortar = stage.add(0, "", 30, weapon=MORTAR, machine={"structure": 3, "crew": 1})
    stage.add(0, "AIM 4", touching=mortar, edge=2, card=mortar)
    stage.add(1, "", 55, 15)
    crowd = [stage.add(1, "", 60, y) for y in (37, 40, 43)]
    stage.turn(mortar, until="act")
    assert (follow(stage).verb, advice(stage).target) == ("fire", crowd[1])


def test_a_mystic_charges_when_his_sword_is_worth_more_than_his_prayers():
    for card, charges in (("ATT 5, STR 9, DEF 5, RES 8", True), ("ATT 0, STR 0, DEF 0, RES 0", False)):
        faithful(stage := stage_with(), "Aegis of Fervour", card, cost=90)
        stage.add(1, "", 45)
        stage.turn(0, until="announce")
        assert (advice(stage).verb == "charge") is charges
