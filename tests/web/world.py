"""A server with something of everything on it, which can be put back as it was."""

import shutil
import sqlite3
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pytest
from PIL import Image

from aarklash.cards import collection, library, pictures, shelves
from aarklash.cards.profiles import Profile
from aarklash.lab import searching
from aarklash.lab.designing import Terms
from aarklash.rooms import room
from aarklash.store.database import DATABASE
from aarklash.web.app import make_app
from aarklash.web.lab.bench import Bench
from tests.lab.making import army_file, by_cost, made_up, played
from tests.rooms.players import ARMIES, SEED, Player, lobby, online, play, start
from tests.web.servers import in_process

SAMPLES = Path(__file__).parents[1] / "samples"
PACK = "mists-of-the-fen"
# In the names of the host's own cards, armies, tables and rules.
PRIVATE = "Hushed"
ROLES = ("host", "organiser", "player", "opponent", "entrant", "invited", "spectator", "outsider", "stranger")
SMALL = {"limits": {"points": 150, "least_characters": None, "fewest_miniatures": None}}


class Scene(NamedTuple):
    """A game, a tournament or a campaign: its address, each role's token in it, and the parts of its routes' paths."""

    address: str
    tokens: dict
    parts: dict


def png():
    Image.new("RGB", (8, 8), "red").save(out := BytesIO(), "png")
    return out.getvalue()


@contextmanager
def world_in(folder, serve=in_process):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AARKLASH_HOME", str(folder / "home"))
        patch.setattr(room.secrets, "randbits", lambda bits: SEED)
        # A study is written, and not played.
        patch.setattr(Bench, "_run", lambda bench, path: None)
        with serve(make_app()) as client:
            world = World(client, folder)
            try:
                yield world
            finally:
                world.close()


class World:
    """Guests made every game, tournament and campaign, so the host has no place in them but his own."""

    def __init__(self, client, folder):
        self.client, self._home, self._copy = client, folder / "home", folder / "copy"
        self.host = {"X-Host-Token": client.app.state.host_token}
        self._furnish()
        self.elsewhere = start(client, mode="online").token
        self.tournaments = {stage: self._tournament(stage) for stage in ("entry", "paired", "under way")}
        self.campaigns = {stage: self._campaign(stage) for stage in ("new", "challenged", "revealed", "mustered")}
        self.games = dict(self._games())
        client.app.state.hall.close()
        shutil.copytree(self._home, self._copy)
        self._open()

    def _open(self):
        old, self.client.app.state = self.client.app.state, make_app().state
        self.client.app.state.workers = old.workers  # which are slow to start
        self._disk = sqlite3.connect(self._home / DATABASE)
        self._untouched = self._stamp()

    def close(self):
        self._disk.close()
        self.client.app.state.hall.close()

    def _stamp(self):
        files = {path: path.stat() for path in self._home.rglob("*") if path.is_file() and DATABASE not in path.name}
        commits = self._disk.execute("PRAGMA data_version").fetchone()
        return commits, {path: (facts.st_ino, facts.st_mtime_ns, facts.st_size) for path, facts in files.items()}

    def changed(self):
        return self._stamp() != self._untouched

    def reset(self):
        self.close()
        shutil.rmtree(self._home)
        shutil.copytree(self._copy, self._home)
        self._open()

    def headers(self, role, scene=None):
        token = self.elsewhere if role == "outsider" else (scene or self.games["fray"]).tokens.get(role)
        return self.host if role == "host" else {"Authorization": f"Bearer {token}"} if token else {}

    def ask(self, method, path, token=None, body=None, **more):
        headers = {"Authorization": f"Bearer {token}"} if token else self.host
        reply = self.client.request(method, f"/api{path}", json=body, headers=headers, **more)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def _furnish(self):
        card = Profile(name=f"{PRIVATE} reeve", people="alahan", cost=10, other_cost=13, mov=10, att=3, res=5, cou=3)
        shelves.put_away(shelves.Shelf(source="club", fighters={"club/reeve": card}))
        army_file(self._home / "armies", "private", f"{PRIVATE} host")
        self.picture = pictures.keep(png(), "red.png")
        self.own_card = self.ask("POST", "/library/own/fighters", body={"name": PRIVATE, "people": "dirz", "cost": 9})
        self.own_table = self.ask("POST", "/designs/own/tables", body={"name": f"{PRIVATE} yard"})["id"]
        self.ask("POST", "/packs", content=f'name = "Mine"\n[abilities.{PRIVATE}]\neffects = ["RES +1"]\n')
        collection.own("ford-spearman", 3)
        (self._home / "studies").mkdir()
        study = searching.design("alahan", 40, collection.owned(), Terms(against=["dirz-150"], games=2), generations=1)
        played(study, self._home / "studies", made_up(by_cost))
        self.draft = self.ask("GET", "/builder/armies/alahan-150")["data"]
        self.army_file = library.army_files()["alahan-150"].read_bytes()

    def _games(self):
        # They hold a link to a tournament, which opens no game.
        others = {role: self.tournaments["under way"].tokens[role] for role in ("organiser", "entrant")}

        def scene(player, opponent=None, **more):
            sight = player.look()
            tokens = {"player": player.token, "spectator": sight["watcher"], "invited": invitation, **others, **more}
            tokens["opponent"] = opponent.token if opponent else self.elsewhere
            return Scene(f"/api/games/{player.id}", tokens, {"game": player.id, "key": PACK, "fighter": 0})

        alone = start(self.client, mode="online")
        invitation = alone.look()["invitation"]
        yield "invitation", scene(alone)
        for one in (players := lobby(self.client)):
            one.do("PUT", "/army", params={"name": ARMIES[0]})
        yield "lobby", scene(*players)
        (players := online(self.client, packs=[PACK]))[0].do("POST", "/corrections", {"verb": "free-die"})
        yield "proposal", scene(*players)
        (players := online(self.client))[0].do("POST", "/concession")
        yield "over", scene(*players)
        play(*(players := online(self.client)), until=lambda game: game["in_fray"])
        yield "fray", scene(*players)
        under_way = self.tournaments["under way"]
        path = f"/tournaments/{under_way.parts['key']}/pairings/{under_way.parts['pairing']}/game"
        seats = [self.ask("POST", path, under_way.tokens[role]) for role in ("player", "opponent")]
        yield "arranged", scene(*(Player(self.client, **seat) for seat in seats))

    def _tournament(self, stage):
        made = self.client.post("/api/tournaments", json={"name": "Cup", "regulations": SMALL}).json()

        def ask(method, path, body=None):
            return self.ask(method, f"/tournaments/{made['id']}{path}", made["token"], body)

        tokens = dict(ask("POST", "/entrants", {"name": one, "list": {"army": ARMIES[0]}}).values() for one in "ABCD")
        order, parts = list(tokens), {"key": made["id"], "kind": "tournament", "number": 1}
        if stage != "entry":
            ask("POST", "/heats", {"number": 1})
            first, second = ask("GET", "")["heats"][0]["pairings"]
            order, parts["pairing"] = first["players"] + second["players"], first["id"]
        if stage == "under way":
            parts["game"] = ask("POST", f"/pairings/{first['id']}/game")["id"]
            ask("PUT", f"/pairings/{second['id']}/result", {"winner": "first"})
            parts["decided"] = second["id"]
        parts |= {"entrant": order[0], "neighbour": order[2]}
        roles = dict(zip(("player", "opponent", "entrant"), map(tokens.get, order), strict=False))
        return Scene(f"/api/tournaments/{made['id']}", roles | ask("GET", "")["links"], parts)

    def _campaign(self, stage):
        made = self.client.post("/api/campaigns", json={"name": "Fridays", "edition": "c2", "players": [*"ABC"]}).json()

        def ask(method, path, body=None):
            return self.ask(method, f"/campaigns/{made['id']}{path}", made["token"], body)

        for number, people in enumerate(("alahan", "acheron", "alahan")):
            ask("POST", f"/players/{number}/soldiers", {"army": f"c2-{people}-300"})
        sight = ask("GET", "/players/0")
        self.scenario = sight["scenarios"][0]["id"]
        if stage == "new":
            offered, soldiers = ask("GET", "/players/0/choices"), sight["players"][0]["soldiers"]
            hero = next(at for at, one in enumerate(soldiers) if "Rapier" in one["name"])
            gift, elixir = (offered["prizes"][offered[key][hero][0]]["prize"] for key in ("gifts", "elixirs"))
            self.vow = {"hero": hero, "mentor": 0, "gift": gift, "elixir": elixir, "title": "Anselm", "adversary": 1}
            ask("POST", "/players/2/quest", self.vow)
        else:
            ask("POST", "/battles", {"player": 0, "opponent": 1})
        for player in (0, 1) if stage in ("revealed", "mustered") else ():
            ask("PUT", "/battles/1/scenario", {"player": player, "scenario": self.scenario})
        for player in (1, 0) if stage == "mustered" else ():
            self.soldiers = ask("GET", f"/players/{player}")["battles"][0]["sides"][player]["suggested"]
            ask("PUT", "/battles/1/army", {"player": player, "soldiers": self.soldiers})
        tokens = dict(zip(("player", "opponent", "entrant"), (one["token"] for one in sight["players"]), strict=True))
        tokens |= {"organiser": made["token"], "spectator": sight["watcher"]}
        tokens["invited"] = self.tournaments["entry"].tokens["invited"]
        parts = {"key": made["id"], "kind": "campaign", "player": 0, "number": 1}
        return Scene(f"/api/campaigns/{made['id']}", tokens, parts)
