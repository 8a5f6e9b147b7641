"""Experience cards and scenario cards in a pack."""

from pathlib import Path

import pytest

from aarklash import BadInput, Game
from aarklash.bots import make_bot
from aarklash.editions.lookup import edition_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation import starting
from aarklash.packs import find_packs, ruleset_with
from aarklash.packs.sections import checked
from tests.editions.incarnation.stages import Loose, everywhere
from tests.manual import blocks
from tests.packs.making import EXAMPLE, pack

CARDS = """
[experience.Riposte]
exploit = "parry"
conditions = { least = { def = 4 }, abilities = ["Fencer"], is = ["Personality"] }
played-when = "his combat begins"
only-if = "he is wounded"
recuperation = 5
effects = ["INI +4"]

[experience.Bandage]
exploit = "suffer"
use = "once"
played-when = "the round begins"
does = ["heals 1 degree"]

[experience.Hide]
exploit = "kill"
use = "always"
grants = ["Hard-boiled"]
"""


@everywhere
def test_a_packs_experience_cards_are_played_and_lost(edition):
    stage = Loose(edition=edition, ruleset=ruleset_with(edition, [pack(CARDS, editions=[edition])]))
    stage.duel("INI 6, RES 30", "RES 30")
    stage.holds(0, "riposte", "bandage", "hide")
    stage.table.update(0, wound=2)
    stage.moment(Hook.ROUND_BEGINS)
    assert (stage[0].wound, stage.table.has(0, "hard-boiled"), len(stage.events("card-used-up"))) == (1, True, 1)
    stage.combat(dice={"recuperation": [4]})
    assert ("effect.riposte", 4) in stage.tests("ini", subject=0)[0]["terms"]
    assert stage.events("loses-card")[0]["name"] == "riposte"
    needs = starting.experience_cards(stage.ruleset.edition)["riposte"].card.needs
    assert (needs.least, needs.abilities, needs.aptitudes) == ((("def", 4),), ("fencer",), ("personality",))


def test_a_packs_scenario_card_is_played_saved_and_loaded(tmp_path):
    terms = {"scenario": "the-witch-lights", "options": ["experience-cards"], "packs": [EXAMPLE], "seed": 1}
    game = Game.start("c2-wolfen-150", "c2-acheron-150", **terms)
    game.save(tmp_path / "game.json")
    game = Game.load(tmp_path / "game.json")
    assert "bog-legs" in game.view(0).state.camps[0].ledger.deck
    assert game.view(0).setup.scenario.name == "The Witch Lights / The Long Night"
    game.play(make_bot("random"), make_bot("random"))
    assert game.report().sides[0].denouement.bonus.points == -20


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ('[experience.x]\nexploit = "kil"\nuse = "always"\neffects = ["ATT +1"]', r"exploit.*kill"),
        ('[experience.x]\nexploit = "kill"\neffects = ["ATT +1"]', '"played-when" is missing'),
        ('[experience.x]\nexploit = "kill"\nplayed-when = "the round begins"', "it does nothing"),
        ('[experience.x]\nexploit = "kill"\nplayed-when = "he is hit"\ndoes = ["moves up to 5 cm"]', "nobody can move"),
        ('[experience.iron-wrist]\nexploit = "kill"', "add replaces = true"),
        ('[scenario-cards.x]\nobjective = { kind = "burn", amount = 4 }', "at most 3"),
        ('[scenario-cards.x]\nobjective = { kind = "sleigh" }', "objective"),
        ('[scenario-cards.x]\nobjective = { kind = "slay" }\nagainst = "no-quater"', "no-quarter"),
        ('[scenario-cards.the-vigil]\nobjective = { kind = "slay" }', 'has "The Vigil" already'),
    ],
)
def test_mistakes_are_named(body, said):
    with pytest.raises(BadInput, match=said):
        pack(body)


def test_a_battle_of_units_takes_neither():
    with pytest.raises(BadInput, match="not played with Incarnation"):
        pack('[scenario-cards.x]\nobjective = { kind = "slay" }', editions=["ragnarok"])


def test_the_manuals_example():
    found = checked(Path("tales.toml"), blocks("docs/incarnation.md", "toml")[0].encode())
    assert (found.pack.name, found.warnings) == ("Border tales", [])


def test_an_artefact_that_is_reserved_for_another_may_be_a_gift(tmp_path):
    path = tmp_path / "heirlooms.toml"
    path.write_text(
        'name = "Heirlooms"\neditions = ["c2"]\n'
        '[artefacts.moon-torc]\nname = "Moon Torc"\neffects = ["INI +1"]\nreserved-for = ["Old Wheeze"]\n'
    )
    rules = edition_of(ruleset_with("c2", find_packs([path])))
    assert "Moon Torc" in [name for _, name, _ in starting.prizes(rules)]
