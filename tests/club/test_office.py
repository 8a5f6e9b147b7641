import json

import pytest

from aarklash.club import envelope
from aarklash.club.documents import Document, Kind
from aarklash.editions.lookup import ruleset_for
from aarklash.kernel.errors import BadInput
from aarklash.packs import army_with
from aarklash.rooms.arranged import Fixture, arrange, progress
from aarklash.rooms.charter import Denied, Occasion, Terms
from tests.rooms.players import ARMIES, Player, as_host, kind, open_server, play


class Bout(Document):
    fixture: Fixture | None = None
    winners: tuple[int | None, ...] = ()


class Bouts(Kind):
    """The least that a club can keep: one game."""

    name, type = "bout", Bout

    def admits(self, document, token):
        return token == "member"

    def summary(self, document):
        return {"winners": document.winners}

    def fixtures(self, document):
        return [document.fixture] if document.fixture else []

    def settle(self, club, document):
        if document.winners:
            return False
        games = progress(club.hall, self.fixtures(document))
        document.winners = tuple(one.result.winner for one in games.values() if one.result)
        return bool(document.winners)

    def leave(self, document):
        document.fixture = None

    arrive = leave


BOUTS = Bouts()


def club_of(client):
    client.app.state.club.keeps(BOUTS)
    return client.app.state.club


def open_game(club, bout, **more):
    setup = ruleset_for("c3").edition.set_up(tuple(army_with(one, ()) for one in ARMIES), None, None, 0)
    arranged = arrange(club.hall, Occasion("bout", bout.id, bout.name, True), Terms(), setup, hosted=True, **more)
    bout.fixture = club.open_game(bout, arranged)


def bout_at(client, **more):
    club = club_of(client)
    with club.changing(BOUTS, club.create(BOUTS, Bout(name="Friday", hosted=True)).id) as bout:
        open_game(club, bout, **more)
    return bout, [token and Player(client, bout.fixture.game, token) for token in bout.fixture.tokens]


def test_a_result_that_the_club_never_heard_of_is_found_after_a_restart(client):
    bout, (first, second) = bout_at(client)
    assert [one.look()["seats"] for one in (first, second)] == [[0], [1]]
    version = club_of(client).desk(bout.id).version
    first.do("POST", "/concession")
    assert club_of(client).desk(bout.id).version > version
    assert b'"winners":[]' in club_of(client).store.document(bout.id, "bout")
    with open_server() as again:
        assert club_of(again).read(BOUTS, bout.id).winners == (1,)


def test_a_player_can_neither_delete_an_arranged_game_nor_play_it_again(client):
    bout, (first, _) = bout_at(client)
    first.do("POST", "/concession")
    assert (first.denied("DELETE"), first.denied("POST", "/rematch")) == ("owner-only", "no-rematch")
    (line,) = client.post("/api/summaries", json={}, headers=as_host(client)).json()
    assert line["token"] == bout.fixture.watcher


def test_a_bot_may_sit_first_and_agrees_to_no_correction(client):
    _, (nobody, person) = bout_at(client, bots=("veteran", None))
    assert nobody is None
    sight = person.look()
    while sight["game"]["decision"] is None:
        sight = person.look(after=sight["version"])
    assert sight["game"]["decision"]["seat"] == 1
    assert person.denied("POST", "/corrections", {"verb": "free-die"}) == "no-correction-here"


def test_two_people_may_share_a_screen(client):
    _, (first, second) = bout_at(client, one_screen=True)
    assert first.token == second.token and first.look()["seats"] == [0, 1]
    play(first, until=kind("act"))


def test_a_change_that_fails_leaves_nothing_behind(client):
    club = club_of(client)
    made = club.create(BOUTS, Bout(name="Friday"))
    with pytest.raises(Denied), club.changing(BOUTS, made.id) as bout:
        bout.name = "Saturday"
        open_game(club, bout)
        raise Denied("begun")
    assert club.read(BOUTS, made.id) == made and club.store.charters() == []


def test_only_the_organiser_exports_and_deletes(client):
    bout, (first, _) = bout_at(client)
    first.do("POST", "/concession")
    path = f"/api/club/bout/{bout.id}"
    for token, status in (("member", 403), ("stranger", 404)):
        headers = {"Authorization": f"Bearer {token}"}
        assert client.get(f"{path}/file", headers=headers).status_code == status
        assert client.delete(path, headers=headers).status_code == status
        listed = client.post("/api/club/summaries", json={"events": [[bout.id, token]]}).json()
        assert [(one["organiser"], one["winners"]) for one in listed] == [(False, [1])] * (token == "member")
    file = client.get(f"{path}/file", headers={"Authorization": f"Bearer {bout.organiser}"}).content
    assert bout.organiser.encode() not in file
    assert client.delete(path, headers=as_host(client)).status_code == 204
    assert first.denied("GET") == "no-such-game"
    assert client.post("/api/club/imports", content=file).status_code == 403
    made = client.post("/api/club/imports", content=file, headers=as_host(client)).json()
    assert club_of(client).read(BOUTS, made["id"]).winners == (1,)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "a newer Aarklash"),
        ({"document": {"version": 2}}, "a newer Aarklash"),
        ({"format": "other"}, "no exported tournament"),
        ({"kind": "raffle"}, 'at "kind"'),
        ({"document": {"name": 3}}, "at name"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(client, change, cause):
    file = {"format": "aarklash-club", "version": 1, "kind": "bout", "document": {"name": "Friday"}} | change
    with pytest.raises(BadInput, match=f"old.json: .*{cause}"):
        envelope.take_in(club_of(client), json.dumps(file).encode(), "old.json", host=True)
    assert club_of(client).store.documents() == []
