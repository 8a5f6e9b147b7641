"""What a study has found, in one shape for the terminal, JSON, CSV, the report and the page."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from aarklash.cards.armies import Army
from aarklash.kernel.language import decimal
from aarklash.lab.bouts import lot
from aarklash.lab.intervals import Gauge, Tally
from aarklash.lab.study import Study
from aarklash.lab.wording import say

Verdict = Literal["above", "below", "even", "unclear"]
# A share of the games, with draws as half; a difference between two such shares; or A.P.
Unit = Literal["score", "change", "points"]
# On average. With fewer games against each opponent, a table of them shows only luck.
_FEWEST_EACH = 5


class Figure(Struct, frozen=True):
    """An estimate and its 95% interval. `high` is None where the games set no bound."""

    games: int
    value: float
    low: float
    high: float | None
    verdict: Verdict


class Row(Struct, frozen=True):
    id: str
    name: str
    figure: Figure
    # Plain means, by the id of their heading.
    facts: dict[str, float] = {}


class Chart(Struct, frozen=True):
    """Figures that are judged against one `mark`."""

    id: str
    title: str
    note: str
    unit: Unit
    mark: float
    rows: list[Row]


class Grid(Struct, frozen=True):
    """Scores of each row in each column. Both are listed as an id and a name."""

    id: str
    title: str
    note: str
    rows: list[tuple[str, str]]
    columns: list[tuple[str, str]]
    cells: list[list[Figure | None]]


class Reading(NamedTuple):
    """What one kind of study makes of its games."""

    answer: list[str]
    charts: list[Chart]
    grids: Sequence[Grid] = ()
    army: Army | None = None


class Findings(Struct, frozen=True):
    kind: str
    title: str
    edition: str
    bot: str
    seed: int
    finished: bool
    clear: bool
    games: int
    most_games: int
    # In sentences: how far it has got, what it found, what that rests on, and what to beware of.
    status: str
    answer: list[str]
    evidence: list[str]
    warnings: list[str]
    charts: list[Chart]
    grids: list[Grid]
    # The army that a search found, as lines to read.
    army: list[str]


def scored(scores: Iterable[str]) -> Tally:
    return {int(half_points) / 2: times for half_points, times in Counter(scores).items()}


def gained(before: Iterable[str], after: Iterable[str]) -> Tally:
    """The differences of paired games."""
    tally: dict[float, int] = {}
    for (was, now), times in Counter(zip(before, after, strict=True)).items():
        gain = (int(now) - int(was)) / 2
        tally[gain] = tally.get(gain, 0) + times
    return tally


def verdict(study: Study, tally: Tally, unit: Unit = "score", gauge: Gauge | None = None) -> Verdict:
    """Clear once the interval is on one side of the mark, or so near it that the difference does not matter."""
    gauge, near = gauge or study.gauge, min(study.within / 100, 0.49)
    mark, least = (0.5, 0.0) if unit == "score" else (0.0, -1.0)
    if not tally:
        return "unclear"
    if side := gauge.side(tally, mark, least):
        return "above" if side > 0 else "below"
    return "even" if gauge.side(tally, mark - near, least) > 0 > gauge.side(tally, mark + near, least) else "unclear"


def figure(study: Study, tally: Tally, unit: Unit = "score", gauge: Gauge | None = None) -> Figure:
    mean, low, high = (
        round(one, 4) + 0.0 for one in (gauge or study.gauge).estimate(tally, 0.0 if unit == "score" else -1.0)
    )
    return Figure(sum(tally.values()), mean, low, high, verdict(study, tally, unit, gauge))


def chart(key: str, unit: Unit, rows: list[Row], mark: float | None = None) -> Chart:
    mark = (0.5 if unit == "score" else 0.0) if mark is None else mark
    return Chart(key, say(f"title.{key}"), say(f"note.{key}"), unit, mark, rows)


def amount(value: float, unit: Unit) -> str:
    if unit == "points":
        return decimal(f"{round(value, 1):g}")
    percent = round(100 * value)
    return decimal(f"{percent:+}%" if unit == "change" and percent else f"{percent}%")


def span(one: Figure, unit: Unit) -> str:
    if one.high is None:
        return say("lab.at-least", low=amount(one.low, unit))
    return say("lab.span", low=amount(one.low, unit), high=amount(one.high, unit))


def told(message: str, one: Figure, unit: Unit, **params: object) -> str:
    return say(message, value=amount(one.value, unit), span=span(one, unit), **params)


def circumstances(study: Study, games: int) -> dict[str, dict[tuple[str, str], list[int]]]:
    """Which of the last stage's paired games had each opponent, scenario and table, once each has a few."""
    found: dict[str, dict[tuple[str, str], list[int]]] = {"opponent": {}, "scenario": {}, "table": {}}
    for game in range(games):
        drawn = lot(study, len(study.stages) - 1, game)
        rival, ground = study.opponents[drawn.opponent], study.grounds[drawn.ground]
        found["opponent"].setdefault((rival.id, rival.name), []).append(game)
        found["scenario"].setdefault((ground.scenario, ground.scenario_name), []).append(game)
        found["table"].setdefault((ground.table or "", ground.table_name), []).append(game)
    return {key: dict(sorted(parts.items())) for key, parts in found.items() if 1 < len(parts) <= games / _FEWEST_EACH}
