import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.leadership import aura
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.geometry.shapes import Pose
from tests.editions.c3.abilities.plays import LIGHT, SERIOUS, blow, fight, hand, place, totals
from tests.editions.c3.belongings.plays import faults, priest
from tests.editions.c3.mystic.plays import call, faithful, magician
from tests.editions.c3.named.falls import kill
from tests.scenes import scene
from tests.stage import Say

HYENA = {"people": "devourers"}


def arch(stage):
    """It holds 5 counters: two enemies have died in its area, and one beyond."""
    stage.add(0, "Leadership/10", 30, artefacts=["The Arch of Torment"], **HYENA)
    stage.add(0, "", 30, 40, aspects=[1, 1, 1], cult="vile-tis", **HYENA)
    for x in (35, 40, 49, 60):
        stage.add(1, "", x, rank="veteran")
    stage.moment(Hook.MUSTERED)
    for one in (2, 3, 4):
        kill(stage, one)


@scene("the-arch-of-torment", expect=(20, LIGHT, 3 + 2))
def test_the_arch_heals_and_gives_faith_for_its_counters(stage):
    arch(stage)
    stage.table.update(1, wound=SERIOUS)
    stage.moment(Hook.PHASE_BEGINS, say=[Say("blood-of-the-beast"), *[Say("echo-of-the-beast")] * 2])
    return aura(stage.table, 0), stage[1].wound, stage[1].faith


def test_the_arch_gives_one_bane(stage):
    arch(stage)
    for _ in range(2):
        stage.table.gain(0, "torments", x=5)
        stage.moment(Hook.PHASE_BEGINS)
    assert (stage.table.kit(0).find("bane").label, stage.table.count(0, "torments")) == ("veteran", 5)


def test_a_widened_arch_gathers_from_further(stage):
    arch(stage)
    stage.moment(Hook.PHASE_BEGINS, say=[Say("aura-of-the-beast")])
    stage.table.place(5, Pose(49, 30))
    kill(stage, 5)
    assert stage.table.count(0, "torments") == 5 - 2 + 1


@scene("the-black-veil", expect=([(2, 1, 0)], [3 + 2 + 5]))
def test_the_black_veil_trades_a_die_for_def_and_always_sustains(stage):
    stage.duel("Born killer, War-horse", capacities=["Voile noir"])
    said = (Say("adopt"), place(0, 2, 1), place(1, 1, 1), Say("sustain", 0))
    fight(stage, *said, ini=[2, 5], att=[2, 1, 1], parry=[5])
    return hand(stage, 0), totals(stage, "def", 0)


@scene("snare-of-chains", expect=True)
def test_velrys_runs_and_casts(stage):
    magician(stage, "Pallid Aura", gems={"darkness": 4}, artefacts=["Snare of Chains"])
    decision = stage.turn(0, say=[Say("run", 0), Say("place", 0, at=(45, 30))], until="act")
    return decision is not None and any(one.verb == "cast" for one in decision.options)


def debtor(stage):
    stage.duel("Warrior-monk", rank="zealot", aspects=[1, 1, 1], aura=10, **HYENA)
    stage.mystic_phase(say=[Say("run-a-debt", values=(2,))])
    return stage[0].faith


@scene("the-faithful-of-vile-tis", expect=(2 + 2, SERIOUS))
def test_an_unpaid_debt_costs_a_degree_a_point(stage):
    faith = debtor(stage)
    stage.mystic_phase()
    return faith, stage[0].wound


def test_a_wound_dealt_in_his_aura_pays_a_point(stage):
    debtor(stage)
    blow(stage, (3, 3))
    stage.mystic_phase()
    assert stage[0].wound == LIGHT


@pytest.mark.parametrize(("rank", "problems"), [("devout", ["most-miracles"]), ("zealot", [])])
def test_a_faithful_devourer_knows_miracles_by_rank(rank, problems):
    miracles = ["Aura of Profanation", "Divine Eye", "Divine Aim"]
    assert faults(priest("Warrior-monk", rank=rank, cult="vile-tis", miracles=miracles, **HYENA)) == problems


@scene("five-bladed-talisman", expect=(3 + 2, True))
def test_the_talisman_turns_spent_faith_into_str(stage):
    faithful(stage, "Evil Eye", artefacts=["Five-bladed Talisman"])
    call(stage, None, Say("bond", values=(2, 3)), faith=[(5, 2, 2)], five_bladed_talisman=[5, (4, 6)])
    return stage.table.value(0, Stat.STR), stage.table.has(0, "bane")


def test_a_wound_that_a_devourers_power_deals_pays_a_point(stage):
    debtor(stage)
    stage.rule(lambda table: inflict(table, "ruin", 1, 3, 0), dice={"damage": [(3, 3)]})
    assert stage.table.count(0, "debt-to-the-beast") == 1
