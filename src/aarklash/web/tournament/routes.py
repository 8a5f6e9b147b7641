"""The routes of tournaments. Each takes the token of a link, as `Authorization: Bearer`."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from time import time
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from aarklash.cards import DEFAULT_EDITION, library
from aarklash.cards.armies import Army
from aarklash.cards.army_files import read_army
from aarklash.club.names import tidy
from aarklash.club.office import Club
from aarklash.club.tournaments import entries, games, heats, ratings, reports
from aarklash.club.tournaments.entries import Role
from aarklash.club.tournaments.kind import TOURNAMENTS
from aarklash.club.tournaments.lists import Scrutineer
from aarklash.club.tournaments.model import Entrant, Tournament
from aarklash.club.tournaments.presets import presets
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.rooms.charter import Denied
from aarklash.web.builder.routes import playable
from aarklash.web.club.routes import HeldEvents, Token, as_json, news
from aarklash.web.game.routes import LONGEST_WAIT, Count
from aarklash.web.home.routes import HostCheck, army_by_id
from aarklash.web.shared.guard import Rate
from aarklash.web.shared.shapes import Word
from aarklash.web.tournament import shapes
from aarklash.web.tournament import views as sights

_CSV = "text/csv; charset=utf-8"


class Caller(NamedTuple):
    key: str
    token: str
    host: bool

    def role(self, tournament: Tournament) -> Role:
        if (role := entries.role_of(tournament, self.token, host=self.host)) is None:
            raise Denied("no-such-event")
        return role


def _attached(content: str | bytes, media: str, name: str) -> Response:
    return Response(content, media_type=media, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def tournament_routes(club: Club, is_host: HostCheck) -> APIRouter:
    club.keeps(TOURNAMENTS)
    router = APIRouter(prefix="/api/tournaments", tags=["tournaments"])
    Host = Annotated[bool, Depends(is_host)]
    readings, changes, heavy = Rate(200, 2000), Rate(10, 1000), Rate(2, 60)

    async def calling(key: str, token: Token, host: Host) -> Caller:
        return Caller(key, token, host)

    Calls = Annotated[Caller, Depends(calling)]

    def read(caller: Caller, rate: Rate = readings) -> tuple[Tournament, Role]:
        tournament = club.read(TOURNAMENTS, caller.key)
        role = caller.role(tournament)
        rate.spend((caller.key, role))
        return tournament, role

    @contextmanager
    def change(caller: Caller, *others: str) -> Iterator[tuple[Tournament, Role]]:
        """Only the organiser gets in, and the roles named."""
        with club.changing(TOURNAMENTS, caller.key) as tournament:
            role = caller.role(tournament)
            if not role.organises and role.name not in others:
                raise Denied("organiser-only")
            changes.spend((caller.key, role))
            yield tournament, role

    def own(tournament: Tournament, role: Role, entrant: int) -> Entrant:
        if not role.organises and role.entrant != entrant:
            raise Denied("organiser-only")
        return tournament.entrant(entrant)

    def chosen(tournament: Tournament, body: shapes.ListBody, *, host: bool) -> Army:
        if isinstance(body.army, str):
            return army_by_id(body.army, tournament.packs, host=host)
        if body.army is not None:
            return playable(body.army, host=host)
        if not host:
            heavy.spend((tournament.id, "draw"))
        return Scrutineer(tournament).random_list(body.people, Random(secrets.randbits(64)), host=host)

    def bring(tournament: Tournament, role: Role, entrant: Entrant, army: Army, *, admit: bool) -> None:
        if admit and not role.organises:
            raise Denied("organiser-only")
        if not role.organises and entrant.has_list and len(tournament.heats) > entrant.missed:
            raise Denied("list-locked")
        Scrutineer(tournament).take(entrant, army, admit=admit)

    async def wait(key: str, after: int) -> int:
        """No longer than until a clock runs out, since it is the next reading that calls time."""
        longest = LONGEST_WAIT
        if club.desk(key).version == after:
            clocks = [heat.clock for heat in (await run_in_threadpool(club.read, TOURNAMENTS, key)).heats]
            longest = min(
                [longest, *(one.ends - time() + 0.05 for one in clocks if one and one.ends and one.ends > time())]
            )
        return await news(club, key, after, longest)

    @router.get("/presets")
    def list_presets(edition: Word = DEFAULT_EDITION) -> Response:
        """The regulations that a tournament of this edition can start from, and the army rules that it may waive."""
        rules = edition_of(ruleset_for(edition))
        return as_json({"presets": presets(rules), "rules": rules.builder().rules()})

    @router.post("", status_code=201)
    def create(new: shapes.NewTournament, host: Host) -> dict[str, str]:
        """The reply's token is the organiser's."""
        if not host:
            heavy.spend("guests")
        if (preset := presets(edition_of(ruleset_for(new.edition))).get(new.preset)) is None:
            raise Denied("no-such-choice", name=new.preset)
        tournament = Tournament(name=tidy(new.name), hosted=host, regulations=preset)
        entries.regulate(tournament, new.regulations.over(preset), host=host)
        club.create(TOURNAMENTS, tournament)
        return {"id": tournament.id, "token": tournament.organiser}

    @router.post("/ratings")
    def rate(held: HeldEvents, host: Host, form: Literal["json", "csv"] = "json") -> Response:
        """Elo ratings over the host's rated tournaments, if you hold a link to one, and the others that you hold."""
        if not host:
            heavy.spend("ratings")
        found = ratings.rate(ratings.counted(club, dict(held.events), host=host))
        return (
            as_json(found)
            if form == "json"
            else _attached(reports.csv(reports.ratings_rows(found)), _CSV, "ratings.csv")
        )

    @router.get("/{key}")
    async def look(caller: Calls, after: Count = 0) -> Response:
        """With `after`, the `version` that you last saw, it waits up to 25 s for a change."""
        version = await wait(caller.key, after)
        return await run_in_threadpool(lambda: as_json(sights.present(*read(caller), version)))

    @router.get("/{key}/games/{game}/clock")
    def game_clock(key: str, game: str) -> Response:
        """The clock of the heat that a game belongs to. It needs no token."""
        readings.spend(key)
        for heat in club.read(TOURNAMENTS, key).heats:
            if any(one.fixture and one.fixture.game == game for one in heat.pairings):
                return as_json({"clock": sights.clock(heat)})
        raise Denied("no-such-game")

    @router.patch("/{key}", status_code=204)
    def amend(caller: Calls, body: shapes.Changes) -> None:
        with change(caller) as (tournament, _):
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
        with change(caller, "invited") as (tournament, role):
            if not role.organises and (body.bot or not tournament.open):
                raise Denied("organiser-only" if body.bot else "registration-closed")
            entrant = entries.enter(tournament, body.name, body.bot)
            if wanted := body.list or (shapes.ListBody() if body.bot else None):
                army = chosen(tournament, wanted, host=caller.host)
                bring(tournament, role, entrant, army, admit=wanted.admit)
        return {"id": entrant.id, "token": entrant.token}

    @router.patch("/{key}/entrants/{entrant}", status_code=204)
    def amend_entrant(caller: Calls, entrant: int, body: shapes.EntrantChanges) -> None:
        with change(caller) as (tournament, _):
            one = tournament.entrant(entrant)
            if body.name is not None:
                entries.rename(tournament, one, body.name)
            if body.adjustment is not None:
                one.adjustment = body.adjustment
            if body.admitted is not None:
                one.admitted = body.admitted and bool(one.problems)

    @router.put("/{key}/entrants/{entrant}/drop", status_code=204)
    def drop(caller: Calls, entrant: int, body: shapes.Dropping) -> None:
        """A player may drop himself. One who has had no heat is struck off."""
        with change(caller, "player") as (tournament, role):
            entries.drop(tournament, own(tournament, role, entrant), forfeit=body.forfeit)

    @router.delete("/{key}/entrants/{entrant}/drop", status_code=204)
    def readmit(caller: Calls, entrant: int) -> None:
        with change(caller) as (tournament, _):
            tournament.entrant(entrant).dropped = False

    @router.get("/{key}/entrants/{entrant}/list")
    def see_list(caller: Calls, entrant: int) -> Response:
        tournament, role = read(caller, changes)
        return as_json(sights.army_list(tournament, role, tournament.entrant(entrant)))

    @router.put("/{key}/entrants/{entrant}/list", status_code=204)
    def choose_list(caller: Calls, entrant: int, body: shapes.ListBody) -> None:
        """A player may change his own until his first heat. An illegal list is a 409 that names its problems."""
        with change(caller, "player") as (tournament, role):
            one = own(tournament, role, entrant)
            army = chosen(tournament, body, host=caller.host)
            bring(tournament, role, one, army, admit=body.admit)

    @router.put("/{key}/entrants/{entrant}/list-file", status_code=204)
    async def send_list(
        caller: Calls, entrant: int, request: Request, name: Annotated[str, Query(max_length=200)], admit: bool = False
    ) -> None:
        """Likewise, with an army file of this name as the body."""
        data = await request.body()

        def take() -> None:
            with change(caller, "player") as (tournament, role):
                one = own(tournament, role, entrant)
                cards = library.fighters(own=caller.host) | Scrutineer(tournament).edition.house.fighters
                army = read_army(Path(name), cards, data, library.extras(own=caller.host).values())
                bring(tournament, role, one, army, admit=admit)

        await run_in_threadpool(take)

    @router.post("/{key}/heats", status_code=204)
    def pair(caller: Calls, body: shapes.NextHeat) -> None:
        with change(caller) as (tournament, _):
            heats.pair_next(tournament, body.number, time())
            games.let_bots_meet(club, tournament)

    @router.delete("/{key}/heats/{number}", status_code=204)
    def unpair(caller: Calls, number: int) -> None:
        """Undo the last heat's pairing, while it has no result."""
        with change(caller) as (tournament, _):
            heats.unpair(tournament, number)

    @router.post("/{key}/heats/{number}/swaps", status_code=204)
    def swap(caller: Calls, number: int, body: shapes.Swap) -> None:
        with change(caller) as (tournament, _):
            heats.swap(tournament, number, *body.entrants)
            games.let_bots_meet(club, tournament)

    @router.post("/{key}/heats/{number}/clock", status_code=204)
    def work_clock(caller: Calls, number: int, body: shapes.ClockBody) -> None:
        with change(caller) as (tournament, _):
            heats.work_clock(tournament, number, body.action, body.minutes, time())

    @router.post("/{key}/pairings/{pairing}/game")
    def open_game(caller: Calls, pairing: int) -> dict[str, str | None]:
        """Open the pairing's online game, whose result reports itself. A player gets the token of his seat."""
        with change(caller, "player") as (tournament, role):
            heat, one = tournament.pairing(pairing)
            if not role.organises and role.entrant not in one.players:
                raise Denied("not-your-table")
            games.open_game(club, tournament, heat, one)
        assert one.fixture
        return {"id": one.fixture.game, "token": sights.seat_token(role, one), "watcher": one.fixture.watcher}

    @router.put("/{key}/pairings/{pairing}/result", status_code=204)
    def report(caller: Calls, pairing: int, body: shapes.ResultBody) -> None:
        """The organiser's counts at once, and corrects any other. A player's waits for the same from his opponent."""
        with change(caller, "player") as (tournament, role):
            if role.entrant is None:
                heats.decide(tournament, tournament.pairing(pairing)[1], body.outcome(), time())
            else:
                heats.claim(tournament, tournament.pairing(pairing)[1], role.entrant, body.outcome())

    @router.delete("/{key}/pairings/{pairing}/result", status_code=204)
    def clear(caller: Calls, pairing: int) -> None:
        """The game is to be played again."""
        with change(caller) as (tournament, _):
            heats.decide(tournament, tournament.pairing(pairing)[1], None, time())
            games.let_bots_meet(club, tournament)

    @router.get("/{key}/{what}.csv")
    def spreadsheet(caller: Calls, what: Literal["standings", "results"]) -> Response:
        rows = reports.standings_rows if what == "standings" else reports.results_rows
        return _attached(reports.csv(rows(read(caller, heavy)[0])), _CSV, f"{what}.csv")

    @router.get("/{key}/{what}.pdf")
    def printout(caller: Calls, what: reports.Sheet, heat: int | None = None, paper: Word = "a4") -> Response:
        """By default, for the last heat."""
        tournament = read(caller, heavy)[0]
        number = max(len(tournament.heats), 1) if heat is None else heat
        return _attached(reports.printed(tournament, what, number, paper), "application/pdf", f"{what}.pdf")

    return router
