"""The steps that Incarnation adds to a game: laying cards, claiming them, and the denouement."""

from collections.abc import Callable, Mapping

from aarklash.editions.skirmish.incarnation import goals
from aarklash.editions.skirmish.incarnation.denouement import SURE, chances
from aarklash.editions.skirmish.incarnation.experience import LOST, Use, card_of, fits, held, recuperate
from aarklash.editions.skirmish.incarnation.exploits import count_deeds
from aarklash.editions.skirmish.incarnation.quests import REBORN, duel_of, end_duels
from aarklash.editions.skirmish.incarnation.roles import company, is_killed, ledger_of, side_of, write
from aarklash.editions.skirmish.rules.scenarios import conclude
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, Decision, Either
from aarklash.kernel.edition import StepRule, Steps, step
from aarklash.kernel.requests import Roll, Rule

steps = Steps()
# The steps of a round after which Exploits are looked for. The last ends the round, as far as they go.
_PHASES = ("round.activation", "round.divination", "round.shooting", "combat.phase", "round.mystic")


def may_win(table: Table, fighter: int, key: str) -> bool:
    """A card is won only once, unless it says otherwise (23.1.2)."""
    has_it = any(one.effect == key for one in held(table, fighter))
    return fits(table, fighter, key) and (card_of(table, key).several or not has_it)


def _laying(table: Table, seat: int) -> Decision:
    ledger = ledger_of(table, seat)
    options = [Answer("lay-card", name=key) for key in ledger.deck if key not in ledger.laid]
    decision = Decision(seat, "lay-card", [*options, Answer("lay-no-more")], {"left": ledger.to_lay})
    decision.secret = True
    return decision


@steps("experience.lay")
def lay(table: Table) -> Rule[None]:
    """Both players choose at once, and in secret (23.1.1)."""
    decisions = tuple(_laying(table, seat) for seat in (0, 1) if ledger_of(table, seat).to_lay)
    if not decisions:
        return
    seat, answer = yield Either(decisions)
    ledger = ledger_of(table, seat)
    if answer.name:
        write(table, seat, laid=(*ledger.laid, answer.name), to_lay=ledger.to_lay - 1)
        table.emit("event.lays-card", seat=seat)
        table.whisper(seat, "event.has-laid", name=answer.name)
    else:
        write(table, seat, to_lay=0)
    table.then(step("experience.lay"))


def _enter_losses(table: Table, seat: int) -> None:
    for fighter in company(table, seat):
        effects = table[fighter].effects
        if lost := [(fighter, one.label) for one in effects if one.effect == LOST.id]:
            write(table, seat, lost=(*ledger_of(table, seat).lost, *lost))
            table.bear(fighter, tuple([one for one in effects if one.effect != LOST.id]))


def _mark_quarries(table: Table) -> None:
    """One whom only the hero may slay is no quarry for a whole camp."""
    for seat in (0, 1):
        goal, victim = goals.goal_of(table, seat), goals.victim_of(table, seat)
        if goal.kind == "slay" and not goal.hero and not duel_of(table, victim):
            table.update_camp(seat, quarry=victim)


@steps("experience.review")
def review(table: Table, round_over: int) -> None:
    """All of this is public: it looks at the whole deck, and not at what lies face down."""
    end_duels(table)
    _mark_quarries(table)
    for seat in (1 - table.state.tactician, table.state.tactician):
        goals.drop_the_relic(table, seat)
        _enter_losses(table, seat)
        if not ledger_of(table, seat).laid:
            continue
        cards = [(key, card_of(table, key)) for key in ledger_of(table, seat).deck]
        fresh = [
            (fighter, key)
            for (fighter, deed), count in count_deeds(table, seat, round_over=bool(round_over)).items()
            for key, card in cards
            if card.deed == deed and count >= card.times and not table[fighter].out and may_win(table, fighter, key)
        ]
        if fresh:
            write(table, seat, fresh=tuple(fresh))
            table.then(step("experience.claim", seat))


@steps("experience.claim")
def claim(table: Table, seat: int) -> Rule[None]:
    """It is asked even of one who has nothing to turn up, or being asked would tell."""
    ledger = ledger_of(table, seat)
    options = [Answer("reveal-card", fighter, name=key) for fighter, key in ledger.fresh if key in ledger.laid]
    decision = Decision(seat, "reveal-card" if options else "no-exploit", [*options, Answer("keep-face-down")])
    decision.routine = not options
    answer: Answer = yield decision
    if answer.subject is None:
        write(table, seat, fresh=())
        return
    laid, deck = (tuple([key for key in cards if key != answer.name]) for cards in (ledger.laid, ledger.deck))
    fresh = tuple([pair for pair in ledger.fresh if pair[1] != answer.name and laid])
    write(table, seat, laid=laid, deck=deck, fresh=fresh, revealed=(*ledger.revealed, (answer.subject, answer.name)))
    table.emit("event.exploit", subject=answer.subject, name=answer.name)
    if fresh:
        table.then(step("experience.claim", seat))


@steps("experience.keep")
def keep(table: Table, seat: int) -> Rule[None]:
    """The Recuperation of the cards that worked all game, and the cards that are won."""
    for fighter in company(table, seat):
        for copy in held(table, fighter):
            if card_of(table, copy.effect).use is Use.ALWAYS:
                yield from recuperate(table, fighter, copy)
    _enter_losses(table, seat)
    for fighter, key in ledger_of(table, seat).revealed:
        table.emit(
            "event.dies-unrewarded" if is_killed(table, fighter) else "event.wins-card", subject=fighter, name=key
        )


@steps("denouement.side")
def denouement(table: Table, seat: int) -> Rule[None]:
    card, won = side_of(table, seat).scenario, goals.accomplished(table, seat)
    table.emit("event.accomplishes" if won else "event.fails-objective", seat=seat)
    if card and (text := (card.victory if won else card.defeat).text):
        table.emit("event.denouement", text=text)
    killed, rolls = [one for one in company(table, seat) if is_killed(table, one)], []
    reborn = table.has(ledger_of(table, seat).hero, REBORN.id)
    for fighter, needs in chances(table, seat, killed, reborn=reborn) if won else ():
        face = SURE if needs == SURE else (yield Roll("resurrection", seat))[0]
        rolls.append((fighter, face, needs))
        if needs == SURE:
            table.emit("event.rises-at-last", subject=fighter)
        else:
            event = "event.rises" if face >= needs else "event.stays-dead"
            table.emit(event, subject=fighter, rolls=((face,),), difficulty=needs)
    write(table, seat, accomplished=won, resurrections=tuple(rolls))


@steps("denouement.end")
def end(table: Table) -> None:
    conclude(table, *(int(bool(ledger_of(table, seat).accomplished)) for seat in (0, 1)))


def _begin_scenario(table: Table, own: StepRule) -> Rule[None] | None:
    table.then(step("experience.lay"))
    if not goals.has_cards(table.setup.incarnation):
        return own(table)
    _mark_quarries(table)
    return None


def _begin_round(table: Table, own: StepRule) -> None:
    own(table)
    table.state.agenda = tuple(
        added
        for one in table.state.agenda
        for added in (one, *[step("experience.review", int(one.name == _PHASES[-1]))] * (one.name in _PHASES))
    )


def _end_round(table: Table, own: StepRule) -> None:
    if goals.has_cards(table.setup.incarnation):
        for seat in (0, 1):
            goals.end_of_round(table, seat)
        over = table.state.round >= table.setup.scenario.rounds or goals.settled(table)
        ending = (step("denouement.side", 0), step("denouement.side", 1), step("denouement.end"))
        table.then(*(ending if over else (step("round.begin"),)))
    else:
        own(table)
    if table.state.agenda[0].name != "round.begin":
        table.then(step("experience.keep", 0), step("experience.keep", 1))


def woven(own: Mapping[str, StepRule]) -> dict[str, StepRule]:
    """An edition's steps with Incarnation's. A game without it pays for three looks at its set-up a round."""

    def around(plain: StepRule, ours: Callable[[Table, StepRule], Rule[None] | None]) -> StepRule:
        return lambda table: plain(table) if table.setup.incarnation is None else ours(table, plain)

    wrapped = {"scenario.begin": _begin_scenario, "round.begin": _begin_round, "round.end": _end_round}
    return {**own, **steps, **{name: around(own[name], ours) for name, ours in wrapped.items()}}
