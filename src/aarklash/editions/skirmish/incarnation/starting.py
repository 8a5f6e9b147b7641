"""Setting up a game of Incarnation, and the cards that an edition offers for one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.base import Playable
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.define import effect
from aarklash.editions.skirmish.incarnation import faces
from aarklash.editions.skirmish.incarnation.equipping import named
from aarklash.editions.skirmish.incarnation.experience import GROUP, KIND
from aarklash.editions.skirmish.incarnation.goals import THWART, Ground, has_cards, rounds_of
from aarklash.editions.skirmish.incarnation.roles import shadow_faced
from aarklash.editions.skirmish.incarnation.terms import Incarnation, Prize, ScenarioCard, Side
from aarklash.editions.skirmish.state import Bounds, Objective, Scenario, Setup
from aarklash.kernel.effects import Effect
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.messages import N_, Speaker

if TYPE_CHECKING:
    from aarklash.editions.skirmish.edition import Skirmish

# Between the two sides' cards, in the id of a scenario.
VERSUS = "+"
EXPERIENCE = effect(
    "option",
    GROUP,
    N_("Experience cards"),
    N_(
        "After deployment, each player lays one experience card face down for each of his Personalities. A fighter "
        "who accomplishes its Exploit, and lives, wins it for later games."
    ),
)
_RAISED = ("ini", "att", "strength", "defence", "res", "aim", "cou", "fear", "dis", "pow")


def skirmish(edition: Playable) -> "Skirmish":
    if edition.setup_type is not Setup:
        raise BadInput(tr("{name} is not played with Incarnation", name=edition.name))
    return cast("Skirmish", edition)


def experience_cards(edition: Playable) -> dict[str, Effect]:
    return {one.id: one for one in edition.effects if one.kind == KIND}


def scenario_cards(edition: Playable) -> dict[str, ScenarioCard]:
    return {one.id: one.card for one in edition.effects if isinstance(one.card, ScenarioCard)}


def prizes(edition: Playable) -> list[tuple[Prize, str, int]]:
    """What can be a supernatural gift or an Elixir, with its name and its full cost."""
    # No reservation limits a gift (26.1.2), but the cards of a later book's Characters rely on the rest of their rules.
    anyones = not skirmish(edition).adapts_incarnation
    things = [one for one in edition.effects if not one.asks and not one.reprints and (anyones or not one.bearers)]
    return [
        (Prize(kind=kind, name=one.id), one.name, one.cost)
        for kind in ("experience", "artefact", "spell")
        for one in things
        if one.kind == kind
    ]


def fits(edition: Playable, card: str, profile: Profile) -> bool:
    """Whether a fighter meets an experience card's Conditions."""
    profile = edition.converter.fighter(profile)
    abilities = [one.effect for one in skirmish(edition).cards.read(profile).effects]
    return bool(named(edition, KIND, card).card.needs.met_by(profile, abilities))


def darkened(card: Card) -> Card:
    """The Shadow alone, with all his characteristics but MOV raised by 1 (26.1.2)."""
    figures = {stat: getattr(card.fighter, stat) for stat in _RAISED}
    raised = {stat: min(figure + 1, 99) for stat, figure in figures.items() if figure is not None}
    return replace(card, fighter=replace(card.fighter, **raised), count=1, staff=(), crew=(), unit=None)


def without_shadows(setup: Setup) -> tuple[Army, Army]:
    """The armies as their players brought them."""
    first, second = (
        replace(army, cards=army.cards[:-1]) if shadow_faced(setup.incarnation, 1 - seat) else army
        for seat, army in enumerate(setup.armies)
    )
    return first, second


def cards_named(edition: Playable, key: str | None) -> tuple[ScenarioCard, ScenarioCard] | None:
    """The scenario cards in "a+b", or in "a" and the one that it is played against. None if it names neither."""
    cards, names = scenario_cards(edition), [slug(name) for name in (key or "").split(VERSUS, 1)]
    if not any(name in cards for name in names):
        return None
    for name in names:
        if name not in cards:
            raise BadInput(
                tr(
                    '{key}: there is no scenario card "{name}"{hint}',
                    key=key,
                    name=name,
                    hint=did_you_mean(name, cards),
                )
            )
    first = cards[names[0]]
    return first, cards[names[1]] if len(names) > 1 else cards.get(first.against, first)


def by_terms(edition: Playable, scenario: str | None, options: Sequence[str]) -> Incarnation | None:
    """What an ordinary game has of Incarnation, by its scenario and its options."""
    cards, exploits = cards_named(edition, scenario), EXPERIENCE.id in options
    if cards is None and not exploits:
        return None
    first, second = (Side(scenario=card, exploits=exploits) for card in cards or (None, None))
    return Incarnation(sides=(first, second))


def _scenario(edition: Playable, incarnation: Incarnation, field: Battlefield, west: int) -> Scenario:
    cards, words = [side.scenario for side in incarnation.sides], Speaker(edition.wording.english)
    places: dict[Bounds, Objective] = {}
    for seat, card in enumerate(cards):
        for name, bounds in Ground(field.length, field.width, seat == west).places(card.objective if card else THWART):
            own = Objective(bounds, (1 - seat, seat), words.word(f"place.{name}"))
            places[bounds] = replace(places[bounds], points=(1, 1)) if bounds in places else own
    halves = ((0.0, 0.0, field.length / 2, field.width), (field.length / 2, 0.0, field.length, field.width))
    own_cards = list(dict.fromkeys(filter(None, cards)))
    return Scenario(
        VERSUS.join(card.id for card in own_cards)[:200],
        rounds_of(incarnation),
        "cards",
        (halves[west], halves[1 - west]),
        tuple(places.values()),
        " / ".join(card.name for card in own_cards),
        " ".join(faces.told(words, card) for card in own_cards),
    )


def set_up(
    edition: Playable,
    armies: tuple[Army, Army],
    incarnation: Incarnation,
    table: str | None = None,
    west: int = 0,
    options: Sequence[str] = (),
    *,
    scenario: str | None = None,
) -> Setup:
    """`scenario` is the edition's own that is played if neither side has a card. Raises `BadInput`."""
    rules, fielded = skirmish(edition), [edition.converter.army(army) for army in armies]
    for seat in (0, 1):
        if shadow := shadow_faced(incarnation, 1 - seat):
            card = edition.converter.army(replace(armies[seat], cards=(shadow.card,))).cards[0]
            try:
                fielded[seat] = replace(fielded[seat], cards=(*fielded[seat].cards, darkened(card)))
            except ValueError as error:
                raise BadInput(
                    tr("{name} has no room for the Shadow: {error}", name=armies[seat].name, error=error)
                ) from None
    suited = [side.scenario.table for side in incarnation.sides if side.scenario]
    table = table or next((one for one in suited if one and one in edition.tables()), None)
    carded = has_cards(incarnation)
    setup = rules.plain_set_up((fielded[0], fielded[1]), None if carded else scenario, table, west, options)
    if carded:
        setup = replace(setup, scenario=_scenario(edition, incarnation, setup.battlefield, west))
    setup = replace(setup, incarnation=incarnation)
    rules.opened(setup)
    return setup
