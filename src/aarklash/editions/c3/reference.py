"""The rules reference: an entry for each effect, and the topics of `topics.toml` for the core rules."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import Struct, convert

from aarklash.editions.c3.card_faces import caveat, figures
from aarklash.editions.c3.mystic.invoking import Invokes
from aarklash.editions.c3.wound_table import LOCATIONS, WOUND_TABLE
from aarklash.kernel.effects import Effect
from aarklash.kernel.messages import catalogue, data_files

_PACKAGE = "aarklash.editions.c3"


class _Topic(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    group: str
    chapter: int
    text: str
    # The ids of the messages that link here, and of the entries that this links to.
    explains: tuple[str, ...] = ()
    see: tuple[str, ...] = ()


class _Book(Struct, frozen=True, forbid_unknown_fields=True):
    topics: dict[str, _Topic]
    # The effect behind each prompt that only an ability causes.
    prompts: dict[str, str]
    labels: dict[str, str]


@cache
def _book() -> _Book:
    parts = data_files(_PACKAGE, "topics")
    sections = {name: {key: one for part in parts for key, one in part.get(name, {}).items()} for name in parts[0]}
    return convert(sections, _Book)


@cache
def _links() -> dict[str, str]:
    book = _book()
    return {**book.prompts, **{message: key for key, topic in book.topics.items() for message in topic.explains}}


def rule_for(message_id: str) -> str | None:
    """The id of the entry that explains a term's source or a decision's prompt."""
    section, _, key = message_id.partition(".")
    return key if section == "effect" and key else _links().get(message_id)


def entries(effects: Sequence[Effect]) -> list[dict[str, Any]]:
    """The topics in the order of play, then effects by name, marks last. `see` lists related ids; one has a `table`."""
    topics = _book().topics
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
            **({"table": _wound_table()} if key == "wound-table" else {}),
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
            **({"figures": lines} if (lines := figures(effect)) else {}),
            **({"caveat": caveat(effect)} if effect.guesses else {}),
            "see": [key for key, topic in topics.items() if effect.id in topic.see] + _named_by(effect, effects),
        }
        for effect in sorted(effects, key=lambda effect: (effect.kind == "mark", effect.name.casefold()))
    ]


def _named_by(effect: Effect, effects: Sequence[Effect]) -> list[str]:
    wonders = [piece.power for piece in effect.pieces if isinstance(piece, Invokes)]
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


def _wound_table() -> list[list[str]]:
    """Rows of text. The first row and the first column are headings."""
    words, labels, last = catalogue(_PACKAGE), _book().labels, len(WOUND_TABLE) - 1
    faces = ("1", "2", "3", "4", "5\N{EN DASH}6")
    head = [f"{words[f'location.{place}'].capitalize()} ({face})" for place, face in zip(LOCATIONS, faces, strict=True)]
    totals = [
        labels["below"].format(total=0),
        *(f"{2 * row - 2}\N{EN DASH}{2 * row - 1}" for row in range(1, last)),
        labels["from"].format(total=2 * last - 2),
    ]
    rows = [
        [total, *(labels[harm.name.lower()] for harm in row)] for total, row in zip(totals, WOUND_TABLE, strict=True)
    ]
    return [[labels["total"], *head], *rows]
