"""Rag'Narok through the routes."""

from tests.rooms.players import kind, lobby, play, replays, start

ARMIES = ["ragnarok-alahan-1000", "ragnarok-acheron-1000"]


def battle(client, **terms):
    return start(client, edition="ragnarok", armies=ARMIES, **terms)


def test_the_rest_is_deployed_on_request_and_the_orders_are_still_asked(client):
    player = battle(client)
    play(player, until=kind("deploy"))
    player.do("POST", "/play-out")
    game = player.game()
    while game["table"]["phase"] == "approach":
        game = player.game()
    _, game = play(player, until=kind("orders"))
    assert game["table"]["round"] == 1
    assert player.denied("POST", "/play-out") == "no-fray"
    assert {name for name, on in game["orders"].items() if on} >= {"routine", "combats", "losses", "splits", "thrusts"}


def test_neither_the_opponent_nor_a_spectator_is_sent_packs_or_orders(client):
    players = lobby(client, edition="ragnarok", hints=False)
    for player, army in zip(players, ARMIES, strict=True):
        player.ready(army)
    first, second = players
    play(*players, until=lambda game: len(game["latest"]["laid"]) == 2)
    seats = {unit["id"]: unit["seat"] for unit in first.game()["table"]["units"]}
    assert {seats[one["unit"]] for one in second.game()["latest"]["laid"]} == {1}
    assert first.watcher().game()["latest"]["laid"] == []
    play(*players, until=kind("orders"))
    palette = first.game()["decision"]["form"]["palette"]
    unit, place = palette["units"][0]["id"], [name for name, _ in palette["orders"]].index("counter-charge")
    first.answer({"verb": "orders", "values": [unit, place]})
    theirs = second.game()["decision"]["form"]["palette"]["units"][0]["id"]
    second.answer({"verb": "orders", "values": [theirs, 1]})
    assert first.game()["latest"]["orders"] == [[unit, "counter-charge"]]
    for other in (second, first.watcher()):
        game = other.game()
        assert "counter-charge" not in str([game["frames"], game["latest"], game["events"], game["table"]["units"]])
        assert [one["face_down"] for one in game["table"]["units"] if one["id"] == unit] == [1]


def test_a_corrected_battle_replays_and_its_rematch_changes_sides(client, tmp_path):
    player = battle(client, hints=False)
    _, game = play(player, until=kind("orders"))
    unit = game["decision"]["form"]["palette"]["units"][0]["id"]
    player.do("POST", "/corrections", {"verb": "set-troops", "subject": unit, "values": [2]})
    assert player.do("GET", f"/measures/{unit}")["charge"] == 20
    assert "no such Unit" in player.send("GET", "/measures/99999").text
    player.do("POST", "/concession")
    assert replays(player, tmp_path)
    player.do("POST", "/rematch")
    player.id = player.look()["rematch"]
    assert player.game()["table"]["scenario"]["first"] == 1


def test_the_page_is_told_of_an_escorts_way_out_and_of_a_barricades_base(client):
    player = battle(client, scenario="escort", mode="hot-seat")
    assert player.game()["latest"]["exits"] == []
    escorted = player.answer()["advice"]["answer"]["subject"]
    _, game = play(player, until=kind("barricade"))
    assert game["latest"]["exits"] == [[escorted, [0, 0, 180, 0]]]
    assert game["decision"]["form"]["base"] == [2.5, 5]
