"""The approach, Scouts, reserves and the giving of Orders (chapters 2 and 3)."""

from aarklash.editions.ragnarok.deployment.approach import cards_in
from aarklash.editions.ragnarok.ground.sight import in_view
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.orders import Orders, is_inscrutable, ordered
from aarklash.editions.ragnarok.state import Order, Scenario
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import step
from tests.editions.ragnarok.battles import Battle, Go, card, scene
from tests.editions.ragnarok.manoeuvring import offered, refusal
from tests.stage import Say, bow, scenery


def lawful_places(battle, deployment, seat, points):
    """Which of some points a lone fighter of a seat may deploy on."""
    armies = (battle._army(0), battle._army(1))
    battle.scenario = battle.ruleset.edition.set_up(armies, None, None, 0, [deployment]).scenario
    for side in (0, 0, 1, 1):
        battle.add(side, card())
    decision = battle.approach(dice={"dis": [2, 5] if seat else [5, 2]}, until="deploy")
    return [refusal(decision, x, y, 0) is None for x, y in points]


@scene("battle", expect=[True, False, False])
def test_a_battle_leaves_45_cm_between_the_zones(battle):
    return lawful_places(battle, "battle", 0, [(100, 85), (100, 83), (60, 20)])


@scene("interception", expect=[True, False, False])
def test_an_interception_gives_each_a_quarter(battle):
    return lawful_places(battle, "interception", 0, [(30, 65), (90, 100), (30, 30)])


@scene("ambush", expect=[True, True, False])
def test_an_ambush_is_laid_on_both_sides_of_the_strip(battle):
    return lawful_places(battle, "ambush", 1, [(60, 20), (60, 100), (60, 60)])


@scene("entrenchment", expect=[True, False, False])
def test_an_entrenchment_is_a_square_in_the_middle(battle):
    return lawful_places(battle, "entrenchment", 0, [(60, 60), (20, 60), (60, 100)])


def test_those_who_ambush_leave_30_percent_for_each_side():
    battle = Battle(scenario=Scenario(id="annihilation", deployment="ambush", first=1))
    first, second = battle.add(0, card("", 6)), battle.add(0, card("", 4))
    battle.add(1, card())
    decision = battle.approach(dice={"dis": [5, 2]}, say=[Go(20, 10, 90, unit=first)], until="deploy")
    decision = battle.go_on(say=[Go(110, 60, 270)], until="deploy")
    assert [refusal(decision, 50, y, 90, unit=second) for y in (10, 110)] == ["ambush-share", None]


def test_no_pack_is_laid_within_the_charging_range_of_its_fastest_member():
    battle = Battle(scenario=Scenario(id="annihilation", deployment="interception"))
    battle.add(0, card())
    battle.add(1, card(), card("MOV 15", character=True))
    decision = battle.approach(dice={"dis": [5, 2]}, say=[Go(55, 65, 0)], until="deploy")
    assert [refusal(decision, x, 50, 180) for x in (76, 85)] == ["within-charge", None]


def test_example_1708_a_pack_has_a_card_for_each_profile():
    battle = Battle()
    staff = [card(character=True), card(role="standard-bearer"), card(role="musician")]
    unit = battle.add(0, card("", 15), *staff)
    assert cards_in(battle.table, unit) == 4


def test_example_1788_seven_units_against_ten_refuse_three_times():
    battle = Battle()
    for seat in [0] * 10 + [1] * 7:
        battle.add(seat, card())
    say = [one for x in (10, 20, 30) for one in (Say("you-first"), Go(x, 110, 270), Say("you-first"), Say("refuse"))]
    decision = battle.approach(
        dice={"dis": [2, 5]}, say=[*say, Say("you-first"), Go(40, 110, 270), Say("you-first")], until="deploy"
    )
    assert [event["left"] for event in battle.events("refuses")] == [2, 1, 0]
    assert (decision.seat, offered(decision, "refuse")) == (1, [])


def test_a_reserve_is_a_fifth_of_the_army_at_most_and_never_its_chief():
    battle = Battle()
    units = [battle.add(0, card("DIS 5")), battle.add(0, card("", 2)), battle.add(0, card("", 7))]
    battle.add(1, card())
    decision = battle.approach(dice={"dis": [5, 2]}, until="deploy")
    refused = [decision.refusal(Answer("reserve", unit)) for unit in units]
    assert [one and one.id for one in refused] == ["refusal.reserve-of-chief", None, "refusal.reserve-full"]


def in_reserve(battle, *cards):
    battle.add(0, card("DIS 9"), at=(60, 100))
    unit = battle.add(0, *cards)
    battle.table.update_unit(unit, in_reserve=True)
    return unit


def test_entering_is_easier_after_each_failure_and_is_by_an_open_edge():
    battle = Battle()
    unit = in_reserve(battle, card("", 4))
    battle.phase("reserves", dice={"dis": [3]})
    assert battle.unit(unit).pose is None
    battle.table.update_unit(unit, did=())
    decision = battle.phase("reserves", dice={"dis": [3]}, until="enter")
    assert battle.tests("dis")[0]["difficulty"] == 6
    places = [(30, 118.7, 270), (30, 112, 270), (1.3, 90, 0)]
    assert [refusal(decision, *at) for at in places] == [None, "not-an-entry", "not-an-entry"]
    battle.go_on()
    assert battle.unit(unit).pose and not battle.unit(unit).in_reserve


def test_reserves_are_lost_when_nobody_is_left_on_the_table():
    battle = Battle()
    unit = battle.add(0, card("", 2))
    battle.table.update_unit(unit, in_reserve=True)
    battle.phase("reserves")
    assert battle[0].out and battle[1].out


@scene("the-elusive", expect=(True, True))
def test_the_elusive_enters_with_no_test(battle):
    unit = in_reserve(battle, card("DIS 0", 11), card("DIS 0", character=True, capacities=["The Elusive"]))
    battle.phase("reserves")
    return battle.unit(unit).pose is not None, is_inscrutable(battle.table, unit)


def test_the_elusive_tests_with_more_than_twelve():
    battle = Battle()
    unit = in_reserve(battle, card("", 12), card(character=True, capacities=["The Elusive"]))
    battle.phase("reserves", dice={"dis": [2]})
    assert battle.unit(unit).pose is None


@scene("the-art-of-war", expect=[1, 1])
def test_the_art_of_war_gives_the_larger_army_a_refusal(battle):
    battle.add(0, card(character=True, capacities=["The Art of War"]), at=(20, 20))
    battle.add(0, card(), at=(20, 40))
    battle.add(1, card(), at=(100, 40))
    battle.phase("reserves")
    return [camp.refusals for camp in battle.table.state.camps]


@scene("scout", expect=("within-march", True))
def test_scouts_deploy_last_outside_their_zone_and_hide(battle):
    scouts = battle.add(0, card("DIS 4, Scout", 2))
    battle.add(1, card())
    decision = battle.approach(dice={"dis": [2, 5] * 2}, say=[Go(60, 30, 90)], until="deploy-scouts")
    if decision is None:
        return None
    near = refusal(decision, 60, 42, 270)
    battle.go_on(dice={"dis": [2, 5]}, say=[Go(60, 55, 270)], until="orders")
    return near, not in_view(battle.table, scouts + 1, scouts, "charge") and battle.table.has(0, "hidden")


def hidden_scouts(battle, enemy="", gap=25):
    scouts, other = battle.clash(card("Scout, AIM 3", 2, weapon=bow()), card(enemy), gap)
    battle.moment(Hook.DEPLOYED)
    return scouts, other


def test_scouts_who_could_charge_are_not_hidden():
    battle = Battle()
    scouts, enemy = hidden_scouts(battle, gap=19)
    assert in_view(battle.table, enemy, scouts, "charge")


def test_scouts_are_found_by_an_enemy_within_a_march():
    battle = Battle()
    scouts, enemy = hidden_scouts(battle)
    battle.act(enemy, "run")
    assert in_view(battle.table, enemy, scouts, "charge")
    battle.phase("divination")
    assert not battle.table.has(0, "hidden")


def test_scouts_give_themselves_away_by_firing():
    battle = Battle()
    scouts, enemy = hidden_scouts(battle)
    assert not in_view(battle.table, enemy, scouts, "charge")
    battle.fire(scouts, dice={"aim": [(2, 2)]})
    assert in_view(battle.table, enemy, scouts, "charge")


@scene("consciousness", expect=True)
def test_consciousness_senses_hidden_scouts(battle):
    scouts, enemy = hidden_scouts(battle, "Consciousness")
    return in_view(battle.table, enemy, scouts, "charge")


@scene("consciousness", expect=True, scenery=[scenery(48, 60, 4, 4, height=20)])
def test_consciousness_charges_what_it_cannot_see(battle):
    unit, _ = battle.clash(card("Consciousness"), card(), 15)
    battle.act(unit, "charge")
    return battle.unit(unit).engaged


def test_example_1996_the_tactical_roll_gives_additional_orders():
    battle = Battle()
    battle.add(0, card("DIS 9, Leadership/10", character=True, rank="elite"), at=(20, 60))
    aides = [card("Leadership/10", role=role, rank="veteran") for role in ("standard-bearer", "musician")]
    battle.add(1, card("DIS 4, Leadership/10", character=True, rank="veteran"), *aides, at=(100, 60))
    battle.play(step("tactics.roll"), dice={"dis": [4, 2]})
    assert [test["total"] for test in battle.tests("dis")] == [13, 8]
    assert [camp.additional for camp in battle.table.state.camps] == [4, 2]


def test_example_2026_who_has_a_basic_order():
    battle = Battle()
    staff = [
        card("Leadership/10", character=True),
        *(card("Leadership/10", role=one) for one in ("standard-bearer", "musician")),
    ]
    units = [
        battle.add(0, card("", 4), *staff, at=(30, 30)),
        battle.add(0, card("", 2), at=(30, 42)),
        battle.add(0, card("", 2, rank="elite"), at=(30, 18)),
        battle.add(0, card("", 2, leaders=1), at=(30, 90)),
        battle.add(0, card("", 2), at=(30, 96)),
    ]
    assert [unit in Orders(battle.table, 0).basic for unit in units] == [True, True, False, True, False]


def griffins_and_orcs():
    """The armies of 6.K, after Tactical Rolls of 13 and 10."""
    battle = Battle()
    arkhos, umran = (card(f"DIS {dis}, Leadership/15", character=True, rank="elite", chief=True) for dis in (9, 6))
    griffins = [
        battle.add(0, *cards, at=(30, y))
        for y, *cards in ((20, card("", 16, leaders=1)), (60, card("", 12), arkhos), (76, card("", 12)))
    ]
    orcs = [
        battle.add(1, *cards, at=(90, y))
        for y, *cards in ((20, umran), (60, card("", 8, leaders=1)), (100, card("", 14)), (33, card("", 9)))
    ]
    battle.play(step("tactics.roll"), step("reserves.count"), dice={"dis": [4, 4]})
    return battle, griffins, orcs


def test_example_3048_three_units_against_four_have_one_refusal():
    battle, _, _ = griffins_and_orcs()
    assert [camp.refusals for camp in battle.table.state.camps] == [1, 0]


def test_example_3060_no_unit_has_more_than_two_orders():
    battle, griffins, _ = griffins_and_orcs()
    decision = Orders(battle.table, 0)
    assert (decision.additional, decision.basic) == (4, set(griffins))
    assert decision.spare(dict.fromkeys(griffins, 2)) == 1
    three = ordered({griffins[0]: [Order.MARCH, Order.RUN, Order.CHARGE]})
    assert decision.refusal(three).id == "refusal.two-orders"


def test_example_3064_a_unit_with_no_commander_uses_additional_orders():
    battle, _, (umran, jackals, brutes, crossbows) = griffins_and_orcs()
    decision, two = Orders(battle.table, 1), [Order.CHARGE, Order.COUNTER_CHARGE]
    given = {umran: [Order.CHARGE], jackals: two, brutes: two, crossbows: [Order.MARCH]}
    assert (decision.additional, decision.refusal(ordered(given))) == (3, None)
    assert decision.refusal(ordered(given | {umran: two})).id == "refusal.too-many-orders"
