"""The mechanism of zones, with kinds made up for the test."""

import msgspec
import pytest

from aarklash.editions.common.battlefield import Footing
from aarklash.editions.common.conditions import Has
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.pieces import Adds
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.ground import zones
from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.ground.movement import ground_for, objection
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.ground.zones import ENTERED, LaysAround, Tie, Zone, zone
from aarklash.editions.skirmish.pieces import Gains
from aarklash.geometry.shapes import Pose
from aarklash.geometry.sight import Sight
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Until
from tests.stage import Say, Stage, bow

KINDS = (
    zone("Test smoke", "", id="t-smoke", hides=0),
    zone("Test fog", "", id="t-fog", hides=10, upkeep={"any": 2}),
    zone("Test mire", "", id="t-mire", ground=Footing.ENCUMBERED),
    zone("Test ward", "", id="t-ward", bars=Has("living-dead")),
    zone("Test gas", "", Adds(VALUE[Stat.ATT], -1), Gains(ENTERED, "stunned", Until.ROUND), id="t-gas", favours=-1),
)


@pytest.fixture
def stage():
    ruleset = Ruleset(ruleset_for("c3").edition)
    for known in (ruleset.effects, ruleset.edition_effects):
        known |= {one.id: one for one in KINDS}
    stage = Stage(ruleset=ruleset)
    stage.story = str  # the edition has no words for these kinds
    stage.add(0, "POW 3", 30, gems={"air": 3})
    stage.add(1, "Living-dead, AIM 3", 50, weapon=bow())
    return stage


@pytest.mark.parametrize(
    ("kind", "at", "radius", "seen"),
    [
        ("t-smoke", (40, 30), 5, Sight.NONE),
        ("t-smoke", (40, 35), 5, Sight.PARTIAL),
        ("t-smoke", (56, 30), 5, Sight.CLEAR),
        ("t-fog", (40, 30), 4.9, Sight.CLEAR),
        ("t-fog", (40, 30), 5.2, Sight.NONE),
    ],
)
def test_a_zone_cuts_the_lines_of_sight_that_go_deep_enough_into_it(stage, kind, at, radius, seen):
    zones.lay(stage.table, Zone(kind, 0, Pose(*at), radius))
    assert line_of_sight(stage.table, 0, 1) == seen


def test_slow_ground_counts_double_even_for_a_reach_that_was_known(stage):
    assert can_reach(stage.table, 0, 1, 20)
    LaysAround("t-mire", 10).on(stage.table, 1)
    assert ground_for(stage.table, 0, 40).route((30, 30), (45, 30), 40).cost == pytest.approx(15 + 6.25)
    assert not can_reach(stage.table, 0, 1, 20)


def test_a_ward_keeps_out_only_those_that_it_bars_and_ends_when_its_owner_moves(stage):
    table = stage.table
    LaysAround("t-ward", 5, tie=Tie.STILL).on(table, 0)
    assert objection(table, 1, Pose(36, 30)).message.id == "refusal.zone"
    assert (can_reach(table, 1, 0, 40), can_reach(table, 0, 1, 40)) == (False, True)
    table.place(0, Pose(29, 30))
    assert can_reach(table, 1, 0, 40)


def test_a_zone_lends_its_pieces_once_and_follows_its_owner(stage):
    table = stage.table
    for _ in range(2):
        LaysAround("t-gas", 5, half=True).on(table, 0)
    assert table.value(1, Stat.ATT) == 3
    table.place(0, Pose(45, 30))
    assert (table.value(0, Stat.ATT), table.value(1, Stat.ATT)) == (3, 2)
    stage.maintenance()
    assert stage.table.value(1, Stat.ATT) == 3


def test_one_who_crosses_a_zone_sets_it_off(stage):
    zones.lay(stage.table, Zone("t-gas", 1, Pose(34, 30), size=(10, 1)))
    stage.turn(0, say=[Say("walk"), Say("place", at=(39, 30))])
    assert stage.table.has(0, "stunned")


def test_the_first_point_proposed_hides_from_the_marksman_and_one_behind_is_refused(stage):
    decision = stage.rule(lambda table: zones.place(table, Zone("t-smoke", 0, radius=5), 15), until="place-zone")
    assert decision.refusal(decision.place(Pose(20, 30))).id == "refusal.spot-unseen"
    assert decision.refusal(decision.place(Pose(47, 30))).id == "refusal.spot-too-far"
    stage.go_on()
    assert not line_of_sight(stage.table, 1, 0)


def test_a_zone_is_saved_as_it_will_be_once_loaded(stage):
    zones.lay(stage.table, Zone("t-smoke", 0, Pose(40, 30), 5, (1, 2)))
    saved = msgspec.json.encode(stage.table.state.zones)
    assert msgspec.json.encode(msgspec.json.decode(saved, type=tuple[Zone, ...])) == saved


def test_a_zone_lasts_while_its_upkeep_is_paid(stage):
    zones.lay(stage.table, Zone("t-fog", 0, Pose(40, 30), 20, until=Until.GAME))
    stage.maintenance(say=[Say("keep-zone")])
    assert (len(stage.table.state.zones), sum(stage[0].gems)) == (1, 1)
    stage.maintenance()
    assert not stage.table.state.zones
