"""The `odds` commands."""

import re
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aarklash.cards import DEFAULT_EDITION
from aarklash.cli.odds_terms import Fighter, Plain, Rounds, ToTheDeath, exactly, fighter_named, percent
from aarklash.cli.options import Edition, Json, Packs, ruleset_of
from aarklash.cli.output import show, show_json, show_table
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import decimal, tr
from aarklash.kernel.naming import term

if TYPE_CHECKING:
    from aarklash.editions.questions import Questions, Trial
    from aarklash.odds.fights import Placed

odds_app = typer.Typer(help="Exact odds, from the rules that play the game.", no_args_is_help=True)
_SIDES = "ab"
_ABILITIES = 'As printed on a card, equipment included: "Ferocious, Sword-axe".'
Dice = Annotated[int, typer.Option(min=1, max=10, help="How many are rolled. The best counts.")]
Placing = Annotated[str | None, typer.Option(metavar="ATT/DEF", help="His dice in every round.", show_default=False)]


def _abilities(text: str) -> list[str]:
    from aarklash.cards import french
    from aarklash.cards.cells import items

    if len(text) > 2000:
        raise BadInput(tr("a list of abilities is longer than the limit of 2000 characters"))
    return [french.exactly(one) for one in items(text)]


def _success(trial: "Trial", as_json: bool) -> None:
    from aarklash.odds.answers import chances_of

    chance = chances_of(trial).get("success", Fraction(0))
    if as_json:
        show_json({"success": str(chance)})
    else:
        show(tr("Success: {percent} ({chance})", percent=percent(chance), chance=chance))


def _harms(questions: "Questions", trial: "Trial", as_json: bool) -> None:
    from aarklash.odds.answers import chances_of

    found = chances_of(trial)
    chances = dict.fromkeys(questions.harms, Fraction(0)) | found
    if as_json:
        show_json({"outcomes": exactly(chances)})
        return
    shares = list(chances.values())
    rows = [
        (term(harm, harm, "outcome"), percent(shares[n]), percent(sum(shares[n:], Fraction(0))), str(shares[n]))
        for n, harm in enumerate(chances)
    ]
    show_table((tr("Outcome"), tr("Chance"), tr("Or worse"), tr("Exactly")), rows)


@odds_app.command("test")
def one_test(
    kind: Annotated[
        str, typer.Option(help="initiative, attack, defence, aim, courage, discipline, power or divination.")
    ],
    value: Annotated[int, typer.Option(min=0, max=99, help="The characteristic.")],
    difficulty: Annotated[int, typer.Option(min=-99, max=99)],
    modifier: Annotated[int, typer.Option(min=-99, max=99, help="Added to the final result.")] = 0,
    dice: Dice = 1,
    abilities: Annotated[str, typer.Option("--with", help=_ABILITIES)] = "",
    edition: Edition = DEFAULT_EDITION,
    as_json: Json = False,
    packs: Packs = None,
) -> None:
    """The chance to pass a test."""
    from aarklash.editions.lookup import questions_for

    rules = ruleset_of(edition, packs)
    _success(questions_for(rules).test(kind, value, difficulty, modifier, dice, _abilities(abilities)), as_json)


@odds_app.command()
def damage(
    strength: Annotated[int, typer.Option("--str", min=0, max=99)],
    res: Annotated[int, typer.Option(min=0, max=99)],
    attacker: Annotated[str, typer.Option(help=_ABILITIES)] = "",
    defender: Annotated[str, typer.Option(help=_ABILITIES)] = "",
    edition: Edition = DEFAULT_EDITION,
    as_json: Json = False,
    packs: Packs = None,
) -> None:
    """The outcomes of one hand-to-hand blow on an unhurt target."""
    from aarklash.editions.lookup import questions_for

    rules = ruleset_of(edition, packs)
    questions = questions_for(rules)
    _harms(questions, questions.damage(strength, res, _abilities(attacker), _abilities(defender)), as_json)


@odds_app.command()
def shot(
    marksman: Fighter,
    target: Fighter,
    far: Annotated[float, typer.Option("--range", min=1, max=400, help="In cm, from base to base.")],
    moving: Annotated[bool, typer.Option("--moving", help="The marksman also moves.")] = False,
    cover: Annotated[bool, typer.Option("--cover", help="The target has moved under cover, or dodges.")] = False,
    screened: Annotated[bool, typer.Option("--screened", help="The target is only partly visible.")] = False,
    kind: Annotated[
        str, typer.Option(help="evo: aimed, rapid, indirect, assault or reaction. c2: accurate, quick or counter.")
    ] = "",
    edition: Edition = DEFAULT_EDITION,
    as_json: Json = False,
    packs: Packs = None,
) -> None:
    """What a marksman's shots in one activation do to an unhurt target."""
    from aarklash.editions.lookup import questions_for

    rules = ruleset_of(edition, packs)
    if not 1 <= far <= 400:
        raise BadInput(tr("--range is from 1 to 400 cm"))
    questions, pair = questions_for(rules), (fighter_named(marksman, rules), fighter_named(target, rules))
    _harms(questions, questions.shot(*pair, far, moving=moving, cover=cover, screened=screened, kind=kind), as_json)


@odds_app.command()
def power(
    mystic: Fighter,
    name: Annotated[str, typer.Argument(help="A spell or a miracle.", show_default=False)],
    target: Annotated[str | None, typer.Option(help="His id or stat line. By default, the mystic's like.")] = None,
    dice: Dice = 1,
    against: Annotated[int | None, typer.Option(min=0, max=99, help="The POW that counters, or the censure.")] = None,
    x: Annotated[int | None, typer.Option(help="The figure that the mystic chooses, if the card has one.")] = None,
    edition: Edition = DEFAULT_EDITION,
    as_json: Json = False,
    packs: Packs = None,
) -> None:
    """The chance that a spell or a miracle takes effect."""
    from aarklash.editions.lookup import questions_for

    rules = ruleset_of(edition, packs)
    pair = (fighter_named(mystic, rules), fighter_named(target or mystic, rules))
    _success(questions_for(rules).power(*pair, name, dice, against, x), as_json)


def _side(option: str, text: str | None) -> int | None:
    if text is not None and text.lower() not in tuple(_SIDES):
        raise BadInput(tr('{option} takes a or b, not "{text}"', option=option, text=text))
    return None if text is None else _SIDES.index(text.lower())


def _placement(option: str, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"\s*(\d{1,2})\s*/\s*(\d{1,2})\s*", text)):
        raise BadInput(tr('{option} takes attack and defence dice, as in 1/1, not "{text}"', option=option, text=text))
    return int(found[1]), int(found[2])


def _placed(placed: "Placed") -> dict[str, Any]:
    dice = [{"side": _SIDES[seat], "dice": "/".join(map(str, way if way[2] else way[:2]))} for seat, way in placed.dice]
    return {"placing": dice, "worth": round(placed.worth, 6), "best": placed.best}


@odds_app.command()
def duel(
    a: Fighter,
    b: Annotated[list[str], typer.Argument(help="His opponent, or up to four for a fray.", show_default=False)],
    rounds: Rounds = 1,
    to_the_death: ToTheDeath = False,
    first: Annotated[str | None, typer.Option(metavar="a|b", help="Who wins every Initiative.")] = None,
    place_a: Placing = None,
    place_b: Placing = None,
    charge: Annotated[str | None, typer.Option(metavar="a|b", help="Who begins by charging.")] = None,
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
    terms, questions = (
        Terms(_side("--first", first), placements, _side("--charge", charge), plain),
        questions_for(rules),
    )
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
