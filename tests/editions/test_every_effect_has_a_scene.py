from importlib import import_module
from pathlib import Path

import pytest

from aarklash.editions.common.assembly import chapters_of, effects_in
from aarklash.editions.lookup import editions, ruleset_for
from tests.editions.incarnation.stages import EDITIONS as SKIRMISHES


@pytest.mark.parametrize("edition", editions())
def test_every_listed_effect_has_a_scene(edition):
    root = Path(__file__).parents[2]
    folders = [edition, *["incarnation"] * (edition in SKIRMISHES)]
    paths = [path for folder in folders for path in (Path(__file__).parent / folder).rglob("test_*.py")]
    modules = [import_module(".".join(path.relative_to(root).with_suffix("").parts)) for path in paths]
    tests = [test for module in modules for name, test in vars(module).items() if name.startswith("test_")]
    staged = {test.effect for test in tests if hasattr(test, "effect")}
    effects = ruleset_for(edition).effects
    # A mark is tested by the scene of what leaves it, and a scenario by test_scenarios.py.
    listed = {key for key, effect in effects.items() if effect.kind not in ("mark", "scenario", "untold")}
    assert sorted(listed - staged) == []
    assert sorted(staged - effects.keys()) == []


def test_no_file_of_the_third_edition_is_left_out_of_its_lists():
    """Its spells, miracles and belongings are listed by hand, in the book's order."""
    defined = {one.id for one in effects_in(chapters_of("aarklash.editions.c3"))}
    assert defined <= ruleset_for("c3").effects.keys()
