"""The Lab page and its routes."""

import json
import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from aarklash.cards import collection, library
from aarklash.lab import searching
from aarklash.lab.designing import Terms
from aarklash.lab.study_files import read_study
from aarklash.web.app import make_app
from tests.lab.making import ODD, army_file, by_cost, made_up, played
from tests.web.player import follow_link, serious_faults

SAMPLE = Path(__file__).parents[1] / "samples/study-v1.json"
MATRIX = {"kind": "matrix", "armies": ["alahan-150", "dirz-150"]}


@pytest.fixture
def host(home):
    (home / "studies").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "studies/old.json")
    app = make_app()
    with TestClient(app, "http://localhost/api/lab", headers={"X-Host-Token": app.state.host_token}) as client:
        yield client


def test_a_study_takes_ids_and_built_in_bots_alone(host, home, tmp_path):
    file = army_file(tmp_path, "outside")
    for more in (
        {"armies": [file, "dirz-150"]},
        {"against": [file]},
        {"tables": [file]},
        {"bot": "aarklash.bots:Veteran"},
    ):
        assert host.post("/studies", json=MATRIX | more).json()["reason"] == "no-such-choice"
    data = json.loads(SAMPLE.read_bytes()) | {"bot": "aarklash.bots:Veteran"}
    (home / "studies/own.json").write_text(json.dumps(data), encoding="utf-8")
    (home / "studies/torn.json").write_text("{", encoding="utf-8")
    assert host.post("/studies/own/resume", json={}).json()["reason"] == "own-bot"
    listed = host.get("/studies").json()
    assert {one["id"] for one in listed["studies"]} == {"old", "own"} and "torn.json" in listed["errors"][0]


def test_one_study_runs_at_a_time_and_ends_with_the_server(home):
    app = make_app()
    with TestClient(app, "http://localhost/api/lab", headers={"X-Host-Token": app.state.host_token}) as host:
        key = host.post("/studies", json=MATRIX | {"games": 100_000, "stops": False}).json()["id"]
        assert host.post("/studies", json=MATRIX).json()["reason"] == "lab-busy"
        assert host.get(f"/studies/{key}").json()["running"]
    assert not host.get(f"/studies/{key}").json()["running"] and not read_study(home / f"studies/{key}.json").done


def test_a_search_gives_its_army_to_the_builder(host, home, tmp_path):
    collection.own("ford-spearman", 3)
    assert {"id": "alahan", "name": "Lions of Alahan", "owned": 3} in host.get("/choices").json()["peoples"]
    start = searching.design("alahan", 40, collection.owned(), Terms(against=["dirz-150"], games=2), generations=1)
    played(start, home / "studies", made_up(by_cost))
    kept = host.post("/studies/study/army").json()
    assert {one.name for one in library.load_army(kept["id"]).profiles} == {"Ford spearman"}
    assert host.post("/studies/old/army").json()["reason"] == "no-army-yet"


def test_a_study_is_started_followed_stopped_and_resumed(server, home, new_page):
    army_file(home / "armies", "odd", ODD, count=1)
    page = new_page(phone=True, expected=["400"])
    page.goto(server.host_url)
    follow_link(page, "Lab")
    page.get_by_role("button", name="A change").click()
    page.get_by_text("Opponents: 17 chosen").click()
    page.get_by_role("button", name="None", exact=True).click()
    page.get_by_role("checkbox", name=ODD).check()
    page.get_by_label("The most games for each").fill("100000")
    page.get_by_label("Stop as soon as").uncheck()
    page.get_by_label("The change", exact=True).fill("atk=9")
    assert serious_faults(page) == {}
    page.get_by_role("button", name="Start the study").click()
    expect(page.get_by_role("alert")).to_contain_text("a card has no atk")
    page.get_by_label("The change", exact=True).fill("att=9, res+=2")
    page.get_by_role("button", name="Start the study").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"A change for {ODD} (odd): Guard with att=9, res+=2")
    # The study gives way to every other process of the machine.
    expect(page.locator("[data-part=effect] circle")).to_be_visible(timeout=180_000)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("status")).to_have_text("Stopped")
    games = read_study(home / "studies/change-1.json").played
    expect(page.get_by_text(f"veteran has played {games} of at most 200000 games")).to_be_visible()
    assert serious_faults(page) == {}
    assert page.evaluate("document.documentElement.scrollWidth <= 390")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert "Guard with att=9" in Path(download.value.path()).read_text(encoding="utf-8")
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_role("status")).to_have_text("Running")
    expect(page.get_by_text(f"has played {games} of")).to_have_count(0, timeout=180_000)
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("There is none yet.")).to_be_visible()
    assert not list((home / "studies").glob("*.json"))
