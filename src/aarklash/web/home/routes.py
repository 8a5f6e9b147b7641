"""Starting, listing and importing games."""

from typing import Any

import msgspec

from aarklash.bots import bots, make_bot
from aarklash.cards import DEFAULT_EDITION, library
from aarklash.editions.lookup import edition_of, editions, ruleset_for
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.naming import named
from aarklash.packs import ruleset_with, shelf
from aarklash.rooms.charter import Access, Charter, Denied, Seat, Terms, new_token
from aarklash.rooms.hall import Hall
from aarklash.rooms.lobby import check_edition, check_terms, packs_for
from aarklash.rooms.room import Room
from aarklash.vetting import blaming
from aarklash.web.game.views import Known, present
from aarklash.web.home.shapes import Held, NewGame
from aarklash.web.shared.armies import army_given, army_line, is_starter, peoples
from aarklash.web.shared.asking import AT_THE_CLUB, ONLY_HOST, FileName, Host, Packs, TheHall, ThePace, Upload
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import Word
from aarklash.web.wording import pack_name, shown

router = routes_at("/api", "home", AT_THE_CLUB)


def _seat_at(room: Room) -> dict[str, str]:
    return {"id": room.charter.id, "token": room.charter.tokens.owner}


def _imported(hall: Hall, data: bytes, name: str) -> Room:
    """A file of the right shape may still be impossible to show, and is then not kept."""
    room = hall.take_in(data, name)
    try:
        with room.lock, blaming(name, tr('at "events"')):
            present(room, Access((0, 1)), Known())
    except BadInput:
        hall.delete(room)
        raise
    return room


@router.get("/editions")
def list_editions() -> list[dict[str, Any]]:
    """The editions that can be played, the default first, with the A.P. of a small game."""
    found = [edition_of(ruleset_for(key)) for key in editions()]
    return [
        {
            "id": one.id,
            "name": one.name,
            "tutorial": one.teaches,
            "points": one.few_points,
            "companion": one.accompanied,
        }
        for one in found
    ]


@router.get("/choices")
def choices(host: Host, chosen: Packs, edition: Word = DEFAULT_EDITION) -> dict[str, Any]:
    """What a game of an edition can be set up with. Only the host is shown the library."""
    rules = edition_of(chosen.rules(edition))
    found, errors = library.armies(own=host, more=rules.house.fighters)
    scenarios, files = rules.scenarios(own=host), library.army_files(own=host)
    return {
        "host": host,
        "editions": list_editions(),
        "usual": {"edition": edition, "scenario": rules.default_scenario, "table": rules.default_table},
        "armies": [
            army_line(key, army, chosen) | {"starter": is_starter(files[key])}
            for key, army in found.items()
            if army.edition == edition
        ],
        "errors": errors,
        "scenarios": shown(
            [{"id": key, "name": name, "summary": summary} for key, (name, summary) in scenarios.items()],
            rules.wording,
        ),
        "tables": [{"id": key, "name": named(name)} for key, name in rules.tables(own=host).items()],
        "options": shown(
            [{"id": one.id, "kind": one.kind, "name": one.name, "summary": one.summary} for one in rules.options()],
            rules.wording,
        ),
        "cards": rules.scenario_cards(),
        "peoples": [{"id": one.id, "name": one.name} for one in peoples(edition, host=host)],
        "packs": [
            {"id": key, "name": pack_name(one.pack), "on": one.pack in rules.packs}
            for key, one in shelf.installed(own=host)[0].items()
            if edition in one.editions
        ],
        "bots": list(bots()),
    }


@router.post("/games", status_code=201)
def start(new: NewGame, host: Host, hall: TheHall, pace: ThePace) -> dict[str, str]:
    """Start a game, or open a lobby. The reply's token holds your seat."""
    pace.new_games.spend_unless(host)
    terms = new.terms()
    packs = () if new.mode == "tutorial" else packs_for(terms, host=host)
    check_terms(terms, host=host, packs=packs)
    charter = Charter(mode=new.mode, hosted=host, terms=terms, packs=packs)
    edition = edition_of(ruleset_with(new.edition, packs))
    if new.mode == "online":
        charter.tokens.invitation = new_token()
        return _seat_at(hall.open(charter))
    if new.mode == "tutorial":
        charter.terms, charter.seats = Terms(terms.edition), (Seat(orders=()), Seat(bot="veteran"))
        return _seat_at(hall.open(charter, edition.tutorial().setup))
    if new.armies is None:
        raise Denied("armies-needed")
    first, second = (army_given(one, packs, host=host) for one in new.armies)
    for army in (first, second):
        check_edition(army, terms)
    for seat, name in {"bot": {1: new.bot}, "bots": {0: new.first_bot, 1: new.bot}}.get(new.mode, {}).items():
        make_bot(name)
        charter.seats[seat].bot = name
    setup = edition.set_up((first, second), terms.scenario, terms.table, 0, terms.options)
    return _seat_at(hall.open(charter, setup, new.seed))


@router.post("/summaries")
def summaries(held: Held, host: Host, hall: TheHall) -> list[dict[str, Any]]:
    """The games that you hold a token for, the latest first. The host is shown them all."""
    tokens, listed = dict(held.games), []
    for updated, charter in hall.charters(None if host else list(tokens)):
        token = tokens.get(charter.id, "")
        # The host's own games are his from any browser. Those of others he may only watch.
        if host and token != charter.tokens.guest:
            held_token = token if charter.access(token) else charter.tokens.watcher
            token = charter.tokens.owner if charter.hosted and not charter.occasion else held_token
        if access := charter.access(token):
            facts = {"id": charter.id, "token": token, "mode": charter.mode, "updated": updated, **access._asdict()}
            facts["edition"] = charter.terms.edition
            armies = [(named(name), people) for name, people in charter.summary.armies]
            listed.append(facts | msgspec.to_builtins(charter.summary) | {"armies": armies})
    return listed


@router.post("/imports", status_code=201, dependencies=[ONLY_HOST])
def take_in(data: Upload, hall: TheHall, name: FileName = "game.json") -> dict[str, str]:
    """Import a saved game, sent as the body."""
    return _seat_at(_imported(hall, data, name))
