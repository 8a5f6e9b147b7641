import tomllib
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from aarklash.editions.common.battlefield import load_battlefield
from aarklash.editions.skirmish.rules.scenarios import scenario_on
from aarklash.web.app import make_app
from aarklash.web.wording import page_words

SAMPLES = Path(__file__).parents[1] / "samples"
TEXT = (SAMPLES / "scenario-v1.toml").read_text(encoding="utf-8")


@pytest.fixture
def guest():
    with TestClient(make_app(), "http://localhost/api/designs") as client:
        yield client


@pytest.fixture
def host(guest):
    return TestClient(guest.app, guest.base_url, headers={"X-Host-Token": guest.app.state.host_token})


@pytest.fixture
def ford(guest):
    return guest.post("/import", content=TEXT.encode()).json()["design"]


def test_every_preset_has_words(guest):
    looks = [preset["look"] for preset in guest.get("/presets").json()]
    assert len(looks) == 8 and all(f"editor-looks.{look}" in page_words() for look in looks)


def test_a_random_table_survives_its_file(guest):
    table = guest.get("/random?seed=3&length=90&width=90").json()
    assert (table["length"], table["width"]) == (90, 90) and table["scenery"]
    file = guest.post("/export/tables", json=table)
    assert file.headers["content-disposition"].endswith("random-table-3.toml")
    assert guest.post("/import", content=file.content).json() == {"kind": "tables", "design": table}
    assert guest.get("/random?seed=3&length=9000").status_code == 422


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_survives_import_and_export(guest, encoding):
    found = guest.post("/import", content=TEXT.replace("\n", "\r\n").encode(encoding)).json()
    assert found["kind"] == "scenarios"
    assert guest.post("/export/scenarios", json=found["design"]).text == TEXT


def test_any_text_makes_a_file_that_can_be_read(guest, ford):
    file = guest.post("/export/scenarios", json={**ford, "name": '龍 "\\ \x1b', "summary": "One\n```\nTwo"})
    assert tomllib.loads(file.text)["name"] == '龍 "\\  '
    assert guest.post("/import", content=file.content).json()["design"]["summary"] == "One\n```\nTwo"


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (TEXT.replace("y = 54", "y = 17").encode(), 400, "ford.toml, line 13, at deployment[2]: the deployment zones"),
        (b"", 400, "ford.toml: the file is empty"),
        (b"\x89PNG\0\0", 400, "ford.toml: not a text file"),
        (b"#" * (2**20 + 1), 413, "That is over the limit of 1 MB"),
    ],
    ids=["overlap", "empty", "picture", "huge"],
)
def test_a_bad_import_is_explained(guest, body, status, words):
    response = guest.post("/import?name=ford.toml", content=body)
    assert response.status_code == status and response.json()["detail"].startswith(words)


def test_a_scenario_is_checked_against_a_table(guest, ford):
    assert guest.post("/check", json=ford).json() == []
    first, second = guest.post("/check?width=50", json=ford).json()
    assert first.startswith("The second deployment zone is off the table") and "The southern camp" in second


def test_the_books_scenarios_are_laid_out_for_the_table(guest):
    conquest = guest.get("/built-in/scenarios?length=100&width=40").json()[1]
    assert conquest["name"] == "Conquest"
    assert conquest["design"]["deployment"][1] == {"x": 82.5, "y": 20, "length": 35, "width": 40}


def test_the_host_saves_replaces_and_deletes(host, home, ford):
    assert host.get("/own/scenarios").json() == []
    key = host.post("/own/scenarios", json=ford).json()["id"]
    assert key == "le-gue-de-kaiber"
    assert host.post("/own/scenarios", json=ford).json()["id"] == f"{key}-2"
    host.put(f"/own/scenarios/{key}", json={**ford, "rounds": 9})
    assert host.get(f"/own/scenarios/{key}").json() == {**ford, "rounds": 9}
    assert scenario_on(key, load_battlefield("crossroads")).rounds == 9
    assert host.delete(f"/own/scenarios/{key}").status_code == 204
    assert [path.name for path in (home / "scenarios").iterdir()] == [f"{key}-2.toml"]
    assert host.get(f"/own/scenarios/{key}").status_code == 404


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("../../Yard", "yard"),
        ("Crossroads", "crossroads-2"),
        ("???", "table"),
        ("CON", "con-2"),
        ("龍" * 200, "龍" * 50),
    ],
    ids=["path", "built-in", "no letters", "device", "long"],
)
def test_any_name_gives_a_safe_id(host, home, name, key):
    assert host.post("/own/tables", json={"name": name}).json() == {"id": key}
    assert (home / "tables" / f"{key}.toml").is_file() and load_battlefield(key).name == name


@pytest.mark.parametrize("key", ["crossroads", "..%2Fkept", "..%5Ckept"])
def test_only_the_users_own_files_can_be_changed(host, home, key):
    host.post("/own/tables", json={"name": "Yard"})
    (home / "kept.toml").write_text('name = "Kept"')
    for method in ("GET", "PUT", "DELETE"):
        assert host.request(method, f"/own/tables/{key}", json={"name": "Lost"}).status_code == 404
    assert load_battlefield(home / "kept.toml").name == "Kept"


def test_a_refused_save_leaves_the_file(host, ford):
    path = f"/own/scenarios/{host.post('/own/scenarios', json=ford).json()['id']}"
    for bad in ({"objectives": []}, {"rounds": "many"}, {"deployment": []}):
        assert host.put(path, json={**ford, **bad}).status_code == 400
    assert host.get(path).json() == ford


def test_a_broken_file_is_listed_with_its_error(host, home):
    host.post("/own/tables", json={"name": "Yard"})
    (home / "tables/broken.toml").write_text("name = ")
    broken, yard = host.get("/own/tables").json()
    assert "not valid TOML" in broken["error"] and yard == {"id": "yard", "name": "Yard"}


def test_a_guest_sees_only_what_is_built_in(host, guest):
    host.post("/own/tables", json={"name": "Yard"})
    ids = [table["id"] for table in guest.get("/built-in/tables").json()]
    assert "crossroads" in ids and "yard" not in ids
