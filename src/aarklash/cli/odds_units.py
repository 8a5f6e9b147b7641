"""The `odds fire` and `odds clash` commands."""

from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aarklash.cli.matchup import Side
from aarklash.cli.odds import Fighter, exactly, fighter_named, percent
from aarklash.cli.options import Edition, Json, Packs, ruleset_of
from aarklash.cli.output import complain, show, show_json, show_table
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

if TYPE_CHECKING:
    from aarklash.editions.encounters import Encounter, Troop
    from aarklash.editions.lookup import Rules

_OF_UNITS = "ragnarok"
Count = Annotated[int, typer.Option(min=1, max=60, help="The Unit's Numbers.")]
Front = Annotated[int | None, typer.Option(min=1, max=60, help="Its files. By default, the usual.", show_default=False)]
_SCATTERED, _LED = "It is in scattered formation.", "One of them is its Leader."
ScatteredA = Annotated[bool, typer.Option("--scattered-a", help=_SCATTERED)]
ScatteredB = Annotated[bool, typer.Option("--scattered-b", help=_SCATTERED)]
LeaderA = Annotated[bool, typer.Option("--leader-a", help=_LED)]
LeaderB = Annotated[bool, typer.Option("--leader-b", help=_LED)]


def _troop(text: str, edition: "Rules", count: int, front: int | None, scattered: bool, led: bool) -> "Troop":
    from aarklash.editions.encounters import Troop
    from aarklash.editions.lookup import fielded, knowledge_for
    from aarklash.odds.matchups import enforced_part

    fighter, left_out = enforced_part(fielded(edition, fighter_named(text, edition)), knowledge_for(edition).enforces)
    if left_out:
        complain(
            tr("warning: {name}: not enforced, and so left out: {names}", name=fighter.name, names=", ".join(left_out))
        )
    return Troop(fighter, count, front, scattered, led)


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


def fire(
    a: Fighter,
    b: Fighter,
    far: Annotated[float, typer.Option("--range", help="In cm, between the first ranks: from 1 to 200.")],
    order: Annotated[str, typer.Option(help="fire, rapid-fire or move-and-fire.")] = "fire",
    count_a: Count = 10,
    count_b: Count = 10,
    front_a: Front = None,
    front_b: Front = None,
    scattered_a: ScatteredA = False,
    scattered_b: ScatteredB = False,
    leader_a: LeaderA = False,
    leader_b: LeaderB = False,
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
    firing = _troop(a, rules, count_a, front_a, scattered_a, leader_a)
    target = _troop(b, rules, count_b, front_b, scattered_b, leader_b)
    encounter = questions_for(rules).fire(firing, target, far, order.lower())
    if not as_json:
        difficulties = " or ".join(map(str, encounter.given["difficulties"]))
        show(
            tr(
                "{marksmen} can fire, at a difficulty of {difficulties}.",
                marksmen=encounter.given["marksmen"],
                difficulties=difficulties,
            )
        )
        show(tr("Losses are taken among the {in_sight} in sight.\n", in_sight=encounter.given["in_sight"]))
    _answer(encounter, "b", as_json)


def clash(
    a: Fighter,
    b: Fighter,
    charge: Annotated[Side | None, typer.Option(case_sensitive=False, help="Which Unit charges.")] = None,
    rounds: Annotated[int, typer.Option(min=1, max=6, help="At most. It ends when a Unit routs.")] = 1,
    count_a: Count = 10,
    count_b: Count = 10,
    front_a: Front = None,
    front_b: Front = None,
    scattered_a: ScatteredA = False,
    scattered_b: ScatteredB = False,
    leader_a: LeaderA = False,
    leader_b: LeaderB = False,
    edition: Edition = _OF_UNITS,
    as_json: Json = False,
    packs: Packs = None,
) -> None:
    """A fray between a Unit of A and a Unit of B: their Losses, who has the advantage, and who routs."""
    from aarklash.editions.lookup import questions_for

    rules = ruleset_of(edition, packs)
    first = _troop(a, rules, count_a, front_a, scattered_a, leader_a)
    second = _troop(b, rules, count_b, front_b, scattered_b, leader_b)
    charger = None if charge is None else list(Side).index(charge)
    _answer(questions_for(rules).clash(first, second, charger, rounds), "ab", as_json)
