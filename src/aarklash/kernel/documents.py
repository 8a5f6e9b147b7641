"""TOML files that users write, with errors that name the file, the line and the cause."""

import re
import tomllib
from enum import Enum
from pathlib import Path
from typing import Any, Literal, NoReturn, TypeVar, get_args, get_origin

import msgspec

from aarklash.kernel import causes
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import decode_text, read_text
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr

VERSION = 1
MOST_BYTES = 2**20
MOST_DEPTH = 20
T = TypeVar("T")
Place = tuple[str | int, ...]
# TOML's own strings and comments.
VERBATIM = r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|\'\'\'.*?(?:\'{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*'?|\#[^\n]*'''
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_DEPTH}}}")


class Newer(BadInput):
    """A file of another version, which nothing may write over."""


class Document:
    most_depth = MOST_DEPTH

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        """With `data`, the file has been handed over, and `path` only names it."""
        self.path = path
        text = read_text(path, MOST_BYTES) if data is None else decode_text(data, str(path), MOST_BYTES)
        # Word processors and web pages put in no-break spaces, which look like spaces and are not TOML's.
        self.text = text.replace("\xa0", " ")
        # A file copied from a forum or from the docs may keep its code fence.
        self.text = re.sub(r"(?m)^```\w*$", "", self.text)
        self._lines = self.text.split("\n")
        self.data = self._parsed()
        if self.convert(self.data.pop("version", VERSION), int, ("version",)) != VERSION:
            raise Newer(self._blame(("version",), newer_version()))
        self._check_nesting(self.data, ())

    def _parsed(self) -> dict[str, Any]:
        # tomllib's work grows with the square of a dotted key's length.
        if self.text.count(".") >= MOST_DEPTH:
            bare = re.sub(VERBATIM, lambda found: "_" + "\n" * found[0].count("\n"), self.text, flags=re.DOTALL)
            if deep := _LONG_KEY.search(bare):
                raise BadInput(self._at(bare.count("\n", 0, deep.start()) + 1, "", self.too_deep()))
        try:
            return tomllib.loads(self.text)
        except RecursionError:
            raise BadInput(self._at(None, "", self.too_deep())) from None
        except ValueError as error:
            found = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", str(error), re.DOTALL)
            line = found and int(found[2] or len(self.text.rstrip().split("\n")))
            cause = cause_of(found[1] if found else error) + (_hint(self._lines[line - 1]) if line else "")
            raise BadInput(self._at(line, "", tr("not valid TOML: {cause}", cause=cause))) from None

    def too_deep(self) -> str:
        return tr("nested deeper than the limit of {limit}", limit=self.most_depth)

    def _check_nesting(self, value: dict[str, Any] | list[Any], place: Place) -> None:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if len(place) >= self.most_depth:
                self.fail((*place, key), self.too_deep())
            if isinstance(inner, dict | list):
                self._check_nesting(inner, (*place, key))

    def convert(self, value: Any, shape: type[T], place: Place = ()) -> T:
        """Check a part of the file against a record type."""
        try:
            return msgspec.convert(value, shape, strict=False)
        except msgspec.ValidationError as error:
            complaint, path = causes.split(error)
            inner = [int(index) if index else key for key, index in re.findall(r"([\w-]+)|\[(\d+)\]", path)]
            keys = [part for part in inner if isinstance(part, str)]
            if unknown := re.match(r"Object contains unknown field `(.*)`", complaint, re.DOTALL):
                hint = did_you_mean(unknown[1], _fields(shape, keys))
                self.fail((*place, *inner, unknown[1]), tr("unknown key{hint}", hint=hint))
            written = complaint.removeprefix("Invalid enum value ")
            if written != complaint and keys and (choices := _choices(_fields(shape, keys[:-1]).get(keys[-1]))):
                cause = tr("{cause} is not one of {choices}", cause=written[:200], choices=", ".join(choices))
            else:
                cause = cause_of(complaint)
            self.fail((*place, *inner), cause)

    def fail(self, place: Place, cause: str) -> NoReturn:
        raise BadInput(self._blame(place, cause))

    def _blame(self, place: Place, cause: str) -> str:
        key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part[:200]}" for part in place).lstrip(".")
        return self._at(self._line_of(place), key, cause)

    def _at(self, line: int | None, key: str, cause: str) -> str:
        where = (tr(", line {line}", line=line) if line else "") + (tr(", at {key}", key=key) if key else "")
        return tr("{place}: {cause}", place=f"{self.path}{where}", cause=cause)

    def _line_of(self, place: Place) -> int | None:
        """The line of the deepest part of `place` that has one to itself. tomllib keeps no positions."""
        best: tuple[int, int | None] = (0, None)
        table: Place = ()
        seen: dict[Place, int] = {}
        for number, line in enumerate(self._lines, 1):
            if header := re.match(r"\s*\[(\[?)([^][]+)\]", line):
                *outer, last = (part.strip(" \"'") for part in header[2].split(".", MOST_DEPTH))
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


def spare_newer(path: Path) -> None:
    """Before writing over a file: raises `Newer` if it is one."""
    try:
        Document(path)
    except Newer:
        raise
    except BadInput:
        pass


def newer_version() -> str:
    return tr("this Aarklash reads version {version}; a newer one may have written the file", version=VERSION)


def _hint(line: str) -> str:
    if re.search("[\u201c\u201d\u2018\u2019\u00ab]", line):
        return tr('; text goes between straight quotes (")')
    return tr("; decimals take a point, as in 12.5") if re.search(r"= *\d+,\d", line) else ""


def _fields(shape: Any, keys: list[str]) -> dict[str, Any]:
    """The types, by key, of the record that is found by following keys down from `shape`."""
    if (record := _record_in(shape)) is None:
        return {}
    fields = {field.encode_name: field.type for field in msgspec.structs.fields(record)}
    return _fields(fields.get(keys[0]), keys[1:]) if keys else fields


def _record_in(shape: Any) -> Any:
    if isinstance(shape, type) and issubclass(shape, msgspec.Struct):
        return shape
    return next(filter(None, map(_record_in, get_args(shape))), None)


def _choices(kind: Any) -> list[str]:
    """The words of an enum or of a `Literal`, wherever it stands in a type."""
    if isinstance(kind, type) and issubclass(kind, Enum):
        return list(map(str, kind))
    if get_origin(kind) is Literal:
        return list(map(str, get_args(kind)))
    return [word for part in get_args(kind) for word in _choices(part)]
