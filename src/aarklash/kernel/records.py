"""The saved form of a game."""

from hashlib import blake2b
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType, field
from msgspec.structs import replace

from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Edition, Result
from aarklash.kernel.errors import BadInput
from aarklash.kernel.formats import Damaged, Stamp, decoded
from aarklash.kernel.language import tr
from aarklash.kernel.messages import Event
from aarklash.kernel.packs import Packs

FORMAT = "aarklash-game"
VERSION = 1
MOST_SEED_DIGITS = 100
Count = Annotated[int, Meta(ge=0)]
Face = Annotated[int, Meta(ge=1, le=6)]
Seat = Annotated[int, Meta(ge=0, le=1)]
# What changed on the table, after how many events. A game is watched from these, whatever the rules have become.
Frame = tuple[Count, dict[str, Any]]
CORRECTION = "correction"
SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """An answer or a roll, with the kind and the actor of the request that it replied to."""

    kind: str
    seat: Seat
    reply: Answer | tuple[Face, ...]


class Checkpoint(Struct, Generic[StateT], frozen=True, gc=False):
    """The position before the step under way, and how much of each list came before it."""

    state: StateT
    answers: Count
    rolls: Count
    events: Count
    frames: Count = 0


class Header(Stamp):
    edition: str = ""
    # Left out of a game that has none.
    packs: Packs | UnsetType = UNSET


class Record(Header, Generic[SetupT, StateT], kw_only=True):
    # A string, since JavaScript would round a number of 128 bits.
    seed: Annotated[str, Meta(pattern=rf"^-?[0-9]{{1,{MOST_SEED_DIGITS}}}$")]
    setup: SetupT
    result: Result | None
    answered: tuple[Count, Count]
    checkpoint: Checkpoint[StateT]
    answers: list[Entry]
    events: list[Event] | None
    frames: list[Frame] = field(default_factory=list)
    # The seats whose players roll real dice.
    own_dice: tuple[Seat, ...] = ()
    # Made for one viewer from an unfinished game: it has no secrets, and so cannot go on.
    watch_only: bool = False
    # Once decoded, it is empty unless the position is just as it was saved.
    checksum: str = ""


class _Position(Struct):
    """All that the checksum covers, as it is written."""

    setup: Raw
    checkpoint: Raw
    edition: str = ""
    packs: Packs | UnsetType = UNSET

    def checksum(self) -> str:
        return blake2b(msgspec.json.encode(self), digest_size=8).hexdigest()


def encode(record: Record[Any, Any]) -> bytes:
    setup, checkpoint = Raw(msgspec.json.encode(record.setup)), Raw(msgspec.json.encode(record.checkpoint))
    checksum = _Position(setup, checkpoint, record.edition, record.packs).checksum()
    return msgspec.json.encode(replace(record, setup=setup, checkpoint=checkpoint, checksum=checksum))


def header_of(text: str) -> Header:
    """The edition and the packs that a record names, once its format and version are known to be readable."""
    stamp = _decode(text, Stamp)
    if stamp.format != FORMAT:
        raise BadInput(tr('at "format": this is not a saved game, which would say "{format}" there', format=FORMAT))
    if stamp.version > VERSION:
        raise BadInput(
            tr(
                'at "version": a newer Aarklash saved it (format {version}; this one reads {ours})',
                version=stamp.version,
                ours=VERSION,
            )
        )
    if stamp.version < 1:
        raise BadInput(tr('at "version": there is no format {version}', version=stamp.version))
    return _decode(text, Header)


def decode(text: str, edition: Edition) -> Record[Any, Any]:
    shape: Any = Record
    record: Record[Any, Any] = _decode(text, shape[edition.setup_type, edition.state_type])
    if record.checkpoint.answers > len(record.answers):
        raise BadInput(
            tr(
                'at "answers": there are {count}, and the checkpoint follows {answers}',
                count=len(record.answers),
                answers=record.checkpoint.answers,
            )
        )
    if record.checksum and record.checksum != _decode(text, _Position).checksum():
        record.checksum = ""
    return record


def _decode(text: str, shape: type[SetupT]) -> SetupT:
    try:
        return decoded(text, shape)
    except Damaged as cause:
        raise BadInput(tr("not a saved game: {cause}", cause=cause)) from None
