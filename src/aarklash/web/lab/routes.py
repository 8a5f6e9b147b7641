"""The Lab page's routes, which are the host's alone. They take ids and never files, and only the built-in bots."""

from typing import Annotated, Any, Literal

from fastapi import Response

from aarklash.bots import BOTS
from aarklash.cards import DEFAULT_EDITION, collection, library
from aarklash.editions.lookup import builder_for, edition_of, fighters_for
from aarklash.lab.designing import card_name
from aarklash.lab.kinds import best_army, findings
from aarklash.lab.reports import as_csv, as_html, chart_styles
from aarklash.lab.study_files import read_study
from aarklash.rooms.charter import Denied
from aarklash.web.lab.bench import Bench
from aarklash.web.lab.shapes import NewStudy, Resumption
from aarklash.web.lab.studies import design
from aarklash.web.shared.asking import ONLY_HOST, Packs, kept
from aarklash.web.shared.replies import Download, as_file
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import Word

router = routes_at("/api/lab", "lab")
TheBench = Annotated[Bench, kept("bench")]


@router.get("/charts.css", include_in_schema=False)
def styles() -> Response:
    return Response(chart_styles(), media_type="text/css")


@router.get("/choices", dependencies=[ONLY_HOST])
def choices(chosen: Packs, edition: Word = DEFAULT_EDITION) -> dict[str, Any]:
    """What a study can be set up with, besides the scenarios, tables and packs of `/api/choices`."""
    rules = chosen.rules(edition)
    armies = library.armies(more=edition_of(rules).house.fighters)[0]
    fighters, owned, builder = fighters_for(rules), collection.owned(), builder_for(rules)
    counts = {one.people: 0 for one in fighters.values()}
    for key in owned.keys() & fighters.keys():
        counts[fighters[key].people] += owned[key]
    names = {one.id: one.name for one in builder.peoples()}
    return {
        "bots": list(BOTS),
        "points": builder.usual_points,
        "cards": {
            key: [{"fighter": card.fighter.name, "name": card_name(card)} for card in army.cards]
            for key, army in armies.items()
            if army.edition == edition
        },
        "peoples": [{"id": key, "name": names.get(key, key), "owned": count} for key, count in counts.items()],
    }


@router.get("/studies", dependencies=[ONLY_HOST])
def list_studies(bench: TheBench) -> dict[str, Any]:
    """The latest first, and what is wrong with each file that is none."""
    return bench.listing()


@router.post("/studies", status_code=201, dependencies=[ONLY_HOST])
def start(new: NewStudy, bench: TheBench) -> dict[str, str]:
    """Start a study. The status is 409 while another runs."""
    return {"id": bench.start(lambda: design(new))}


@router.get("/studies/{key}", dependencies=[ONLY_HOST])
def show(key: str, bench: TheBench) -> Response:
    """Its `findings` so far, and the same `drawn` as elements, each a tag with its attributes and children."""
    return Response(bench.show(key), media_type="application/json")


@router.post("/studies/{key}/stop", status_code=204, dependencies=[ONLY_HOST])
def stop(key: str, bench: TheBench) -> None:
    bench.stop(bench.path(key).stem)


@router.post("/studies/{key}/resume", status_code=204, dependencies=[ONLY_HOST])
def resume(key: str, more: Resumption, bench: TheBench) -> None:
    bench.resume(key, more.games)


@router.delete("/studies/{key}", status_code=204, dependencies=[ONLY_HOST])
def delete(key: str, bench: TheBench) -> None:
    bench.delete(key)


@router.get("/studies/{key}/report.{form}", dependencies=[ONLY_HOST])
def report(key: str, form: Literal["csv", "html"], bench: TheBench) -> Download:
    text = (as_csv if form == "csv" else as_html)(findings(read_study(bench.path(key))))
    return as_file(text, f"{key}.{form}")


@router.post("/studies/{key}/army", status_code=201, dependencies=[ONLY_HOST])
def keep_army(key: str, bench: TheBench) -> dict[str, str]:
    """Add a search's best army to the user's."""
    if (army := best_army(read_study(bench.path(key)))) is None:
        raise Denied("no-army-yet")
    army_id, is_there = library.key_for(army)
    if not is_there:
        library.save_army(army_id, army)
    return {"id": army_id, "name": army.name}
