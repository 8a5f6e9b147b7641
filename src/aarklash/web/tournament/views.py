"""A tournament as one link may see it. `static/tournament/types.d.ts` gives the shapes."""

from time import time
from typing import Any

from aarklash.club.tournaments import heats
from aarklash.club.tournaments.entries import Role, sees_list
from aarklash.club.tournaments.lists import Scrutineer, problems_of
from aarklash.club.tournaments.model import Entrant, Heat, Pairing, Tournament
from aarklash.club.tournaments.standings import standings
from aarklash.editions.lookup import edition_of
from aarklash.kernel.language import translated
from aarklash.packs import ruleset_with
from aarklash.rooms.charter import Denied
from aarklash.web.shared.armies import roster
from aarklash.web.shared.refusals import denial
from aarklash.web.wording import pack_name


def present(tournament: Tournament, role: Role, version: int) -> dict[str, Any]:
    regulations, obstacle = tournament.regulations, heats.obstacle(tournament) if role.organises else None
    scenarios = edition_of(ruleset_with(regulations.terms.edition, tournament.packs)).scenarios(own=tournament.hosted)
    links: dict[str, str] = {"spectator": tournament.watcher}
    if role.organises:
        links |= {"organiser": tournament.organiser, "invited": tournament.invitation}
    return {
        "version": version,
        "id": tournament.id,
        "name": tournament.name,
        "role": role.name,
        "me": role.entrant,
        "links": links,
        "open": tournament.open,
        "ended": tournament.ended,
        "stage": heats.stage(tournament),
        "planned": heats.planned(tournament),
        "obstacle": obstacle and denial(obstacle),
        "regulations": regulations,
        "packs": list(map(pack_name, tournament.packs)),
        "entrants": [_entrant(tournament, role, one) for one in tournament.entrants],
        "heats": [
            {
                "scenario": [translated(text) for text in scenarios.get(heat.scenario, (heat.scenario, ""))],
                "clock": clock(heat),
                "idle": heat.idle,
                "pairings": [_pairing(role, one) for one in heat.pairings],
            }
            for heat in tournament.heats
        ],
        "standings": standings(tournament),
        "amendments": tournament.amendments,
    }


def clock(heat: Heat) -> dict[str, Any] | None:
    """In seconds from now, since a phone's own hour may be wrong."""
    if heat.clock is None:
        return None
    return {"seconds": heat.clock.seconds(time()), "running": heat.clock.ends is not None}


def _entrant(tournament: Tournament, role: Role, one: Entrant) -> dict[str, Any]:
    shown = one.has_list and sees_list(tournament, role, one)
    return {
        "id": one.id,
        "name": one.name,
        "bot": one.bot,
        "dropped": one.dropped,
        "missed": one.missed,
        "adjustment": one.adjustment,
        "has_list": one.has_list,
        "list": {
            "name": one.army_name,
            "people": one.people,
            "problems": problems_of(tournament, one),
            "admitted": one.admitted,
        }
        if shown
        else None,
        "token": one.token if not one.bot and (role.organises or role.entrant == one.id) else None,
    }


def seat_token(role: Role, pairing: Pairing) -> str | None:
    if pairing.fixture is None or role.entrant is None or role.entrant not in pairing.players:
        return None
    return pairing.fixture.tokens[pairing.players.index(role.entrant)]


def _pairing(role: Role, one: Pairing) -> dict[str, Any]:
    return {
        "id": one.id,
        "players": one.players,
        "outcome": one.outcome,
        "source": one.source,
        "claim": one.claim if role.organises or role.entrant in one.players else None,
        "game": one.fixture
        and {"id": one.fixture.game, "watcher": one.fixture.watcher, "token": seat_token(role, one)},
    }


def army_list(tournament: Tournament, role: Role, entrant: Entrant) -> dict[str, Any]:
    if not sees_list(tournament, role, entrant):
        raise Denied("list-hidden")
    scrutineer, army = Scrutineer(tournament), entrant.army()
    facts = {
        "warnings": problems_of(tournament, entrant),
        "miniatures": len(army.profiles),
        "strangers": scrutineer.strangers(army),
    }
    return roster(scrutineer.edition, army) | facts | {"notes": scrutineer.notes(army)}
