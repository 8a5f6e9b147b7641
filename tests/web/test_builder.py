"""The builder's routes: roles, saving, limits, and files."""

# ruff: noqa: F811

import json
import re

import pytest
from msgspec.structs import replace

from aarklash.cards import library, shelves
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import Profile
from tests.rooms.players import as_host, client, lobby, start  # noqa: F401

WARDEN = Profile(name="Gardien d'élite", people="alahan", cost=40, mov=10, att=3, res=6, cou=5, character=True)
RING = Extra(kind=Kind.ARTEFACT, name="Ring of reeds", cost=7, text="He walks on water.")
EMPTY = {"name": "Patrol", "edition": "c3", "people": "alahan", "points": 150, "cards": []}


def shelve(warden=WARDEN):
    shelves.put_away(shelves.Shelf(source="club", fighters={"club/warden": warden}, extras={"club/ring": RING}))


class Visitor:
    def __init__(self, client, headers):
        self.client, self.headers = client, headers

    def send(self, method, path, **body):
        content = json.dumps(body) if body else None
        headers = {"Content-Type": "application/json", **self.headers}
        return self.client.request(method, f"/api/builder/{path}", content=content, headers=headers)

    def ask(self, path, **body):
        reply = self.send("POST" if body else "GET", path, **body)
        assert reply.is_success, reply.text
        return reply.json()

    def draft(self, *cards, **head):
        known = self.ask("catalogue")["fighters"]
        entries = [{"fighter": card} if isinstance(card, str) else card for card in cards]
        return EMPTY | head | {"cards": entries, "fighters": {one["fighter"]: known[one["fighter"]] for one in entries}}


@pytest.fixture
def host(client):
    shelve()
    return Visitor(client, as_host(client))


@pytest.fixture
def guest(client, host):
    return Visitor(client, {})


def test_a_guest_neither_reads_nor_writes_the_data_folder(host, guest):
    mine = host.draft("club/warden")
    host.ask("armies", data=mine)
    stale = mine | {"fighters": {"club/warden": mine["fighters"]["club/warden"] | {"name": "Mine", "cost": 1}}}
    told = [
        *map(guest.ask, ("catalogue", "armies", "joiners?people=alahan")),
        guest.ask("check", data=stale)["changes"],
        guest.ask("offers", data=stale),
        guest.ask("update", data=stale, ids=["club/warden"])["fighters"]["club/warden"],
        guest.ask("paste", text="1 x Gardien d'elit\n2 x Ford spearman")["data"],
    ]
    assert not any(secret in str(told) for secret in ("club/", "Gardien", "Patrol", "reeds"))
    assert guest.send("GET", "armies/patrol").status_code == 400


def test_a_guests_file_cannot_name_the_hosts_cards(client, host):
    _, visitor = lobby(client)
    file = b'[[cards]]\nfighter = "club/warden"'
    assert "no fighter has the id" in visitor.denied("PUT", "/army", params={"name": "a.toml"}, content=file)
    visitor.headers |= as_host(client)
    visitor.do("PUT", "/army", params={"name": "a.toml"}, content=file)


def test_a_guest_plays_a_draft_against_a_random_army(client, guest):
    drawn = guest.ask("random", people="wolfen", points=150)
    assert guest.ask("check", data=drawn["data"])["legal"]
    player = start(client, armies=[guest.draft("ford-spearman"), drawn["data"]])
    assert "Patrol" in json.dumps(player.look())
    assert "no fighters yet" in client.post("/api/games", json={"armies": [EMPTY, "alahan-150"]}).text


def test_an_empty_or_illegal_army_saves(host, home):
    saved = host.ask("armies", data=EMPTY)
    assert host.ask("armies/patrol")["data"]["cards"] == [] and library.armies()[1] == []
    assert [one["cost"] for one in host.ask("armies")["armies"] if not one["starter"]] == [0]
    illegal = host.draft({"fighter": "club/warden", "count": 2})
    saved = host.send("PUT", "armies/patrol", data=illegal, base=saved["version"]).json()
    assert library.load_army("patrol").cost == 80 and not host.ask("check", data=illegal)["legal"]
    host.send("PUT", "armies/patrol", data=EMPTY, base=saved["version"])
    assert [path.name for path in (home / "armies").iterdir()] == ["patrol.draft"]
    assert host.send("DELETE", "armies/patrol").status_code == 204 and not list((home / "armies").iterdir())


def test_only_the_window_that_saved_last_may_save_over_a_newer_version(host):
    base = host.ask("armies", data=EMPTY)["version"]

    def save(name, writer, serial):
        data = EMPTY | {"name": name}
        return host.send("PUT", "armies/patrol", data=data, base=base, writer=writer, serial=serial).status_code

    assert [save("A", "one", 1), save("B", "two", 1), save("C", "one", 3), save("D", "one", 2)] == [200, 409, 200, 200]
    assert host.ask("armies/patrol")["data"]["name"] == "C"


def test_a_hand_written_file_loses_nothing(host, home):
    text = '# For the club\npeople = "alahan"\n[[cards]]\nfighter = "ford-spearman"\n[fighters.spare]\ncost = 9\n'
    (home / "armies").mkdir()
    (home / "armies/Old List.toml").write_text(text, encoding="utf-8")
    opened = host.ask("armies/Old List")
    assert host.send("PUT", "armies/Old List", data=opened["data"], base=opened["version"]).is_success
    assert set(host.ask("armies/Old List")["data"]["fighters"]) == {"ford-spearman", "spare"}
    assert (home / "armies/Old List.toml.bak").read_text(encoding="utf-8") == text


def test_a_changed_card_is_shown_and_taken_only_on_request(host):
    host.ask("armies", data=host.draft("club/warden"))
    shelve(replace(WARDEN, cost=45))
    data = host.ask("armies/patrol")["data"]
    review = host.ask("check", data=data)
    assert review["cost"] == 40
    assert [(one["field"], one["saved"], one["library"]) for one in review["changes"]] == [("cost", 40, 45)]
    assert host.ask("complete", data=data)["fighters"]["club/warden"]["cost"] == 40
    assert host.ask("update", data=data, ids=[])["fighters"] == data["fighters"]
    assert host.ask("check", data=host.ask("update", data=data, ids=["club/warden"]))["cost"] == 45


def test_offers_fit_the_bearer(host):
    data = host.draft("ysolde-of-the-ford", "lantern-scholar", "march-ballista")
    commander, magician, machine = (host.ask("offers", data=data, card=card) for card in range(3))
    assert set(commander["staff"]) == {"march-standard", "march-trumpeter"} and machine["crew"][0] == "ballista-hand"
    assert [one["enforced"] for one in commander["offers"] if one["id"] == "club/ring"] == [False]
    assert [any(one["list"] == "spells" for one in who["offers"]) for who in (commander, magician)] == [False, True]


@pytest.mark.parametrize(
    "fault",
    [
        {"name": ""},
        {"points": 10**30},
        {"cards": [{"fighter": "nobody"}]},
        {"cards": [{"fighter": "ford-spearman", "count": 60}] * 2},
        {"cards": [{"fighter": "ford-spearman"}] * 101},
        {"fighters": {"ford-spearman": 3}},
        {"colour": "red"},
    ],
)
def test_a_bad_draft_is_refused_with_its_cause(host, home, fault):
    data = host.draft("ford-spearman") | fault
    for path in ("armies", "check", "card", "offers", "complete", "export", "print"):
        reply = host.send("POST", path, data=data)
        assert reply.status_code == 400 and reply.json()["detail"].startswith("the army"), path
    assert not (home / "armies").exists()


@pytest.mark.parametrize("name", ['../<b>"Été"</b>\r\n', "CON", "軍", "alahan 150"])
def test_any_name_gives_a_safe_id_and_safe_files(host, name):
    data = host.draft("ford-spearman", name=name)
    key = host.ask("armies", data=data)["id"]
    assert key.isascii() and key not in ("con", "alahan-150") and library.load_army(key).name == name
    for path in ("export?form=toml", "export?form=text", "export?form=csv", "print?what=cards&paper=letter"):
        reply = host.send("POST", path, data=data)
        assert re.fullmatch(
            r'attachment; filename="army[a-z0-9-]*\.\w+"; filename\*=\S+', reply.headers["Content-Disposition"]
        )
        assert b"Ford spearman" in reply.content or reply.content.startswith(b"%PDF")
