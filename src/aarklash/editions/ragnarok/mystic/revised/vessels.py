"""Two revised objects that store mana and faith (10-3.2.1)."""

from msgspec.structs import replace

from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import slug
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.reserves import gain_faith
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.mana import RECOVERY, gems_recovered
from aarklash.editions.ragnarok.mystic.mystics import within
from aarklash.editions.ragnarok.mystic.revised.common import (
    between_them,
)
from aarklash.editions.ragnarok.pieces import (
    Amends,
    Radiates,
    Script,
    Styled,
    When,
)
from aarklash.editions.ragnarok.rules.dice import Pool, Test, successes
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_COMPANION, _SUFFERING = "the-companion-of-torments", "suffering"
_GEMS, _REROLLS = "gems-in-the-stone", "second-parries"
_REACH, _SATED = 10, 6
_STONES_POW, _GEMS_A_ROLL = 2, 2


def _count(field: Field, bearer: int, counter: str) -> int:
    return next((int(one.x) for one in field[bearer].effects if one.effect == counter), 0)


def _add(field: Field, bearer: int, counter: str, more: int, until: Until = Until.GAME) -> int:
    total = _count(field, bearer, counter) + more
    field.lose(bearer, counter)
    if total:
        field.gain(bearer, counter, until, total)
    return total


def _feed(field: Field, fallen: int, borne: Borne, about: About) -> Rule[None]:
    """It is played once for a Loss, however many companions are near."""
    yield from ()
    for one in field.state.radiant:
        if one != fallen and field.has(one, _COMPANION) and within(field, one, fallen, _REACH):
            field.emit("event.suffering", subject=one, count=_add(field, one, _SUFFERING, 1))


def _draw(field: Field, faithful: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    """The first option is what makes the call fail only on a 1."""
    stored = max(_count(field, faithful, _SUFFERING) - _SATED, 0)
    wanted = min(max(test.difficulty - total_of(test.terms) - 2, 0), stored)
    options = [Answer("draw-faith", faithful, values=(one,)) for one in dict.fromkeys((wanted, *range(stored + 1)))]
    facts = {"subject": faithful, "bonus": total_of(test.terms), "difficulty": test.difficulty}
    if not (points := (yield from choose(test.seat, "suffering", options, **facts)).values[0]):
        return test
    _add(field, faithful, _SUFFERING, -points)
    gain_faith(field, faithful, points)
    return replace(test, terms=(*test.terms, (f"effect.{borne.effect}", points)))


def _fill(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    _add(field, bearer, _GEMS, _STONES_POW)


def _recover(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    held = _count(field, bearer, _GEMS)
    if room := 2 * _STONES_POW - held:
        penalties = ("source.gems-held", "source.in-contact")[: bool(held) * (1 + bool(field[bearer].foes))]
        terms = ((f"effect.{borne.effect}", _STONES_POW), *((one, -held) for one in penalties))
        result = yield Test(stat=Stat.POW, subject=bearer, seat=field[bearer].seat, terms=terms)
        count = _add(field, bearer, _GEMS, min(gems_recovered(result, 1), room))
        field.emit("event.stores", subject=bearer, name=borne.effect, count=count)


def _wake(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    most = _count(field, bearer, _GEMS) // _GEMS_A_ROLL
    # One re-roll in hand is usually enough, and the rest of the gems keep.
    counts = dict.fromkeys((min(most, int(not field.has(bearer, _REROLLS))), *range(most + 1)))
    options = [Answer("wake-stone", bearer, values=(one, one * _GEMS_A_ROLL)) for one in counts]
    rolls, gems = (yield from choose(field[bearer].seat, "stone", options, subject=bearer)).values
    if rolls:
        _add(field, bearer, _REROLLS, rolls, Until.ROUND)
        field.emit("event.stores", subject=bearer, name=borne.effect, count=_add(field, bearer, _GEMS, -gems))


def _parry_again(field: Field, bearer: int, borne: Borne, about: About, parried: int) -> Rule[int]:
    if about.detail.retries or not (dice := min(about.figure, int(borne.x))):
        return parried
    _add(field, bearer, _REROLLS, -dice, Until.ROUND)
    field.emit("event.parries-again", subject=bearer, count=dice)
    return parried + successes((yield Pool(about.detail, dice)))


def _may_carry_the_stone(field: Field, bearer: int, about: About) -> bool:
    card = field[bearer].profile
    return not field.has(bearer, "living-dead") and not (card.pow is not None and "water" in map(slug, card.elements))


EFFECTS = (
    effect(
        "card",
        "object",
        N_("The companion of torments"),
        N_(
            "For a faithful of Arh-Tolth. Each fighter slain within 10 cm gives it a point of Suffering. Those beyond "
            "six are kept from round to round, and he may take them as T.F. for a Divination Roll. The price is this "
            "project's own."
        ),
        Radiates(
            Script(Hook.FALLS, _feed), between_them(lambda field, bearer, other: within(field, bearer, other, _REACH))
        ),
        Amends(Hook.BEFORE_TEST, _draw, when=Styled(("divination",))),
        card=Extra(kind=Kind.ARTEFACT, name="The companion of torments", paths=("arh-tolth",)),
        aliases=("companion of torments",),
        cost=12,
        chapter=10,
    ),
    mark(N_("Suffering/X"), N_("His companion of torments holds X points. Each beyond six is a point of T.F.")),
    effect(
        "card",
        "object",
        N_("Stone of Survival"),
        N_(
            "It starts with 2 gems, holds 4, and recovers them as an Initiate of POW 2. Before an Initiative test, "
            "each 2 buy the re-roll of a failed Defence Roll in this round. It is not for the Living-dead or a "
            "magician of Water. The price is that of Confrontation 3."
        ),
        Script(Hook.MUSTERED, _fill),
        Script(RECOVERY, _recover),
        Script(Hook.BEFORE_INITIATIVE, _wake),
        Requires(When(_may_carry_the_stone), "army.no-stone"),
        cost=14,
        chapter=10,
    ),
    mark(N_("Gems in the stone/X"), N_("His Stone of Survival holds X gems.")),
    mark(
        N_("Second parries/X"),
        N_("In this round he rolls X failed Defence Rolls again."),
        Amends(Hook.PARRIED, _parry_again),
    ),
)
