from tests.editions.ragnarok.battles import Battle, card, scene
from tests.stage import Say, bow, gems

STEAM, NAPHTHA = "dwarven-steam-machines", "goblin-naphtha-machines"
ROLL = Say("build-pressure")


def _axes(battle, count=3, line="", **more):
    return battle.clash(card(line, count, **{"equipment": ["Steam axe/STR"], **more}), card("", count))[0]


def _fray(battle, **dice):
    battle.moment("before-splitting", dice=dice)
    return [battle.table.value(one, "str") for one in battle.unit(10_000).members]


@scene(STEAM, expect=[8, 8, 8])
def test_one_pressure_roll_serves_all_the_troops_and_has_no_cap(battle):
    _axes(battle)
    return _fray(battle, pressure=[5])


def test_an_independent_rolls_for_himself_and_nobody_twice_in_a_phase():
    battle = Battle()
    _axes(battle, leaders=1)
    assert _fray(battle, pressure=[5, 2]) == [8, 8, 5]
    assert _fray(battle) == [8, 8, 5]


@scene(NAPHTHA, expect=14)
def test_an_injection_roll_lengthens_a_march(battle):
    unit = battle.add(0, card("", 2, equipment=["Carburettor/MOV"]), at=(20, 60))
    battle.act(unit, "march", say=[ROLL], dice={"pressure": [4]})
    return round(battle.unit(unit).pose.x - 20)


def _strengths(battle):
    return [(one["target"], sum(value for _, value in one["terms"])) for one in battle.damage()]


def test_a_leak_scalds_one_and_perhaps_his_neighbours():
    battle = Battle()
    _axes(battle, 1)
    assert _fray(battle, pressure=[1], incident=[4], caught=[4], damage=[2, 2]) == [3]
    assert _strengths(battle) == [(0, 5), (1, 3)]


def test_a_chain_reaction_spreads_to_another_tank():
    battle = Battle()
    _axes(battle, 2, "RES 20")
    dice = {"pressure": [1], "incident": [1], "pick": [1], "caught": [(4, 3, 3), (3, 3, 3)], "tank": [1]}
    _fray(battle, damage=[2, 2, 2], **dice)
    assert _strengths(battle) == [(0, 10), (1, 6), (1, 10)]


def test_a_breakdown_harms_nobody():
    battle = Battle()
    _axes(battle)
    assert _fray(battle, pressure=[1], incident=[5]) == [3, 3, 3]


@scene("pressure-regulator", expect=(1, 0))
def test_a_regulator_makes_every_incident_a_breakdown(battle):
    _axes(battle, capacities=["Pressure regulator"])
    _fray(battle, pressure=[1])
    return len(battle.events("breakdown")), len(battle.damage())


@scene("the-caduceus", expect=[8, 8, 8])
def test_the_caduceus_adds_to_the_pressure(battle):
    _axes(battle, capacities=["The Caduceus"])
    return _fray(battle, pressure=[4])


def test_the_caduceus_needs_every_member_to_have_one():
    battle = Battle()
    battle.clash(
        [card("", 2, equipment=["Steam axe/STR"], capacities=["The Caduceus"]), card(character=True)], card("", 3)
    )
    assert _fray(battle, pressure=[4]) == [7, 7, 3]


@scene("the-mechanical-familiar", expect=[9])
def test_the_mechanical_familiar_rolls_an_independents_incident_again(battle):
    _axes(battle, 1, character=True, capacities=["The mechanical familiar"])
    return _fray(battle, pressure=[1, 6])


def test_the_mechanical_familiar_does_not_serve_troops():
    battle = Battle()
    _axes(battle, 1, capacities=["The mechanical familiar"])
    assert _fray(battle, pressure=[1], incident=[6]) == [3]


def _accelerated(battle):
    rider = {"capacities": ["Thermo-acceleration module"]}
    priest = card("POW 5", spells=["Thermo-acceleration"], elements=["earth"], paths=["forge"], **rider)
    unit = battle.add(0, card("", 2, **rider), at=(20, 60))
    battle.add(0, priest, at=(20, 70), facing=270)
    battle.table.update(battle.unit(unit + 1).members[0], gems=gems(earth=1))
    return unit


def _hurries(battle):
    unit = _accelerated(battle)
    battle.moment("phase-begins", say=[Say("cast", target=unit)], dice={"pow": [4]})
    battle.act(unit, "march", say=[ROLL], dice={"pressure": [3]})
    return round(battle.unit(unit).pose.x - 20)


test_thermo_acceleration_gives_a_pressure_roll_for_mov = scene("thermo-acceleration", expect=13)(_hurries)
test_thermo_acceleration_needs_the_module = scene("thermo-acceleration-module", expect=13)(_hurries)


@scene("alphax-guard", expect=(4, 14))
def test_example_4750_an_alphax_guard_costs_4_and_raises_att(battle):
    battle.clash(card(capacities=["Alphax guard"]), card())
    return battle.table.value(0, "att"), battle.table.cost(0)


@scene("eye-of-ley", expect=1)
def test_an_eye_of_ley_adds_to_the_aim_roll(battle):
    unit, _ = battle.clash(card("AIM 1", weapon=bow(), capacities=["Eye of Ley"]), card(), gap=10)
    battle.fire(unit, dice={"aim": [3], "damage": [1]})
    return battle.pools("aim")[0]["passed"]


@scene("titanic-breastplate", expect=(3, 8))
def test_a_titanic_breastplate_adds_to_a_charge(battle):
    unit, _ = battle.clash(card(capacities=["Titanic breastplate"]), card(), gap=10)
    before = battle.table.value(0, "str")
    battle.act(unit, "charge")
    return before, battle.table.value(0, "str")


def test_the_owner_rolls_for_an_incident_and_must_roll_a_6_again():
    battle = Battle()
    _axes(battle, 1)
    _fray(battle, pressure=[1], incident=[4], caught=[1], damage=[6, 1])
    assert [(one.seat, one.reply) for one in battle.match.answers if one.kind == "damage"] == [(0, (6,)), (0, (1,))]
    assert not battle[0].out


def test_pressure_lengthens_a_reaction():
    battle = Battle()
    unit, enemy = battle.clash(card(), card(equipment=["Carburettor/MOV"]), 15)
    battle.give(enemy, "flee")
    battle.act(unit, "charge", say=[ROLL], dice={"pressure": [4]})
    assert battle.events("flees")[0]["length"] == 28
