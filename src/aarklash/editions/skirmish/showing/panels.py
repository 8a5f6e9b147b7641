"""What an edition adds to the page around the table. By default it adds nothing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from aarklash.editions.base import Rung
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.messages import Message, Speaker
from aarklash.kernel.readings import varies


class Panel(NamedTuple):
    """A box beside the decision. Each line may be one seat's, and `rule` is the entry that explains them."""

    title: Message
    lines: list[tuple[int | None, Message]]
    rule: str


class Title(NamedTuple):
    """A rank that the first of its `heirs` who is not out holds."""

    word: str
    heirs: list[int]


@varies
def panels(table: Table) -> list[Panel]:
    """The table holds only what the viewer may know."""
    return []


@varies
def titles(table: Table) -> list[Title]:
    return []


@varies
def phases(table: Table) -> tuple[Phase, ...]:
    """Those of a round, for a track that shows how far it has gone. Their names are the `phase` words."""
    return ()


@varies
def gauge(table: Table, fighter: int) -> int:
    """His hit points, where they are counted. With 0, his wounds are shown by name."""
    return 0


@varies
def rung(table: Table, answer: Answer) -> Rung | None:
    return None


def trappings(table: Table, speaker: Speaker, more: Sequence[Panel] = ()) -> dict[str, Any]:
    def in_words(panel: Panel) -> dict[str, Any]:
        lines = [(seat, speaker.say(line)) for seat, line in panel.lines]
        return {"title": speaker.say(panel.title), "lines": lines, "rule": panel.rule}

    return {
        "panels": list(map(in_words, (*panels(table), *more))),
        "titles": [(speaker.word(one.word), one.heirs) for one in titles(table)],
        "phases": [(one.value, speaker.word(f"phase.{one}")) for one in phases(table)],
        "gauges": [gauge(table, one.id) for one in table.state.fighters],
    }
