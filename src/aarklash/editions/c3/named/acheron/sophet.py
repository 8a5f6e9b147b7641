"""Sophet Drahas on his throne, and the Talisman of Shadows."""

from itertools import product

from msgspec.structs import replace

from aarklash.cards.profiles import BASE_SIZE, Base, Profile, Size
from aarklash.editions.c3.named.acheron import ACHERON
from aarklash.editions.c3.named.shared.dark_arts import friends_in_contact
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.conditions import All, Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.movement import obstruction
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.fear import brave, fright, go_into_rout, threats
from aarklash.editions.skirmish.rules.wounds import fall
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import HEADINGS, Box, Pose, pose
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_SOPHET = ("Sophet Drahas",)
_HANDED_OVER = "handed-over-the-talisman"
# A bot trusts the talisman to nobody dearer, since it kills him.
_EXPENDABLE = 15
_LENT = mark(N_("Talisman lent"), N_("Has given the Talisman of Shadows to a friend. It is lost if that one is."))
_HELD = mark(N_("Holds the talisman"), N_("Sophet Drahas may take his place, which kills him."))


def _enthrone(card: Profile) -> Profile:
    return replace(card, size=Size.LARGE, base=Base.CREATURE)


def _holder(table: Table, sophet: int) -> int | None:
    one = table.giver(sophet, _LENT.id)
    return one if one is not None and table[one].pose is not None and table.has(one, _HELD.id) else None


def _seat_for(table: Table, sophet: int, spot: Box, holder: int) -> Pose | None:
    """A place for the throne that covers the holder's, on the middle of it or flush with its edges."""
    width, depth = BASE_SIZE[table[sophet].profile.base]
    ahead, aside = max(depth / 2 - spot.half_depth, 0), max(width / 2 - spot.half_width, 0)
    ux, uy = HEADINGS[spot.facing]
    others = [one for one in table.layout.around(spot, width + depth, sophet, 0) if one[0] != holder]
    for forth, side in product((0, -ahead, ahead), (0, -aside, aside)):
        at = pose(spot.x + ux * forth - uy * side, spot.y + uy * forth + ux * side, spot.facing)
        if obstruction(table, box_at(at, table[sophet].profile.base), others, 0, sophet) is None:
            return at
    return None


def _uses(table: Table, sophet: int) -> list[Answer]:
    friends = friends_in_contact(table, sophet)
    if not table.has(sophet, _LENT.id):
        return [Answer("lend-talisman", sophet, one) for one in friends]
    if (holder := _holder(table, sophet)) is None:
        return []
    turn = table.state.turn
    unmoved = turn is not None and sophet in turn.waiting and _HANDED_OVER not in table[sophet].did
    steps = unmoved and not table[holder].level and _seat_for(table, sophet, table.box(holder), holder) is not None
    return [Answer("step-through", sophet, holder)] * steps + [Answer("retrieve-talisman", sophet, holder)] * (
        holder in friends
    )


def _worth_using(table: Table, sophet: int) -> float:
    """It goes to a cheap friend, and is used to get a wounded Sophet out of a fray."""
    first = _uses(table, sophet)[0]
    other = sophet if first.target is None else first.target
    if first.verb == "lend-talisman":
        return 1.0 if table.cost(other) <= _EXPENDABLE else 0.0
    escapes = first.verb == "step-through" and table.foes(sophet) and not table.foes(other)
    return 0.1 * table.cost(sophet) * table[sophet].wound if escapes else 0.0


def _use(table: Table, sophet: int, borne: Borne) -> Rule[None]:
    options = [*_uses(table, sophet), Answer("cancel", sophet)]
    answer = yield from choose(table[sophet].seat, "talisman-of-shadows", options, subject=sophet)
    if (friend := answer.target) is None:
        return
    if answer.verb == "lend-talisman":
        table.note(sophet, _HANDED_OVER)
        table.gain(sophet, _LENT.id, by=friend)
        table.confer(friend, _HELD.id, by=sophet)
        return
    table.lose(sophet, _LENT.id)
    table.withdraw(friend, _HELD.id)
    if answer.verb == "step-through":
        yield from _step_through(table, sophet, friend)


def _step_through(table: Table, sophet: int, holder: int) -> Rule[None]:
    spot = table.box(holder)
    table.stop_waiting(sophet)
    yield from fall(table, holder, "event.killed")
    if table[sophet].pose is None or not table[holder].out or (at := _seat_for(table, sophet, spot, holder)) is None:
        return
    table.update(sophet, bound=None)
    table.set_level(sophet, 0)
    table.place(sophet, at)
    table.emit("event.appears", subject=sophet, path=[(at.x, at.y)], facing=at.facing)
    for foe in table.foes(sophet):
        table.update(foe, assaulted=True)
        test = None if routed(table, foe) else fright(table, foe, threats(table, [sophet]))
        if test is not None and not (yield from brave(table, test)):
            yield from go_into_rout(table, foe, test.difficulty, sophet)


_USABLE = Holds(lambda table, bearer, about: bool(_uses(table, bearer)))

EFFECTS = (
    ACHERON.innate(
        N_("The King of Ashes"),
        N_("He and his throne are one fighter, of Large Size, on a creature base."),
        reprints=_enthrone,
        bearers=_SOPHET,
        aliases=("Le Roi des Cendres",),
    ),
    ACHERON.artefact(
        N_("The Talisman of Shadows"),
        N_(
            "In his activation he may hand it to a friend in contact, or take it back. In a later one, instead of "
            "moving, he may take that friend's place, which kills him, and has the talisman again. Enemies whom he "
            "then touches face his FEAR, and do not flee."
        ),
        Does(_use, worth=_worth_using, when=All((Not(Has(_LENT.id)), _USABLE))),
        # Taking the holder's place is his move, so it comes with no assault.
        Does(_use, free=False, worth=_worth_using, when=All((Has(_LENT.id), _USABLE))),
        AfterAssault(),
        bearers=_SOPHET,
        cost=26,
        aliases=("Le Talisman des Ombres", "Talisman des Ombres (Le)"),
    ),
    _LENT,
    _HELD,
)
