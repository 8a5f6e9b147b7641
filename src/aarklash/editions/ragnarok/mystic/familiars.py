"""Familiars (5.E). The table that came with their cards is lost, and this one is the project's own."""

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.reserves import ELEMENTS, Bill, elements_of, gain_gems, gems_of, only, pay
from aarklash.editions.common.pieces import Denies, Makes
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.incantation import INCANTATION, MOST_EXTRA_DICE
from aarklash.editions.ragnarok.mystic.mystics import within
from aarklash.editions.ragnarok.mystic.parties import BOUND, familiars_of, master_of
from aarklash.editions.ragnarok.pieces import Changes, Rolls, Script, Styled
from aarklash.editions.ragnarok.rules.dice import test_of
from aarklash.editions.ragnarok.rules.wound_table import LIGHT
from aarklash.editions.ragnarok.rules.wounds import mishap, read_in, remove
from aarklash.editions.ragnarok.units.measures import able, category_of
from aarklash.editions.ragnarok.units.parting import PARTY
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

FAMILIAR, _MASTER, _INSIGHT = "familiar", "master-of-familiars", "familiar-insight"
_REACH, _GEMS_LOST = 10, 3
# The least result for each bonus, best first: so many gems, or with none +1 on Incantation Rolls.
_BONUSES = ((13, 3), (10, 0), (7, 1))
STANDING_ORDERS = {"gems": ("familiar",), "mastery": ("familiar-mastery",)}


def is_familiar(card: Profile) -> bool:
    return card.pow is None and (card.prints(FAMILIAR) or slug(card.name).startswith("familiar-of-"))


def _bind(field: Field, familiar: int, borne: Borne, about: About) -> Rule[None]:
    """To the first magician of its Unit whose rank allows him another."""
    yield from ()
    for one in field.unit_of(familiar).members:
        if field[one].profile.pow is not None and len(familiars_of(field, one)) < category_of(field, one):
            field.gain(familiar, BOUND, by=one)
            field.gain(one, _MASTER)
            return


def _element(field: Field, familiar: int, master: int) -> int:
    """That of its card or its name, if its master can hold such gems."""
    card, own = field[familiar].profile, elements_of(field, master)
    names = {*map(slug, card.elements), slug(card.name).rpartition("-")[2]}
    return next((one for one in own if ELEMENTS[one] in names), own[0])


def _serves(field: Field, familiar: int, borne: Borne, about: About) -> Rule[None]:
    master = borne.by
    if master is None or not within(field, familiar, master, _REACH):
        return
    seat, element, facts = (
        field[master].seat,
        _element(field, familiar, master),
        {"subject": master, "target": familiar},
    )
    counts = range(min(gems_of(field, master)[element], MOST_EXTRA_DICE) + 1)
    options = [Answer("mastery", master, values=(count, 1 + count)) for count in counts]
    more, dice = (yield from choose(seat, "familiar-mastery", options, **facts)).values
    yield from pay(field, master, Bill(only(element, more)))
    result = yield test_of(field, master, Stat.POW, about=About(style=FAMILIAR), dice=dice)
    earned = [gems for least, gems in _BONUSES if (result or 0) >= least]
    if not (options := [Answer("familiar-gems" if gems else _INSIGHT, master, values=(gems,)) for gems in earned]):
        return
    if gems := (yield from choose_routinely(seat, "familiar", options, **facts)).values[0]:
        yield from gain_gems(field, master, gems, element)
    else:
        field.confer(master, _INSIGHT, Until.ROUND)


def _is_mourned(field: Field, familiar: int, borne: Borne, about: About) -> Rule[None]:
    if (master := master_of(field, familiar)) is None or not able(field, master):
        return
    if sum(field[master].gems) >= _GEMS_LOST:
        yield from pay(field, master, Bill(any=_GEMS_LOST))
    else:
        yield from read_in(
            field, None, master, LIGHT, About(style=FAMILIAR), **mishap(field, field[master].seat, master)
        )


def _takes_them_with_him(field: Field, master: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    for one in familiars_of(field, master):
        field.emit("event.vanishes", subject=one)
        remove(field, one)


EFFECTS = (
    passive(
        N_("Familiar"),
        N_(
            "It stays with a magician of its Unit, and vanishes at his death. Before each Tactical Roll he tests "
            "Power: 7 gives a gem, 10 gives +1 on the round's Incantation Rolls, 13 gives three gems; these figures "
            "are not in the book. If it is killed he loses three gems, or else suffers a light Damage Roll."
        ),
        Script(Hook.MUSTERED, _bind),
        Denies(Limit.ALLY),
        Makes(Limit.WELCOME),
        chapter=5,
        by_right=lambda card: 0 if is_familiar(card) else None,
        aliases=("Familier",),
    ),
    mark(
        N_("Bound Familiar"),
        N_("It serves a magician, and leaves its Unit only with him."),
        Script(Hook.STRATEGY, _serves),
        Script(Hook.FALLING, _is_mourned),
        Changes(PARTY, lambda field, bearer, borne, party: ()),
    ),
    mark(
        N_("Master of Familiars"),
        N_("His Familiars go where he goes, and vanish at his death."),
        Script(Hook.FALLING, _takes_them_with_him),
        Changes(PARTY, lambda field, bearer, borne, party: party and (*party, *familiars_of(field, bearer))),
    ),
    mark(
        N_("Familiar's insight"),
        N_("+1 on his Incantation Rolls."),
        Rolls(on=(Stat.POW,), bonus=1, when=Styled((INCANTATION,))),
        id=_INSIGHT,
    ),
)
