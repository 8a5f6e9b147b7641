"""The `odds duel` command."""

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aarklash.cards import DEFAULT_EDITION
from aarklash.cli.odds.terms import Fighter, Plain, Rounds, Side, ToTheDeath, exactly, fighter_named, percent, seat_of
from aarklash.cli.options import Edition, Json, Packs, ruleset_of
from aarklash.cli.output import show, show_json, show_table
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import decimal, tr
from aarklash.kernel.naming import term

if TYPE_CHECKING:
    from aarklash.odds.fights import Placed

Placing = Annotated[str | None, typer.Option(metavar="ATT/DEF", help="His dice in every round.", show_default=False)]


def _placement(option: str, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"\s*(\d{1,2})\s*/\s*(\d{1,2})\s*", text)):
        raise BadInput(tr('{option} takes attack and defence dice, as in 1/1, not "{text}"', option=option, text=text))
    return int(found[1]), int(found[2])


def _placed(placed: "Placed") -> dict[str, Any]:
    dice = [{"side": "ab"[seat], "dice": "/".join(map(str, way if way[2] else way[:2]))} for seat, way in placed.dice]
    return {"placing": dice, "worth": round(placed.worth, 6), "best": placed.best}


def duel(
    a: Fighter,
    b: Annotated[list[str], typer.Argument(help="His opponent, or up to four for a fray.", show_default=False)],
    rounds: Rounds = 1,
    to_the_death: ToTheDeath = False,
    first: Annotated[Side | None, typer.Option(case_sensitive=False, help="Who wins every Initiative.")] = None,
    place_a: Placing = None,
    place_b: Placing = None,
    charge: Annotated[Side | None, typer.Option(case_sensitive=False, help="Who begins by charging.")] = None,
    plain: Plain = False,
    edition: Edition = DEFAULT_EDITION,
    as_json: Json = False,
    packs: Packs = None,
) -> None:
    """The health of fighters in contact at the end of a fight, when both sides play their best."""
    from aarklash.editions.lookup import questions_for
    from aarklash.editions.questions import Terms
    from aarklash.odds.answers import outcome_of

    rules = ruleset_of(edition, packs)
    placements = (_placement("--place-a", place_a), _placement("--place-b", place_b))
    terms, questions = Terms(seat_of(first), placements, seat_of(charge), plain), questions_for(rules)
    fight = questions.fight(fighter_named(a, rules), [fighter_named(one, rules) for one in b], terms)
    outcome = outcome_of(questions, fight, None if to_the_death else rounds)
    names = ["a", "b", *(f"b{number}" for number in range(2, len(b) + 1))]
    ways = [_placed(one) for one in outcome.placements]
    if as_json:
        healths = dict(zip(names, map(exactly, outcome.healths), strict=True))
        show_json({**healths, **outcome.certainty(), "worth": round(outcome.worth, 6), "placements": ways})
        return
    rows = [(name.upper(), *map(percent, one.values())) for name, one in zip(names, outcome.healths, strict=True)]
    show_table(("", *(term(health, health.capitalize(), "outcome") for health in questions.healths)), rows)
    if outcome.samples:
        show(tr("Too many cases to be exact. These are {samples} fights by the veteran,", samples=outcome.samples))
        show(tr("with each share to within {margin:.1%} (95% interval).", margin=outcome.margin))
    if outcome.untried:
        show(
            tr(
                "Best play leaves out a further re-roll of a passed test, open in at most {untried:.1%} of them.",
                untried=outcome.untried,
            )
        )
        show(tr("With it, the worth would differ by {error:.3f} at most.", error=outcome.certainty()["error"]))
    if outcome.unsettled:
        show(
            tr(
                "Best play has not settled: a further round still changed a worth by {unsettled:.2g}.",
                unsettled=outcome.unsettled,
            )
        )
    losses = ", ".join(f"{term(health, health, 'outcome')} {loss}" for health, loss in questions.healths.items())
    show(
        tr(
            "Worth to A: {worth:+.3f}, the enemy's mean loss less his own ({losses}).",
            worth=outcome.worth,
            losses=losses,
        )
    )
    if ways:
        told = [tr(", then ").join(f"{one['side'].upper()} {one['dice']}" for one in way["placing"]) for way in ways]
        marked = [
            (text, decimal(f"{way['worth']:+.3f}"), tr("best") * way["best"])
            for text, way in zip(told, ways, strict=True)
        ]
        show_table((tr("First round's dice (attack/defence)"), tr("Worth to A"), ""), marked)
