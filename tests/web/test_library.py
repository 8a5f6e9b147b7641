"""The routes of the Cards page."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from fastapi.testclient import TestClient
from PIL import Image

from aarklash.cards import shelves
from aarklash.cards.profiles import Profile
from aarklash.web.app import make_app
from aarklash.web.shared import bodies
from aarklash.web.wording import page_words

SHEET = "Name;People;Cost;ATT;DEF;RES\nPéager;alahan;12;3;2;5\n".encode("cp1252")
TYPED = {"name": "<b>Toll</b> keeper", "people": "alahan", "cost": "12"}


@pytest.fixture
def host():
    app = make_app()
    with TestClient(app, "http://localhost/api/library", headers={"X-Host-Token": app.state.host_token}) as client:
        yield client


@pytest.fixture
def guest(host):
    return TestClient(host.app, "http://localhost")


def packed(files):
    return json.dumps([[name, len(data)] for name, data in files.items()]).encode() + b"\n" + b"".join(files.values())


def sources(host):
    return {one["source"]: one for one in host.get("sources").json()["sources"]}


def test_a_file_a_zip_and_several_files_import_alike(host):
    out = BytesIO()
    with ZipFile(out, "w") as archive:
        archive.writestr("inner/toll.csv", SHEET)
    assert host.post("import?name=toll.csv", content=SHEET).json()["added"] == 1
    assert host.post("import?name=all.zip", content=out.getvalue()).json()["unchanged"] == 1
    report = host.post("import", content=packed({"cards/toll.csv": SHEET, "cards/b.txt": b"Hello\n"})).json()
    assert (report["added"], report["unchanged"]) == (0, 1) and "cards/b.txt" in report["warnings"][-1]
    assert host.get("cards/fighters/toll/peager").json()["name"] == "Péager"
    assert host.delete("sources/toll").status_code == 204 and list(sources(host)) == ["starter"]
    assert host.delete("sources/starter").status_code == 400


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_template_imports(host, suffix):
    assert host.post(f"import?name=mine.{suffix}", content=host.get(f"template.{suffix}").content).json()["added"] == 2


def test_the_pages_example_imports(host):
    report = host.post("paste", json={"text": page_words()["library-import.example"]}).json()
    card = host.get("cards/fighters/pasted/ford-guard").json()
    assert (report["skipped"], card["cost"], card["abilities"]) == ([], 14, ["Bravery"])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not a list of files"),
        (b"\xff\n", "not a list of files"),
        (b'[["a.csv", -1]]\n', "not a list of files"),
        (b'[["a.csv", 9]]\nshort', "not of the sizes"),
        (packed({"a.zip": b"PK broken", "toll.csv": SHEET}), "a.zip: not a zip"),
    ],
)
def test_a_bad_upload_is_explained_and_keeps_nothing(host, body, cause):
    reply = host.post("import", content=body)
    assert reply.status_code == 400 and cause in reply.json()["detail"]
    assert list(sources(host)) == ["starter"]


def test_only_uploads_may_be_large_and_only_within_their_limit(host, monkeypatch):
    large = packed({"toll.csv": SHEET, "notes.md": bytes(2 * 2**20)})
    assert host.post("import", content=large).json()["added"] == 1
    assert host.post("paste", content=large).status_code == 413
    for route in ("import", "pictures"):
        monkeypatch.setitem(bodies.HOSTS_UPLOADS, f"/api/library/{route}", 2 * 2**20)
        assert host.post(route, content=large).json()["detail"] == "That is over the limit of 2 MB."


def test_choosing_a_costing(host):
    card = Profile(name="Reeve", people="alahan", cost=10, other_cost=13)
    shelves.put_away(shelves.Shelf(source="twice", fighters={"twice/reeve": card}))
    assert host.put("sources/twice/costs", json={"costs": "other"}).status_code == 204
    assert (sources(host)["twice"]["costs"], host.get("cards").json()["fighters"][-1]["cost"]) == ("other", 13)
    assert host.put("sources/starter/costs", json={"costs": "other"}).status_code == 400


def test_own_cards_are_saved_changed_and_deleted(host):
    key = host.post("own/fighters", json=TYPED).json()["id"]
    refused = host.put(f"own/fighters/{key}", json=TYPED | {"cost": "much"})
    assert (refused.status_code, list(refused.json()["faults"])) == (400, ["cost"])
    assert host.put(f"own/fighters/{key}", json=TYPED | {"att": 4}).json() == {"id": key}
    assert {"name": TYPED["name"], "att": 4}.items() <= host.get(f"cards/fighters/{key}").json().items()
    assert host.delete("own/fighters/ford-spearman").status_code == 400
    assert host.delete(f"own/fighters/{key}").status_code == 204
    assert host.get(f"cards/fighters/{key}").status_code == 404


def test_a_draft_is_told_what_is_enforced(host):
    texts = ["leadership/10", "Leadership/X", "Bravry", "Juggling of plates"]
    readings = host.post("check/fighters", json={"abilities": texts, "equipment": 3}).json()["readings"]
    assert ["summary" in one for one in readings] == [True, False, False, False]
    assert [one["near"] for one in readings[1:]] == ["Leadership/X", "Bravery", None]
    spell = {"kind": "spell", "name": "Dart"}
    assert host.post("check/extras", json=spell).json() == {"faults": {}, "plays": None}
    assert host.post("check/extras", json=spell | {"plays_as": "arrow of mana"}).json()["plays"]["cost"] == 15


def test_every_choice_of_the_editor_has_words(host):
    words = host.get("vocabulary").json()["words"]
    sections = dict.fromkeys(("role", "base", "artillery", "access", "kind"), "library-choice")
    asked = {f"{sections.get(field, field)}.{one}" for field in (*sections, "rank", "size") for one in words[field]}
    assert asked - page_words().keys() == set()


def test_the_collection_outlasts_a_source(host):
    host.post("import?name=toll.csv", content=SHEET)
    replies = [host.put("collection/toll/peager", json={"count": count}) for count in (3, -1, 1000, "many")]
    assert [one.status_code for one in replies] == [204, 400, 400, 422]
    assert host.put("collection/nobody", json={"count": 1}).status_code == 404
    host.delete("sources/toll")
    assert host.get("collection").json() == {}
    host.post("import?name=toll.csv", content=SHEET)
    assert host.get("collection").json() == {"toll/peager": 3}


def test_a_guest_who_knows_a_pictures_name_sees_it(host, guest):
    out = BytesIO()
    Image.new("RGB", (30, 20), "red").save(out, "JPEG")
    seen = guest.get(f"/pictures/{host.post('pictures', content=out.getvalue()).json()['picture']}")
    assert (seen.headers["content-type"], Image.open(BytesIO(seen.content)).size) == ("image/png", (256, 256))
    assert "max-age" in seen.headers["cache-control"]
    assert {guest.get(f"/pictures/{name}").status_code for name in ("", "0" * 32 + ".png", "games.sqlite")} == {404}
    assert host.post("pictures?name=a.png", content=b"no").json()["detail"].startswith("a.png: not a PNG")
