import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.ground.gaits import gait_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.leadership import aura
from aarklash.editions.skirmish.rules.trials import take
from aarklash.kernel.edition import step
from tests.editions.c3.themes.armies import card, faults
from tests.scenes import scene
from tests.stage import Say, Stage, bow


def trade(stage, capacity, *faces):
    for number, x in enumerate((10, 15, 20, 25)):
        stage.add(0, capacity, x, card=number)
    say = [Say("trade", target=one) for one in range(len(faces) + 1)]
    stage.moment(Hook.DEPLOYED, say=say, dice={capacity: faces})
    return [stage[one].pose.x for one in range(4)]


@scene("master-hunters", expect=[15, 10, 25, 20])
def test_master_hunters_trade_again_on_a_four(stage):
    return trade(stage, "master-hunters", 4, 1)


@scene("guerrilla", expect=[15, 10, 20, 25])
def test_a_guerrilla_stops_on_a_three(stage):
    return trade(stage, "guerrilla", 3)


def test_the_winner_of_the_approach_trades_last_and_scouts_never(stage):
    for seat, x, line in ((0, 10, ""), (0, 15, ""), (1, 90, ""), (1, 95, ""), (1, 99, ", Scout")):
        stage.add(seat, f"Guerrilla{line}", x)
    decision = stage.moment(Hook.DEPLOYED, until="trade")
    assert (decision.seat, [one.target for one in decision.options]) == (1, [None, 2, 3])


def test_a_marksman_at_the_front_is_advised_to_trade(stage):
    stage.add(0, "Master hunters, AIM 3", 25, weapon=bow())
    stage.add(0, "Master hunters", 10)
    stage.add(1, "", 100)
    stage.moment(Hook.DEPLOYED, dice={"master-hunters": [1]})
    assert stage[0].pose.x == 10


@scene("archer", expect=(3, True))
def test_an_archer_takes_a_bow(stage):
    stage.add(0, character=True, capacities=["Archer"])
    stage.moment(Hook.MUSTERED)
    return stage[0].profile.aim, stage.table.has(0, "assault-fire")


def test_a_magician_is_no_archer():
    assert faults("Barony of Icquor", card("POW 3", "alahan", character=True, takes=["Archer"])) == ["solo"]


@scene("tactician-of-icquor", expect=9)
def test_tacticians_add_three_at_most(stage):
    for x in (10, 15, 20, 25):
        stage.add(0, "", x, capacities=["Tactician of Icquor"])
    stage.add(1, "", 100)
    stage.play(step("tactics.roll"), dice={"dis": [3, 2]})
    return stage.tests("dis")[0]["total"]


@scene("royal-blood", expect=(10, True, 19))
def test_royal_blood_leads(stage):
    stage.add(0, "COU 5, DIS 4", capacities=["Royal blood"])
    return aura(stage.table, 0), stage.table.has(0, "authority"), stage.table.cost(0)


def spying(stage, *enemies):
    stage.add(0, "Covert operations", 10)
    stage.add(0, "Covert operations, STR 6", cost=20)
    for number, (line, fields) in enumerate(enemies):
        stage.add(1, line, 100, 10 + 10 * number, **fields)
    stage.moment(Hook.MUSTERED, say=[Say("send-spy", target=1)])


@scene("covert-operations", expect=(True, [3]))
def test_a_spy_assassinates_with_three_dice(stage):
    spying(stage, ("RES 0", {"cost": 20}))
    stage.moment(Hook.STRATEGY, say=[Say("assassinate"), Say("keep-dice")], dice={"damage": [(5, 6, 1)]})
    return stage[1].out, [len(one["rolls"][0]) for one in stage.damage()]


def test_a_spy_spares_characters_the_dearer_and_the_immune(stage):
    spying(stage, ("", {"character": True}), ("", {"cost": 21}), ("Immunity/Assassin", {}))
    assert [one.verb for one in stage.moment(Hook.STRATEGY, until="mission").options] == ["espionage", "send-nobody"]
    stage.go_on(say=[Say("espionage")])
    stage.play(step("draw.begin"))
    assert stage.table.state.camps[0].passes_left == 2
    assert not stage.table.has(1, "spy")


@scene("land-of-heroes", expect=[True, False])
def test_land_of_heroes_serves_once(stage):
    for x in (10, 20):
        stage.add(0, "Land of heroes", x)
    possessed = []
    stage.table.update(0, wound=1)
    stage.table.update(1, wound=1)
    for _ in range(2):
        stage.moment(Hook.STRATEGY)
        possessed.append(stage.table.has(1, "possessed"))
        stage.maintenance()
    return possessed


@scene("heritage-of-legend", expect=(True, 19))
def test_a_heritage_makes_the_weapon_sacred(stage):
    stage.add(0, "ATT 4, STR 5", capacities=["Heritage of legend"])
    return stage.table.has(0, "sacred-weapon"), stage.table.cost(0)


@scene("heritage-of-legend-armour", expect=(True, 20))
def test_a_heritage_makes_the_armour_sacred(stage):
    stage.add(0, "DEF 4, RES 6", capacities=["Heritage of legend: armour"])
    return stage.table.has(0, "sacred-armour"), stage.table.cost(0)


@pytest.mark.parametrize(
    ("line", "more"), [("Sacred weapon", []), ("Charging strength/9", []), ("", ["Heritage of legend: armour"])]
)
def test_who_cannot_inherit(line, more):
    assert {*faults("Barony of Laverne", card(line, "alahan", takes=["Heritage of legend", *more]))} == {"solo"}


@scene("scout-of-laverne", expect=[False, True])
def test_a_hidden_scout_of_laverne_crosses_anything(stage):
    stage.add(0, "Scout", 20, capacities=["Scout of Laverne"])

    def free():
        return bool((gait := gait_of(stage.table, 0)) and gait.ignores_slow and gait.ignores_uncrossable)

    before = free()
    stage.moment(Hook.DEPLOYED)
    return [before, free()]


def courage(stage, faces):
    stage.rule(lambda table: take(table, roll_of(table, 0, Stat.COU, [("stat.fear", 12)])), dice={"cou": faces})
    return [one["total"] for one in stage.tests("cou")]


@scene("ruse", expect=[[5, 9], [5]])
def test_a_ruse_rolls_again_once_a_round_and_for_good(stage):
    stage.add(0, "Ruse", 20)
    return [courage(stage, faces) for faces in ([2, 6], [2])]


def test_a_ruse_does_not_roll_a_die_a_third_time(stage):
    stage.add(0, "Ruse", 20)
    assert courage(stage, [6, 2]) == [11]


@scene("lion-of-the-mists", expect=10)
def test_a_lion_of_the_mists_scouts(stage):
    stage.add(0, character=True, capacities=["Lion of the mists"])
    return stage.table.modify(Hook.SCOUTING, 0, 0)


def incorruptible(stage, dis):
    stage.add(0, f"DIS {dis}", capacities=["Incorruptible"])
    stage.moment(Hook.MUSTERED)
    return stage.table.count(0, "insensitive"), stage.table.cost(0) - 10


@scene("incorruptible", expect=(6, 4))
def test_the_incorruptible_are_insensitive(stage):
    return incorruptible(stage, 3)


def test_incorruptible_grows_with_discipline():
    assert [incorruptible(Stage(), dis) for dis in (4, 7, 8)] == [(5, 8), (5, 8), (4, 13)]


def test_a_spy_does_his_mission_with_only_allies_on_the_table(stage):
    stage.add(0, "", 10)
    stage.add(0, "Covert operations", cost=20)
    stage.add(1, "", 100)
    stage.moment(Hook.MUSTERED, say=[Say("send-spy", target=1)])
    stage.moment(Hook.STRATEGY, say=[Say("espionage")])
    stage.play(step("draw.begin"))
    assert stage.table.state.camps[0].passes_left == 2
