from importlib import import_module
from pathlib import Path

from aarklash.editions.lookup import ruleset_for


def test_every_listed_effect_has_a_scene():
    root = Path(__file__).parents[3]
    paths = Path(__file__).parent.rglob("test_*.py")
    modules = [import_module(".".join(path.relative_to(root).with_suffix("").parts)) for path in paths]
    staged = {test.effect for module in modules for test in vars(module).values() if hasattr(test, "effect")}
    effects = ruleset_for("c3").effects
    # A mark is tested by the scene of what leaves it, and a scenario by test_scenarios.py.
    listed = {key for key, effect in effects.items() if effect.kind not in ("mark", "scenario")}
    assert sorted(listed - staged) == []
    assert sorted(staged - effects.keys()) == []
