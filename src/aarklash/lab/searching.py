"""A search for a strong legal army. Each generation keeps its best and varies them, and the last few play a final.

The best of many is partly the luckiest, so only the final, on new seeds, gives a figure.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle
from math import ceil
from random import Random
from typing import Any

from msgspec.structs import replace

from aarklash.cards.armies import Army
from aarklash.cards.profiles import slug
from aarklash.editions.lookup import builder_for, fighters_for
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.lab.bouts import hashed
from aarklash.lab.designing import Terms, draw_up, enter, starters
from aarklash.lab.drafting import Drafter
from aarklash.lab.findings import Figure, Reading, Row, chart, circumstances, figure, scored, told, verdict
from aarklash.lab.intervals import RISK, Gauge
from aarklash.lab.study import Arm, Hunt, Stage, Study, check_size
from aarklash.lab.wording import in_english, say
from aarklash.packs import ruleset_with

_FINALISTS = 3
# Drafts for each place in a generation. A small collection makes few different armies.
_TRIES = 3


@in_english
def design(people: str, points: int | None, owned: Mapping[str, int] | None, terms: Terms, **effort: Any) -> Study:
    """`owned` counts miniatures by the id of their fighter. With None, any of the library's may be fielded."""
    opponents = enter(terms.against, terms)
    terms = terms._replace(edition=opponents[0].armies[0].edition if opponents else terms.rules.id)
    ruleset, people = ruleset_with(terms.rules.id, terms.packs), slug(people)
    builder, known = builder_for(ruleset), fighters_for(ruleset)
    peoples = {one.people for one in known.values()}
    if people not in peoples:
        raise BadInput(
            tr("{people}: the library has no such people{hint}", people=people, hint=did_you_mean(people, peoples))
        )
    if effort.get("format") not in (None, *(formats := [one.id for one in builder.formats()])):
        raise BadInput(
            tr("{format}: no such format; there are {names}", format=effort["format"], names=", ".join(formats))
        )
    counts: Mapping[str, int | None] = dict.fromkeys(known) if owned is None else owned
    stock = tuple(
        (one, counts[key]) for key, one in known.items() if counts.get(key, 0) != 0 and builder.may_join(people, one)
    )
    if not any(one.people == people for one, _ in stock):
        raise BadInput(say("search.nothing-owned", people=people))
    hunt = Hunt(people, points or builder.usual_points, stock, **effort)
    opponents = opponents or enter(starters(terms.rules.id, hunt.points), terms)
    name = next((one.name for one in builder.peoples() if one.id == people), people)
    study = draw_up("search", terms, (), tuple(opponents), hunt=hunt, subject=name)
    check_size(most_games(study))
    return study


def _hunt(study: Study) -> Hunt:
    assert study.hunt is not None
    return study.hunt


def _in_the_final(study: Study) -> bool:
    return bool(study.stages) and study.stages[-1].games is None


def most_games(study: Study) -> int:
    hunt, begun = _hunt(study), sum(map(study.size, study.stages))
    if _in_the_final(study):
        return begun
    sifting = (hunt.generations - len(study.stages)) * hunt.candidates * 2 * ceil(hunt.trial / 2)
    return begun + sifting + min(_FINALISTS, hunt.candidates) * 2 * ceil(study.games / 2)


def _ranked(study: Study) -> list[Arm]:
    """The last generation, best first. An army's score is over all its games, and drawn towards the generation's."""
    scores: dict[str, str] = {}
    for stage in study.stages:
        for arm, column in zip(stage.arms, study.columns(stage), strict=True):
            scores[arm.id] = scores.get(arm.id, "") + column
    last = study.stages[-1]
    usual, weight = sum(map(int, last.scores)) / len(last.scores), 20
    return sorted(
        last.arms, key=lambda arm: -(sum(map(int, scores[arm.id])) + weight * usual) / (len(scores[arm.id]) + weight)
    )


def _list_of(army: Army) -> frozenset[Any]:
    """The same for two armies that differ only in the order of their cards."""
    return frozenset(Counter(replace(card, unit=None) for card in army.cards).items())


@in_english
def advance(study: Study) -> Study | None:
    """The next generation or the final, once the last generation has played."""
    hunt, stages = _hunt(study), study.stages
    if _in_the_final(study) or (stages and len(stages[-1].scores) < study.size(stages[-1])):
        return None
    best = _ranked(study) if stages else []
    if len(stages) >= hunt.generations:
        return replace(study, stages=(*stages, Stage(tuple(best[:_FINALISTS]))))
    builder, rng = builder_for(ruleset_with(study.edition, study.packs)), Random(hashed(study.seed, len(stages)))
    drafter, arms = Drafter(builder, study.edition, hunt, rng), best[: ceil(hunt.candidates / 3)]
    tried = {_list_of(arm.armies[0]) for stage in stages for arm in stage.arms}
    parents = cycle([arm.armies[0] for arm in arms])
    for _ in range(_TRIES * hunt.candidates):
        if len(arms) >= hunt.candidates:
            break
        army = drafter.varied(next(parents)) if best else drafter.fresh()
        if army and _list_of(army) not in tried:
            tried.add(_list_of(army))
            name = say("search.name", people=study.subject[:150], number=len(tried))
            arms.append(Arm(str(len(tried)), name, (replace(army, name=name),), worth=builder.check(army).cost))
    if not arms:
        raise BadInput(say("search.no-army", people=study.subject, points=hunt.points))
    return replace(study, stages=(*stages, Stage(tuple(arms), hunt.trial)))


def _gauge(study: Study) -> Gauge:
    """The finalists share the risk, so that the interval of whichever wins still holds."""
    return study.gauge._replace(risk=RISK / len(study.stages[-1].arms))


def _leader(columns: list[str]) -> int:
    return max(range(len(columns)), key=lambda one: sum(map(int, columns[one])))


def is_clear(study: Study) -> bool:
    if not _in_the_final(study):
        return False
    columns = study.columns(study.stages[-1])
    return verdict(study, scored(columns[_leader(columns)]), gauge=_gauge(study)) != "unclear"


def read(study: Study) -> Reading:
    rows = [
        Row(
            str(number), say("search.generation", number=number), _generation(study, stage), {"armies": len(stage.arms)}
        )
        for number, stage in enumerate(study.stages, 1)
        if stage.games and study.columns(stage)[0]
    ]
    sifting, final = chart("generations", "score", rows), study.stages[-1]
    if not _in_the_final(study) or not (columns := study.columns(final))[0]:
        return Reading([say("search.sifting")], [sifting])
    finalists = [
        Row(arm.id, arm.name, figure(study, scored(scores), gauge=_gauge(study)), {"cost": arm.worth})
        for arm, scores in zip(final.arms, columns, strict=True)
    ]
    leader = _leader(columns)
    best, scores = finalists[leader], columns[leader]
    charts = [chart("finalists", "score", sorted(finalists, key=lambda row: -row.figure.value))]
    for key, parts in circumstances(study, len(scores)).items():
        tallies = {names: scored(scores[game] for game in games) for names, games in parts.items()}
        rows = [Row(*names, figure(study, tally, gauge=_gauge(study))) for names, tally in tallies.items()]
        charts.append(chart(f"best-by-{key}", "score", rows))
    tried = len({arm.id for stage in study.stages for arm in stage.arms})
    answer = [told(f"search.{best.figure.verdict}", best.figure, "score", name=best.name, near=study.within)]
    answer.append(say("search.tried", count=tried))
    if any((other.figure.high or 1) >= best.figure.low for other in finalists if other is not best):
        answer.append(say("search.close"))
    return Reading(answer, [*charts, sifting], army=final.arms[leader].armies[0])


def _generation(study: Study, stage: Stage) -> Figure:
    """Its armies play the same seeds, so one seed's mean score is one result."""
    games = Counter(sum(map(int, scores)) / (2 * len(scores)) for scores in zip(*study.columns(stage), strict=True))
    mean = figure(study, games, gauge=Gauge(planned=len(stage.scores) == study.size(stage)))
    return replace(mean, games=mean.games * len(stage.arms))
