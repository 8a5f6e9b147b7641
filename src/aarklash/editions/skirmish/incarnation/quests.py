"""What the Adventure mode does in a battle: the supernatural gift, and the duel with the Shadow (section 26)."""

from functools import partial
from typing import ClassVar

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import Adds, Denies, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation.experience import gift_answers
from aarklash.editions.skirmish.incarnation.roles import DEPARTED, ledger_of, shadow_of
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.spotting import MAY_SINGLE_OUT
from aarklash.editions.skirmish.rules.wounds import RISES
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

# With this tag, a mark stays on one who comes back as a reinforcement.
_KEPT = ("spent",)


def owned(thing: Effect, until: Until = Until.GAME) -> Borne:
    """An artefact or a spell, as one who has bought it bears it."""
    return Borne(thing.id, until=until, known=True) if thing.ready else Borne(thing.id, 1, until, printed=True)


def _swap(table: Table, fighter: int, old: Borne | None, new: Borne | None) -> None:
    kept = [one for one in table[fighter].effects if one != old]
    table.bear(fighter, (*kept, *([new] if new else ())))


def _stirs(table: Table, hero: int, gift: Borne, about: About) -> Rule[None]:
    """In Act I he has an artefact or a spell only in the rounds in which it answers."""
    if (yield from gift_answers(table, hero, gift.label)):
        _swap(table, hero, None, owned(table.ruleset.edition_effects[gift.label], Until.ROUND))
        table.note(hero, _UNMASTERED)


def _used_up(table: Table, hero: int, gift: Borne, about: About) -> Rule[None]:
    """A potion that he has drunk does not come back."""
    yield from ()
    if _UNMASTERED in table[hero].did and all(one.effect != gift.label for one in table[hero].effects):
        _swap(table, hero, gift, None)


def _last_call(table: Table, hero: int, gift: Borne, about: About) -> Rule[None]:
    """In Act III an artefact serves for one round."""
    thing = table.ruleset.edition_effects[gift.label]
    if thing.kind == "spell":
        return
    options = [Answer("play-card", hero, name=thing.id), Answer("keep-card", hero)]
    wise = bool(table.foes(hero))
    answer = yield from choose(
        table[hero].seat, "call-on-gift", options[:: 1 if wise else -1], subject=hero, name=thing.id
    )
    if answer == options[0]:
        _swap(table, hero, gift, owned(thing, Until.ROUND))
        table.emit("event.plays-card", subject=hero, name=thing.id)


def _last_spell(table: Table, hero: int, gift: Borne, about: About) -> Rule[None]:
    yield from ()
    if about.detail.power == gift.label:
        _swap(table, hero, gift, None)
        _swap(table, hero, owned(table.ruleset.edition_effects[gift.label]), None)
        table.emit("event.gift-spent", subject=hero, name=gift.label)


_UNMASTERED = "unmastered-gift"
# The label of each is the artefact or the spell.
UNMASTERED_GIFT = mark(
    N_("Unmastered gift"),
    N_("His supernatural gift serves him in each round in which he rolls 4 or more for it."),
    ready=(Script(Hook.ROUND_BEGINS, _stirs), Script(Hook.OTHER_UPKEEP, _used_up)),
    id=_UNMASTERED,
)
WANING_GIFT = mark(
    N_("Waning gift"),
    N_("His supernatural gift serves him once: a spell for one casting, an artefact for one round."),
    ready=(Script(Hook.ROUND_BEGINS, _last_call), Script(Hook.INVOKING, _last_spell)),
)


def duel_of(table: Table, fighter: int) -> str:
    """The seat whose hero and Shadow he is one of, as a label, while their duel lasts."""
    return next((one.label for one in table[fighter].effects if one.effect == FATED.id), "")


def kept_apart(table: Table, fighter: int, other: int | None) -> bool:
    """Only the Shadow may affect the hero, and only the hero the Shadow (26.5.6)."""
    return other is not None and duel_of(table, fighter) != duel_of(table, other)


def _spares(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    yield from ()
    table.emit("event.kept-apart", subject=bearer, target=about.other)
    return True


class _First(Script, frozen=True):
    """Before any ability or card that would be spent on the same thing."""

    order: ClassVar[int] = -1


_APART = Holds(lambda table, bearer, about: kept_apart(table, bearer, about.other))
# Everyone knows it in Act III.
FATED = mark(
    N_("Fated duel"),
    N_("The hero and his Shadow can affect each other, and nobody else. Nobody else can affect them."),
    ready=(
        Denies(MAY_SINGLE_OUT, when=_APART),
        _First(Hook.SAVES, _spares, when=_APART),
        _First(Hook.RESISTS, _spares, when=_APART),
    ),
)


def end_duels(table: Table) -> None:
    """Once either has left the table, the other fights like anyone. Until then, newcomers too keep out of it."""
    for seat in (0, 1):
        if (shadow := shadow_of(table, seat)) is not None:
            for newcomer in table.state.fighters:
                if all(borne.effect != FATED.id for borne in newcomer.effects):
                    _swap(table, newcomer.id, None, Borne(FATED.id, known=True))
            pair = (ledger_of(table, seat).hero, shadow)
            if any(table[one].out for one in pair):
                for one in filter(partial(duel_of, table), pair):
                    _swap(table, one, Borne(FATED.id, label=str(seat), known=True), Borne(FATED.id, known=True))


def _rises(table: Table, hero: int, destiny: Borne, about: About) -> Rule[bool]:
    face = (yield Roll("resurrection", table[hero].seat))[0]
    rises = bool(face >= destiny.x)
    event = "event.rises" if rises else "event.stays-dead"
    table.emit(event, subject=hero, rolls=((face,),), difficulty=int(destiny.x))
    _swap(table, hero, destiny, Borne(REBORN.id) if rises else None)
    if rises:
        table.update(hero, wound=0, slain_by=None)
    return rises


# The X is the die that he needs.
DESTINY = mark(
    N_("Watched by the gods"),
    N_("When he is killed, he makes a Resurrection roll at once, with +1. If it succeeds he stands up unhurt."),
    ready=(_First(Hook.SURVIVES, _rises), _First(RISES, _rises)),
)
REBORN = mark(N_("Reborn"), N_("Has been resurrected in this battle, and will not be again."), tags=_KEPT)
HERO = mark(N_("Hero of the Adventure"), N_("The quest is his, and ends if he dies for good."), tags=_KEPT)
MENTOR = mark(N_("Mentor"), N_("The hero's guide, and one of his allies."), tags=_KEPT)
ALLY = mark(N_("Ally of the hero"), N_("A Personality on the hero's quest. He may win experience."), tags=_KEPT)
SHADOW = mark(
    N_("Shadow of the hero"),
    N_("All his characteristics but MOV are 1 higher. He and the hero can affect only each other."),
    tags=_KEPT,
)
ORDER = mark(
    N_("State of the ranks/X"), N_("DIS changes by X, after the last battle."), Adds(VALUE[Stat.DIS], X()), tags=_KEPT
)
SPIRITS = mark(
    N_("State of spirits/X"), N_("COU changes by X, after the last battle."), Adds(VALUE[Stat.COU], X()), tags=_KEPT
)

EFFECTS = (
    *(UNMASTERED_GIFT, WANING_GIFT, FATED, DESTINY, REBORN, HERO, MENTOR, ALLY, SHADOW, ORDER, SPIRITS),
    mark(N_("Left the field"), N_("Has left the table alive."), id=DEPARTED),
)
