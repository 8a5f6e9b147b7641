import ast
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import aarklash
from aarklash.cards import french
from aarklash.editions.lookup import editions, ruleset_for
from aarklash.kernel.decisions import Answer
from aarklash.kernel.language import reading_in
from aarklash.kernel.messages import Message, catalogue
from tests.stage import Stage, profile

SOURCE = Path(aarklash.__file__).parent
every_edition = pytest.mark.parametrize("edition", [ruleset_for(one).edition for one in editions()], ids=editions())


def of_the_companion(path):
    return "companion" in str(path.relative_to(SOURCE)) or path.name == "staging.py"


def files_of(edition):
    """Its own source, and all that it shares. Rag'Narok plays none of the skirmish games' rules."""
    others = {"c3", "evo", "c2", "ragnarok"} - {edition.id} | ({"skirmish"} if edition.id == "ragnarok" else set())
    paths = [path for path in SOURCE.rglob("*.py") if others.isdisjoint(path.relative_to(SOURCE).parts)]
    return [path for path in paths if not of_the_companion(path)]


@cache
def nodes_in(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, ast.Constant | ast.Call)]


def nodes(paths):
    return [node for path in paths for node in nodes_in(path)]


def texts(found):
    return {node.value for node in found if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def arguments(found, functions, position):
    calls = [node for node in found if isinstance(node, ast.Call) and getattr(node.func, "id", "") in functions]
    return texts(call.args[position] for call in calls if len(call.args) > position)


def messages(paths):
    found = nodes(paths)
    ids = {text for text in texts(found) if text.startswith(("event.", "refusal.", "source.", "remark.", "army."))}
    ids |= {f"answer.{verb}" for verb in arguments(found, ("Answer", "Routine"), 0)}
    asking = ("agrees", "choose", "choose_routinely", "Decision", "Placement", "UnitPlacement")
    ids |= {f"ask.{kind}" for kind in arguments(found, asking, 1)}
    return [one for one in ids if not one.endswith((".", "-", ".toml"))]


@every_edition
def test_every_message_in_the_source_has_words(edition):
    ids, words = messages(files_of(edition)), edition.words()
    assert len(ids) > 150
    assert [one for one in ids if not words.knows(one)] == []


def test_every_message_of_the_companion_has_words():
    ids, own = messages(filter(of_the_companion, SOURCE.rglob("*.py"))), catalogue("aarklash.companion")
    speakers = [ruleset_for(one).edition.words() for one in editions()]
    assert len(ids) > 10
    assert [one for one in ids if one not in own and not any(words.knows(one) for words in speakers)] == []


@every_edition
def test_no_two_entries_of_the_reference_share_an_id(edition):
    assert [key for key, count in Counter(one["id"] for one in edition.reference()).items() if count > 1] == []


@every_edition
def test_every_step_in_the_source_exists(edition):
    named = arguments(nodes(files_of(edition)), ("step",), 0)
    assert len(named) > 30
    assert named <= edition.steps.keys()


@every_edition
def test_core_rules_name_no_ability(edition):
    chapters = ("activation", "deployment", "ground", "machines", "melee", "mystic", "rules", "units", "victory")
    folders = (edition.id, *(f"ragnarok/{one}" for one in chapters))
    folders += tuple(f"skirmish/{one}" for one in ("ground", "rules", "mystic", "machines", "showing"))
    core = [path for folder in folders for path in (SOURCE / "editions" / folder).glob("*.py")]
    own = set(files_of(edition))
    abilities = {effect.id for effect in edition.effects if effect.kind in ("ability", "machine-ability", "equipment")}
    core = [path for path in core if path in own and path.name != "conversion.py"]
    core = [path for path in core if "EFFECTS" not in path.read_text(encoding="utf-8")]
    # These are also the game's plain words, and name hooks.
    plain = {"leadership", "disengagement", "target", "counter", "parade", "artefact"}
    # In Rag'Narok these are rules for every Character, which an ability extends to troops, and an answer's verb.
    plain |= {"counter-attack", "master-strike", "martyr"} if edition.id == "ragnarok" else set()
    assert texts(nodes(core)) & abilities <= plain


def test_the_log_names_namesakes_once_and_tells_of_no_move_of_0_cm():
    stage = Stage()
    for name in ("Guard 1", "Guard 2", "Drummer"):
        stage.add(0, name=name, card=0)
    words = stage.ruleset.edition.speaker(stage.table.setup, stage.table.state)
    assert words.format("{0:card}", 0) == "Guard 1 + 2 + Drummer"
    said = [words.say(Message("event.pursues", {"subject": 2, "cost": cost})) for cost in (0.0, 2.0)]
    assert said == ["Drummer stays on the spot.", "Drummer pursues for 2 cm."]


def test_a_combat_is_named_by_its_two_sides():
    stage = Stage()
    for seat, name in ((1, "Thrall"), (0, "Ysolde, of the Ford"), (1, "Ghoul")):
        stage.add(seat, name=name)
    words = stage.ruleset.edition.speaker(stage.table.setup, stage.table.state)
    assert words.say(Answer("fight", values=(0, 1, 2)).label) == "Ysolde, of the Ford against Thrall, Ghoul"


@every_edition
def test_an_ability_is_read_under_the_french_name_that_is_shown_for_it(edition):
    plain = [one for one in edition.effects if one.kind in ("ability", "machine-ability") and not one.takes_word]
    with reading_in("fr"):
        shown = [edition.wording[f"effect.{one.id}"].partition("/")[0] + "/2" * one.takes_x for one in plain]
    cards = [edition.converter.fighter(profile(french.exactly(name), edition=edition.id)) for name in shown]
    unread = [name for card in cards for name in edition.cards.read(card).unknown]
    assert not unread, "give each of these names in its ability's `aliases`"
