"""Each edition, through the routes that the pages use."""

# ruff: noqa: F811

import pytest

from aarklash.editions.lookup import edition_of, editions, ruleset_for
from aarklash.web.wording import page_words
from tests.rooms.players import Player, as_host, client, kind, lobby, play, start  # noqa: F401

EVO = {"edition": "evo", "armies": ["evo-alahan-100", "evo-acheron-100"], "mode": "hot-seat"}
C2 = {"edition": "c2", "armies": ["c2-alahan-150", "c2-acheron-150"], "mode": "hot-seat"}


@pytest.mark.parametrize("edition", editions())
def test_an_edition_starts_with_what_it_offers_and_the_page_has_its_words(client, edition):
    offered = client.get("/api/choices", params={"edition": edition}).json()
    assert {army["edition"] for army in offered["armies"]} == {edition}
    player = start(client, edition=edition, armies=[offered["armies"][0]["id"]] * 2, mode="hot-seat")
    assert offered["usual"].items() <= player.look()["terms"].items()
    rules = client.get("/api/rules", params={"edition": edition}).json()
    needed = {f"reference-kind{plural}.{rule['kind']}" for rule in rules for plural in ("", "s")}
    needed |= {f"orders.{name}" for name in edition_of(ruleset_for(edition)).standing_orders}
    # A table of Units has words of its own for its standing orders.
    assert needed - {key.removeprefix("units-") for key in page_words()} == set()


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        (C2 | {"options": ["first-editon"]}, 'did you mean "first-edition"'),
        (C2 | {"options": ["siege", "hunt"]}, "one deployment"),
        (C2 | {"scenario": "blood-bath"}, "not among the choices"),
        (C2 | {"armies": EVO["armies"]}, "another edition: Confrontation EVO"),
    ],
)
def test_what_belongs_to_another_edition_is_refused(client, terms, cause):
    assert cause in client.post("/api/games", json=terms).json()["detail"]


def test_a_lobby_changes_edition_and_both_players_agree_on_the_options(client):
    owner, guest = lobby(client)
    owner.ready("alahan-150")
    guest.do("PUT", "/terms", {"edition": "c2", "options": ["siege", "First edition"]})
    seen = owner.look()
    assert seen["terms"]["options"] == ["first-edition", "siege"]
    assert not seen["lobby"][0]["chosen"]
    owner.ready(C2["armies"][0])
    guest.do("PUT", "/army", params={"name": C2["armies"][1]})
    assert guest.denied("PUT", "/ready", {"terms": seen["terms"] | {"options": []}}) == "terms-changed"
    guest.do("PUT", "/ready", {"terms": seen["terms"]})
    assert owner.game()["table"]["options"] == guest.game()["table"]["options"] == ["first-edition", "siege"]


def test_the_shared_stack_names_a_reserve_only_to_its_owner(client):
    players = lobby(client, edition="c2")
    for player, army in zip(players, C2["armies"], strict=True):
        player.ready(army)
    keeper, game = play(*players, until=kind("draw"))
    seat, options = game["decision"]["seat"], game["decision"]["options"]
    keep = next(one["answer"] for one in options if one["answer"]["verb"] == "reserve")
    name = next(one["name"] for one in game["table"]["fighters"] if one["card"] == keep["values"][0])
    keeper.answer(keep)
    viewers = (keeper, players[1 - seat], keeper.watcher())
    lines = [dict(one.game()["latest"]["panels"][0]["lines"])[seat] for one in viewers]
    assert [name in line for line in lines] == [True, False, False]
    assert "1 in reserve" in lines[1]


def test_evo_shows_hit_points_generals_and_the_score_after_a_correction(client):
    player = start(client, **EVO)
    _, game = play(player, until=kind("strategic-pile"))
    (title, (general, heir, *_)), fighters = game["latest"]["titles"][1], game["table"]["fighters"]
    assert (title, fighters[general]["profile"]["character"], game["latest"]["gauges"][general]) == ("General", True, 5)
    player.do("POST", "/corrections", {"verb": "set-wound", "subject": general, "values": [5]})
    assert any(event["text"].endswith("hit points lost: 5.") for event in player.game()["events"])
    lines = dict(player.game()["latest"]["panels"][0]["lines"])
    assert f": {2 + fighters[general]['cost'] // 25}. " in lines[0]
    assert fighters[heir]["name"] in lines[1]


def test_real_dice_are_asked_for_as_they_open_and_the_log_says_which_way(client):
    player = start(client, **EVO)
    player.do("PUT", "/orders", {"orders": [], "own_dice": True})
    play(player, until=kind("faces"))
    player.answer({"verb": "faces", "values": [1]})
    asked = []
    while not (told := [one for one in player.game()["events"] if one["params"].get("rolls") == [[1], [2]]]):
        asked.append(player.answer({"verb": "faces", "values": [2]})["prompt"])
    assert any("opens downward" in prompt for prompt in asked)
    assert (told[0]["params"]["signs"], told[0]["params"]["natural"]) == ("-", -1)


def test_the_comparison_holds_each_rule_of_each_edition_once(client):
    rows = client.get("/api/comparison").json()
    for edition in editions():
        rules = client.get("/api/rules", params={"edition": edition}).json()
        listed = sorted(row["entries"][edition]["id"] for row in rows if edition in row["entries"])
        assert listed == sorted(rule["id"] for rule in rules if rule["kind"] != "mark")
    stunned = next(row for row in rows if row["id"] == "stunned")["entries"]
    assert len({stunned[edition]["text"] for edition in ("c3", "evo", "c2")}) == 3


def test_cards_are_imported_for_an_edition_and_read_by_its_rules(client):
    host, text = as_host(client), "Pit guard: MOV 10, INI 3, ATT 3, STR 4, DEF 2, RES 5, 12 AP"
    assert client.post("/api/library/paste?edition=evo", json={"text": text}, headers=host).json()["imported"] == 1
    cards = client.get("/api/library/cards", headers=host).json()["fighters"]
    assert next(card["edition"] for card in cards if card["name"] == "Pit guard") == "evo"

    def summary(**card):
        checked = client.post("/api/library/check/fighters", json=card | {"abilities": ["Harassment"]}, headers=host)
        return checked.json()["readings"][0]["summary"]

    assert summary(edition="c2") == ruleset_for("c2").effects["harassment"].summary != summary()


@pytest.mark.parametrize("terms", [EVO, C2], ids=["evo", "c2"])
def test_each_state_that_the_corrections_offer_can_be_set_and_played_on_from(client, terms):
    player = start(client, **terms)
    _, game = play(player, until=kind("announce"))
    states = {"stunned", "charge-penalty", "under-cover", "rout"} & game["table"]["glossary"].keys()
    for name in sorted(states):
        player.do("POST", "/corrections", {"verb": "set-state", "subject": 1, "name": name, "values": [1]})
    player.answer()
    told = [event for event in player.game()["events"] if event["id"] == "event.set-state"]
    assert (len(told), player.game()["fault"]) == (len(states), None)


@pytest.mark.parametrize("moment", ["draw", "pace"])
def test_a_fighter_is_removed_while_the_second_edition_asks_about_him(client, moment):
    player = start(client, **C2)
    _, game = play(player, until=lambda game: kind(moment)(game) and game["table"]["round"] > 0)
    answer = game["decision"]["options"][-1]["answer"]
    fighters = [one for one in game["table"]["fighters"] if [one["card"]] == answer.get("values", [])[:1]]
    for fighter in [one["id"] for one in fighters] or [answer["subject"]]:
        player.do("POST", "/corrections", {"verb": "set-wound", "subject": fighter, "values": [4]})
    _, game = play(player, until=kind("dice"))
    assert game["table"]["fighters"][fighter]["out"]
