"""A game at a real table, as the browser keeps it and as it is exported."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from aarklash.cards.armies import Army
from aarklash.cards.profiles import Names
from aarklash.editions.skirmish.companion.staging import MOST_FOES, MOST_MEASURES, Action
from aarklash.editions.skirmish.companion.stated import PLACES, Measure, Stated
from aarklash.kernel.decisions import Answer
from aarklash.kernel.errors import BadInput
from aarklash.kernel.formats import Damaged, Stamp, decoded
from aarklash.kernel.language import tr

FORMAT, VERSION = "aarklash-companion", 1
MOST_BYTES = 4 * 2**20
# The actions that can be undone, the replies within one, and the lines of the log that are kept from before those.
MOST_ACTIONS, MOST_REPLIES, MOST_LINES = 20, 1000, 600
_MOST_FIGURE, _MOST_EFFECTS, _MOST_STEPS = 999, 400, 20


class Reply(Struct, frozen=True, omit_defaults=True):
    """The answer to a decision of this kind, or what the players measured."""

    kind: str
    answer: Answer | None = None
    measures: Annotated[tuple[Measure, ...], Meta(max_length=PLACES)] = ()


class Played(Struct, frozen=True, omit_defaults=True):
    action: Action
    replies: Annotated[tuple[Reply, ...], Meta(max_length=MOST_REPLIES)] = ()

    @property
    def measured(self) -> int:
        return sum(len(reply.measures) for reply in self.replies)


class Document(Stamp, kw_only=True):
    armies: tuple[Army, Army]
    # The optional rules that the players have agreed on.
    options: Names = ()
    # The position before the first of the actions, or None before the game; and the log until then.
    checkpoint: Stated | None = None
    told: Annotated[tuple[Annotated[str, Meta(max_length=2000)], ...], Meta(max_length=MOST_LINES)] = ()
    actions: Annotated[tuple[Played, ...], Meta(max_length=MOST_ACTIONS + 1)] = ()


def new_document(armies: tuple[Army, Army], options: tuple[str, ...] = ()) -> Document:
    if armies[0].edition != armies[1].edition:
        first, second = (tr('"{name}" is for {edition}', name=army.name, edition=army.edition) for army in armies)
        raise BadInput(tr("the armies must be of one edition: {first}, and {second}", first=first, second=second))
    # An army named after its file has not been checked, and one that cannot be read back would lose the game.
    document = Document(
        format=FORMAT, version=VERSION, armies=armies, options=options, actions=(Played(Action("begin")),)
    )
    return read_document(msgspec.json.encode(document))


def read_document(data: bytes | msgspec.Raw) -> Document:
    header = decode(data, Stamp)
    if header.format != FORMAT:
        raise BadInput(
            tr('at "format": this is not a companion\'s game, which would say "{format}" there', format=FORMAT)
        )
    if header.version != VERSION:
        raise BadInput(
            tr(
                'at "version": this Aarklash reads version {version}, and the file has {header}',
                version=VERSION,
                header=header.version,
            )
        )
    document: Document = decode(data, Document)
    if document.checkpoint is not None and not is_sound(document.checkpoint):
        raise BadInput(tr('at "checkpoint": its fighters, their contacts or their reserves are out of bounds'))
    if any(one.measured > MOST_MEASURES for one in document.actions):
        raise BadInput(tr('at "actions": one has more than {limit} measures', limit=MOST_MEASURES))
    return document


def decode(data: bytes | msgspec.Raw, shape: type) -> Any:
    try:
        return decoded(bytes(data), shape)
    except Damaged as error:
        raise BadInput(tr("not a companion's game: {error}", error=error)) from None


def is_sound(state: Stated) -> bool:
    """The rules offer an option for each gem and each way to split a fray, so these figures bound their work."""
    fighters, touching = state.fighters, [one for pair in state.contacts for one in pair]
    figures = [x for one in fighters for x in (one.faith, one.wound, *one.gems, *(borne.x for borne in one.effects))]
    return (
        len(fighters) <= PLACES
        and all(one.id == place and one.seat in (0, 1) for place, one in enumerate(fighters))
        and all(len(one.effects) <= _MOST_EFFECTS and len(one.gems) in (0, 7) for one in fighters)
        and all(abs(figure) <= _MOST_FIGURE for figure in figures)
        and state.tactician in (0, 1)
        and len(touching) <= MOST_FOES * PLACES
        and all(0 <= one < len(fighters) and touching.count(one) <= MOST_FOES for one in set(touching))
        and 0 < len(state.agenda) <= _MOST_STEPS
        and len(state.remembered) + len(state.measures) <= MOST_MEASURES
    )
