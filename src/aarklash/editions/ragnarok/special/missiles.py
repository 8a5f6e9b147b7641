"""Renowned ranged weapons, and the bards' master shot. Each fires with the figures of its bearer's own weapon."""

from msgspec.structs import replace

from aarklash.editions.common.conditions import Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Denies
from aarklash.editions.ragnarok.abilities.assassin import first_rolls
from aarklash.editions.ragnarok.activation.marching import MOVED
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.sight import exposed
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.frays import FOUGHT
from aarklash.editions.ragnarok.pieces import Amends, Changes, Script, Styled, When
from aarklash.editions.ragnarok.rules.dice import Test
from aarklash.editions.ragnarok.rules.firing import FIRED, SHOT
from aarklash.editions.ragnarok.rules.shots import marksmen, weapon_of
from aarklash.editions.ragnarok.rules.wound_table import Damage
from aarklash.editions.ragnarok.rules.wounds import Blows, inflict
from aarklash.editions.ragnarok.special.define import bestow, capacity, special_object
from aarklash.editions.ragnarok.state import Order, Volley
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": ("master-shot",)}
_TAKEN_AIM, _FLINCHED, _DISARMED = "has-taken-aim", "flinched", "without-the-gae-bolga"
_MASTERLY, _SPENT = "making-a-master-shot", "master-shot-spent"
_POINT_BLANK, _BARBS = 6, 12
_A_SHOT = Styled((SHOT.style,))


def _flinches(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    field.note(bearer, _FLINCHED)


def _takes_aim(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    unit, archers = field.unit_of(bearer), field.fellows(bearer)
    for one in archers:
        field.lose(one, _TAKEN_AIM)
    if unit.order is Order.IMMOBILE and not {MOVED, FOUGHT} & {*unit.did}:
        bestow(field, [one for one in archers if _FLINCHED not in field[one].did], _TAKEN_AIM, Until.GAME)


def _adds_two_dice(
    field: Field, bearer: int, borne: Borne, about: About, handfuls: tuple[Damage, ...]
) -> Rule[tuple[Damage, ...]]:
    yield from ()
    return first_rolls(field, bearer, borne, about, handfuls, dice=2, summed=True)


def _may_greet(field: Field, bearer: int, about: About) -> bool:
    unit = field.unit_of(bearer)
    busy = unit.order in (Order.CHARGE_RECEPTION, Order.COUNTER_CHARGE) or FIRED in field[bearer].did
    return not busy and bearer in marksmen(field, unit.id)


def _greets(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """The shot takes the nearest assailant, or one like him."""
    if about.other is None or (weapon := weapon_of(field, bearer)) is None:
        return
    me, box, enemy = field[bearer], field.box(bearer), field[about.other].unit
    if not (targets := field.groups(exposed(field, enemy, (box.x, box.y), bearer))):
        return
    field.note(bearer, FIRED)
    field.emit("event.fires", subject=bearer, target=enemy)
    against = ((f"effect.{borne.effect}", _POINT_BLANK),)
    test = Test(stat=Stat.AIM, subject=bearer, seat=me.seat, terms=field.terms(bearer, Stat.AIM), against=against)
    test = field.modify(TEST[Stat.AIM], bearer, test, replace(SHOT, other=targets[0][0]))
    if test.passed((yield test)):
        yield from inflict(field, bearer, targets[0], [("source.weapon", weapon.strength)], SHOT)


def _lodges(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    blows: Blows = about.detail
    for hit in blows.hits:
        if hit.wounds and able(field, hit.victim) and field[hit.victim].seat != field[bearer].seat:
            field.gain(bearer, _DISARMED, by=hit.victim)
            field.emit("event.spear-lodges", subject=bearer, target=hit.victim)
            return


def _retrieves(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    victim = borne.by
    if victim is not None and (field[victim].out or victim in field[bearer].foes):
        field.lose(bearer, _DISARMED)
        field.emit("event.spear-retrieved", subject=bearer, target=victim)
        yield from inflict(field, bearer, [victim], [("effect.the-gae-bolga", _BARBS)], About(style="the-gae-bolga"))


def _announces(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    volley: Volley = about.detail
    offer = Answer("adopt", bearer, name=borne.effect)
    if (yield from agrees(field[bearer].seat, "master-shot", offer, target=volley.unit)):
        bestow(field, volley.marksmen, _MASTERLY, Until.PHASE)
        for one in volley.marksmen:
            field.gain(one, _SPENT)


def _better_of_two(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    return replace(damage, dice=max(damage.dice, 2), sources=(*damage.sources, "effect.master-shot"))


EFFECTS = (
    special_object(
        N_("Dragon Bow"),
        N_(
            "After a whole round under an Immobile Order, without moving, fighting or being wounded, his first hit of "
            "the next round adds two dice for its Damage Roll. Neither is rolled again. Its cost is the project's own."
        ),
        Script(Hook.WOUNDED, _flinches),
        Script(Hook.UPKEEP, _takes_aim),
        bearers=("Hogarth the Colossus", "Hogarth"),
        cost=12,
    ),
    mark(
        N_("Has taken aim"),
        N_("His first hit of this round with the Dragon Bow adds two dice for its Damage Roll."),
        Amends(Hook.BEFORE_DAMAGE, _adds_two_dice, when=_A_SHOT),
    ),
    special_object(
        N_("Skull-Crusher"),
        N_(
            "With no Order, he fires his weapon at a Unit that charges or engages his own, at a fixed difficulty of 6. "
            "He cannot if he has fired in this round, or tries a counter-charge or a charge reception."
        ),
        Script(Hook.ASSAILED, _greets, when=When(_may_greet)),
        bearers=("Törk the Animal", "Törk"),
        cost=11,
    ),
    special_object(
        N_("The Gae Bolga"),
        N_(
            "A shot of his that wounds without killing stays in its victim, and he cannot fire. Once in contact he "
            "tears it out, for a Damage Roll of STR 12. Its cost is the project's own."
        ),
        Script(Hook.AFTER_DAMAGE, _lodges, when=_A_SHOT),
        bearers=("Tanath the Young Horned-one", "Tanath"),
        cost=14,
    ),
    mark(
        N_("Without the Gae Bolga"),
        N_("He cannot fire until he comes into contact with his victim, or the round in which that one dies is over."),
        Denies(Hook.MAY_FIRE),
        *(Script(hook, _retrieves) for hook in (Hook.CHARGED_HOME, Hook.BEFORE_SPLITTING, Hook.UPKEEP)),
    ),
    capacity(
        N_("Master shot"),
        N_("Once in a game, he may announce before firing that his Damage Roll will be the better of two dice."),
        Script(Hook.VOLLEY, _announces, when=Not(Has(_SPENT))),
        of=("Bard of Alahan", "Bards of Alahan"),
    ),
    mark(
        N_("Making a master shot"),
        N_("The Damage Roll of his shot is the better of two dice."),
        Changes(Hook.DAMAGE_DEALT, _better_of_two, when=_A_SHOT),
    ),
    mark(N_("Master shot spent"), N_("He has attempted his master shot.")),
)
