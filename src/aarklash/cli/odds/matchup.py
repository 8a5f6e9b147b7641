"""The `odds matchup` command."""

from itertools import product
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aarklash.cli.odds.terms import Plain, Rounds, Side, ToTheDeath, as_played, seat_of
from aarklash.cli.options import ArmySource, Json, Packs, army_of, ruleset_of
from aarklash.cli.output import progress, show, show_json, show_table, warn
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import decimal, tr
from aarklash.kernel.naming import named, term

if TYPE_CHECKING:
    from aarklash.cards.profiles import Profile

# More than this many columns do not fit a terminal, and go on in another table.
_COLUMNS = 8


def _told(cell: dict[str, Any]) -> str:
    return "?" if "error" in cell else decimal(f"{'' if cell['exact'] else '~'}{cell['value']:+.1f}")


def _show(rows: list["Profile"], columns: list["Profile"], cells: list[list[dict[str, Any]]]) -> None:
    for start in range(0, len(columns), _COLUMNS):
        part = slice(start, start + _COLUMNS)
        lines = [
            (f"{named(one.name)} ({one.cost})", *map(_told, row[part])) for one, row in zip(rows, cells, strict=True)
        ]
        show_table((tr("A (A.P.)"), *(f"B{n + 1}" for n in range(len(columns))[part])), lines)
    show(", ".join(f"B{n + 1} {named(one.name)} ({one.cost})" for n, one in enumerate(columns)))
    if margins := [cell["margin"] for row in cells for cell in row if "margin" in cell]:
        show(
            tr(
                "~ has too many cases to be exact, and is sampled: to within {margins:.1f} A.P., 95 times in 100.",
                margins=max(margins),
            )
        )


def matchup(
    a: ArmySource,
    b: ArmySource,
    rounds: Rounds = 1,
    to_the_death: ToTheDeath = False,
    charge: Annotated[Side | None, typer.Option(case_sensitive=False, help="Whose fighters charge.")] = None,
    plain: Plain = False,
    edition: Annotated[str | None, typer.Option(help="The edition's id. By default, A's own.")] = None,
    as_json: Json = False,
    packs: Packs = None,
) -> None:
    """Each fighter of one army in a duel with each of another, and the A.P. that he gains by it."""
    from aarklash.editions.lookup import questions_for
    from aarklash.editions.questions import Terms
    from aarklash.odds import matchups
    from aarklash.odds.subrules import Odds

    armies = army_of(a, packs), army_of(b, packs)
    rules = ruleset_of(edition or armies[0].edition, packs)
    questions, odds = questions_for(rules), Odds()
    if "matchup" not in questions.asks:
        raise questions.declined("matchup")
    terms = Terms(charger=seat_of(charge), plain=plain)
    rows, columns = ([as_played(one, rules) for one in matchups.fighters_of(army)] for army in armies)

    def cell(one: "Profile", other: "Profile") -> dict[str, Any]:
        try:
            return matchups.matchup(questions, one, other, terms, None if to_the_death else rounds, odds).as_data()
        except BadInput as error:
            warn(tr("{name} against {other}: {error}", name=one.name, other=other.name, error=error))
            return {"error": str(error)}

    found, total = list[dict[str, Any]](), len(rows) * len(columns)
    with progress(tr("Duels"), 0, total) as update:
        for pair in product(rows, columns):
            found.append(cell(*pair))
            update(len(found), total)
    cells = [found[start : start + len(columns)] for start in range(0, len(found), len(columns))]
    if as_json:
        first, second = ([{"name": one.name, "cost": one.cost} for one in side] for side in (rows, columns))
        show_json({"a": first, "b": second, "cells": cells})
        return
    _show(rows, columns, cells)
    most = max(questions.healths.values())
    shares = ", ".join(
        f"{term(health, health, 'outcome')} {loss}/{most}" for health, loss in questions.healths.items() if loss
    )
    show(
        tr(
            "Value to A, in A.P.: B's cost times the mean share of him that is lost, less the same for A ({shares}).",
            shares=shares,
        )
    )
