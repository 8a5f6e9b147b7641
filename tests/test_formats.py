"""Each stored format has a sample. Most are opened by the tests of their own package, and the rest here."""

import shutil
from fnmatch import fnmatch

from fastapi.testclient import TestClient

from aarklash import Game
from aarklash.web.app import make_app
from tests.club.tournaments.people import Link
from tests.manual import ROOT, spans
from tests.rooms.players import Player, open_server

SAMPLES = ROOT / "tests/samples"


def test_the_manuals_table_lists_the_samples():
    patterns = [text for text in spans("docs/files.md") if "-*." in text]
    names = [path.name for path in SAMPLES.glob("*[0-9]*.*")]
    assert [name for name in names if not any(fnmatch(name, one) for one in patterns)] == []
    assert [one for one in patterns if not any(fnmatch(name, one) for name in names)] == []


def test_an_army_with_no_fighter_yet(home):
    (home / "armies").mkdir(parents=True)
    shutil.copy(SAMPLES / "army-empty-v1.draft", home / "armies/patrol.draft")
    app = make_app()
    with TestClient(app, base_url="http://127.0.0.1", headers={"X-Host-Token": app.state.host_token}) as client:
        army = client.get("/api/builder/armies/patrol").json()["data"]
    assert (army["name"], army["people"], army["points"], army["cards"]) == ("Patrouille du gué", "alahan", 150, [])


def test_reconstructions(home):
    home.mkdir()
    shutil.copy(SAMPLES / "reconstructions-v1.toml", home / "reconstructions.toml")
    setup = Game.start("alahan-150", "wolfen-150").view(0).setup
    assert dict(setup.reconstructions) == {"perforation": (2, 4, 6), "template": (8,)}


def test_a_clubs_database_opens_by_the_links_that_were_handed_out(home):
    """The first release wrote it, in the middle of a heat and after a campaign's first battle."""
    home.mkdir()
    shutil.copy(SAMPLES / "games-v2.sqlite", home / "games.sqlite")
    with open_server() as client:
        organiser = Link(client, "bb9d8baeb4bd605e", "2YK1OdyjazLhjseTIS_AhQ")
        assert (organiser.look()["name"], sorted(organiser.points().values())) == ("Winter cup", [0, 0, 0, 3])
        player = Player(client, "be518a1686df55ea", "UllTrAuoFfXBN2PFd-logQ")
        assert len(player.game()["events"]) == 13 and player.answer()["id"] == 17
        player.do("POST", "/concession")
        assert sorted(organiser.points().values()) == [0, 0, 3, 3]
        member = {"Authorization": "Bearer zx8qFAvSJ9bGpo5RyfZecQ"}
        campaign = client.get("/api/campaigns/e22e59cd26559403", headers=member).json()
        assert {one["player"]: one["points"] for one in campaign["standings"]} == {0: 3, 1: 0, 2: 0}
