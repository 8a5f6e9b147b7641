import pytest
from msgspec.structs import replace

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.draw import coordinators
from aarklash.editions.skirmish.rules.leadership import heeds
from tests.editions.c3.abilities.plays import blow
from tests.editions.c3.belongings.plays import card, faults, faults_on, hero
from tests.scenes import scene
from tests.stage import Say

SERUM = {"name": "S'Erum, Sydion Ophidien", "people": "ophidian", "capacities": ["S'Erum, Ophidian Sydion"]}
BLADE = {"artefacts": ["Ophidian Vorpall Blade"]}


@scene("s-erum-ophidian-sydion", expect=[])
def test_serum_joins_any_army_of_darkness_and_is_no_ally(stage):
    return faults_on(stage, card(people="drune"), hero(cost=120, **SERUM))


def test_serum_joins_no_other_path_and_takes_nothing_of_his_hosts():
    assert faults(card(), hero(**SERUM)) == ["other-path"]
    atlas = replace(hero("Mutagenic/0", **SERUM), artefacts=("Atlas treatment",))
    assert faults(card(people="dirz"), atlas) == ["reserved"]


def test_serum_follows_his_hosts_and_leads_only_ophidians(stage):
    stage.add(0, "Leadership/10", 30, people="drune")
    stage.add(0, "Leadership/10", 35, **SERUM)
    stage.add(0, "", 40, people="ophidian")
    stage.moment(Hook.MUSTERED)
    assert [heeds(stage.table, *pair) for pair in ((1, 0), (0, 1), (2, 1))] == [True, False, True]
    assert coordinators(stage.table, 0) == [0, 2]


def located(stage, faces, *say, line=""):
    stage.duel("", line, **BLADE)
    blow(stage, faces, *say)
    return stage.damage()[0]["location"]


@scene("ophidian-vorpall-blade", expect="head")
def test_a_vorpall_blade_turns_the_chest_into_the_head(stage):
    return located(stage, (4, 5))


@pytest.mark.parametrize(
    ("faces", "say", "line", "where"),
    [
        ((3, 5), [], "", "belly"),
        ((4, 5), [Say("locate", name="chest")], "", "chest"),
        ((4, 5), [], "Immunity/Head", "chest"),
    ],
)
def test_a_vorpall_blade_is_the_players_choice_and_for_the_chest_alone(stage, faces, say, line, where):
    assert located(stage, faces, *say, line=line) == where


def test_an_army_has_a_vorpall_blade_for_every_500_points():
    two = [hero(name=name, people="ophidian", **BLADE) for name in ("Ayane", "Ssil")]
    assert (faults(*two, points=501), faults(*two, points=500)) == ([], ["vorpall-quota"])
