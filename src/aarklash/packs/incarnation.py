"""A pack's experience cards and scenario cards."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from aarklash.cards.armies import Points
from aarklash.cards.profiles import Figure, Name, Names, slug
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation import terms
from aarklash.editions.skirmish.incarnation.experience import ALL_GAME, APTITUDES, Experience, Needs, Plays, Use
from aarklash.editions.skirmish.incarnation.exploits import DEEDS
from aarklash.editions.skirmish.incarnation.goals import SITES
from aarklash.editions.skirmish.incarnation.starting import scenario_cards
from aarklash.editions.skirmish.mystic.consequences import Causes
from aarklash.editions.skirmish.state import Setup
from aarklash.kernel.documents import Place
from aarklash.kernel.effects import Effect, Until
from aarklash.kernel.language import tr
from aarklash.packs import clauses, shapes
from aarklash.packs.phrases import tidy
from aarklash.packs.reading import Reading
from aarklash.packs.shapes import Keys, said
from aarklash.packs.slots import pick, read_people
from aarklash.packs.vocabulary import MOMENTS

_STATS = {stat.value: stat for stat in Stat}
# He is past playing a card once he is killed, and another's death may be anywhere.
_MOMENTS = {words: one.hook for words, one in MOMENTS.items() if one.hook not in (Hook.FALLING, Hook.FALLS)}
_TAKE_AN_AMOUNT = {"slaughter": 100, "survive": 100, "escape": 100, "burn": SITES, "vigil": 20}


class Eligibility(Keys):
    """Who may win it."""

    least: Annotated[dict[str, Figure], Meta(max_length=12), said("Printed characteristics.", {"att": 4})] = field(
        default_factory=dict
    )
    abilities: Annotated[Names, said("He needs one of them.", ["Fencer", "Feint"])] = ()
    is_: Annotated[Names, said(f"All of some of: {', '.join(APTITUDES)}.", ["marksman"])] = field(default=(), name="is")
    peoples: Names = ()


class ExperienceCard(shapes.Lasting, kw_only=True):
    cost: shapes.Cost = 0
    conditions: Eligibility | None = None
    exploit: Annotated[Name, said(f"One of: {', '.join(DEEDS)}.", "kill-larger")]
    times: Annotated[int, Meta(ge=1, le=20), said("How often, in one game.", 2)] = 1
    use: Annotated[Literal["round", "game", "once", "always"], said("How often it is played.", "round")] = "round"
    recuperation: Annotated[int, Meta(ge=1, le=6), said("The least die that keeps it.", 3)] = 3
    several: Annotated[bool, said("A fighter may hold it more than once.", True)] = False
    played_when: shapes.MomentPhrase | None = None
    only_if: shapes.Conditions | None = None
    duration: Annotated[Literal["combat", "round", "game"] | None, said("How long its effects last.", "round")] = None
    does: shapes.Outcomes = field(default_factory=list)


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


def _require_a_skirmish(reading: Reading, place: Place) -> None:
    if reading.book.setup_type is not Setup:
        reading.fail(
            place, tr('{name} is not played with Incarnation; give it editions = ["c2"]', name=reading.book.name)
        )


def _needs(reading: Reading, written: Eligibility, place: Place) -> Needs:
    with reading.at(place):
        return Needs(
            tuple((pick(_STATS, stat), least) for stat, least in written.least.items()),
            tuple(reading.names.effect(one).id for one in written.abilities),
            tuple(pick({one: one for one in APTITUDES}, name) for name in written.is_),
            tuple(map(read_people, written.peoples)),
        )


def _played(reading: Reading, made: Effect, card: ExperienceCard, place: Place) -> Plays:
    lasts = bool(made.pieces or made.grants or made.strips)
    if not lasts and not card.does:
        reading.fail(place, tr('it does nothing; add effects = ["ATT +1"], or does = ["heals 1 degree"]'))
    if Use(card.use) is Use.ALWAYS:
        if card.played_when or card.does or card.only_if or card.duration:
            reading.fail(
                (*place, "use"), tr("a card that always works is never played; give it only effects and grants")
            )
        return ALL_GAME
    if card.played_when is None:
        reading.fail(
            place, tr('the key "played-when" is missing; add played-when = "his combat begins", or use = "always"')
        )
    with reading.at((*place, "played-when")):
        moment = pick(_MOMENTS, tidy(card.played_when).removeprefix("when "))
    # A clause is checked for all that may go wrong with outcomes at a moment.
    clause = shapes.Clause(when=card.played_when, does=card.does, if_=card.only_if)
    caused: Any = Causes(moment, (), when=clauses.condition(reading, card.only_if, (*place, "only-if")))
    if card.does:
        caused = clauses.trigger(reading, clause, caused.when, place)
    until = Until(card.duration or ("combat" if moment is Hook.BEFORE_COMBAT else "round"))
    return Plays(moment, until if lasts else None, caused.outcomes, when=caused.when)


def experience(reading: Reading, made: Effect, card: ExperienceCard, place: Place) -> Effect:
    _require_a_skirmish(reading, place)
    with reading.at((*place, "exploit")):
        deed = pick({one: one for one in DEEDS}, slug(card.exploit))
    printed = Experience(
        needs=_needs(reading, card.conditions or Eligibility(), (*place, "conditions")),
        deed=deed,
        times=card.times,
        use=Use(card.use),
        recuperation=card.recuperation,
        several=card.several,
    )
    return replace(made, card=printed, cost=card.cost, ready=(_played(reading, made, card, place),))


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
        _require_a_skirmish(reading, place)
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
