"""Putting all that an import found in the library, or nothing, and reporting it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from aarklash.cards import library, shelves
from aarklash.cards.armies import Army
from aarklash.cards.army_files import army_as_data
from aarklash.cards.importers.haul import Haul, Skipped
from aarklash.cards.shelves import Shelf
from aarklash.kernel.files import UNREAD, failing, write_whole
from aarklash.kernel.language import tr


@dataclass
class Report:
    """`imported`, `added`, `changed`, `unchanged` and `removed` count fighters. `source` is the first of `sources`."""

    source: str = ""
    sources: list[str] = field(default_factory=list)
    imported: int = 0
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0
    extras: int = 0
    armies: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def as_data(self) -> dict[str, Any]:
        return asdict(self) | {"skipped": [one._asdict() for one in self.skipped]}


def stored(source: str) -> Shelf:
    try:
        return shelves.shelf(source) or Shelf(source=source)
    except shelves.Damaged:
        return Shelf(source=source)


def keep(hauls: Sequence[Haul], costs: str | None = None) -> Report:
    """Store every shelf and army of these hauls, or none."""
    other = None if costs is None else shelves.wants_other(costs)
    report = Report()
    for haul in hauls:
        report.skipped += haul.skipped
        report.warnings += haul.warnings
    with shelves.LOCK, _all_or_nothing() as before:
        for haul in _by_source(hauls):
            if haul.fighters or haul.extras:
                _remember(before, shelves.path_of(haul.source))
                shelves.put_away(_shelf(haul, other, report))
                report.sources.append(haul.source)
        if armies := [army for haul in hauls for army in haul.armies]:
            report.armies = list(_saved(armies, before))
    report.source = next(iter(report.sources), hauls[0].source if hauls else "")
    return report


def _by_source(hauls: Sequence[Haul]) -> list[Haul]:
    """Files of the same name share a shelf."""
    merged: dict[str, Haul] = {}
    for haul in hauls:
        if haul.source not in merged:
            merged[haul.source] = Haul(haul.source, haul.title, dict(haul.fighters), dict(haul.extras), adds=haul.adds)
            continue
        first = merged[haul.source]
        for key, card in haul.cards():
            if card not in (first.fighters.get(key), first.extras.get(key)):
                first.add(card, key.partition("/")[2])
    return list(merged.values())


def _shelf(haul: Haul, other: bool | None, report: Report) -> Shelf:
    old = stored(haul.source)
    new = Shelf(source=haul.source, title=haul.title, fighters=haul.fighters, extras=haul.extras)
    if haul.adds:
        new = replace(new, fighters=old.fighters | new.fighters, extras=old.extras | new.extras)
    same = sum(old.fighters.get(key) == one for key, one in haul.fighters.items())
    added = len(haul.fighters.keys() - old.fighters.keys())
    report.imported += len(haul.fighters)
    report.added += added
    report.unchanged += same
    report.changed += len(haul.fighters) - same - added
    report.removed += len(old.fighters.keys() - new.fighters.keys())
    report.extras += len(haul.extras)
    gone = [one.name for key, one in old.fighters.items() if key not in new.fighters]
    if gone := gone + [one.name for key, one in old.extras.items() if key not in new.extras]:
        report.warnings.append(
            tr("{source}: no longer in this source, so removed: {names}", source=haul.source, names=", ".join(gone))
        )
    if other and not new.has_other_costs:
        report.warnings.append(tr("{source}: has no other costs, so the printed ones stand", source=haul.source))
    return replace(new, other_costs=old.other_costs if other is None else other)


def _saved(armies: Sequence[Army], before: dict[Path, bytes | None]) -> Iterator[str]:
    filing, ids = library.Filing(), library.ids()
    for army in armies:
        key, path = filing.key_for(army)
        if path:
            _remember(before, path)
            library.write_army(path, army_as_data(army, ids))
        yield key


def _remember(before: dict[Path, bytes | None], path: Path) -> None:
    with failing(UNREAD, path):
        before[path] = path.read_bytes() if path.is_file() else None


@contextmanager
def _all_or_nothing() -> Iterator[dict[Path, bytes | None]]:
    """After a failure, each file that was remembered is put back as it was."""
    before: dict[Path, bytes | None] = {}
    try:
        yield before
    except BaseException:
        for path, data in before.items():
            if data is not None and path.read_bytes() != data:
                write_whole(path, data)
            elif data is None and path.is_file():
                path.unlink()
        raise
