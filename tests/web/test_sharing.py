"""Letting others in."""

from urllib.parse import urlsplit

import httpx
import pytest

from aarklash.kernel.errors import BadInput
from aarklash.web.server import run
from tests.commands import serving
from tests.rooms.players import online, open_server


def health(server, **headers):
    return httpx.get(f"{server.url}api/health", headers=headers, trust_env=False)


def test_a_shared_server_says_which_address_to_share():
    with serving(options=("--host", "0.0.0.0")) as server:
        shared = urlsplit(server.share_url)
        assert shared.port == urlsplit(server.url).port and shared.hostname != "0.0.0.0"
        assert health(server, Host=shared.netloc).json()["share"] == server.share_url
        assert health(server, Host="elsewhere.example").status_code == 403


def test_behind_a_proxy_only_its_name_and_origin_pass():
    with serving(options=("--public-url", "https://games.example.org")) as server:
        assert server.share_url == "https://games.example.org/"
        assert health(server, Host="games.example.org", Origin="https://games.example.org").is_success
        assert health(server, Origin="https://games.example.org").is_success
        assert health(server, Host="games.example.org", Origin="https://elsewhere.example").status_code == 403


@pytest.mark.parametrize("address", ["games.example.org", "https://example.org/games", "http://[", "ftp://example.org"])
def test_a_public_address_must_be_a_whole_site(address):
    with pytest.raises(BadInput, match="with no path"):
        run("127.0.0.1", 0, address, pytest.fail, open_browser=False)


@pytest.mark.parametrize("agreed", [False, True])
def test_real_dice_online_must_have_been_agreed(agreed):
    with open_server() as client:
        first, _ = online(client, real_dice=agreed)
        assert first.send("PUT", "/orders", {"orders": [], "own_dice": True}).is_success == agreed
