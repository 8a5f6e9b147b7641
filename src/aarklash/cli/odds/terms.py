"""How the `odds` commands name a fighter and a side, and write a chance."""

import re
import sys
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import typer

from aarklash.cli.output import warn
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import decimal, tr

if TYPE_CHECKING:
    from aarklash.cards.profiles import Profile
    from aarklash.editions.lookup import Rules

Fighter = Annotated[str, typer.Argument(help="An id from `library list`, or a stat line.", show_default=False)]
Rounds = Annotated[int, typer.Option(min=1, max=50)]
ToTheDeath = Annotated[bool, typer.Option("--to-the-death", help="In place of --rounds.")]
Plain = Annotated[bool, typer.Option("--plain", help="Every choice but the dice takes its default.")]


class Side(StrEnum):
    A = "a"
    B = "b"


def seat_of(side: Side | None) -> int | None:
    return None if side is None else list(Side).index(side)


def as_played(profile: "Profile", edition: "Rules") -> "Profile":
    """Without the abilities that the table does not enforce, which are warned of."""
    from aarklash.editions.lookup import fielded, knowledge_for
    from aarklash.odds.matchups import enforced_part

    fighter, left_out = enforced_part(fielded(edition, profile), knowledge_for(edition).enforces)
    if left_out:
        warn(tr("{name}: not enforced, and so left out: {names}", name=fighter.name, names=", ".join(left_out)))
    return fighter


def fighter_named(text: str, edition: "Rules") -> "Profile":
    from aarklash.cards.stat_lines import read_stat_line
    from aarklash.editions.lookup import fielded, knowledge_for
    from aarklash.kernel.hints import did_you_mean

    known = knowledge_for(edition)
    if text in known.fighters:
        return fielded(edition, known.fighters[text])
    if not re.search(r"[\s:=]", text.strip()):
        raise BadInput(
            tr(
                "{text}: no such id in `aarklash library list`{hint}",
                text=text,
                hint=did_you_mean(text, known.fighters),
            )
        )
    return read_stat_line(text, known.enforces)


def exactly(chances: Mapping[str, Fraction]) -> dict[str, str]:
    # The fractions of a long fight can have more digits than Python prints by default.
    sys.set_int_max_str_digits(0)
    return {name: str(chance) for name, chance in chances.items()}


def percent(chance: Fraction) -> str:
    return decimal(f"{float(chance):.1%}")
