"""The table of `roles.py`, tried on a server."""

from random import Random

from tests.fuzz.api import mutants, trial_of
from tests.web.roles import ANYONE, table
from tests.web.world import PRIVATE, ROLES, world_in


def secrets_from(role, world):
    """The host's things are his alone, and only an organiser hands out the others' links."""
    kept = set() if role == "host" else {PRIVATE, *world.host.values()}
    if role not in ("host", "organiser"):
        for one in (*world.games.values(), *world.tournaments.values(), *world.campaigns.values()):
            kept |= {token for holder, token in one.tokens.items() if holder not in (role, "spectator", "invited")}
    return kept - {world.elsewhere}


def is_described(reply, described):
    """Whether `/openapi.json` gives the route this status, with this type."""
    types = described["responses"].get(str(reply.status_code), {"content": {"none"}}).get("content", ())
    return not types or "*/*" in types or reply.headers["content-type"].partition(";")[0] in types


def faults_of(row, world, described):
    def heard(role):
        reply = row.send(world.client, world.headers(role, row.scene))
        told = [secret for secret in secrets_from(role, world) if secret in reply.text]
        return reply, f"{row.route}, for the {role}: {reply.status_code} {reply.text[:200]}", told

    def sight():
        return row.scene and world.client.get(row.scene.address, headers=world.headers("player", row.scene)).content

    before = sight()
    for role in (role for role in ROLES if role not in row.allowed):
        reply, what, told = heard(role)
        if reply.status_code not in (401, 403, 404, *row.otherwise) or told:
            yield f"should be refused: {what}"
    if world.changed() or sight() != before:
        yield f"a refusal changed something: {row.route}"
        world.reset()
    # A route that reads no token cannot tell one guest from another.
    for role in ("host", "stranger") if row.allowed == ANYONE and "security" not in described else sorted(row.allowed):
        reply, what, told = heard(role)
        if not reply.is_success or told:
            yield f"gives away {told}: {what}" if told else f"should be allowed: {what}"
        elif not is_described(reply, described) or (row.body is not None and "requestBody" not in described):
            yield f"is not as described: {what}"
        if world.changed():
            world.reset()


def test_every_route_against_every_role_and_a_mutant_of_its_request(tmp_path):
    """These are one test since the world is slow to make."""
    with world_in(tmp_path) as world:
        paths = world.client.app.openapi()["paths"]
        routes = {f"{way.upper()} {path}": route for path, ways in paths.items() for way, route in ways.items()}
        rows = table(world)
        assert {row.route for row in rows} == routes.keys()
        faults = [fault for row in rows for fault in faults_of(row, world, routes[row.route])]
        assert not faults, "\n".join(faults)
        with trial_of(world) as trial:
            for number, row in enumerate(row for row in rows if row.body and "/odds/" not in row.route):
                for request in mutants(row, routes[row.route], 1, rng := Random(number)):
                    trial.attempt(row, request, rng)
        assert not trial.faults and trial.statuses.keys() >= {200, 400, 422}
