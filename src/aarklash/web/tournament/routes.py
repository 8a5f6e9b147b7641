"""The routes of tournaments. Each takes the token of a link, as `Authorization: Bearer`."""

from time import time
from typing import Literal

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool

from aarklash.cards import DEFAULT_EDITION
from aarklash.club.names import tidy
from aarklash.club.tournaments import entries, games, heats, printouts, ratings, reports, results
from aarklash.club.tournaments.kind import TOURNAMENTS
from aarklash.club.tournaments.lists import Scrutineer
from aarklash.club.tournaments.model import Tournament
from aarklash.club.tournaments.presets import presets
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.rooms.charter import Denied
from aarklash.rooms.news import Bulletin
from aarklash.web.shared.armies import army_sent
from aarklash.web.shared.asking import AT_THE_CLUB, Count, FileName, Host, TheClub, ThePace, Upload
from aarklash.web.shared.news import news
from aarklash.web.shared.replies import Download, as_file, as_json
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import HeldEvents, Word
from aarklash.web.tournament import shapes, views
from aarklash.web.tournament.caller import Calls, Waits, own

router = routes_at("/api/tournaments", "tournaments")


@router.get("/presets", dependencies=[AT_THE_CLUB])
def list_presets(edition: Word = DEFAULT_EDITION) -> Response:
    """The regulations that a tournament of this edition can start from, and the army rules that it may waive."""
    rules = edition_of(ruleset_for(edition))
    return as_json({"presets": presets(rules), "rules": rules.builder().rules()})


@router.post("", status_code=201, dependencies=[AT_THE_CLUB])
def create(new: shapes.NewTournament, host: Host, club: TheClub, pace: ThePace) -> dict[str, str]:
    """The reply's token is the organiser's."""
    pace.new_events.spend_unless(host)
    if (preset := presets(edition_of(ruleset_for(new.edition))).get(new.preset)) is None:
        raise Denied("no-such-choice", name=new.preset)
    tournament = Tournament(name=tidy(new.name), hosted=host, regulations=preset)
    entries.regulate(tournament, new.regulations.over(preset), host=host)
    club.create(TOURNAMENTS, tournament)
    return {"id": tournament.id, "token": tournament.organiser}


@router.post("/ratings", dependencies=[AT_THE_CLUB], responses={200: {"content": {"text/csv": {}}}})
def rate(held: HeldEvents, host: Host, club: TheClub, pace: ThePace, form: Literal["json", "csv"] = "json") -> Response:
    """Elo ratings over the host's rated tournaments, if you hold a link to one, and the others that you hold."""
    pace.ratings.spend_unless(host)
    found = ratings.rate(ratings.counted(club, dict(held.events), host=host))
    return as_json(found) if form == "json" else as_file(reports.csv(reports.ratings_rows(found)), "ratings.csv")


@router.get("/{key}")
async def look(caller: Waits, request: Request, after: Count = 0) -> Response:
    """With `after`, the `version` that you last saw, it waits up to 25 s for a change."""

    def glance() -> tuple[Bulletin, list[float]]:
        """The wait ends when a clock runs out, since it is the next reading that calls time."""
        clocks = [heat.clock for heat in caller.read(caller.pace.following)[0].heats] if after else []
        left = [one.ends - time() + 0.05 for one in clocks if one and one.ends and one.ends > time()]
        return caller.club.desk(caller.key), left

    async with caller.pace.club.turn(host=caller.host):
        desk, clocks = await run_in_threadpool(glance)
    version = await news(request, desk, after, *clocks)
    async with caller.pace.club.turn(host=caller.host):
        return await run_in_threadpool(lambda: as_json(views.present(*caller.read(caller.pace.following), version)))


@router.get("/{key}/games/{game}/clock", dependencies=[AT_THE_CLUB])
def game_clock(key: str, game: str, club: TheClub, pace: ThePace) -> Response:
    """The clock of the heat that a game belongs to. It needs no token."""
    pace.following.spend(key)
    for heat in club.read(TOURNAMENTS, key).heats:
        if any(one.fixture and one.fixture.game == game for one in heat.pairings):
            return as_json({"clock": views.clock(heat)})
    raise Denied("no-such-game")


@router.patch("/{key}", status_code=204)
def amend(caller: Calls, body: shapes.Changes) -> None:
    with caller.change() as (tournament, _):
        if body.name is not None:
            tournament.name = tidy(body.name)
        if body.regulations is not None:
            entries.regulate(tournament, body.regulations.over(tournament.regulations), host=caller.host)
        if body.open is not None:
            tournament.open = body.open
        if body.ended is not None:
            tournament.ended = body.ended and bool(tournament.heats)


@router.post("/{key}/entrants", status_code=201)
def enter(caller: Calls, body: shapes.Entry) -> dict[str, str | int]:
    """With the invitation or as the organiser. The reply's token is the player's."""
    with caller.change("invited") as (tournament, role):
        entries.require_entry(tournament, role, body.bot)
        entrant = entries.enter(tournament, body.name, body.bot)
        if wanted := body.list or (shapes.ListBody() if body.bot else None):
            army = caller.army(tournament, wanted)
            entries.bring(tournament, role, entrant, army, admit=wanted.admit)
    return {"id": entrant.id, "token": entrant.token}


@router.patch("/{key}/entrants/{entrant}", status_code=204)
def amend_entrant(caller: Calls, entrant: int, body: shapes.EntrantChanges) -> None:
    with caller.change() as (tournament, _):
        one = tournament.entrant(entrant)
        if body.name is not None:
            entries.rename(tournament, one, body.name)
        if body.adjustment is not None:
            one.adjustment = body.adjustment
        if body.admitted is not None:
            one.admitted = body.admitted and bool(one.problems)
        if body.new_link:
            entries.renew_link(tournament, one)


@router.put("/{key}/entrants/{entrant}/drop", status_code=204)
def drop(caller: Calls, entrant: int, body: shapes.Dropping) -> None:
    """A player may drop himself. One who has had no heat is struck off."""
    with caller.change("player") as (tournament, role):
        entries.drop(tournament, own(tournament, role, entrant), forfeit=body.forfeit)


@router.delete("/{key}/entrants/{entrant}/drop", status_code=204)
def readmit(caller: Calls, entrant: int) -> None:
    with caller.change() as (tournament, _):
        tournament.entrant(entrant).dropped = False


@router.get("/{key}/entrants/{entrant}/list")
def see_list(caller: Calls, entrant: int) -> Response:
    tournament, role = caller.read(caller.pace.changing)
    return as_json(views.army_list(tournament, role, tournament.entrant(entrant)))


@router.put("/{key}/entrants/{entrant}/list", status_code=204)
def choose_list(caller: Calls, entrant: int, body: shapes.ListBody) -> None:
    """A player may change his own until his first heat. An illegal list is a 409 that names its problems."""
    with caller.change("player") as (tournament, role):
        one = own(tournament, role, entrant)
        army = caller.army(tournament, body)
        entries.bring(tournament, role, one, army, admit=body.admit)


@router.put("/{key}/entrants/{entrant}/list-file", status_code=204)
def send_list(caller: Calls, entrant: int, data: Upload, name: FileName, admit: bool = False) -> None:
    """Likewise, with an army file of this name as the body."""
    with caller.change("player") as (tournament, role):
        one = own(tournament, role, entrant)
        army = army_sent(name, data, Scrutineer(tournament).edition, host=caller.host)
        entries.bring(tournament, role, one, army, admit=admit)


@router.post("/{key}/heats", status_code=204)
def pair(caller: Calls, body: shapes.NextHeat) -> None:
    with caller.change() as (tournament, _):
        heats.pair_next(tournament, body.number, time())
        games.let_bots_meet(caller.club, tournament)


@router.delete("/{key}/heats/{number}", status_code=204)
def unpair(caller: Calls, number: int) -> None:
    """Undo the last heat's pairing, while it has no result."""
    with caller.change() as (tournament, _):
        heats.unpair(tournament, number)


@router.post("/{key}/heats/{number}/swaps", status_code=204)
def swap(caller: Calls, number: int, body: shapes.Swap) -> None:
    with caller.change() as (tournament, _):
        heats.swap(tournament, number, *body.entrants)
        games.let_bots_meet(caller.club, tournament)


@router.post("/{key}/heats/{number}/clock", status_code=204)
def work_clock(caller: Calls, number: int, body: shapes.ClockBody) -> None:
    with caller.change() as (tournament, _):
        heats.work_clock(tournament, number, body.action, body.minutes, time())


@router.post("/{key}/pairings/{pairing}/game")
def open_game(caller: Calls, pairing: int) -> dict[str, str | None]:
    """Open the pairing's online game, whose result reports itself. A player gets the token of his seat."""
    with caller.change("player") as (tournament, role):
        heat, one = tournament.pairing(pairing)
        if not role.organises and role.entrant not in one.players:
            raise Denied("not-your-table")
        games.open_game(caller.club, tournament, heat, one)
    assert one.fixture
    return {"id": one.fixture.game, "token": views.seat_token(role, one), "watcher": one.fixture.watcher}


@router.put("/{key}/pairings/{pairing}/result", status_code=204)
def report(caller: Calls, pairing: int, body: shapes.ResultBody) -> None:
    """The organiser's counts at once, and corrects any other. A player's waits for the same from his opponent."""
    with caller.change("player") as (tournament, role):
        if role.entrant is None:
            results.decide(tournament, tournament.pairing(pairing)[1], body.outcome(), time())
        else:
            results.claim(tournament, tournament.pairing(pairing)[1], role.entrant, body.outcome())


@router.delete("/{key}/pairings/{pairing}/result", status_code=204)
def clear(caller: Calls, pairing: int) -> None:
    """The game is to be played again."""
    with caller.change() as (tournament, _):
        results.decide(tournament, tournament.pairing(pairing)[1], None, time())
        games.let_bots_meet(caller.club, tournament)


@router.get("/{key}/{what}.csv")
def spreadsheet(caller: Calls, what: Literal["standings", "results"]) -> Download:
    rows = reports.standings_rows if what == "standings" else reports.results_rows
    return as_file(reports.csv(rows(caller.read(caller.pace.printing)[0])), f"{what}.csv")


@router.get("/{key}/{what}.pdf")
def printout(caller: Calls, what: printouts.Sheet, heat: int | None = None, paper: Word = "a4") -> Download:
    """By default, for the last heat."""
    tournament = caller.read(caller.pace.printing)[0]
    number = max(len(tournament.heats), 1) if heat is None else heat
    return as_file(printouts.printed(tournament, what, number, paper), f"{what}.pdf")
