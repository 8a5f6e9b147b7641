"""The games of a tournament that are played here."""

from contextlib import suppress
from time import time

from msgspec.structs import replace

from aarklash.club.office import Club
from aarklash.club.tournaments.lists import Scrutineer
from aarklash.club.tournaments.model import Heat, Outcome, Pairing, Tournament, Winner
from aarklash.kernel.errors import RuleFailed
from aarklash.rooms import consent
from aarklash.rooms.arranged import arrange, progress
from aarklash.rooms.charter import Denied, Occasion
from aarklash.rooms.lobby import check_terms
from aarklash.store.database import StoreFailed

KIND = "tournament"
_WINNERS: dict[int | None, Winner] = {0: "first", 1: "second", None: "draw"}


def open_game(club: Club, tournament: Tournament, heat: Heat, pairing: Pairing) -> None:
    """Both players may ask at once, and get the same game."""
    if pairing.fixture:
        return
    if pairing.outcome or tournament.ended:
        raise Denied("result-stands")
    regulations, scrutineer = tournament.regulations, Scrutineer(tournament)
    terms = replace(regulations.terms, scenario=heat.scenario, points=regulations.limits.points, takebacks=False)
    # An imported tournament may name what this server lacks.
    check_terms(terms, host=tournament.hosted, packs=tournament.packs)
    first, second = map(tournament.entrant, pairing.players)
    # The log calls a camp by its army's name, and here it is the player who matters.
    mine, theirs = (replace(scrutineer.fielded(one.army()), name=one.name) for one in (first, second))
    setup = scrutineer.edition.set_up((mine, theirs), terms.scenario, terms.table, 0, terms.options)
    arranged = arrange(
        club.hall,
        Occasion(KIND, tournament.id, tournament.name, strict=True),
        terms,
        scrutineer.edition.capped(setup, regulations.limits.most_miniatures),
        hosted=tournament.hosted,
        packs=tournament.packs,
        bots=(first.bot, second.bot),
    )
    pairing.fixture = club.open_game(tournament, arranged)


def let_bots_meet(club: Club, tournament: Tournament) -> None:
    """Nobody would open a game between two bots."""
    bots = {one.id for one in tournament.entrants if one.bot}
    for heat in tournament.heats if bots and not tournament.ended else ():
        for one in heat.pairings:
            if not one.outcome and bots.issuperset(one.players):
                open_game(club, tournament, heat, one)


def settle(club: Club, tournament: Tournament) -> bool:
    """Take in the results of finished games, and tell the others if their time is up."""
    live = [
        (heat, one, one.fixture)
        for heat in tournament.heats
        for one in heat.pairings
        if one.fixture and not one.outcome
    ]
    games, now, changed = progress(club.hall, [fixture for _, _, fixture in live]), time(), False
    for heat, pairing, fixture in live:
        late = heat.clock is not None and heat.clock.ends is not None and heat.clock.ends <= now
        if fixture.game not in games:  # the host has deleted it
            pairing.forget_game()
        elif result := games[fixture.game].result:
            pairing.outcome = Outcome(_WINNERS[result.winner], result.points)
            pairing.source, pairing.claim, pairing.reported = "game", None, True
        elif late and not pairing.called and _call_time(club, fixture.game):
            pairing.called = True
        else:
            continue
        changed = True
    return changed


def _call_time(club: Club, game: str) -> bool:
    """False if the disk refused, so that it is to be tried again."""
    try:
        with suppress(Denied, RuleFailed):
            room = club.hall.find(game)
            consent.call_time(room)
            club.hall.wake_bots(room)
    except StoreFailed:
        return False
    return True
