"""TOML files that users write, with errors that name the file, the line and the cause."""

import re
import tomllib
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import Any, Literal, NoReturn, TypeVar, get_args, get_origin

import msgspec

from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import decode_text, read_text
from aarklash.kernel.language import N_, tr, translated

VERSION = 1
MOST_BYTES = 2**20
MOST_DEPTH = 20
T = TypeVar("T")
Place = tuple[str | int, ...]
_KINDS = {
    "int": N_("a whole number"),
    "float": N_("a number"),
    "str": N_("text"),
    "bool": N_("true or false"),
    "array": N_("a list"),
    "object": N_("a table"),
}


def closest(word: str, known: Iterable[str]) -> str | None:
    from rapidfuzz import fuzz, process  # slow to import, and needed only after a mistake

    close = process.extractOne(word.casefold(), sorted(known), scorer=fuzz.ratio, score_cutoff=60)
    return close[0] if close else None


def suggestion(word: str) -> str:
    return tr(' (did you mean "{close}"?)', close=word)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    return "" if (close := closest(word, known)) is None else suggestion(close)


def suggests(cause: str) -> bool:
    """Whether an error goes on to say what to do."""
    return "; " in cause or suggestion("\0").partition("\0")[0] in cause


class Document:
    def __init__(self, path: Path, data: bytes | None = None) -> None:
        """With `data`, the file has been handed over, and `path` only names it."""
        self.path = path
        text = read_text(path, MOST_BYTES) if data is None else decode_text(data, str(path), MOST_BYTES)
        # Word processors and web pages put in no-break spaces, which look like spaces and are not TOML's.
        self.text = text.replace("\xa0", " ")
        # A file copied from a forum or from the docs may keep its code fence.
        self.text = re.sub(r"(?m)^```\w*$", "", self.text)
        self._lines = self.text.split("\n")
        # tomllib's work grows with the square of a dotted key's length.
        if deep := re.search(rf"""(?m)^[ \t\[]*(?:[\w"' -]+\.){{{MOST_DEPTH}}}""", self.text):
            line = self.text.count("\n", 0, deep.start()) + 1
            raise BadInput(
                tr(
                    "{path}, line {line}: nested deeper than the limit of {limit}",
                    path=path,
                    line=line,
                    limit=MOST_DEPTH,
                )
            )
        try:
            self.data: dict[str, Any] = tomllib.loads(self.text)
        except RecursionError:
            raise BadInput(tr("{path}: nested deeper than the limit of {limit}", path=path, limit=MOST_DEPTH)) from None
        except ValueError as error:
            raise BadInput(
                tr("{path}: not valid TOML: {error}{hint}", path=path, error=error, hint=self._hint(str(error)))
            ) from None
        if self.convert(self.data.pop("version", VERSION), int, ("version",)) != VERSION:
            self.fail(
                ("version",),
                tr("this Aarklash reads version {version}; a newer one may have written the file", version=VERSION),
            )

    def convert(self, value: Any, shape: type[T], place: Place = ()) -> T:
        """Check a part of the file against a record type."""
        try:
            return msgspec.convert(value, shape, strict=False)
        except msgspec.ValidationError as error:
            cause, _, path = str(error).partition(" - at `$")
            inner = [int(index) if index else key for key, index in re.findall(r"\.([\w-]+)|\[(\d+)\]", path)]
            fields = {field.encode_name: field.type for field in _fields(shape, inner)}
            if unknown := re.match(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
                self.fail((*place, *inner, unknown[1]), tr("unknown key{hint}", hint=did_you_mean(unknown[1], fields)))
            if missing := re.match(r"Object missing required field `(.*)`", cause):
                cause = tr('the key "{missing}" is missing', missing=missing[1])
            elif cause.startswith("Invalid enum value"):
                kind = next(field.type for field in _fields(shape, inner[:-1]) if field.encode_name == inner[-1])
                choices = ", ".join(_choices(kind))
                cause = tr(
                    "{cause} is not one of {choices}", cause=cause.removeprefix("Invalid enum value "), choices=choices
                )
            else:
                cause = re.sub(
                    r"`(\w+)( \| null)?`", lambda found: translated(_KINDS.get(found[1], found[1])), _reworded(cause)
                )
            self.fail((*place, *inner), cause[0].lower() + cause[1:])

    def fail(self, place: Place, cause: str) -> NoReturn:
        line = self._line_of(place)
        key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
        where = (tr(", line {line}", line=line) if line else "") + (tr(", at {key}", key=key) if key else "")
        raise BadInput(tr("{place}: {cause}", place=f"{self.path}{where}", cause=cause))

    def _line_of(self, place: Place) -> int | None:
        """The line of the deepest part of `place` that has one to itself. tomllib keeps no positions."""
        best: tuple[int, int | None] = (0, None)
        table: Place = ()
        seen: dict[Place, int] = {}
        for number, line in enumerate(self._lines, 1):
            if header := re.match(r"\s*\[(\[?)([^][]+)\]", line):
                *outer, last = (part.strip(" \"'") for part in header[2].split("."))
                table = ()
                # A table inside a list of tables belongs to the latest of them.
                for part in outer:
                    table = (*table, part, seen[*table, part]) if (*table, part) in seen else (*table, part)
                table = (*table, last)
                if header[1]:
                    seen[table] = seen.get(table, -1) + 1
                    table = (*table, seen[table])
                here = table
            elif "=" in line:
                here = (*table, line.partition("=")[0].strip(" \t\"'"))
            else:
                continue
            if place[: len(here)] == here and len(here) > best[0]:
                best = (len(here), number)
            elif place and here[: len(place)] == place and len(place) > best[0]:
                best = (len(place), number)
        return best[1]

    def _hint(self, error: str) -> str:
        found = re.search(r"line (\d+)", error)
        line = self._lines[int(found[1]) - 1] if found else ""
        if re.search("[\u201c\u201d\u2018\u2019\u00ab]", line):
            return tr('; text goes between straight quotes (")')
        return tr("; decimals take a point, as in 12.5") if re.search(r"= *\d+,\d", line) else ""


def _reworded(cause: str) -> str:
    """msgspec's commonest complaints, for the reader."""
    if found := re.fullmatch(r"Expected (`[^`]+`), got (`[^`]+`)", cause):
        return tr("expected {wanted}, got {found}", wanted=found[1], found=found[2])
    if found := re.fullmatch(r"Expected (`[^`]+`) ([<>]=? \S+)", cause):
        return tr("expected {wanted} {bound}", wanted=found[1], bound=found[2])
    return cause


def _fields(shape: Any, path: list[str | int]) -> tuple[msgspec.structs.FieldInfo, ...]:
    """The fields of the record type that is found by following keys down from `shape`."""
    for key in [None, *(part for part in path if isinstance(part, str))]:
        if key is not None:
            shape = next((field.type for field in msgspec.structs.fields(shape) if field.encode_name == key), None)
        if (shape := _record_in(shape)) is None:
            return ()
    return msgspec.structs.fields(shape)


def _record_in(shape: Any) -> Any:
    if isinstance(shape, type) and issubclass(shape, msgspec.Struct):
        return shape
    return next(filter(None, map(_record_in, get_args(shape))), None)


def _choices(kind: Any) -> list[str]:
    """The words of an enum or of a `Literal`, wherever it stands in a type."""
    if isinstance(kind, type) and issubclass(kind, Enum):
        return list(map(str, kind))
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [word for part in get_args(kind) for word in _choices(part)]
