import ast
from pathlib import Path

import aarklash
from aarklash.editions.lookup import ruleset_for

SOURCE = Path(aarklash.__file__).parent
EDITION = ruleset_for("c3").edition


def nodes(paths):
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def texts(found):
    return {node.value for node in found if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def arguments(found, functions, position):
    calls = [node for node in found if isinstance(node, ast.Call) and getattr(node.func, "id", "") in functions]
    return texts(call.args[position] for call in calls if len(call.args) > position)


def test_every_message_in_the_source_has_words():
    found = nodes(SOURCE.rglob("*.py"))
    ids = {text for text in texts(found) if text.startswith(("event.", "refusal.", "source.", "remark.", "army."))}
    ids |= {f"answer.{verb}" for verb in arguments(found, ("Answer", "Routine"), 0)}
    ids |= {f"ask.{kind}" for kind in arguments(found, ("choose", "choose_routinely", "Decision", "Placement"), 1)}
    whole = [one for one in ids if not one.endswith((".", "-"))]
    assert len(whole) > 150
    assert all(EDITION.words().word(one) for one in whole)


def test_every_step_in_the_source_exists():
    named = arguments(nodes(SOURCE.rglob("*.py")), ("step",), 0)
    assert len(named) > 30
    assert named <= EDITION.steps.keys()


def test_core_rules_name_no_ability():
    folders = ("c3", "c3/mystic", "c3/machines", "skirmish")
    core = [path for folder in folders for path in (SOURCE / "editions" / folder).glob("*.py")]
    abilities = {effect.id for effect in EDITION.effects if effect.kind not in ("state", "scenario")}
    # These are also the game's plain words, and name hooks.
    assert texts(nodes(core)) & abilities <= {"leadership", "disengagement", "target", "counter", "parade"}
