from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.skirmish.building.membership import is_ally
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import hampered
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.c3.themes.armies import card, faults
from tests.scenes import scene
from tests.stage import Say

WOLFEN = {"people": "wolfen"}


@scene("nature-s-blessing", expect=[(6, 3), (3, 6), (3, 3)])
def test_nature_blesses_one_wolfen_for_every_hundred_points(stage):
    for x in (10, 20, 30):
        stage.add(0, "Nature's blessing", x, cost=40)
    say = [Say("bless", target=0, name="blessed-strength"), Say("bless", target=1, name="blessed-resilience")]
    stage.moment(Hook.PHASE_BEGINS, say=say)
    return [(stage.table.value(one, Stat.STR), stage.table.value(one, Stat.RES)) for one in range(3)]


@scene("savage-guardian", expect=True)
def test_a_savage_guardian_is_illuminated(stage):
    stage.add(0, aspects=[1, 1, 1], capacities=["Savage guardian"])
    return stage.table.has(0, "illuminated")


@scene("sacred-hunt", expect=[True, False])
def test_the_sacred_hunt_deploys_up_to_the_enemys_zone(stage):
    stage.add(0, capacities=["Sacred hunt"])
    decision, edge = stage.play(step("approach.place", 0), until="deploy"), stage.scenario.deployment[1][0]
    return [decision.refusal(decision.place(Pose(edge + beyond, 30, 0))) is None for beyond in (-2, 0)]


@scene("wolves-of-avagddu", expect=[False, True])
def test_sessairs_troops_are_no_allies_among_the_wolves(stage):
    stage.add(0, "Wolves of Avagddu", **WOLFEN)
    stage.add(0, people="sessairs")
    stage.add(0, people="sessairs", character=True)
    return [is_ally(stage.table, one) for one in (1, 2)]


def test_the_wolves_take_fifteen_per_cent_of_sessairs():
    def kelts(cost):
        return faults("The Twilight Hills", card(**WOLFEN), card(people="sessairs", count=3, cost=cost))

    assert (kelts(15), kelts(16)) == ([], ["kelts"])


@scene("ravaged-circle", expect=[(1, False), (1, True)])
def test_the_ravaged_circle_hates_mercenaries(stage):
    for name in ("Fang", "Gardien des Sépultures (1)"):
        stage.add(0, name=name, capacities=["Ravaged circle"])
    stage.add(1, "Mercenary")
    stage.moment(Hook.MUSTERED)
    return [(rows(stage, one, 2), stage.table.has(one, "war-fury")) for one in (0, 1)]


def rows(stage, attacker, target):
    roll = stage.table.edition.damage(seat=0, target=target, terms=())
    return len(stage.table.modify(Hook.DAMAGE_DEALT, attacker, roll).shifts)


@scene("artefact-hunters", expect=(1, 0, True))
def test_artefact_hunters_bite_those_who_carry_one(stage):
    stage.add(0, "Artefact hunters", 20)
    stage.add(1, "", 90, artefacts=["Phylactery of Power"])
    stage.add(1, "", 100)
    return rows(stage, 0, 1), rows(stage, 0, 2), stage.table.has(0, "pariah")


@scene("mnemosyne", expect=[5, 4])
def test_mnemosyne_raises_a_lamenters_power(stage):
    for path in ("lamentations", "howls"):
        stage.add(0, "POW 4", paths=[path], capacities=["Mnemosyne"])
    return [stage.table.value(one, Stat.POW) for one in (0, 1)]


def test_mnemosyne_teaches_lamentations_and_the_mask_takes_no_room():
    def mage(faction, power, **fields):
        return faults(
            faction, card(f"POW {power}", **WOLFEN, elements=["water"], spells=["The Mask of Gandhar"], **fields)
        )

    assert mage("The Wheel of Dreams", 3) == ["spell-path"]
    assert mage("The Wheel of Dreams", 0, takes=["Mnemosyne"]) == []
    assert mage(None, 0, paths=["lamentations"]) == ["intensity"]


@scene("the-mask-of-gandhar", expect=(8, [6]))
def test_the_mask_frightens_before_the_tactical_roll(stage):
    stage.add(0, "POW 4", 50, elements=["water"], gems={"water": 2}, spells=["The Mask of Gandhar"])
    stage.add(1, touching=stage.add(0, "FEAR 6", 60, **WOLFEN))
    stage.moment(Hook.STRATEGY, say=[Say("cast")], dice={"pow": [3], "cou": [5]})
    return stage.table.value(1, Stat.FEAR), [one["difficulty"] for one in stage.tests("pow")]


@scene("blood-of-the-worgs", expect=[4, 4, 4, 3])
def test_the_blood_of_the_worgs_counts_as_printed(stage):
    stage.add(0, "Blood of the worgs")
    return [stage.table.printed(0, stat) for stat in (Stat.INI, Stat.STR, Stat.RES, Stat.ATT)]


@scene("spawn-of-devastation", expect=[False, True])
def test_a_spawn_of_devastation_needs_a_five(stage):
    stage.add(0, "Spawn of devastation", 20)
    found = []
    for face in (4, 5):
        stage.moment(Hook.STRATEGY, dice={"spawn-of-devastation": [face]})
        found.append(stage.table.has(0, "fierce") and stage.table.has(0, "pariah"))
    return found


@scene("deadly-whispers", expect=False)
def test_deadly_whispers_ignore_contact(stage):
    stage.duel("POW 4", capacities=["Deadly whispers"])
    return hampered(stage.table, 0, School.SPELL)
