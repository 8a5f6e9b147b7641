"""A pack's scenarios, and its scenario cards for Incarnation."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from aarklash.cards.armies import Points
from aarklash.cards.profiles import Name, slug
from aarklash.editions.house_rules import PackScenario
from aarklash.editions.skirmish.incarnation import terms
from aarklash.editions.skirmish.incarnation.goals import SITES
from aarklash.editions.skirmish.incarnation.starting import scenario_cards
from aarklash.editions.skirmish.scenario_files import ScenarioFile, problems
from aarklash.kernel.documents import Place
from aarklash.kernel.effects import Effect
from aarklash.kernel.language import tr
from aarklash.packs import shapes
from aarklash.packs.experience import require_a_skirmish
from aarklash.packs.reading import Reading
from aarklash.packs.shapes import Keys, said
from aarklash.packs.slots import pick

_TAKE_AN_AMOUNT = {"slaughter": 100, "survive": 100, "escape": 100, "burn": SITES, "vigil": 20}


class Ending(Keys):
    text: shapes.Text = ""
    bonus: terms.Bonus = terms.Bonus()


class ScenarioCard(shapes.Entry, kw_only=True):
    """One side's mission."""

    history: shapes.Text = ""
    objective: Annotated[terms.Goal, said("Its kind, amount, where and hero.", {"kind": "slaughter", "amount": 50})]
    duration: Annotated[Annotated[int, Meta(ge=1, le=20)] | Literal["infinite"], said("In rounds.", 3)] = "infinite"
    deployment: Annotated[terms.Deployment, said("One of the six ways.", "battle")] = "battle"
    points: Points = 300
    resurrection: Annotated[int, Meta(ge=1, le=7), said("The least die, after a Victory.", 5)] = 5
    victory: Ending | None = None
    defeat: Ending | None = None
    act: Literal[1, 2, 3] = 2
    table: Annotated[Name | None, said("The table that suits it.", "black-fen")] = None
    against: Annotated[Name | None, said("The card that the enemy usually plays.", "no-quarter")] = None
    personality: Annotated[Name | None, said("One who must be in the army.", "Fen witch")] = None


def read_scenarios(reading: Reading) -> None:
    book, cards = reading.book.scenarios(), reading.book.scenario_cards()
    whole = {key: one for key, one in book.items() if key not in cards}
    for place, key, table in reading.entries("scenarios"):
        card = reading.file.convert(table, shapes.Scenario, place)
        key, name, summary = reading.file.id_at(place, key), reading.text(card.name or key), reading.text(card.text)
        if key in book:
            reading.fail(
                place,
                tr(
                    '{edition} has "{book}" already; give this one another heading',
                    edition=reading.book.name,
                    book=book[key][0],
                ),
            )
        reading.claim(place, tr('the scenario "{key}"', key=key))
        if card.based_on is not None:
            if more := table.keys() & {"victory", "deployment", "objectives"}:
                reading.fail((*place, min(more)), tr("it does not go with based-on; that takes only rounds"))
            with reading.at((*place, "based-on")):
                base = pick({one: key for key, (title, _) in whole.items() for one in (title, key)}, card.based_on)
            reading.house.scenarios[key] = PackScenario(name, summary, base, card.rounds)
            continue
        if not reading.book.takes_files:
            remedy = tr('write based-on = "{next}", with its rounds', next=next(iter(book.values()))[0])
            reading.fail(
                place,
                tr(
                    "{edition} has only its book's deployments and objectives; {remedy}",
                    edition=reading.book.name,
                    remedy=remedy,
                ),
            )
        laid_out = {field: getattr(card, field) for field in ("rounds", "victory", "deployment", "objectives")}
        file = ScenarioFile(name=name, summary=summary, **laid_out)
        for at, cause in problems(file):
            reading.fail((*place, *at), tr("{cause}; docs/editor.md shows a scenario's zones", cause=cause))
        reading.house.scenarios[key] = PackScenario(name, summary, file=file)


def _vet(reading: Reading, card: ScenarioCard, place: Place, known: set[str]) -> None:
    goal, most = card.objective, _TAKE_AN_AMOUNT.get(card.objective.kind, 0)
    if goal.amount > most:
        remedy = tr("its amount is at most {most}", most=most) if most else tr("it takes no amount")
        reading.fail((*place, "objective"), tr('for "{kind}", {remedy}', kind=goal.kind, remedy=remedy))
    if not goal.amount and goal.kind == "slaughter":
        reading.fail((*place, "objective"), tr("say how much of the enemy, in per cent; add amount = 50"))
    if card.against:
        with reading.at((*place, "against")):
            pick({one: one for one in sorted(known)}, slug(card.against))
    if card.table and card.table not in reading.book.tables():
        reading.warn(
            place,
            tr('{name} has no table "{table}", so the players choose one', name=reading.book.name, table=card.table),
        )


def read_scenario_cards(reading: Reading) -> None:
    def denouement(written: Ending | None) -> terms.Denouement:
        return terms.Denouement(text=reading.text(written.text), bonus=written.bonus) if written else terms.Denouement()

    entries, taken = list(reading.entries("scenario-cards")), {one.id: one.name for one in reading.book.effects}
    earlier = [key for key, one in reading.house.effects.items() if one.kind == "scenario"]
    known = {*scenario_cards(reading.book), *earlier, *(slug(key) for _, key, _ in entries)}
    for place, heading, table in entries:
        require_a_skirmish(reading, place)
        card, key = reading.file.convert(table, ScenarioCard, place), reading.file.id_at(place, heading)
        if key in taken:
            reading.fail(
                place,
                tr('{name} has "{key}" already; give this one another heading', name=reading.book.name, key=taken[key]),
            )
        for what in (tr('a card "{id}"', id=key), tr('the scenario "{key}"', key=key)):
            reading.claim(place, what)
        _vet(reading, card, place, known)
        same = ("objective", "deployment", "points", "resurrection", "act")
        made = terms.ScenarioCard(
            id=key,
            name=reading.text(card.name or heading),
            history=reading.text(card.history or card.text),
            duration=None if card.duration == "infinite" else card.duration,
            victory=denouement(card.victory),
            defeat=denouement(card.defeat),
            table=card.table or "",
            against=slug(card.against or ""),
            personality=card.personality or "",
            **{name: value for name, value in asdict(card).items() if name in same},
        )
        group = reading.file.pack.name
        reading.house.effects[key] = Effect(
            id=key, kind="scenario", name=made.name, summary=made.history, chapter=0, group=group, card=made
        )
