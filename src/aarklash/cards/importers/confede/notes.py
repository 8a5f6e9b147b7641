"""The rows of the database, and what the report says of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from aarklash.cards.french import tidy
from aarklash.cards.importers.haul import Haul, Skipped
from aarklash.kernel.causes import located
from aarklash.kernel.language import tr

T = TypeVar("T")
# A warning names this many cards, and gives only the rows of the rest.
_NAMED = 6


@dataclass(frozen=True, eq=False)
class Row:
    file: str
    line: int
    cells: dict[str, str]

    @property
    def name(self) -> str:
        return self.text("nom")

    def text(self, column: str) -> str:
        return tidy(self.cells.get(column, ""))

    def length(self, column: str) -> float:
        text = self.text(column)
        if text.isdecimal() and len(text) < 10:
            return float(text)
        if text in ("", "-"):
            return 0.0
        if not re.fullmatch(r"\d{1,9}([.,]\d+)?", digits := text.replace(" ", "")):
            raise ValueError(
                tr('{column} is "{text}", which is not a number of 0 or more', column=column, text=text[:40])
            )
        return float(digits.replace(",", "."))

    def number(self, column: str) -> int:
        if not (value := self.length(column)).is_integer():
            raise ValueError(
                tr('{column} is "{text}", which is not a whole number', column=column, text=self.text(column)[:40])
            )
        return int(value)

    def key(self, column: str = "index") -> str:
        """What one table calls a row of another."""
        cell = self.cells.get(column, "")
        return cell if cell.isdecimal() else re.sub(r"[.,]0+$", "", tidy(cell).replace(" ", ""))


class Notes:
    """Gathers one warning for each kind of guess, so that a thousand cards do not make a thousand lines."""

    def __init__(self, haul: Haul) -> None:
        self.haul = haul
        self._guesses: dict[tuple[str, str], set[Row]] = defaultdict(set)
        self._unmapped: dict[tuple[str, str], list[Row]] = defaultdict(list)
        self.mentions: Counter[bool] = Counter()

    def warn(self, warning: str) -> None:
        self.haul.warnings.append(warning)

    def guess(self, row: Row, what: str) -> None:
        self._guesses[row.file, what].add(row)

    def unmapped(self, row: Row, name: str) -> None:
        self._unmapped[row.file, name.capitalize()].append(row)

    @contextmanager
    def reading(self, row: Row) -> Iterator[None]:
        """A row that cannot make a card is skipped."""
        try:
            yield
        except ValueError as error:
            self.haul.skipped.append(
                Skipped(
                    row.name[:200] or tr("(no name)"),
                    tr("{file}, row {line}: {error}", file=row.file, line=row.line, error=error),
                )
            )

    def finish(self) -> None:
        if total := self.mentions.total():
            self.warn(
                tr(
                    "{mentions} of the {total} printed {total:ability|abilities} {mentions:is|are} enforced; "
                    "the rest stay as text",
                    mentions=self.mentions[True],
                    total=total,
                )
            )
        for (file, name), rows in sorted(self._unmapped.items(), key=lambda one: (-len(one[1]), one[0])):
            self.warn(
                tr(
                    '{file}: unmapped ability "{name}" ({count}), kept as text: {places}',
                    file=file,
                    name=name,
                    count=len(rows),
                    places=_places(rows),
                )
            )
        for (file, what), guessed in sorted(self._guesses.items()):
            rows = sorted(guessed, key=lambda row: row.line)
            self.warn(f"{file}: {what} ({len(rows)}): {_places(rows)}")


def checked(card: T) -> T:
    """A record that is built in code has not met its limits yet."""
    try:
        return msgspec.json.decode(msgspec.json.encode(card), type=type(card))
    except (msgspec.DecodeError, OverflowError) as error:
        place, cause = located(error)
        raise ValueError(tr("{place} is out of bounds: {cause}", place=place or tr("the card"), cause=cause)) from None


def _places(rows: list[Row]) -> str:
    named = [
        tr("{name} (row {line})", name=row.name[:60], line=row.line) if row.name else tr("row {line}", line=row.line)
        for row in rows[:_NAMED]
    ]
    runs: list[list[int]] = []
    for row in rows[_NAMED:]:
        if runs and runs[-1][1] == row.line - 1:
            runs[-1][1] = row.line
        else:
            runs.append([row.line, row.line])
    rest = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
    return tr("; ").join(named) + (tr("; and rows {rest}", rest=rest) if rest else "")
