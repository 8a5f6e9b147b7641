"""The miniatures that the user owns, by the id of their fighter."""

import os
from typing import Annotated

import msgspec
from msgspec import Meta, field

from aarklash.cards.shelves import LOCK
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import make_folder, read_text, write_whole
from aarklash.kernel.folders import home
from aarklash.kernel.formats import Damaged, Stamp, decoded, is_of
from aarklash.kernel.language import tr

FORMAT, VERSION = "aarklash-collection", 1
MOST_OWNED = 999
MOST_BYTES = 16 * 2**20


class _Collection(Stamp):
    owned: dict[str, Annotated[int, Meta(ge=0, le=MOST_OWNED)]] = field(default_factory=dict)


def owned() -> dict[str, int]:
    """A count outlasts its card, so that removing a source and importing it again loses nothing."""
    path = home() / "collection.json"
    if not os.path.lexists(path):
        return {}
    text = read_text(path, MOST_BYTES)
    try:
        if not is_of(text, path, FORMAT, VERSION):
            raise BadInput(tr("{path}: not a collection of miniatures", path=path))
        return {key: count for key, count in decoded(text, _Collection).owned.items() if count}
    except Damaged as error:
        raise BadInput(
            tr("{path}: damaged ({error}); correct it, or delete it to start again", path=path, error=error)
        ) from None


def own(fighter: str, count: int) -> None:
    if not 0 <= count <= MOST_OWNED:
        raise BadInput(tr("{fighter}: the number owned is from 0 to {limit}", fighter=fighter, limit=MOST_OWNED))
    with LOCK:
        counts = {key: number for key, number in (owned() | {fighter: count}).items() if number}
        make_folder(home())
        data = msgspec.json.encode(_Collection(FORMAT, VERSION, counts))
        write_whole(home() / "collection.json", msgspec.json.format(data) + b"\n")
