"""The rules reference: an entry for each effect, and the topics of `topics.toml` for the core rules."""

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import Struct, convert

from aarklash.editions.common.card_faces import caveat
from aarklash.editions.common.mystic.powers import OffersPower
from aarklash.kernel.effects import Effect
from aarklash.kernel.messages import data_files


class _Topic(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    group: str
    text: str
    chapter: int = 0
    # The ids of the messages that link here, and of the entries that this links to.
    explains: tuple[str, ...] = ()
    see: tuple[str, ...] = ()


class _Book(Struct, frozen=True, forbid_unknown_fields=True):
    topics: dict[str, _Topic]
    # The effect behind each prompt that only an ability causes.
    prompts: dict[str, str]


def _borrowed(lender: str, part: dict[str, Any]) -> list[dict[str, Any]]:
    """A file may name a `shared` one, whose topics come before its own, and give them another `chapter`."""
    if "shared" not in part:
        return []
    path = files(lender).joinpath("topics", f"{part['shared']}.toml")
    shared = tomllib.loads(path.read_text(encoding="utf-8"))
    for topic in shared["topics"].values() if "chapter" in part else ():
        topic["chapter"] = part["chapter"]
    return [shared]


@cache
def book_of(package: str, lender: str) -> _Book:
    parts = [one for part in data_files(package, "topics") for one in (*_borrowed(lender, part), part)]
    sections = {
        name: {key: one for part in parts for key, one in part.get(name, {}).items()} for name in ("topics", "prompts")
    }
    return convert(sections, _Book)


@cache
def _links(package: str, lender: str) -> dict[str, str]:
    book = book_of(package, lender)
    return {**book.prompts, **{message: key for key, topic in book.topics.items() for message in topic.explains}}


def rule_for(package: str, lender: str, message_id: str) -> str | None:
    """The id of the entry that explains a term's source or a decision's prompt."""
    section, _, key = message_id.partition(".")
    return key if section == "effect" and key else _links(package, lender).get(message_id)


def entries(
    book: _Book, effects: Sequence[Effect], chart: list[list[str]], face: Callable[[Effect], Sequence[object]]
) -> list[dict[str, Any]]:
    """The topics in the order of play, then effects by name, marks last. `see` lists related ids; one has a `table`."""
    topics = book.topics
    known = {*topics, *(effect.id for effect in effects)}
    found: list[dict[str, Any]] = [
        {
            "id": key,
            "kind": "topic",
            "name": topic.name,
            "group": topic.group,
            "chapter": topic.chapter,
            "text": topic.text.strip(),
            "see": [other for other in topic.see if other in known],
            **({"table": chart} if key == "wound-table" else {}),
        }
        for key, topic in topics.items()
    ]
    return found + [
        {
            "id": effect.id,
            "kind": effect.kind,
            "name": f"{effect.name}/X" if effect.takes_x and effect.kind != "mark" else effect.name,
            "group": effect.group,
            "chapter": effect.chapter,
            "text": effect.summary,
            **({"figures": lines} if (lines := face(effect)) else {}),
            **({"caveat": said} if (said := caveat(effect)) else {}),
            "see": [key for key, topic in topics.items() if effect.id in topic.see] + _named_by(effect, effects),
        }
        for effect in sorted(effects, key=lambda effect: (effect.kind == "mark", effect.name.casefold()))
    ]


def _named_by(effect: Effect, effects: Sequence[Effect]) -> list[str]:
    wonders = [piece.power for piece in effect.pieces if isinstance(piece, OffersPower)]
    return [other.id for other in effects if other.id in wonders] + [
        other.id
        for other in effects
        if other.name != effect.name
        and other.kind != "mark"
        and (
            other.id in [one if isinstance(one, str) else one.effect for one in effect.grants]
            or (other.name in effect.summary and re.search(rf"\b{re.escape(other.name)}\b", effect.summary))
        )
    ]
