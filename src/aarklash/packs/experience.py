"""A pack's experience cards, for Incarnation."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from aarklash.cards.profiles import Figure, Name, Names, slug
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation.experience import ALL_GAME, APTITUDES, Experience, Needs, Plays, Use
from aarklash.editions.skirmish.incarnation.exploits import DEEDS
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


def require_a_skirmish(reading: Reading, place: Place) -> None:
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


def as_experience(reading: Reading, made: Effect, card: ExperienceCard, place: Place) -> Effect:
    require_a_skirmish(reading, place)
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
