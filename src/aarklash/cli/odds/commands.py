"""The `odds` commands."""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import typer

from aarklash.cards import DEFAULT_EDITION
from aarklash.cli.odds.duel import duel
from aarklash.cli.odds.matchup import matchup
from aarklash.cli.odds.terms import Fighter, exactly, fighter_named, percent
from aarklash.cli.odds.units import clash, fire
from aarklash.cli.options import Edition, Json, Packs, ruleset_of
from aarklash.cli.output import show, show_json, show_table
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.naming import term

if TYPE_CHECKING:
    from aarklash.editions.questions import Questions, Trial

odds_app = typer.Typer(help="Exact odds, from the rules that play the game.", no_args_is_help=True)
_ABILITIES = 'As printed on a card, equipment included: "Ferocious, Sword-axe".'
Dice = Annotated[int, typer.Option(min=1, max=10, help="How many are rolled. The best counts.")]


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


for _question in (duel, matchup, fire, clash):
    odds_app.command()(_question)
