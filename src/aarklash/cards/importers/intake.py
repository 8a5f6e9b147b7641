"""From a user's files to the library: which reader takes each, and in what order."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from aarklash.cards import DEFAULT_EDITION, shelves
from aarklash.cards.importers import battlescribe, confede, sheets, texts, tomls
from aarklash.cards.importers.bundles import File, files_among, files_at, opened
from aarklash.cards.importers.haul import Haul, Knowledge, Skipped
from aarklash.cards.importers.keeping import Report, keep, stored
from aarklash.cards.shelves import Shelf
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

_CONFEDE = "figurine.xlsx"
_CONFEDE_TABLES = re.compile(r"(?:figurine|magie|miracle|artefact)(?:_\w+)?\.xlsx")
_BATTLESCRIBE = (".gst", ".cat", ".ros", ".xml", ".json", ".gstz", ".catz", ".rosz")
_MOST_NAMED = 20


def import_path(path: Path, knowledge: Knowledge, costs: str | None = None) -> Report:
    """Import a file, a folder or a zip. `costs` is "printed" or "other"; without it, the last choice stands."""
    files = files_at(path)
    if path.name.lower() == _CONFEDE and path.is_file():
        beside = [one for one in sorted(path.parent.glob("[!.~]*.[xX][lL][sS][xX]")) if one.name.lower() != _CONFEDE]
        whole = [*files, *files_among(beside)]
        if haul := confede.read(whole, knowledge):
            return keep(_editions_noted([haul], knowledge), costs)
    return keep(read_all(files, str(path), knowledge, costs), costs)


def import_files(files: Sequence[File], place: str, knowledge: Knowledge, costs: str | None = None) -> Report:
    """Import files that were handed over, zips included. `place` is what a message calls the lot."""
    return keep(read_all(opened(files), place, knowledge, costs), costs)


def import_text(text: str, knowledge: Knowledge) -> Report:
    """Import pasted stat lines, or a pasted list."""
    return keep(_editions_noted([texts.read_pasted(text, knowledge)], knowledge))


def _editions_noted(hauls: list[Haul], knowledge: Knowledge) -> list[Haul]:
    for haul in hauls:
        if knowledge.edition != DEFAULT_EDITION:
            haul.fighters = {
                key: replace(one, edition=one.edition or knowledge.edition) for key, one in haul.fighters.items()
            }
        haul.warnings += [
            tr(
                '{name}: the edition "{edition}" cannot be played, so the army is saved but not '
                "listed; this Aarklash plays {names}. Correct the edition and import it again",
                name=army.name,
                edition=army.edition,
                names=", ".join(knowledge.editions),
            )
            for army in haul.armies
            if army.edition not in knowledge.editions
        ]
    return hauls


def read_all(files: Sequence[File], place: str, knowledge: Knowledge, costs: str | None = None) -> list[Haul]:
    """What each reader finds. Files that none can read are named in a warning."""
    hauls: list[Haul] = []
    left = list(files)
    # The library as it will be, at the costs that will be in use.
    fighters, extras = dict(knowledge.fighters), dict(knowledge.extras)
    known, latest = knowledge._replace(fighters=fighters, extras=extras), -1

    def take(haul: Haul) -> None:
        nonlocal latest
        if haul.fighters or haul.extras:
            other = shelves.wants_other(costs) if costs else stored(haul.source).other_costs
            cards = Shelf(source=haul.source, fighters=haul.fighters, extras=haul.extras, other_costs=other).priced()
            fighters.update(cards.fighters)
            extras.update(cards.extras)
            latest = len(hauls)
        hauls.append(haul)

    if haul := confede.read(left, knowledge):
        take(haul)
        left = [file for file in left if not _CONFEDE_TABLES.fullmatch(file.name.lower())]
    scribed = [file for file in left if file.suffix in _BATTLESCRIBE or len(files) == 1 or _is_battlescribe(file)]
    if scribed and (haul := battlescribe.read(scribed, known)):
        take(haul)
        left = [file for file in left if len(files) > 1 and not _is_battlescribe(file)]
    unread, early, in_database = [], [], bool(hauls)
    # A list may name the cards that come with it, so it is read last, or again.
    for file in sorted(
        left, key=lambda file: (file.suffix == ".txt", b"[[cards]]" in file.data or b"[[units]]" in file.data)
    ):
        try:
            haul = _read_one(file, known, alone=len(files) == 1)
        except BadInput as error:
            # A repository's stray file must not keep its database out.
            if not in_database:
                raise
            hauls[0].skipped.append(Skipped(file.name, str(error)))
            continue
        if haul is None:
            unread.append(file.place)
            continue
        early += [(len(hauls), file)] if haul.armies or haul.skipped else []
        take(haul)
    for at, file in early:
        if at < latest:
            hauls[at] = _read_one(file, known, alone=False) or hauls[at]
    if not hauls:
        raise BadInput(tr("{place}: holds no cards or army that Aarklash can read", place=place))
    if unread:
        more = tr(", and {count} more", count=len(unread) - _MOST_NAMED) if len(unread) > _MOST_NAMED else ""
        hauls[0].warnings.append(
            tr("no cards or army found in {names}{more}", names=", ".join(unread[:_MOST_NAMED]), more=more)
        )
    return _editions_noted(hauls, knowledge)


def _is_battlescribe(file: File) -> bool:
    # The file in a .rosz may have any ending.
    if file.suffix in (".xml", ".json") or file.data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
        return re.search(rb"roster|catalogue|gameSystem", file.data[:2000].replace(b"\0", b"")) is not None
    return file.suffix in _BATTLESCRIBE


def _read_one(file: File, knowledge: Knowledge, *, alone: bool) -> Haul | None:
    readers = (tomls.read_file, sheets.read_file, texts.read_file)
    return next(filter(None, (read(file, knowledge, alone=alone) for read in readers)), None)
