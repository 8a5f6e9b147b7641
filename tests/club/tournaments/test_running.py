import csv
import json
import threading
from contextlib import suppress
from io import StringIO
from pathlib import Path

import httpx
import pypdfium2
import pytest

from aarklash.club.tournaments import games
from aarklash.store.database import Store, StoreFailed
from aarklash.web.tournament import routes as tournament_routes
from aarklash.web.tournament import views as tournament_sights
from tests.club.tournaments.people import NO_LISTS, SMALL, Link, field, organise
from tests.commands import serving
from tests.rooms.players import Player, as_host, kind, open_server, play

SAMPLES = Path(__file__).parents[2] / "samples"


def refuse(*given, **more):
    raise StoreFailed("disk I/O error")


def seats(players, pairing):
    by_id = {one.entrant: one for one in players}
    return [by_id[key] for key in pairing["players"]]


def sit(players, pairing):
    return [Player(one.client, **one.do("POST", f"/pairings/{pairing['id']}/game")) for one in seats(players, pairing)]


def wait_for(link, condition):
    sight = link.look()
    while not condition(sight):
        sight = link.look(after=sight["version"])
    return sight


def lasting(sight):
    return {key: sight[key] for key in ("name", "stage", "regulations", "standings", "amendments")}


def test_no_other_link_can_do_what_the_organisers_can(shared):
    organiser, players = field(shared, 5, SMALL, "alahan-150")
    heat = organiser.pair()
    done, elsewhere = heat["pairings"]
    organiser.report(done)
    player, rival = seats(players, done)
    before, other = organiser.look(), f"/entrants/{rival.entrant}"
    requests = [
        ("PATCH", "", {"ended": True}),
        ("POST", "/entrants", {"name": "Zed"}),
        ("POST", "/entrants", {"name": "Zed", "bot": "random"}),
        ("PATCH", f"/entrants/{player.entrant}", {"adjustment": 9}),
        ("PUT", f"{other}/drop", {}),
        ("DELETE", f"{other}/drop", None),
        ("PUT", f"{other}/list", {"army": "wolfen-150"}),
        ("PUT", f"{other}/list-file?name=a.toml", {}),
        ("POST", "/heats", {"number": 2}),
        ("DELETE", "/heats/1", None),
        ("POST", "/heats/1/swaps", {"entrants": [elsewhere["players"][0], *heat["idle"]]}),
        ("POST", "/heats/1/clock", {"action": "start"}),
        ("POST", f"/pairings/{elsewhere['id']}/game", None),
        ("PUT", f"/pairings/{elsewhere['id']}/result", {"winner": "draw"}),
        ("PUT", f"/pairings/{done['id']}/result", {"winner": "draw"}),
        ("DELETE", f"/pairings/{done['id']}/result", None),
    ]
    secrets = [organiser.token, *(one.token for one in players if one is not player)]
    for link in (player, organiser.link("invited"), organiser.link("spectator"), Link(shared, organiser.key, "guess")):
        for request in requests:
            assert link.denied(*request) in {
                "organiser-only",
                "not-your-table",
                "result-stands",
                "registration-closed",
                "no-such-event",
            }
        assert [one for one in secrets if one in link.send("GET").text + link.file().decode()] == []
    assert organiser.look() == before


def test_a_typed_result_counts_once_both_players_give_it(shared):
    organiser, players = field(shared, 2)
    (pairing,) = organiser.pair()["pairings"]
    first, second = seats(players, pairing)
    first.report(pairing, "first", points=[3, 1])
    first.report(pairing, "first", points=[3, 1])
    second.report(pairing, "second")
    assert set(organiser.points().values()) == {0} and organiser.table()["claim"]["entrant"] == second.entrant
    assert organiser.denied("POST", "/heats", {"number": 2}) == "results-missing"
    first.report(pairing, "second")
    assert organiser.look()["standings"][0]["entrant"] == second.entrant and organiser.table()["source"] == "players"


def test_the_standings_follow_the_correction_of_an_old_result(shared):
    organiser, _ = field(shared, 2)
    (old,) = organiser.play_heat()["pairings"]
    organiser.play_heat()
    assert organiser.points() == {"Ada": 6, "Bea": 0}
    organiser.report(old, "draw")
    assert organiser.points() == {"Ada": 4, "Bea": 1}
    (amendment,) = organiser.link("spectator").look()["amendments"]
    assert (amendment["before"]["winner"], amendment["after"]["winner"]) == ("first", "draw")
    organiser.do("DELETE", f"/pairings/{old['id']}/result")
    assert organiser.points() == {"Ada": 3, "Bea": 0}


def test_drops_late_entries_and_adjustments(shared):
    organiser, players = field(shared, 4, NO_LISTS | {"scoring": {"missed": 1}})
    invited = organiser.link("invited")
    assert invited.denied("POST", "/entrants", {"name": " ÀDA\u200b "}) == "name-taken"
    gone = invited.enter("Gone")
    gone.do("PUT", f"/entrants/{gone.entrant}/drop", {})
    first, second = organiser.pair()["pairings"]
    leaver, winner = seats(players, first)
    leaver.do("PUT", f"/entrants/{leaver.entrant}/drop", {"forfeit": True})
    organiser.report(second, "neither")
    assert invited.denied("POST", "/entrants", {"name": "Late"}) == "registration-closed"
    organiser.do("PATCH", "", {"open": True})
    late = invited.enter("Late")
    organiser.do("PATCH", f"/entrants/{winner.entrant}", {"adjustment": -0.5})
    assert list(organiser.points().values()) == [2.5, 1, 0, 0, 0]
    seated = {key for one in organiser.pair()["pairings"] for key in one["players"]}
    assert seated == {one.entrant for one in (*players, late)} - {leaver.entrant}


def test_a_pairing_can_be_changed_until_it_has_a_result(shared):
    organiser, players = field(shared, 5, SMALL, "alahan-150")
    heat = organiser.pair()
    assert organiser.denied("POST", "/heats", {"number": 1}) == "not-the-next-heat"
    first, second = heat["pairings"]
    game, _ = sit(players, first)
    organiser.do("POST", "/heats/1/swaps", {"entrants": [first["players"][0], *heat["idle"]]})
    swapped = organiser.look()["heats"][0]
    assert swapped["idle"] == first["players"][:1] and swapped["pairings"][1] == second
    assert game.denied("GET") == "no-such-game"
    assert organiser.denied("PUT", f"/pairings/{first['id']}/result", {"winner": "draw"}) == "no-such-pairing"
    organiser.report(second)
    assert organiser.denied("DELETE", "/heats/1") == "results-entered"
    organiser.do("DELETE", f"/pairings/{second['id']}/result")
    organiser.do("DELETE", "/heats/1")
    assert organiser.look()["stage"] == "registration"
    assert [one["players"] for one in organiser.pair()["pairings"]] == [first["players"], second["players"]]


@pytest.mark.parametrize(
    ("edition", "army", "points"),
    [
        ("c3", "alahan-150", 150),
        ("evo", "evo-dirz-100", 100),
        ("c2", "c2-wolfen-150", 150),
        ("ragnarok", "ragnarok-alahan-1000", 1000),
    ],
)
def test_an_online_game_reports_its_own_result(shared, edition, army, points):
    limits = SMALL["limits"] | {"points": points}
    organiser, players = field(shared, 2, {"limits": limits}, army, edition=edition)
    (pairing,) = organiser.pair()["pairings"]
    first, second = sit(players, pairing)
    assert first.id == second.id and [one.look()["seats"] for one in (first, second)] == [[0], [1]]
    assert (
        second.token not in seats(players, pairing)[0].send("GET").text + organiser.link("spectator").send("GET").text
    )
    version = organiser.look()["version"]
    first.do("POST", "/concession")
    table = organiser.look(after=version)["heats"][0]["pairings"][0]
    assert (table["outcome"]["winner"], table["source"]) == ("second", "game")
    organiser.report(pairing, "draw")
    assert set(organiser.points().values()) == {1}
    organiser.do("DELETE", f"/pairings/{pairing['id']}/result")
    assert organiser.table()["outcome"] is None and sit(players, pairing)[0].id != first.id


def test_a_result_typed_on_the_wrong_table_does_not_cost_its_game(shared):
    organiser, players = field(shared, 2, SMALL, "alahan-150")
    (pairing,) = organiser.pair()["pairings"]
    first, _ = sit(players, pairing)
    organiser.report(pairing)
    first.do("POST", "/concession")
    organiser.do("DELETE", f"/pairings/{pairing['id']}/result")
    assert organiser.table()["outcome"]["winner"] == "second"


def test_a_game_has_its_heats_scenario_the_packs_and_the_cap(shared):
    pack = shared.get("/api/packs").json()["packs"][0]["id"]
    regulations = SMALL | {"scenarios": ["execution", "conquest"], "terms": {"packs": [pack]}}
    organiser, players = field(shared, 2, regulations, "alahan-150")
    organiser.play_heat()
    first, _ = sit(players, organiser.pair()["pairings"][0])
    assert [one["id"] for one in first.look()["packs"]] == [pack]
    setup = shared.app.state.hall.find(first.id).game.setup
    assert (setup.scenario.id, setup.most_miniatures, setup.battlefield.name) == ("conquest", 20, "Open ground")


def test_the_clock_runs_pauses_and_ends_online_games_with_their_round(client, monkeypatch):
    now = [1000.0]
    for module in (games, tournament_routes, tournament_sights):
        monkeypatch.setattr(module, "time", lambda: now[0])
    organiser, players = field(client, 2, SMALL, "wolfen-150")
    both = sit(players, organiser.pair()["pairings"][0])

    def after(seconds, action=None, **more):
        if action:
            organiser.do("POST", "/heats/1/clock", {"action": action, **more})
        now[0] += seconds
        return client.get(f"/api/tournaments/{organiser.key}/games/{both[0].id}/clock").json()["clock"]["seconds"]

    assert [after(60), after(60, "start"), after(600, "pause"), after(0, "add", minutes=5)] == [5400, 5340, 5340, 5640]
    play(*both, until=kind("act"))
    assert both[0].denied("POST", "/corrections", {"verb": "call-time"})
    assert after(6000, "start") == after(1) == 0
    assert [one["id"] for one in both[0].game()["events"]].count("event.call-time") == 1
    assert play(*both)[1]["result"]["rounds"] == 1 and organiser.table()["source"] == "game"


def test_bots_play_each_other_unasked(client):
    organiser = organise(client, {"heats": 1, "limits": SMALL["limits"] | {"points": 60}})
    for name in ("veteran", "random"):
        organiser.enter(name, bot=name)
    organiser.pair()
    sight = wait_for(organiser, lambda sight: sight["stage"] == "finished")
    assert sight["heats"][0]["pairings"][0]["source"] == "game" and sum(organiser.points().values()) in (2, 3)


def test_nobody_types_a_win_over_a_bot(shared):
    organiser, (ada,) = field(shared, 1, SMALL, "alahan-150")
    organiser.enter("Robot", "wolfen-150", bot="veteran")
    (pairing,) = organiser.pair()["pairings"]
    ada.report(pairing)
    game = Player(shared, **ada.do("POST", f"/pairings/{pairing['id']}/game"))
    assert game.denied("PUT", "/orders", {"orders": [], "own_dice": True}) == "no-real-dice"
    game.do("POST", "/concession")
    assert organiser.points() == {"Robot": 3, "Ada": 0}


def test_spreadsheets_keep_names_as_text_and_figures_as_figures(shared):
    organiser = organise(shared, NO_LISTS | {"scoring": {"loss": -1.5}})
    for name in ('=SUM(A1), "Zoé"', "Bea;=1+1"):
        organiser.enter(name)
    organiser.play_heat()
    standings, results = (
        list(csv.reader(StringIO(organiser.send("GET", f"/{what}.csv").content.decode("utf-8-sig"))))
        for what in ("standings", "results")
    )
    assert [row[:5] for row in standings] == [
        ["Place", "Player", "People", "Points", "Opponents' points"],
        ["1", '\'=SUM(A1), "Zoé"', "", "3", "-1.5"],
        ["2", "Bea;'=1+1", "", "-1.5", "3"],
    ]
    assert results[1] == ["1", "1", standings[1][1], standings[2][1], "Win", standings[1][1], "0", "0"]


def test_pairings_score_sheets_and_standings_print(shared):
    organiser, _ = field(shared, 9)
    for name in ("<b>Zoé</b>", "Łukasz"):
        organiser.enter(name)
    assert organiser.denied("GET", "/pairings.pdf") == "no-such-heat"
    organiser.pair()
    pages = {
        what: [
            page.get_textpage().get_text_range()
            for page in pypdfium2.PdfDocument(organiser.send("GET", f"/{what}.pdf").content)
        ]
        for what in ("pairings", "score-sheets", "standings")
    }
    assert [len(one) for one in pages.values()] == [2, 2, 1]
    assert all(name in page for page in pages["pairings"] + pages["standings"] for name in organiser.points())
    assert "Heat 1, table 5" in pages["score-sheets"][1] and "Blood Bath" in pages["score-sheets"][1]


def test_markup_in_a_name_stays_text_in_every_export(client):
    name = '=1;<font size="90">&amp;{0}%s'
    organiser, _ = field(client, 1, name=name, headers=as_host(client))
    organiser.enter(name)
    organiser.play_heat()
    for what in ("pairings", "score-sheets", "standings"):
        page = pypdfium2.PdfDocument(organiser.send("GET", f"/{what}.pdf").content)[0]
        assert page.get_textpage().get_text_range().count(name) == 2
    sheets = [organiser.send("GET", f"/{what}.csv") for what in ("standings", "results")]
    sheets.append(client.post("/api/tournaments/ratings?form=csv", json={}, headers=as_host(client)))
    for sheet in sheets:
        assert {cell for row in csv.reader(sheet.text.splitlines()) for cell in row if "font" in cell} == {f"'{name}"}
    assert json.loads(organiser.file())["document"]["entrants"][1]["name"] == name


def ratings(client, *links, headers=None):
    found = client.post(
        "/api/tournaments/ratings", json={"events": [[one.key, one.token] for one in links]}, headers=headers
    )
    return [(one["name"], round(one["rating"], 1), one["events"]) for one in found.json()]


def test_ratings_run_across_events_and_follow_corrections(client):
    host = as_host(client)
    spring, (ada, _) = field(client, 2, headers=host)
    spring.play_heat()
    assert ratings(client, ada) == [("Ada", 1516, 1), ("Bea", 1484, 1)] and ratings(client) == []
    summer, _ = field(client, 2, headers=host)
    (pairing,) = summer.play_heat()["pairings"]
    # A guest's tournament, an unrated one and a copy change nothing.
    field(client, 2)[0].play_heat()
    field(client, 2, NO_LISTS | {"rated": False}, headers=host)[0].play_heat()
    assert client.post("/api/club/imports", content=spring.file(), headers=host).is_success
    assert ratings(client, ada) == ratings(client, headers=host) == [("Ada", 1530.5, 2), ("Bea", 1469.5, 2)]
    summer.report(pairing, "second")
    assert ratings(client, ada) == [("Bea", 1501.5, 2), ("Ada", 1498.5, 2)]
    summer.report(pairing, "second", forfeit=True)
    assert ratings(client, ada)[0] == ("Ada", 1516, 1)


def imported(client, data):
    made = client.post("/api/club/imports", content=data, headers=as_host(client))
    assert made.status_code == 201, made.text
    return Link(client, made.json()["id"], made.json()["token"])


def test_an_export_goes_on_at_another_server(client, tmp_path, monkeypatch):
    organiser, players = field(client, 5, SMALL, "alahan-150")
    organiser.play_heat()
    game, _ = sit(players, organiser.pair()["pairings"][0])
    file = organiser.file()
    tokens = [game.token, *organiser.look()["links"].values(), *(one.token for one in players)]
    assert [one for one in tokens if one.encode() in file] == []
    monkeypatch.setenv("AARKLASH_HOME", str(tmp_path / "elsewhere"))
    with open_server() as other:
        again = imported(other, json.dumps(json.loads(file), indent=2).encode("utf-16"))
        assert lasting(again.look()) == lasting(organiser.look())
        assert Link(other, again.key, "").denied("GET") == "no-such-event"
        there = [Link(other, again.key, one["token"], entrant=one["id"]) for one in again.look()["entrants"]]
        sit(there, again.table())[0].do("POST", "/concession")
        assert again.table()["outcome"]["winner"] == "second"


def test_a_file_of_version_1_opens_and_goes_on(shared):
    organiser = imported(shared, (SAMPLES / "tournament-v1.json").read_bytes())
    assert organiser.points() == {"Ada": 4, "Bea": 3, "Cid": 4}
    assert organiser.do("POST", f"/pairings/{organiser.pair()['pairings'][0]['id']}/game")["watcher"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda one: one["entrants"].pop(), "names a player who is not entered"),
        (lambda one: one["entrants"][0].update(name="bea"), "two entrants share"),
        (lambda one: one["entrants"][0].update(list={"cards": 3}), "the list of Ada cannot be read"),
        (lambda one: one["entrants"][0].update(bot="oracle"), "oracle, which is not installed"),
        (lambda one: one["heats"].append(one["heats"][0]), "two pairings share"),
        (lambda one: one["regulations"]["terms"].update(edition="c9"), "c9"),
        (lambda one: one["regulations"]["scoring"].update(win=1e300), "scoring.win"),
        (lambda one: one.update(version=2), "a newer Aarklash"),
    ],
)
def test_a_spoilt_file_is_refused_with_its_cause(shared, spoil, cause):
    file = json.loads((SAMPLES / "tournament-v1.json").read_bytes())
    spoil(file["document"])
    before = shared.app.state.hall.store.documents()
    reply = shared.post("/api/club/imports?name=cup.json", json=file, headers=as_host(shared))
    assert (
        reply.status_code == 400 and reply.json()["detail"].startswith("cup.json") and cause in reply.json()["detail"]
    )
    assert shared.app.state.hall.store.documents() == before


def test_a_failing_disk_acknowledges_nothing(client, monkeypatch):
    organiser, players = field(client, 2, SMALL, "alahan-150")
    (pairing,) = organiser.pair()["pairings"]
    before = organiser.look()

    monkeypatch.setattr(Store, "save_document", refuse)
    assert organiser.send("PUT", f"/pairings/{pairing['id']}/result", {"winner": "draw"}).status_code == 507
    assert players[0].send("POST", f"/pairings/{pairing['id']}/game").status_code == 507
    assert organiser.look() == before and client.app.state.hall.store.charters() == []


def test_killing_the_server_loses_nothing_that_was_acknowledged():
    entered = []
    with serving() as server, httpx.Client(base_url=server.url, trust_env=False, timeout=30) as http:
        organiser, players = field(http, 4, SMALL, "alahan-150")
        typed, online = organiser.pair()["pairings"]
        organiser.do("POST", "/heats/1/clock", {"action": "start"})
        organiser.report(typed, "draw")
        # Nothing reads this tournament between the game's end and the kill.
        sit(players, online)[0].do("POST", "/concession")
        busy, killer = organise(http), threading.Timer(0.05, server.process.kill)
        with suppress(httpx.TransportError):
            for number in range(250):
                entered.append(busy.enter(f"Player {number}").entrant)
                if number == 2:
                    killer.start()
        killer.join()
        assert server.process.wait() != 0
    with open_server() as client:
        organiser.client = busy.client = client
        assert list(organiser.points().values()) == [3, 1, 1, 0]
        clock = organiser.look()["heats"][0]["clock"]
        assert clock["running"] and 5000 < clock["seconds"] < 5400
        assert [one["id"] for one in busy.look()["entrants"]][: len(entered)] == entered
        assert len(organiser.pair()["pairings"]) == 2


def test_a_replaced_link_loses_its_seats_even_if_the_disk_fails_half_way(client, monkeypatch):
    organiser, players = field(client, 2, SMALL, "alahan-150")
    (pairing,) = organiser.pair()["pairings"]
    for seat, (link, old) in enumerate(zip(seats(players, pairing), sit(players, pairing), strict=True)):
        with monkeypatch.context() as patch:
            if seat:
                patch.setattr(Store, "save", refuse)
            organiser.do("PATCH", f"/entrants/{link.entrant}", {"new_link": True})
        token = next(one["token"] for one in organiser.look()["entrants"] if one["id"] == link.entrant)
        assert (link.denied("GET"), old.denied("GET")) == ("no-such-event", "no-such-game")
        assert Player(client, **Link(client, link.key, token).table()["game"]).look()["seats"] == [seat]
