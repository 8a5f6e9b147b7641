import ast
from pathlib import Path

import pytest

import aarklash
from aarklash.editions.lookup import editions, ruleset_for

SOURCE = Path(aarklash.__file__).parent
every_edition = pytest.mark.parametrize("edition", [ruleset_for(one).edition for one in editions()], ids=editions())


def files_of(edition):
    """Its own source, and all that the editions share."""
    others = editions().keys() - {edition.id}
    return [path for path in SOURCE.rglob("*.py") if others.isdisjoint(path.relative_to(SOURCE).parts)]


def nodes(paths):
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def texts(found):
    return {node.value for node in found if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def arguments(found, functions, position):
    calls = [node for node in found if isinstance(node, ast.Call) and getattr(node.func, "id", "") in functions]
    return texts(call.args[position] for call in calls if len(call.args) > position)


@every_edition
def test_every_message_in_the_source_has_words(edition):
    found = nodes(files_of(edition))
    ids = {text for text in texts(found) if text.startswith(("event.", "refusal.", "source.", "remark.", "army."))}
    ids |= {f"answer.{verb}" for verb in arguments(found, ("Answer", "Routine"), 0)}
    ids |= {f"ask.{kind}" for kind in arguments(found, ("choose", "choose_routinely", "Decision", "Placement"), 1)}
    whole = [one for one in ids if not one.endswith((".", "-"))]
    assert len(whole) > 150
    assert [one for one in whole if not edition.words().knows(one)] == []


@every_edition
def test_every_step_in_the_source_exists(edition):
    named = arguments(nodes(files_of(edition)), ("step",), 0)
    assert len(named) > 30
    assert named <= edition.steps.keys()


@every_edition
def test_core_rules_name_no_ability(edition):
    folders = (edition.id, "skirmish/rules", "skirmish/mystic", "skirmish/machines")
    core = [path for folder in folders for path in (SOURCE / "editions" / folder).glob("*.py")]
    abilities = {effect.id for effect in edition.effects if effect.kind in ("ability", "machine-ability", "equipment")}
    core = [path for path in core if "EFFECTS" not in path.read_text(encoding="utf-8")]
    # These are also the game's plain words, and name hooks.
    assert texts(nodes(core)) & abilities <= {"leadership", "disengagement", "target", "counter", "parade"}
