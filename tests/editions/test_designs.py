import re
from itertools import combinations
from pathlib import Path

import msgspec
import pytest
from shapely import affinity, box, unary_union

from aarklash import Game, make_bot
from aarklash.editions.common.battlefield import Battlefield, Footing, battlefield_files, load_battlefield
from aarklash.editions.skirmish.random_tables import PRESETS, random_table
from aarklash.editions.skirmish.rules.scenarios import book_scenarios, scenario_on, settled
from aarklash.editions.skirmish.scenario_files import read_scenario_name, scenario_files
from aarklash.editions.skirmish.state import Objective, Scenario
from aarklash.kernel.errors import BadInput
from tests.stage import Stage

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/samples/scenario-v1.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")
FIELD = Battlefield(name="Field")
NORTH, SOUTH = (20, 0, 100, 12), (20, 48, 100, 60)


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_look_is_read_in_any_case(tmp_path):
    pond = 'name = "A"\n[[scenery]]\nname = "Pond"\nlook = "Water"\nx = 9\ny = 9\nlength = 5\nwidth = 5'
    assert load_battlefield(written(tmp_path / "a.toml", pond)).scenery[0].look == "water"


def test_the_sample():
    assert scenario_on(SAMPLE, FIELD) == Scenario(
        "scenario-v1",
        4,
        "control",
        (NORTH, SOUTH),
        (
            Objective((13.75, 25, 26.25, 35), (2, 2), "The ford"),
            Objective((84, 46, 96, 58), (3, 1), "The southern camp"),
        ),
        "Le gué de Kaïber",
        "Hold the ford, or raid the enemy's camp.",
    )


def test_the_documented_scenario(tmp_path):
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs/editor.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert scenario_on(written(tmp_path / "ford.toml", text), FIELD).objectives[0].name == "The ford"


def test_swapping_sides_keeps_the_names():
    swapped = scenario_on(SAMPLE, FIELD).swapped()
    assert swapped.deployment == (SOUTH, NORTH)
    assert (swapped.objectives[1].name, swapped.objectives[1].points) == ("The southern camp", (1, 3))


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("y = 54", "y = 57", r"line 13, at deployment\[2\]: the second .* 3 cm past the south edge .* 120 x 60"),
        ("y = 6\n", "y = 5\n", "the first deployment zone is off the table: it goes 1 cm past the north edge"),
        ("y = 54", "y = 17", "the deployment zones overlap"),
        ("width = 12", "width = 4", "too small, at 80 x 4 cm"),
        ("length = 80", "length = 10", "too small, at 10 x 12 cm"),
        ("x = 90", "x = 119", 'the objective "The southern camp" is off the table'),
        ("length = 12.5", "length = 0.5", 'the objective "The ford" is too small'),
        ("[[deployment]]", "[[objectives]]\nname = 'Camp'", "there must be two"),
        ('"control"', '"glory"', "line 5, at victory: 'glory' is not one of control, execution"),
        ("rounds = 4", "round = 4", 'did you mean "rounds"'),
        ("points = [2, 2]", "point = [2, 2]", 'did you mean "points"'),
        ("rounds = 4", "rounds = 0", "at rounds"),
        ("x = 20", "x = nan", r"at objectives\[1\].x"),
        ("[2, 2]", "[2]", r"at objectives\[1\].points"),
        ("version = 1", "version = 2", "a newer one"),
    ],
)
def test_mistakes_are_named(tmp_path, old, new, error):
    with pytest.raises(BadInput, match=error):
        scenario_on(written(tmp_path / "bad.toml", TEXT.replace(old, new, 1)), FIELD)


def test_only_control_needs_an_objective(tmp_path):
    bare = TEXT.partition("[[objectives]]")[0]
    with pytest.raises(BadInput, match="nobody can win"):
        scenario_on(written(tmp_path / "a.toml", bare), FIELD)
    assert scenario_on(written(tmp_path / "b.toml", bare.replace("control", "Execution")), FIELD).victory == "execution"


def test_the_users_files_are_found_by_id(home):
    path = written(home / "scenarios/ford.toml", TEXT)
    written(home / "tables/yard.toml", 'name = "Yard"')
    assert scenario_files() == {"ford": path}
    assert read_scenario_name(path)[0] == scenario_on("ford", FIELD).name == "Le gué de Kaïber"
    assert load_battlefield("yard").name == "Yard"
    assert set(battlefield_files()) - set(battlefield_files(own=False)) == {"yard"}
    with pytest.raises(BadInput, match='did you mean "ford"'):
        scenario_on("fjord", FIELD)


def test_a_users_file_never_replaces_a_built_in_one(home):
    written(home / "scenarios/conquest.toml", TEXT)
    written(home / "tables/crossroads.toml", 'name = "Yard"')
    assert not scenario_on("conquest", FIELD).designed
    assert load_battlefield("crossroads").name != "Yard"


@pytest.mark.parametrize(
    ("zones", "facings"),
    [
        (book_scenarios(FIELD)[0].deployment, (0, 180)),
        ((NORTH, SOUTH), (90, 270)),
        (((0, 48, 80, 60), (40, 0, 120, 12)), (270, 90)),
        (((90, 0, 120, 25), (0, 35, 30, 60)), (180, 0)),
    ],
)
def test_lines_of_battle_face_each_other(zones, facings):
    assert tuple(map(Scenario("any", 6, "execution", zones).facing, (0, 1))) == facings


def outline(piece):
    shape = box(-piece.length / 2, -piece.width / 2, piece.length / 2, piece.width / 2)
    return affinity.translate(affinity.rotate(shape, piece.angle), piece.x, piece.y)


@pytest.mark.parametrize(("length", "width", "seeds"), [(120, 60, 40), (50, 20, 20), (91.5, 91.5, 10), (500, 500, 1)])
def test_random_tables_are_fair_and_passable(length, width, seeds):
    for seed in range(seeds):
        table = random_table(seed, length, width)
        assert msgspec.convert(msgspec.to_builtins(table), Battlefield) == table
        shapes, ground = [outline(piece) for piece in table.scenery], box(0, 0, length, width)
        assert all(ground.contains(shape) for shape in shapes)
        assert not any(a.intersects(b) for a, b in combinations(shapes, 2))
        for look in {piece.look for piece in table.scenery}:
            alike = unary_union([outline(piece) for piece in table.scenery if piece.look == look])
            assert alike.symmetric_difference(affinity.rotate(alike, 180, (length / 2, width / 2))).area < 0.01
        # The centre of the widest base can get from anywhere to anywhere.
        solid = unary_union([outline(piece) for piece in table.scenery if piece.ground is Footing.UNCROSSABLE])
        assert ground.buffer(-2.5).difference(solid.buffer(2.5)).geom_type == "Polygon"


def test_a_seed_gives_one_table_and_seeds_differ():
    tables = [random_table(seed).scenery for seed in range(20)]
    assert tables[7] == random_table(7).scenery
    assert len(set(tables)) == 20 and min(map(len, tables)) >= 8
    assert {piece.look for table in tables for piece in table} == {preset.look for preset in PRESETS}


def played(scenario, bots, seed):
    game = Game.start("alahan-150", "alahan-150", scenario=str(scenario), table="open-ground", west=seed % 2, seed=seed)
    result = game.play(*(make_bot(name, seed) for name in bots))
    return game, result


@pytest.mark.parametrize("bots", [("veteran", "veteran"), ("random", "random")])
@pytest.mark.parametrize("seed", [0, 1])
def test_games_from_north_and_south(tmp_path, bots, seed):
    game, result = played(SAMPLE, bots, seed)
    assert 1 <= result.rounds <= 4
    record = msgspec.json.decode(game.record())
    deployed = [event[1] for event in record["events"] if event[0] == "event.deploys"]
    assert len(deployed) == len(game.view(0).board().state.fighters)
    if bots[0] == "veteran":
        assert {(one["path"][0][1] < 30, one["facing"]) for one in deployed} == {(True, 90), (False, 270)}
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").view(0).board().setup.scenario.name == "Le gué de Kaïber"


def test_the_veteran_takes_a_lone_objective_far_from_the_battle(tmp_path):
    text = TEXT.rpartition("[[objectives]]")[0].replace("x = 20", "x = 8")
    results = [played(written(tmp_path / "far.toml", text), ("veteran", "random"), seed)[1] for seed in range(4)]
    assert [result.winner for result in results] == [0] * 4


@pytest.mark.parametrize(("x", "over"), [(20, True), (60, False)])
def test_an_execution_goes_on_while_an_objective_could_decide_it(tmp_path, x, over):
    stage = Stage(scenario=written(tmp_path / "hunt.toml", TEXT.replace("control", "execution")))
    stage.add(0, "", x, 30)
    enemy = stage.add(1, "", 100, 30)
    stage.table.update(enemy, out=True, pose=None)
    assert settled(stage.table) is over
