from copy import copy

import pytest

from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.wounds import suffer
from aarklash.kernel.edition import Ruleset, step
from aarklash.kernel.effects import Effect, Until
from tests.stage import Say, Stage

IN_ORDER = [Hook.ADVERSE_UPKEEP, Hook.PASSIVE_UPKEEP, Hook.ACTIVE_UPKEEP, Hook.OTHER_UPKEEP, Hook.RETURNS]


def stage_with(**pieces):
    """A stage on which each keyword names an effect made of these pieces."""
    edition = copy(ruleset_for("c3").edition)
    more = [Effect(id=key, kind="mark", name=key, summary="", chapter=6, pieces=its) for key, its in pieces.items()]
    edition.effects = (*edition.effects, *more)
    return Stage(ruleset=Ruleset(edition))


def noting(hook, notes):
    def note(table, bearer, borne, about):
        notes.append((hook, bearer))
        yield from ()

    return Script(hook, note)


def worsen(table, bearer, borne, about):
    yield from suffer(table, bearer, Harm.LIGHT)


@pytest.mark.parametrize(("wound", "prolongs"), [(3, False), (2, True)])
def test_example_a_critical_magician_worsens_before_he_can_prolong_his_spell(wound, prolongs):
    paid = []
    stage = stage_with(spell=(noting(Hook.OTHER_UPKEEP, paid),), miracle=(Script(Hook.ADVERSE_UPKEEP, worsen),))
    magician = stage.add(0, "", 30)
    stage.table.update(magician, wound=wound)
    stage.table.gain(magician, "spell")
    stage.table.gain(magician, "miracle")
    stage.maintenance()
    assert (stage[magician].out, bool(paid)) == (not prolongs, prolongs)


def test_each_step_of_maintenance_is_played_for_everyone_before_the_next():
    notes = []
    stage = stage_with(upkeep=tuple(noting(hook, notes) for hook in reversed(IN_ORDER)))
    for fighter in stage.duel():
        stage.table.gain(fighter, "upkeep")
    stage.maintenance()
    assert notes == [(hook, fighter) for hook in IN_ORDER for fighter in (0, 1)]


def test_regeneration_comes_too_late_for_one_whom_an_adverse_effect_kills():
    stage = stage_with(miracle=(Script(Hook.ADVERSE_UPKEEP, worsen),))
    stage.add(0, "Regeneration/2", 30)
    stage.table.update(0, wound=3)
    stage.table.gain(0, "miracle")
    stage.maintenance()
    assert (stage[0].out, stage.events("ability-roll")) == (True, [])


def test_the_time_out_ends_what_lasted_for_the_round_and_nothing_else(stage):
    stage.duel()
    stage.table.update(0, activated=True, assaulted=True, charged=True, fought=True, pursuits=1, wound=2, braved=6)
    for state in ("stunned", "charge-penalty", "held"):
        stage.table.gain(0, state, Until.ROUND)
    stage.table.gain(0, "under-cover", Until.ACTIVATION)
    stage.table.gain(0, "rout")
    stage.maintenance()
    me = stage[0]
    assert not any((me.activated, me.assaulted, me.charged, me.fought, me.pursuits))
    assert (me.wound, me.braved, stage.table.kit(0).ids) == (2, 6, {"under-cover", "rout"})


def test_a_round_goes_from_rallying_through_combat_to_maintenance_and_on(stage):
    stage.duel("Regeneration/5")
    stage.table.update(0, wound=1)
    stage.table.gain(1, "rout")
    dice = {"cou": [3], "dis": [5, 2] * 2, "ini": [5, 2], "att": [1, 1], "regeneration": [5]}
    stage.play(step("round.begin"), say=[Say("lead")], dice=dice, until="activation-lead")
    order = ["round", "rallies", "tactician", "plays", "plays", "combat", "heals", "round", "tactician"]
    assert [kind for event in stage.log if (kind := event.id.removeprefix("event.")) in order] == order
    assert stage.table.state.round == 3


def test_an_aura_that_has_ended_leaves_the_table_as_a_copy_would_be(stage):
    caster, other = stage.add(0, "", 30), stage.add(0, "", 33)
    stage.table.gain(caster, "gift-of-preservation")
    assert stage.table.listens(Hook.SAVES, other)
    stage.table.lose(caster, "gift-of-preservation")
    assert not stage.table.listens(Hook.SAVES, other)
