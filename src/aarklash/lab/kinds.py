"""The five kinds of study, and the findings of any of them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from aarklash.cards.armies import Army
from aarklash.editions.lookup import edition_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import ENGLISH, language, reading_in, tr
from aarklash.lab import changes, contributions, costing, matrix, searching
from aarklash.lab.designing import card_name, warnings_of
from aarklash.lab.findings import Findings, Reading
from aarklash.lab.study import Arm, Study
from aarklash.lab.wording import label, retold, say

_FAILURES_SHOWN = 5


class Method(NamedTuple):
    is_clear: Callable[[Study], bool]
    read: Callable[[Study], Reading]
    # The study with armies for its next games, or None if it has them.
    advance: Callable[[Study], Study | None] = lambda study: None
    most_games: Callable[[Study], int] = lambda study: sum(map(study.size, study.stages))


METHODS = {
    "matrix": Method(matrix.is_clear, matrix.read),
    "cards": Method(contributions.is_clear, contributions.read),
    "change": Method(changes.is_clear, changes.read),
    "cost": Method(costing.is_clear, costing.read, costing.advance, costing.most_games),
    "search": Method(searching.is_clear, searching.read, searching.advance, searching.most_games),
}


def most_games(study: Study) -> int:
    return METHODS[study.kind].most_games(study)


def title(study: Study) -> str:
    arms = study.stages[0].arms if study.stages else ()
    army, points = label(arms[0].name) if arms else "", study.hunt.points if study.hunt else 0
    if study.kind == "matrix" and len(arms) == 2:
        return say("heading.duel", army=army, other=label(arms[1].name))
    return say(f"heading.{study.kind}", army=army, count=len(arms), subject=label(study.subject), points=points)


def _has_figures(study: Study) -> bool:
    return bool(study.stages) and len(study.stages[0].scores) >= study.round_size(study.stages[0])


def best_army(study: Study) -> Army | None:
    """The army that leads a search's final."""
    return METHODS[study.kind].read(study).army if _has_figures(study) else None


def _state(study: Study) -> str:
    if not study.done:
        return "unfinished"
    return "clear" if _has_figures(study) and METHODS[study.kind].is_clear(study) else "unclear"


def summary(study: Study) -> dict[str, Any]:
    """A line of a list of studies."""
    facts = {"kind": study.kind, "title": title(study), "edition": study.edition, "bot": study.bot}
    return facts | {"games": study.played, "most_games": most_games(study), "state": _state(study)}


def _for_reader(study: Study) -> Study:
    def renamed(arms: tuple[Arm, ...]) -> tuple[Arm, ...]:
        return tuple(replace(one, name=label(one.name)) for one in arms)

    if language() == ENGLISH:
        return study
    return replace(
        study,
        subject=label(study.subject),
        opponents=renamed(study.opponents),
        stages=tuple(replace(one, arms=renamed(one.arms)) for one in study.stages),
        grounds=tuple(
            replace(one, scenario_name=label(one.scenario_name), table_name=label(one.table_name))
            for one in study.grounds
        ),
    )


def _warnings(study: Study) -> list[str]:
    """Those that it stored. One that today's rules still give is worded for the reader."""
    if language() == ENGLISH or not study.warnings:
        return list(study.warnings)
    try:
        with reading_in(ENGLISH):
            english = warnings_of(study)
        worded = dict(zip(english, warnings_of(study), strict=True))
    except BadInput:
        worded = {}
    return [worded.get(one, one) for one in study.warnings]


def findings(study: Study) -> Findings:
    shown = _for_reader(study)
    reading, state = METHODS[study.kind].read(shown) if _has_figures(study) else Reading([], []), _state(study)
    warnings = [*_warnings(study), *map(retold, study.failures[:_FAILURES_SHOWN])]
    if study.failures:
        warnings.append(say("lab.failures", count=len(study.failures)))
    return Findings(
        kind=study.kind,
        title=title(study),
        edition=study.edition,
        bot=study.bot,
        seed=study.seed,
        finished=study.done,
        clear=state == "clear",
        games=study.played,
        most_games=most_games(study),
        status=say(f"status.{state}", games=study.played, most=most_games(study), bot=study.bot),
        answer=reading.answer,
        evidence=_evidence(shown),
        warnings=warnings,
        charts=[one for one in reading.charts if one.rows],
        grids=list(reading.grids),
        army=_lines(reading.army) if reading.army else [],
    )


def _lines(army: Army) -> list[str]:
    if not army.units:
        return [card_name(card) for card in army.cards]
    return [tr("; ").join(card_name(army.cards[number]) for number in numbers) for _, numbers in army.by_unit()]


def _evidence(study: Study) -> list[str]:
    scenarios = ", ".join(dict.fromkeys(one.scenario_name for one in study.grounds))
    tables = ", ".join(dict.fromkeys(one.table_name for one in study.grounds))
    lists = {
        "opponents": [one.id for one in study.opponents],
        "options": list(study.options),
        "packs": [one.name for one in study.packs],
    }
    return [
        say("evidence.bot", bot=study.bot),
        say(
            "evidence.games",
            edition=edition_of(study.edition).name,
            scenarios=scenarios,
            tables=tables,
            seed=study.seed,
        ),
        *(say(f"evidence.{key}", names=", ".join(names)) for key, names in lists.items() if names),
        say("evidence.planned" if study.gauge.planned else "evidence.at-any-time"),
    ]
