import json
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from aarklash.web.app import make_app
from tests.web.player import serious_faults

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def guest():
    """A phone on the host's network, with no token."""
    with TestClient(make_app("0.0.0.0"), base_url="http://192.168.1.20:8000/api/companion") as client:
        yield client


def sample(**changes):
    return json.loads((SAMPLES / "companion-v1.json").read_text(encoding="utf-8")) | changes


def test_a_guest_brings_a_file_and_rolls(guest):
    army = guest.post("/army?name=mine.toml", content=(SAMPLES / "army-v1.toml").read_bytes()).json()["army"]
    sight = guest.post("/new", json={"armies": [{"army": army}, {"id": "acheron-150"}]}).json()
    while asked := sight["question"]:
        answer = {"verb": "roll-for-me" if asked.get("dice") else "near"}
        answer = asked["options"][0]["answer"] if asked.get("options") else answer
        sight = guest.post("/play", json={"document": sight["document"], "answer": answer}).json()
    assert sight["table"]["round"] == 1
    # The computer's dice are kept, and not rolled anew with each request.
    assert guest.post("/play", json={"document": sight["document"]}).json() == sight


def test_bad_input_is_named(guest):
    state = sample()["checkpoint"]
    rich = state | {"fighters": [one | {"faith": 10**9} for one in state["fighters"]]}
    for turn, status, words in [
        ({"document": []}, 400, "not a companion's game"),
        ({"document": sample(format="aarklash-game")}, 400, '"format"'),
        ({"document": sample(version=2)}, 400, "reads version 1"),
        ({"document": sample(checkpoint=rich)}, 400, '"checkpoint"'),
        ({"document": sample(checkpoint=state | {"contacts": [[0, 99]]})}, 400, '"checkpoint"'),
        (
            {"document": sample(checkpoint=state | {"agenda": [["draw.begin"], ["dance"], ["combat.phase"]]})},
            400,
            "cannot play this game",
        ),
        ({"document": sample(checkpoint=None)}, 400, '"actions"'),
        ({"document": sample(), "action": {"kind": "dance"}}, 400, "kind"),
        ({"document": sample(), "action": {"kind": "end-round"}}, 409, "under way"),
        ({"document": sample(), "answer": {"verb": "faces", "values": [7]}}, 409, "not one of the options"),
        ({"document": sample(actions=[]), "action": {"kind": "shot", "target": 50}}, 409, "no such fighter"),
        ({"document": sample(actions=[]), "action": {"kind": "fray", "others": [1]}}, 409, "not opponents"),
        ({"document": sample(actions=[]), "undo": "reply"}, 409, "nothing left"),
        ({"document": sample(told=["x" * 5 * 2**20])}, 413, "4"),
    ]:
        reply = guest.post("/play", json=turn)
        assert (reply.status_code, words in reply.json()["detail"]) == (status, True), reply.text
    assert guest.post("/new", json={"armies": [{"id": "../x"}, {}]}).status_code == 400
    assert "mine.toml" in guest.post("/army?name=mine.toml", content=b"name = ").json()["detail"]


def test_a_fray_on_a_phone_outlives_the_connection(server, new_page):
    page, found = new_page(phone=True, color_scheme="dark", expected=("ERR_INTERNET",)), {}

    def check(ready):
        page.wait_for_selector(ready)
        found.update(serious_faults(page))
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    def tap(*names):
        for name in names:
            page.get_by_role("button", name=name, exact=name.isdigit()).first.tap()
            page.wait_for_selector("main:not([aria-busy])")

    page.goto(f"{server.url}#/companion")
    page.wait_for_selector("[name=army-0]")
    page.set_input_files("[accept='.json']", SAMPLES / "companion-v1.json")
    page.wait_for_selector(".mate-options small")
    tap("2 in attack", "2 in attack")
    page.context.set_offline(True)
    tap("5")
    assert "does not answer" in page.inner_text("#trouble")
    page.context.set_offline(False)
    page.reload()
    tap("5", "6")
    check(".mate-slots .die")
    tap("6")
    assert "Killed Outright" in page.inner_text(".mate-fighter.out")
    tap("Undo", "Cancel this action", "Fight: Priest against Foe")
    check(".mate-bar")
    tap("Back")
    page.tap(".mate-fighter >> nth=1")
    tap("Critical Wound")
    page.wait_for_selector("dialog fighter-card .warning")
    tap("Close")
    with page.expect_download() as download:
        tap("Export the game")
    last = json.loads(Path(download.value.path()).read_text(encoding="utf-8"))["actions"][-1]
    assert last["action"]["correction"] == {"verb": "set-wound", "subject": 1, "values": [3]}
    assert found == {}
