"""The Tactical Roll, and taking turns with the lead and refusals (2.2, 2.3.1, chapter 6)."""

from collections.abc import Sequence

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.rules.dice import Opposed, readied
from aarklash.editions.ragnarok.units.command import tactical_test
from aarklash.editions.ragnarok.units.measures import category_of
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Steps
from aarklash.kernel.requests import Rule

steps = Steps()
ASK, REFUSE = Answer("you-first"), Answer("refuse")
# A hook: the refusals that he adds to his camp's while he is on the table, from 0.
REFUSALS = "refusals"


def additional_orders(result: int | None, category: int) -> int:
    """The Order Attribution Table (3.1.2)."""
    return category - 1 + (0 if result is None else min(max(result - 1, 0) // 5 + 1, 5))


@steps("tactics.roll")
def tactical_roll(field: Field) -> Rule[None]:
    """On a tie the totals stand, and the dice are rolled again for the lead alone."""
    tests, scores = [], []
    for seat in (0, 1):
        if (test := tactical_test(field, seat)) is None:
            scores.append(-1)
            continue
        tests.append((yield from readied(field, test.subject, test, About(style="tactical"))))
        result = yield tests[-1]
        scores.append(result or 0)
        field.update_camp(seat, additional=additional_orders(result, category_of(field, test.subject)))
    winner = int(scores[1] > scores[0])
    if scores[0] == scores[1] and tests:
        field.emit("event.tie")
        winner = yield Opposed((tests[0], tests[1]))
    field.state.tactician = winner
    take_the_lead(field)
    field.emit("event.tactician", seat=winner)


def take_the_lead(field: Field) -> None:
    field.state.lead, field.state.asked = field.state.tactician, False


def count_refusals(field: Field, units: Sequence[int], *, afresh: bool = True) -> None:
    """Unless it is `afresh`, those used since the last count stay used."""
    for seat in (0, 1):
        heroes = [one for unit in field.standing(seat) for one in unit.members if field[one].independent]
        more = sum([field.modify(REFUSALS, one, 0) for one in heroes])
        used = 0 if afresh else field.state.camps[seat].refused
        field.update_camp(seat, refusals=max(max(units[1 - seat] - units[seat], 0) + more - used, 0), refused=used)


def whose_turn(field: Field, left: Sequence[bool]) -> tuple[int, tuple[Answer, ...]]:
    """Who must answer, given which seats have a Unit left, and how he may put it off."""
    state = field.state
    if not all(left):
        return left.index(True), ()
    if state.asked:
        return 1 - state.lead, (REFUSE,) * bool(state.camps[1 - state.lead].refusals)
    return state.lead, (ASK,)


def puts_off(field: Field, seat: int, answer: Answer) -> bool:
    """Pass the lead on as the answer requires. True if it named no Unit."""
    state = field.state
    if answer == ASK:
        state.asked = True
        field.emit("event.you-first", seat=seat)
        return True
    state.lead, state.asked = 1 - state.lead, False
    if answer == REFUSE:
        camp = state.camps[seat]
        field.update_camp(seat, refusals=camp.refusals - 1, refused=camp.refused + 1)
        field.emit("event.refuses", seat=seat, left=camp.refusals - 1)
    return answer == REFUSE
