"""Each stated limit of the club and of a room lets the last one in, and refuses the next with nothing changed."""

from copy import deepcopy

import pytest
from msgspec.structs import replace

from aarklash.club import envelope, office
from aarklash.club.campaigns import battles, companies
from aarklash.club.campaigns.model import MOST_BATTLES, MOST_PLAYERS, MOST_QUESTS
from aarklash.club.tournaments import entries, heats, lists
from aarklash.club.tournaments.lists import Scrutineer
from aarklash.club.tournaments.model import MOST_ENTRANTS, MOST_HEATS, Regulations, Tournament
from aarklash.kernel.errors import BadInput
from aarklash.packs import army_with
from aarklash.rooms import consent, hall, room
from aarklash.rooms.charter import Denied
from aarklash.rooms.lobby import as_stored
from tests.club.campaigns.making import club, fought
from tests.club.campaigns.test_quests import questing
from tests.club.tournaments.people import SMALL, field, organise
from tests.rooms.players import start


def refusal(document, action, *arguments):
    with pytest.raises(Denied) as denied:
        action(document, *arguments)
    return denied.value.reason


def crowd(count, **regulations):
    tournament = Tournament(name="Cup", regulations=Regulations(lists_required=False, **regulations))
    for number in range(count):
        entries.enter(tournament, f"P{number}")
    return tournament


def test_a_tournaments_players_heats_and_lists(monkeypatch):
    assert refusal(crowd(MOST_ENTRANTS), entries.enter, "One more") == "too-many-entrants"
    assert heats.obstacle(crowd(MOST_HEATS, system="round-robin")) is None
    assert heats.obstacle(crowd(MOST_HEATS + 1, system="round-robin")).reason == "league-too-long"
    tournament, army = crowd(1), army_with("alahan-150")
    monkeypatch.setattr(lists, "MOST_LIST_BYTES", len(as_stored(army)))
    Scrutineer(tournament).take(tournament.entrants[0], army, admit=True)
    huge = replace(army, name=f"{army.name}!")
    assert refusal(tournament.entrants[0], Scrutineer(tournament).take, huge) == "list-too-large"


def test_a_campaigns_players_battles_fighters_and_quests():
    campaign = club()
    for number in range(2, MOST_PLAYERS):
        companies.enter(campaign, f"P{number}")
    assert refusal(campaign, companies.enter, "One more") == "campaign-full"
    campaign.battles = [fought(campaign)] * MOST_BATTLES
    assert refusal(campaign, battles.challenge, 0, 1) == "too-many-battles"
    campaign.players[0].soldiers = campaign.players[0].soldiers[-1:] * 100
    assert refusal(campaign, companies.recruit, 0, army_with("c2-wolfen-150")) == "company-full"
    campaign, _ = questing(abandoned=True)
    vows = campaign.players[0].vows
    vows *= MOST_QUESTS - 1
    companies.begin_quest(campaign, 0, deepcopy(vows[0]))
    assert refusal(campaign, companies.begin_quest, 0, vows[0]) == "too-many-quests"


def test_two_players_of_a_campaign_cannot_look_alike():
    companies.enter(campaign := club(), "Zoé")
    assert refusal(campaign, companies.enter, "zoe\u200b") == "namesake-player"


def test_what_guests_may_keep(client, monkeypatch):
    monkeypatch.setattr(office, "MOST_GUESTS_DOCUMENTS", 2)
    monkeypatch.setattr(hall, "MOST_GUESTS_GAMES", 1)
    organiser, _ = organise(client, SMALL), field(client, 0)
    assert client.post("/api/tournaments", json={"name": "Third"}).json()["reason"] == "too-many-events"
    for name in "ABCD":
        organiser.enter(name, "alahan-150", bot="random")
    # Two games of bots would open at once.
    assert organiser.denied("POST", "/heats", {"number": 1}) == "too-many-games"
    assert organiser.look()["heats"] == client.app.state.hall.charters() == []
    player = start(client, mode="hot-seat")
    monkeypatch.setattr(consent, "MOST_CORRECTIONS", 1)
    player.do("POST", "/corrections", {"verb": "free-die"})
    assert player.denied("POST", "/corrections", {"verb": "free-die"}) == "too-many-corrections"
    monkeypatch.setattr(room, "MOST_MESSAGES", 1)
    player.do("POST", "/messages", {})
    assert player.denied("POST", "/messages", {}) == "too-many-messages"
    player.do("POST", "/concession")
    assert player.denied("POST", "/rematch") == "too-many-games"
    with pytest.raises(BadInput, match="limit of 32 MB"):
        envelope.take_in(client.app.state.club, bytes(envelope.MOST_CLUB_BYTES + 1), "big.json", host=True)
