"""Setting a tournament up, and who is in it."""

from typing import Literal, NamedTuple

from aarklash.bots import make_bot
from aarklash.cards.armies import Army
from aarklash.club.names import identity, tidy
from aarklash.club.office import organises
from aarklash.club.tournaments.lists import Scrutineer
from aarklash.club.tournaments.model import MOST_ENTRANTS, Entrant, Outcome, Regulations, Tournament
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.rooms.charter import Denied, new_token, same
from aarklash.rooms.lobby import check_terms, packs_for


class Role(NamedTuple):
    name: Literal["organiser", "player", "invited", "spectator"]
    entrant: int | None = None

    @property
    def organises(self) -> bool:
        return self.name == "organiser"


def role_of(tournament: Tournament, token: str, *, host: bool = False) -> Role | None:
    """A link gives its own role even to the host, so that he can put the spectators' page on a projector."""
    for one in tournament.entrants:
        if same(token, one.token):
            return Role("player", one.id)
    if same(token, tournament.watcher):
        return Role("spectator")
    if same(token, tournament.invitation):
        return Role("invited")
    return Role("organiser") if organises(tournament, token, host=host) else None


def sees_list(tournament: Tournament, role: Role, entrant: Entrant) -> bool:
    """A list is hidden until its player's first heat is paired."""
    return role.organises or role.entrant == entrant.id or len(tournament.heats) > entrant.missed


def regulate(tournament: Tournament, regulations: Regulations, *, host: bool) -> None:
    """The lists are checked again. What would make nonsense of the lists or of the heats so far is refused."""
    old, terms = tournament.regulations, regulations.terms
    if terms.edition != old.terms.edition and (tournament.heats or any(one.has_list for one in tournament.entrants)):
        raise Denied("edition-fixed")
    if tournament.heats and regulations.system != old.system:
        raise Denied("system-fixed")
    if regulations.system == "swiss" and regulations.heats < len(tournament.heats):
        raise Denied("heats-played", count=len(tournament.heats))
    before = (old.limits, old.terms.options, tournament.packs)
    tournament.packs = packs_for(terms, host=host, agreed=tournament.packs)
    tournament.regulations = regulations
    check_terms(terms, host=tournament.hosted, packs=tournament.packs)
    scrutineer = Scrutineer(tournament)
    for key in set(regulations.scenarios).difference(scrutineer.edition.scenarios(own=tournament.hosted)):
        raise Denied("no-such-choice", name=key)
    rules = [one.id for one in scrutineer.edition.builder().rules()]
    for rule in set(regulations.limits.waived).difference(rules):
        raise BadInput(tr('waived: there is no rule "{rule}"{hint}', rule=rule, hint=did_you_mean(rule, rules)))
    limits = regulations.limits
    for least, most in (
        (limits.fewest_miniatures, limits.most_miniatures),
        (limits.least_characters, limits.most_characters),
    ):
        if least and most and least > most:
            raise Denied("limits-cross", least=least, most=most)
    if before != (limits, terms.options, tournament.packs):
        for one in tournament.entrants:
            scrutineer.check_again(one)


def _free_name(tournament: Tournament, name: str, holder: Entrant | None = None) -> str:
    name = tidy(name)
    if any(identity(one.name) == identity(name) for one in tournament.entrants if one is not holder):
        raise Denied("name-taken", name=name)
    return name


def enter(tournament: Tournament, name: str, bot: str | None = None) -> Entrant:
    """After the first heat, this is a late entry."""
    if tournament.ended:
        raise Denied("tournament-over")
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise Denied("too-many-entrants", limit=MOST_ENTRANTS)
    if bot is not None:
        make_bot(bot)
    entrant = Entrant(tournament.next_id(), _free_name(tournament, name), bot=bot, missed=len(tournament.heats))
    tournament.entrants.append(entrant)
    return entrant


def rename(tournament: Tournament, entrant: Entrant, name: str) -> None:
    entrant.name = _free_name(tournament, name, entrant)


def renew_link(tournament: Tournament, entrant: Entrant) -> None:
    """The old link has shown the tokens of his seats, so those are replaced too."""
    entrant.token = new_token()
    for one in tournament.pairings():
        if one.fixture and entrant.id in one.players:
            one.fixture = one.fixture.renewed(one.players.index(entrant.id))


def drop(tournament: Tournament, entrant: Entrant, *, forfeit: bool) -> None:
    """His results stay. Before his first heat he simply leaves. With `forfeit`, he loses what he has not finished."""
    if not tournament.has_been_paired(entrant.id):
        tournament.entrants.remove(entrant)
        return
    entrant.dropped = True
    for one in tournament.pairings() if forfeit else ():
        if one.outcome is None and entrant.id in one.players:
            one.outcome = Outcome("second" if one.first == entrant.id else "first", forfeit=True)
            one.source, one.claim = "organiser", None


def bring(tournament: Tournament, role: Role, entrant: Entrant, army: Army, *, admit: bool) -> None:
    """A player may change his list until his first heat. Only the organiser admits an illegal one."""
    if admit and not role.organises:
        raise Denied("organiser-only")
    if not role.organises and entrant.has_list and len(tournament.heats) > entrant.missed:
        raise Denied("list-locked")
    Scrutineer(tournament).take(entrant, army, admit=admit)


def require_entry(tournament: Tournament, role: Role, bot: str | None) -> None:
    """An invitation enters a person, while registration is open."""
    if not role.organises and (bot or not tournament.open):
        raise Denied("organiser-only" if bot else "registration-closed")
