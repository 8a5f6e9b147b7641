"""One pack, while it is read for one edition."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from msgspec import Struct

from aarklash.editions.common.reader import CardReader
from aarklash.editions.house_rules import HouseRules, Unplayable
from aarklash.editions.lookup import edition_ids, edition_of
from aarklash.kernel.documents import Place
from aarklash.kernel.language import tr
from aarklash.packs.files import PackFile, in_play
from aarklash.packs.phrases import Misread, Names


class Reading:
    names: Names

    def __init__(self, file: PackFile, edition: str, house: HouseRules, claimed: dict[str, str]) -> None:
        """`house` and `claimed` are shared with the other packs of the game."""
        self.file, self.book, self.house, self._claimed = file, edition_of(edition), house, claimed
        self.warnings: list[str] = []
        # The id of the effect that each card becomes.
        self.ids: dict[Place, str] = {}
        self.reader: type[CardReader] = getattr(self.book, "reader", CardReader)

    def fail(self, place: Place, cause: str) -> NoReturn:
        self.file.fail(place, cause)

    def warn(self, place: Place, cause: str) -> None:
        self.warnings.append(
            tr("{path}, at {names}: {cause}", path=self.file.path, names=".".join(map(str, place[:2])), cause=cause)
        )

    @contextmanager
    def at(self, place: Place, what: str = "") -> Iterator[None]:
        """Blame a place for words that mean nothing, or that this edition cannot play."""
        try:
            yield
        except Misread as misread:
            self.fail(place, str(misread))
        except Unplayable:
            others = [one for one in self.file.editions if one != self.book.id]
            remedy = (
                tr('give it editions = ["{others}"]', others=others[0])
                if others
                else tr("say it another way, or leave it out")
            )
            self.fail(
                place,
                tr(
                    "{edition} has no rule for {what}; {remedy}",
                    edition=self.book.name,
                    what=what or tr("this entry"),
                    remedy=remedy,
                ),
            )

    def claim(self, place: Place, what: str) -> None:
        """Two packs, or two entries, may not both define one thing."""
        if other := self._claimed.get(what):
            remedy = (
                tr("rename one") if other == self.file.pack.name else tr("rename one, or leave one of the packs out")
            )
            self.fail(place, tr('"{other}" has {what} already; {remedy}', other=other, what=what, remedy=remedy))
        self._claimed[what] = self.file.pack.name

    def text(self, written: str | dict[str, str]) -> str:
        """The text for play. Its other languages are kept beside it."""
        shown = in_play(written)
        for language, text in () if isinstance(written, str) else written.items():
            self.house.translations.setdefault(language, {})[shown] = text
        return shown

    def entries(self, section: str) -> Iterator[tuple[Place, str, dict[str, Any]]]:
        """Each table of a section that is for this edition, with its place and its key."""
        for key, table in self.file.convert(self.file.sections.get(section, {}), dict[str, Any], (section,)).items():
            place = (section, key)
            if not isinstance(table, dict):
                self.fail(
                    place,
                    tr("this is not a card; begin each with a heading, such as [{section}.my-card]", section=section),
                )
            written = self.file.convert(table.get("editions", ()), tuple[str, ...], (*place, "editions"))
            if self.book.id in (
                self.file.editions_at((*place, "editions"), written, self.file.editions) or self.file.editions
            ):
                yield place, key, table

    def overrides(self, section: str) -> Iterator[tuple[Place, dict[str, Any]]]:
        """A section for every edition of the pack, then its part for this one, as in `[costs.evo]`."""
        table = self.file.convert(self.file.sections.get(section, {}), dict[str, Any], (section,))
        self.file.editions_at((section,), tuple(key for key in table if key in edition_ids()), self.file.editions)
        yield (section,), {key: value for key, value in table.items() if key not in edition_ids()}
        place = (section, self.book.id)
        yield place, self.file.convert(table.get(self.book.id, {}), dict[str, Any], place)


def each(written: Any, place: Place) -> list[tuple[Place, Any]]:
    """One thing needs no list around it."""
    if isinstance(written, list):
        return [((*place, number), one) for number, one in enumerate(written)]
    return [] if written is None else [(place, written)]


def parts_of(whole: Any) -> Iterator[Any]:
    """A record, and every record within it."""
    if isinstance(whole, Struct):
        yield whole
        whole = [getattr(whole, field) for field in whole.__struct_fields__]
    for part in whole.values() if isinstance(whole, dict) else whole if isinstance(whole, list | tuple) else ():
        yield from parts_of(part)
