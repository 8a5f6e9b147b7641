"""The divination phase, censure and temporary faith (guide, "Incantation / Divination")."""

from aarklash.editions.c2.mystic.sacrifices import DRAWS_FAITH, draw_more, draw_to_oppose, sources
from aarklash.editions.c2.mystic.timing import JOLTED, powers_at_hand
from aarklash.editions.common.conditions import OfPeople
from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, School, has_aspects
from aarklash.editions.common.mystic.reserves import can_pay
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic import believers, divination
from aarklash.editions.skirmish.mystic.opposing import invocation_test, opponents_of
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.moments import for_everyone, moments
from aarklash.editions.skirmish.rules.pieces import Rerolls
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

steps, readings = Steps(), Readings()
_RENEWAL = "renews-faith"
# A moment for each of several faithful: their DIS is about to set the order of their calls.
TAKING_RANK = "taking-rank"


def _the_faithful(table: Table) -> list[int]:
    first = table.state.tactician
    return [one for one in table.standing(first) + table.standing(1 - first) if table.listens(_RENEWAL, one)]


@steps("round.divination")
def begin(table: Table) -> None:
    if faithful := _the_faithful(table):
        table.state.phase = Phase.DIVINATION
        table.emit("event.divination-phase")
        rivals = moments(table, TAKING_RANK, faithful) if len(faithful) > 1 else ()
        table.then(for_everyone(_RENEWAL), *rivals, step("divination.order"))


@steps("divination.order")
def order(table: Table) -> None:
    # The sort is stable, so ties stay with the winner of the Tactical Roll.
    faithful = sorted(_the_faithful(table), key=lambda one: -table.value(one, Stat.DIS))
    table.then(*(step("divination.act", one) for one in faithful))


@steps("divination.act")
def act(table: Table, faithful: int) -> Rule[None]:
    if table[faithful].pose is None:
        return
    me, deeds = (
        table[faithful],
        (*powers_at_hand(table, faithful, School.MIRACLE), *sources(table, faithful, DRAWS_FAITH)),
    )
    ways = {deed.answer: deed.rule for deed in deeds}
    options = [Answer("call-no-more", faithful), *ways]
    if rule := ways.get((yield from choose(me.seat, "divination-turn", options, subject=faithful, held=me.faith))):
        table.then(step("divination.act", faithful))
        yield from rule()


@readings(divination.call)
def call(table: Table, cast: Cast) -> Rule[Cast | None]:
    """Censure drains his T.F. before he pays the Fervour, and may leave him too little."""
    yield from draw_to_oppose(table, cast, DRAWS_FAITH, anywhere=True)
    caster, held, bill = cast.caster, table[cast.caster].faith, divination.fervour(table, cast)
    most = {rival: min(table[rival].faith, held) for rival in opponents_of(table, cast, anywhere=True)}
    taken = yield from divination.censure(table, cast, 1, most, fervour=bill.faith, held=held)
    table.update(caster, faith=held - taken)
    if taken:
        kind = "censured" if can_pay(table, caster, bill) else "short-of-faith"
        yield from draw_more(table, caster, DRAWS_FAITH, kind, cast)
    if not can_pay(table, caster, bill):
        table.emit("event.too-little-faith", subject=caster, name=cast.power, held=table[caster].faith)
        return None
    cast = yield from divination.show_fervour(table, cast)
    dice = yield from divination.strengthen_bond(table, cast, table[caster].faith)
    return (yield from divination.divine(table, cast, invocation_test(table, cast, dice)))


@readings(divination.censured)
def censured(table: Table, cast: Cast, dice: int, points: int) -> Test:
    """Only a question of odds asks this."""
    if points:
        raise BadInput(
            tr(
                "in {edition} censure takes T.F. from the faithful, and does not change his roll",
                edition=table.edition.name,
            )
        )
    return invocation_test(table, cast, dice)


@readings(believers.new_faith)
def new_faith(table: Table, faithful: int) -> list[Term]:
    seat = table[faithful].seat
    if table.modify(Hook.TURNS_FAITH, faithful, False):
        flock, loyalty = 1 + len(believers.around(table, faithful, 1 - seat)), 0
    else:
        near = {one: table.modify(Hook.LOYALTY, one, 0) for one in (faithful, *believers.around(table, faithful, seat))}
        plain = [one for one, points in near.items() if not points]
        flock = sum([one == faithful or believers.of_his_flock(table, faithful, one) for one in plain])
        loyalty = sum(near.values())
    more = [("source.loyal", loyalty)] * bool(loyalty)
    return [believers.from_believers(table, faithful, flock), *more, *table.explain(Hook.FAITH_GAINED, faithful, 0)]


def _jolt(table: Table, faithful: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.note(faithful, JOLTED)


EFFECTS = (
    effect(
        "rule",
        "mystics",
        N_("Faithful"),
        N_(
            "Has Aspects, and calls miracles in the divination phase with the T.F. that his believers give him as it "
            "begins. One of the Griffins or of Mid-Nor may re-roll a 5 on divination tests."
        ),
        Script(_RENEWAL, believers.renew_faith),
        Script(Hook.DAMAGED, _jolt),
        Rerolls(5, on=(Stat.FAITH,), when=OfPeople(("akkylannie", "mid-nor"))),
        by_right=has_aspects,
    ),
)
