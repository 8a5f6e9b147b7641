"""A pack's file: made clean, kept within limits, and blamed for its mistakes."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NoReturn, get_args

import msgspec

from aarklash.cards.profiles import slug
from aarklash.editions.lookup import edition_ids
from aarklash.kernel.documents import MOST_BYTES, VERBATIM, Document, Place
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import decode_text, read_text
from aarklash.kernel.hints import did_you_mean, suggests
from aarklash.kernel.language import tr
from aarklash.kernel.packs import Pack
from aarklash.packs import shapes

MOST_KB, MOST_NESTING, MOST_ID = 256, 12, 60
# TOML's own strings and comments, which stay as they are; then text that a word processor has put in other quotes.
_QUOTED = re.compile(
    VERBATIM + r"""|[\u201c\u201d\u201e]{3}(?P<long>.*?)(?:[\u201c\u201d]{3}|\Z)"""
    r"""|[\u201c\u201d\u201e\u00ab](?P<double>[^\n]*?)[\u201c\u201d\u00bb"]"""
    r"""(?=[ \t]*(?:$|[\]}=\#]|,[ \t]*(?:$|[\]{\#"\u201c\u201e\u00ab]|[\w-]+[ \t]*=)))"""
    r"""|[\u2018\u2019](?P<single>[^\n]*?)[\u2018\u2019](?=[ \t]*(?:$|[,\]}=\#]))"""
    r"""|[\u201c\u201d\u201e\u00ab\u2018\u2019][^\n]*""",
    re.DOTALL | re.MULTILINE,
)


def _straight(found: re.Match[str]) -> str:
    if found["long"] is not None:
        return f'"""{found["long"]}"""'
    inner = found["single"] if found["double"] is None else found["double"]
    if inner is None:
        return found[0]
    return '"{}"'.format(inner.strip(" \xa0\u202f") if found[0][0] == "\u00ab" else inner)


def in_play(text: str | dict[str, str]) -> str:
    """Of a text in several languages, the English, or else the first."""
    return text if isinstance(text, str) else text.get("en") or next(iter(text.values()))


class PackFile(Document):
    most_depth = MOST_NESTING

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        text = read_text(path, MOST_BYTES) if data is None else decode_text(data, str(path), MOST_BYTES)
        if len(text.encode()) > MOST_KB * 1024:
            raise BadInput(
                tr("{path}: larger than the limit of {limit} KB; split it into several packs", path=path, limit=MOST_KB)
            )
        super().__init__(path, _QUOTED.sub(_straight, text).encode())
        keys = [field.encode_name for field in msgspec.structs.fields(shapes.Head)]
        self.head = self.convert({key: self.data[key] for key in keys if key in self.data}, shapes.Head)
        self.sections = {key: value for key, value in self.data.items() if key not in keys}
        self.editions = self.editions_at(("editions",), self.head.editions, edition_ids())
        if not self.editions:
            self.fail(("editions",), tr("it is for no edition"))

    @classmethod
    def of(cls, pack: Pack) -> "PackFile":
        return cls(Path(f"{pack.id}.toml"), pack.text.encode(errors="replace"))

    @cached_property
    def pack(self) -> Pack:
        name = " ".join(in_play(self.head.name).split())
        return Pack(self.id_at(("name",), name), name, self.text)

    def id_at(self, place: Place, name: str) -> str:
        if not (key := slug(name)[:MOST_ID].strip("-")):
            self.fail(place, tr("a name needs a letter or a digit"))
        return key

    def editions_at(self, place: Place, written: tuple[str, ...], known: tuple[str, ...]) -> tuple[str, ...]:
        for one in written:
            if one.lower() not in known:
                hint = did_you_mean(one, known) or tr("; there are {names}", names=", ".join(known))
                self.fail(place, tr('"{one}" is not one of the editions{hint}', one=one, hint=hint))
        return tuple(dict.fromkeys(one.lower() for one in written))

    def too_deep(self) -> str:
        return tr("nested deeper than the limit of {limit}; give the inner part a card of its own", limit=MOST_NESTING)

    def fail(self, place: Place, cause: str) -> NoReturn:
        """A cause that suggests nothing gets an example of its key."""
        if not suggests(cause):
            missing = re.fullmatch(tr('the key "{missing}" is missing', missing="(.*)"), cause)
            keys = [missing[1]] if missing else [part for part in reversed(place) if isinstance(part, str)]
            key = next((one for one in keys if one in _examples()), None)
            guide = tr("; `aarklash pack schema` and docs/packs.md have every key")
            cause += (
                guide
                if key is None or cause == tr("unknown key{hint}", hint="")
                else tr("; for example, {key} = {examples}", key=key, examples=_examples()[key])
            )
        super().fail(place, cause)


@cache
def _examples() -> dict[str, str]:
    records = [one for one in vars(shapes).values() if isinstance(one, type) and issubclass(one, shapes.Keys)]
    fields = [field for record in records for field in msgspec.structs.fields(record)]
    found = {field.encode_name: next(_examples_in(field.type), None) for field in fields}
    return {key: as_written(example) for key, example in found.items() if example is not None}


def _examples_in(shape: Any) -> Iterator[Any]:
    for part in (*getattr(shape, "__metadata__", ())[::-1], *get_args(shape)):
        if isinstance(part, msgspec.Meta):
            yield from part.examples or ()
        else:
            yield from _examples_in(part)


def as_written(value: Any) -> str:
    """A value on one line of TOML."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{as_key(key)} = {as_written(one)}" for key, one in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_written, value))}]"
    return f"{value:g}" if isinstance(value, float) else msgspec.json.encode(value).decode()


def as_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else as_written(key)
