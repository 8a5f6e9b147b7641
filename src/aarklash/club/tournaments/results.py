"""A result that people type: the organiser's word, or two players' that agree."""

from aarklash.club.tournaments.model import MOST_AMENDMENTS, Amendment, Claim, Outcome, Pairing, Tournament
from aarklash.rooms.charter import Denied


def decide(tournament: Tournament, pairing: Pairing, outcome: Outcome | None, now: float) -> None:
    """The organiser's word. With no outcome, the game is to be played again."""
    if pairing.outcome and pairing.outcome != outcome:
        tournament.amendments.append(Amendment(now, pairing.id, pairing.outcome, outcome))
        del tournament.amendments[:-MOST_AMENDMENTS]
        # A game whose own result was never taken goes on, and may still give it.
        if outcome is None and pairing.reported:
            pairing.forget_game()
    if pairing.outcome != outcome:
        pairing.outcome, pairing.source = outcome, "organiser" if outcome else None
    pairing.claim = None


def claim(tournament: Tournament, pairing: Pairing, entrant: int, outcome: Outcome) -> None:
    """A player's word. It counts once his opponent gives the same."""
    if entrant not in pairing.players:
        raise Denied("not-your-table")
    if pairing.outcome or tournament.ended:
        raise Denied("result-stands")
    if pairing.claim and pairing.claim.entrant != entrant and pairing.claim.outcome == outcome:
        pairing.outcome, pairing.source, pairing.claim = outcome, "players", None
    else:
        pairing.claim = Claim(entrant, outcome)
