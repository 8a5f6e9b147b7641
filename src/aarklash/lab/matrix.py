"""Each army against each of the others."""

from collections.abc import Sequence

from aarklash.cards import DEFAULT_EDITION
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.lab.bouts import lot
from aarklash.lab.designing import Terms, draw_up, enter, starters
from aarklash.lab.findings import Grid, Reading, Row, chart, figure, scored, told, verdict
from aarklash.lab.study import Study
from aarklash.lab.wording import in_english, say

_TURNED = str.maketrans("02", "20")


@in_english
def design(armies: Sequence[str], terms: Terms, points: int | None = None) -> Study:
    """With no armies, it takes the edition's starter armies of so many A.P."""
    if armies and points:
        raise BadInput(tr("--points chooses among the starter armies, so give it or a list of armies, and not both"))
    arms = enter(armies or starters(terms.edition or DEFAULT_EDITION, points, exactly=True), terms)
    if len(arms) < 2:
        raise BadInput(tr("a matrix needs at least two different armies"))
    return draw_up("matrix", terms._replace(edition=arms[0].armies[0].edition), arms)


def _meetings(study: Study) -> list[dict[int, str]]:
    """Each army's scores against each other army."""
    stage = study.stages[0]
    found: list[dict[int, str]] = [{} for _ in stage.arms]
    for (one, other), scores in zip(study.slots(stage), study.columns(stage), strict=True):
        found[one][other], found[other][one] = scores, scores.translate(_TURNED)
    return found


def is_clear(study: Study) -> bool:
    return all(verdict(study, scored("".join(met.values()))) != "unclear" for met in _meetings(study))


def _by_ground(study: Study) -> dict[str, dict[tuple[str, str], list[list[str]]]]:
    """For each scenario and each table, each army's scores there."""
    stage = study.stages[0]
    places = [((one.scenario, one.scenario_name), (one.table or "", one.table_name)) for one in study.grounds]
    scenarios, tables = ({place[part]: [list[str]() for _ in stage.arms] for place in places} for part in (0, 1))
    if len(places) > 1:
        for slot, ((one, other), scores) in enumerate(zip(study.slots(stage), study.columns(stage), strict=True)):
            for game, (score, turned) in enumerate(zip(scores, scores.translate(_TURNED), strict=True)):
                scenario, table = places[lot(study, 0, game, slot).ground]
                for lists in (scenarios[scenario], tables[table]):
                    lists[one].append(score)
                    lists[other].append(turned)
    return {key: found for key, found in (("scenarios", scenarios), ("tables", tables)) if len(found) > 1}


def read(study: Study) -> Reading:
    arms, meetings = study.stages[0].arms, _meetings(study)
    totals = [figure(study, scored("".join(met.values()))) for met in meetings]
    order = sorted(range(len(arms)), key=lambda one: -totals[one].value)
    names, rows = (
        [(arms[one].id, arms[one].name) for one in order],
        [Row(arms[n].id, arms[n].name, totals[n]) for n in order],
    )

    def grid(key: str, columns: list[tuple[str, str]], scores: Sequence[Sequence[Sequence[str]]]) -> Grid:
        cells = [[figure(study, scored(some)) if some else None for some in line] for line in scores]
        return Grid(key, say(f"title.{key}"), say(f"note.{key}"), names, columns, cells)

    grids = [grid("pairs", names, [[meetings[one].get(other, "") for other in order] for one in order])]
    for key, found in _by_ground(study).items():
        grids.append(grid(key, list(found), [[lists[one] for lists in found.values()] for one in order]))
    return Reading(_answer(study, rows), [chart("field", "score", rows)], grids)


def _answer(study: Study, rows: list[Row]) -> list[str]:
    if len(rows) == 2:
        best = rows[0].figure
        return [told(f"duel.{best.verdict}", best, "score", name=rows[0].name, other=rows[1].name, near=study.within)]
    named = {key: [row.name for row in rows if row.figure.verdict == key] for key in ("above", "below", "even")}
    answer = [say(f"field.{key}", names=", ".join(names), near=study.within) for key, names in named.items() if names]
    unclear = sum(row.figure.verdict == "unclear" for row in rows)
    if not answer:
        return [say("field.all-unclear")]
    return answer + [say("field.unclear", count=unclear, all=len(rows))] * bool(unclear)
