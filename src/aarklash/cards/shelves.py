"""The cards that a user has imported or made: one file in the data folder for each source."""

from pathlib import Path
from threading import RLock
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile, slug
from aarklash.kernel import formats
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import delete_file, make_folder, read_text, write_whole
from aarklash.kernel.folders import home
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr

FORMAT, VERSION = "aarklash-shelf", 1
# The sources of the cards that ship with the project, and of those made in the card editor.
STARTER, OWN = "starter", "own"
MOST_BYTES = 64 * 2**20
# Held from reading a shelf to storing it again, since the server answers in threads.
LOCK = RLock()


class Damaged(BadInput):
    """A shelf that importing its source again may replace."""


class Shelf(Struct, kw_only=True):
    """Ids begin with the source and a slash, so that no two shelves share one."""

    format: str = FORMAT
    version: int = VERSION
    source: str
    title: str = ""
    fighters: dict[str, Profile] = {}
    extras: dict[str, Extra] = {}
    # Whether each card's `other_cost` is the one to use.
    other_costs: bool = False

    @property
    def has_other_costs(self) -> bool:
        return any(one.other_cost for one in self.fighters.values()) or any(
            one.other_cost for one in self.extras.values()
        )

    def priced(self) -> "Shelf":
        """With the two costs of each card exchanged, if the user has chosen the other."""
        if not self.other_costs:
            return self

        def swapped(cards: dict[str, Any]) -> dict[str, Any]:
            return {
                key: replace(one, cost=one.other_cost, other_cost=one.cost) if one.other_cost else one
                for key, one in cards.items()
            }

        return replace(self, fighters=swapped(self.fighters), extras=swapped(self.extras), other_costs=False)


# Each shelf as it was last read, with what tells that its file has changed since.
_held: dict[Path, tuple[tuple[int, int, int], Shelf]] = {}


def card_id(source: str, name: str) -> str:
    return f"{source}/{slug(name)[:90] or 'card'}"


def path_of(source: str) -> Path:
    if not source or source != slug(source) or source == STARTER or len(source) > 100:
        raise BadInput(tr('"{source}" cannot name a source of cards', source=source))
    return home() / "library" / f"{source}.json"


def _read(path: Path) -> Shelf:
    try:
        text = read_text(path, MOST_BYTES)
    except BadInput as error:
        raise Damaged(tr("{error}; import its source again", error=error)) from None
    try:
        if not formats.is_of(text, path, FORMAT, VERSION):
            raise BadInput(tr("{path}: not a file of the card library", path=path))
        return replace(formats.decoded(text, Shelf), source=path.stem)
    except formats.Damaged as error:
        raise Damaged(
            tr("{path}: damaged ({error}); restore it from a backup, or delete it", path=path, error=error)
        ) from None


def shelf(source: str) -> Shelf | None:
    """A source's cards as they are stored. It is shared, so change only a copy."""
    path = path_of(source)
    try:
        facts = path.stat()
    except OSError:
        _held.pop(path, None)
        return None
    stamp, held = (facts.st_mtime_ns, facts.st_size, facts.st_ino), _held.get(path)
    if held is None or held[0] != stamp:
        held = _held[path] = stamp, _read(path)
    return held[1]


def _paths() -> list[Path]:
    return sorted((home() / "library").glob("[!.]*.json"), key=str)


def shelves() -> tuple[list[Shelf], list[str]]:
    """The shelves that can be read, and what is wrong with each of the others."""
    found: list[Shelf] = []
    errors = []
    for path in _paths():
        try:
            found += filter(None, [shelf(path.stem)])
        except BadInput as error:
            errors.append(str(error))
    return found, errors


def damaged() -> list[str]:
    """The sources whose shelves are damaged. One that a newer Aarklash wrote is not."""
    found = []
    for path in _paths():
        try:
            shelf(path.stem)
        except BadInput as error:
            found += [path.stem] * isinstance(error, Damaged)
    return found


def put_away(cards: Shelf) -> None:
    """Store a shelf whole, in place of any from the same source."""
    path, data = path_of(cards.source), msgspec.json.encode(cards)
    try:
        # A card that was built in code has not met its limits yet.
        formats.decoded(data, Shelf)
    except formats.Damaged as error:
        raise BadInput(f"{cards.source}: {error}") from None
    if len(data) > MOST_BYTES:
        raise BadInput(
            tr("{source}: larger than the limit of {limit} MB", source=cards.source, limit=MOST_BYTES // 2**20)
        )
    make_folder(path.parent)
    write_whole(path, data)


def wants_other(costs: str) -> bool:
    if costs not in ("printed", "other"):
        raise BadInput(tr('costs are "printed" or "other", not "{costs}"', costs=costs))
    return costs == "other"


def choose_costs(source: str, costs: str) -> None:
    """Use a source's "printed" costs, or its "other" ones."""
    with LOCK:
        cards = None if slug(source) == STARTER else shelf(slug(source))
        if cards is None and slug(source) != STARTER:
            raise _unknown(source)
        if wants_other(costs) and not (cards and cards.has_other_costs):
            raise BadInput(tr("{source}: its cards have only their printed costs", source=source))
        if cards:
            put_away(replace(cards, other_costs=wants_other(costs)))


def _unknown(source: str) -> BadInput:
    return BadInput(
        tr(
            "{source}: no such source in the library{hint}",
            source=source,
            hint=did_you_mean(source, (one.source for one in shelves()[0])),
        )
    )


def remove(source: str) -> None:
    """Saved armies keep their own copies of its cards."""
    if slug(source) == STARTER:
        raise BadInput(tr("{source}: the starter cards come with Aarklash, and cannot be removed", source=source))
    if not delete_file(path := path_of(slug(source))):
        raise _unknown(source)
    _held.pop(path, None)
