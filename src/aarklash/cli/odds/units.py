"""The `odds fire` and `odds clash` commands."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aarklash.cli.odds.terms import Fighter, Side, as_played, exactly, fighter_named, percent, seat_of
from aarklash.cli.options import Edition, Json, Packs, grouped, ruleset_of
from aarklash.cli.output import show, show_json, show_table
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

if TYPE_CHECKING:
    from aarklash.editions.encounters import Encounter, Troop
    from aarklash.editions.lookup import Rules

_OF_UNITS = "ragnarok"
Count = Annotated[int, typer.Option(min=1, max=60, help="The Unit's Numbers.")]
Front = Annotated[int | None, typer.Option(min=1, max=60, help="Its files. By default, the usual.", show_default=False)]
_SCATTERED, _LED = "It is in scattered formation.", "One of them is its Leader."


@dataclass
class Units:
    count_a: Count = 10
    count_b: Count = 10
    front_a: Front = None
    front_b: Front = None
    scattered_a: Annotated[bool, typer.Option("--scattered-a", help=_SCATTERED)] = False
    scattered_b: Annotated[bool, typer.Option("--scattered-b", help=_SCATTERED)] = False
    leader_a: Annotated[bool, typer.Option("--leader-a", help=_LED)] = False
    leader_b: Annotated[bool, typer.Option("--leader-b", help=_LED)] = False

    def of(self, a: str, b: str, rules: "Rules") -> tuple["Troop", "Troop"]:
        from aarklash.editions.encounters import Troop

        first, second = (as_played(fighter_named(text, rules), rules) for text in (a, b))
        return (
            Troop(first, self.count_a, self.front_a, self.scattered_a, self.leader_a),
            Troop(second, self.count_b, self.front_b, self.scattered_b, self.leader_b),
        )


def _answer(encounter: "Encounter", sides: str, as_json: bool) -> None:
    from aarklash.odds.encounters import reckon
    from aarklash.web.wording import page_words

    found, data = reckon(encounter), dict[str, Any]()
    chances = {fact: found.chance(fact) for fact in encounter.facts}
    for side in sides:
        shares, mean = found.losses("ab".index(side)), found.mean("ab".index(side))
        least = list(accumulate(reversed(shares)))[::-1]
        data[side] = {"losses": _by_count(shares), "at_least": _by_count(least), "mean": round(mean, 6)}
        if not as_json:
            rows = [(str(count), percent(share), percent(least[count])) for count, share in enumerate(shares)]
            show_table((tr("Losses of {side}", side=side.upper()), tr("Chance"), tr("At least")), rows)
            show(tr("Mean: {mean:.2f}\n", mean=mean))
    if as_json:
        show_json({**data, "chances": exactly(chances), **encounter.given, **found.certainty()})
        return
    show_table(
        (tr("Outcome"), tr("Chance")),
        [(page_words()[f"odds-fact.{key}"], percent(one)) for key, one in chances.items()],
    )
    if found.samples:
        show(tr("Too many cases to be exact. These are {samples} seeded trials,", samples=found.samples))
        show(tr("with each share to within {margin:.1%} (95% interval).", margin=found.margin))


def _by_count(shares: list[Fraction]) -> dict[str, str]:
    return exactly({str(count): share for count, share in enumerate(shares)})


@grouped
def fire(
    a: Fighter,
    b: Fighter,
    far: Annotated[float, typer.Option("--range", help="In cm, between the first ranks: from 1 to 200.")],
    order: Annotated[str, typer.Option(help="fire, rapid-fire or move-and-fire.")] = "fire",
    *,
    units: Units,
    edition: Edition = _OF_UNITS,
    as_json: Json = False,
    packs: Packs = None,
) -> None:
    """The Losses that a Unit of A's fire causes in a Unit of B, and the chance that it routs."""
    from aarklash.editions.encounters import FURTHEST
    from aarklash.editions.lookup import questions_for

    rules = ruleset_of(edition, packs)
    if not 1 <= far <= FURTHEST:
        raise BadInput(tr("--range is from 1 to {furthest} cm", furthest=FURTHEST))
    encounter = questions_for(rules).fire(*units.of(a, b, rules), far, order.lower())
    if not as_json:
        difficulties = tr(" or ").join(map(str, encounter.given["difficulties"]))
        show(
            tr(
                "{marksmen} can fire, at a difficulty of {difficulties}.",
                marksmen=encounter.given["marksmen"],
                difficulties=difficulties,
            )
        )
        show(tr("Losses are taken among the {in_sight} in sight.\n", in_sight=encounter.given["in_sight"]))
    _answer(encounter, "b", as_json)


@grouped
def clash(
    a: Fighter,
    b: Fighter,
    charge: Annotated[Side | None, typer.Option(case_sensitive=False, help="Which Unit charges.")] = None,
    rounds: Annotated[int, typer.Option(min=1, max=6, help="At most. It ends when a Unit routs.")] = 1,
    *,
    units: Units,
    edition: Edition = _OF_UNITS,
    as_json: Json = False,
    packs: Packs = None,
) -> None:
    """A fray between a Unit of A and a Unit of B: their Losses, who has the advantage, and who routs."""
    from aarklash.editions.lookup import questions_for

    rules = ruleset_of(edition, packs)
    _answer(questions_for(rules).clash(*units.of(a, b, rules), seat_of(charge), rounds), "ab", as_json)
