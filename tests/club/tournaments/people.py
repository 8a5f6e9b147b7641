"""People at a tournament, who know only its HTTP API."""

from tests.rooms.players import Holder

NAMES = ["Ada", "Bea", "Cid", "Dov", "Eve", "Fay", "Gus", "Hal", "Ivy"]
# The starter armies of 150 A.P. are legal in it, and its games are short.
SMALL = {"limits": {"points": 150, "least_characters": None, "fewest_miniatures": None}}
NO_LISTS = {"lists_required": False}


class Link(Holder):
    route = "tournaments"

    def __init__(self, client, key, token, headers=None, entrant=None):
        super().__init__(client, key, token, headers)
        self.key, self.entrant = key, entrant

    def link(self, role):
        return Link(self.client, self.key, self.look()["links"][role])

    def enter(self, name, army=None, **more):
        made = self.do("POST", "/entrants", {"name": name, **({"list": {"army": army}} if army else {}), **more})
        return Link(self.client, self.key, made["token"], entrant=made["id"])

    def pair(self):
        self.do("POST", "/heats", {"number": len(self.look()["heats"]) + 1})
        return self.look()["heats"][-1]

    def report(self, pairing, winner="first", **more):
        self.do("PUT", f"/pairings/{pairing['id']}/result", {"winner": winner, **more})

    def play_heat(self):
        """Whoever entered first wins."""
        heat = self.pair()
        for one in heat["pairings"]:
            self.report(one, "first" if one["players"][0] < one["players"][1] else "second")
        return heat

    def points(self):
        sight = self.look()
        names = {one["id"]: one["name"] for one in sight["entrants"]}
        return {names[line["entrant"]]: line["points"] for line in sight["standings"]}

    def table(self, heat=-1, table=0):
        return self.look()["heats"][heat]["pairings"][table]

    def file(self):
        return self.client.get(f"/api/club/tournament/{self.key}/file", headers=self.headers).content


def organise(client, regulations=NO_LISTS, headers=None, **more):
    made = client.post(
        "/api/tournaments", json={"name": "Winter cup", "regulations": regulations, **more}, headers=headers
    )
    assert made.status_code == 201, made.text
    return Link(client, made.json()["id"], made.json()["token"], headers)


def field(client, count, regulations=NO_LISTS, army=None, **more):
    organiser = organise(client, regulations, **more)
    return organiser, [organiser.enter(name, army) for name in NAMES[:count]]
