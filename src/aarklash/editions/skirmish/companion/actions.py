"""What the players at a real table set out to do."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from aarklash.kernel.decisions import Answer

# The most opponents that fit round the largest base.
MOST_FOES = 8
MOST_MEASURES = 5000
Id = Annotated[int, Meta(ge=0, le=999)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=MOST_FOES)]


class Action(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the players set out to do, with what their miniatures show."""

    kind: Literal[
        "begin",
        "shot",
        "power",
        "assault",
        "fray",
        "activate",
        "blow",
        "end-round",
        "contact",
        "correct",
        "lift",
        "lay",
    ]
    fighter: Id = 0
    target: Id = 0
    # Those in contact: with the fighter, with the target of a shot, or with an assailant besides his target.
    others: Ids = ()
    chargers: Ids = ()
    engagers: Ids = ()
    # A marksman's routine, a power, or the effect to lift or to lay on him.
    name: Annotated[str, Meta(max_length=200)] = ""
    # The band of a shot, from 0; the length of an assault, in cm; the STR of a blow; or the X of an effect.
    figure: Annotated[int, Meta(ge=0, le=99)] = 0
    # Of the target: under cover, partly hidden, and already activated.
    cover: bool = False
    screened: bool = False
    activated: bool = False
    correction: Answer | None = None
