"""Zombies and their gravediggers, and the miracles of the Bogeyman."""

from functools import partial

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.c3.named.acheron import ACHERON
from aarklash.editions.c3.named.shared.dark_arts import fell_within, is_lifeless, pick, which
from aarklash.editions.common.asks import AskProfile
from aarklash.editions.common.conditions import All, Did, Has, Not, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import IN_AURA, Aim, Cast, Chosen, School
from aarklash.editions.common.mystic.reserves import FAITH
from aarklash.editions.common.pieces import Makes, Sets, X
from aarklash.editions.skirmish.conditions import Free, Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import around, aura_of_faith
from aarklash.editions.skirmish.mystic.divination import fervour
from aarklash.editions.skirmish.mystic.opposing import FAILED, INVOCATION_DICE
from aarklash.editions.skirmish.mystic.outcomes import Then, Upkeep
from aarklash.editions.skirmish.mystic.summoning import can_control, summon
from aarklash.editions.skirmish.pieces import Amends, Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.pieces import DamageBonus, Styled
from aarklash.editions.skirmish.rules.wounds import BY_EFFECT, LANDED, effect_roll, suffer, wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_ZOMBIE, _ENCHANTMENT, _CHAIN = "zombies", "salauel-s-enchantment", "chain-of-the-grave"
_CALLED_ON_A_ZOMBIE = "called-on-a-zombie"
_GRAVEDIGGERS = ("Gravedigger of Salaüel", "Fossoyeur de Salaüel")
_DARKNESS = ("meanders-of-darkness",)

_CORPSE = Profile(
    name="Zombie of Acheron",
    people="acheron",
    cost=11,
    mov=7.5,
    ini=1,
    att=1,
    strength=5,
    defence=1,
    res=6,
    fear=5,
    abilities=("Living-dead", "Regeneration/5"),
)
_ZOMBIES = (
    AskProfile("zombie-in-armour", N_("The zombie in armour"), replace(_CORPSE, name="Zombie in armour", res=8)),
    AskProfile("zombie-warrior", N_("The zombie warrior"), replace(_CORPSE, name="Zombie warrior", att=2, defence=2)),
    AskProfile("zombie-of-acheron", N_("The zombie of Acheron"), _CORPSE),
)
_PLEDGED = mark(N_("Pledged zombie"), N_("Suffers a Damage roll if the gravedigger's call fails."))


def _is_zombie(card: Profile) -> int | None:
    undead = card.people == "acheron" and card.prints("living-dead", "undead")
    return 0 if undead and card.prints("regeneration") else None


def _pledge(table: Table, digger: int, borne: Borne, about: About, dice: int) -> Rule[int]:
    near = [one for one in around(table, digger, table[digger].seat) if table.has(one, _ZOMBIE)]
    near.sort(key=lambda one: -table.value(one, Stat.RES))
    if (zombie := (yield from pick(table, digger, "pledge-zombie", near))) is None:
        return dice
    table.note(digger, _CALLED_ON_A_ZOMBIE)
    table.confer(zombie, _PLEDGED.id, Until.ROUND, fervour(table, about.detail).faith, by=digger)
    return dice + 1


def _settle_pledge(table: Table, digger: int, borne: Borne, about: About, *, failed: bool) -> Rule[None]:
    for zombie in table.standing(table[digger].seat):
        if table.giver(zombie, _PLEDGED.id) == digger:
            strength = table.count(zombie, _PLEDGED.id)
            table.lose(zombie, _PLEDGED.id)
            if failed:
                # Nothing saves him, so this is not `inflict`.
                yield from suffer(table, zombie, (yield effect_roll(table, borne.effect, zombie, strength)))


def _has_no_chain(table: Table, digger: int, about: About) -> bool:
    return all(table.giver(one, _CHAIN) != digger for one in table.standing(table[digger].seat))


def _capture(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """The bearer is the gravedigger, or the servant whom he called it through."""
    digger = bearer if borne.by is None else borne.by
    if about.other is None or table[digger].pose is None or is_lifeless(table, about.other):
        return
    if not fell_within(table, bearer, about, reach := aura_of_faith(table, digger)):
        return
    cards = [card for card in (one.of(table, digger) for one in _ZOMBIES) if can_control(table, digger, card)]
    if cards and (yield from summon(table, digger, (yield from which(table, digger, cards)), bearer, reach)):
        table.withdraw(bearer, borne.effect)


def _spend_enchantment(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.withdraw(bearer, borne.effect)
    if about.detail.double:
        yield from wound_directly(table, borne.effect, bearer, Harm.KILLED)


def _borrow_strength(table: Table, cast: Cast, faithful: int) -> Rule[None]:
    foes = sorted(table.foes(faithful), key=lambda one: -table.printed(one, Stat.STR))
    if foes and (foe := (yield from pick(table, faithful, "borrow-strength", foes, optional=False))) is not None:
        table.confer(faithful, cast.power, Until.ROUND, table.printed(foe, Stat.STR) + cast.x, by=faithful)


EFFECTS = (
    ACHERON.card(
        "rule",
        N_("Zombies"),
        N_("A fighter of Acheron whose card prints Living-dead and Regeneration is a zombie, for the gravediggers."),
        by_right=_is_zombie,
    ),
    ACHERON.miracle(
        N_("Salaüel's Enchantment"),
        N_("The next Damage roll of a Living-dead friend has +X STR. If it is a double, he is then Killed Outright."),
        DamageBonus(X(), when=Not(Styled(BY_EFFECT))),
        Script(LANDED, _spend_enchantment),
        paths=("salauel",),
        fervour=3,
        choices=range(1, 11),
        difficulty=Chosen(2, -1),
        texts={"difficulty": N_("Free: X is half of it, rounded up")},
        reach=10,
        aim=Aim.FRIEND,
        needs=All((OtherHas("living-dead"), Not(OtherHas(_ENCHANTMENT)))),
        until=Until.GAME,
        cost=15,
        aliases=("Envoûtement de Salaüel",),
    ),
    ACHERON.miracle(
        N_("Evil Eye"),
        N_("The faithful is a Thaumaturgist, and an enemy in contact hinders neither his miracles nor his new T.F."),
        Makes(Hook.UNHAMPERED, when=Styled(School.MIRACLE)),
        Upkeep({FAITH: 1}),
        grants=("thaumaturgist",),
        paths=_DARKNESS,
        fervour=1,
        difficulty=6,
        needs=Not(Has("evil-eye")),
        until=Until.GAME,
        cost=18,
        aliases=("Mauvais œil", "Mauvais oeil"),
    ),
    ACHERON.innate(
        N_("The Zombie Masters"),
        N_(
            "Once a round, he may call a miracle with one more die, by naming a friendly zombie in his aura of faith. "
            "If the call fails, nothing saves the zombie from a Damage roll whose STR is the fervour."
        ),
        Amends(INVOCATION_DICE, _pledge, when=All((Styled(School.MIRACLE), Not(Did(_CALLED_ON_A_ZOMBIE))))),
        Script(FAILED, partial(_settle_pledge, failed=True)),
        Script(Hook.INVOKING, partial(_settle_pledge, failed=False)),
        bearers=_GRAVEDIGGERS,
        aliases=("Les Maîtres des Zombies",),
    ),
    _PLEDGED,
    ACHERON.miracle(
        N_("Chain of the Grave"),
        N_(
            "When a fighter who is neither Living-dead nor a Construct is next killed in his aura of faith, the "
            "gravedigger summons a zombie there, of one of three kinds."
        ),
        Script(Hook.FALLS, _capture),
        fervour=2,
        difficulty=6,
        reach=IN_AURA,
        texts={"range": N_("Aura of faith")},
        needs=Holds(_has_no_chain),
        until=Until.GAME,
        bearers=_GRAVEDIGGERS,
        cost=16,
        asks=_ZOMBIES,
        aliases=("Chaîne sépulcrale",),
    ),
    ACHERON.miracle(
        N_("Brutality of the Shadows"),
        N_("For the round, the faithful's STR is that printed for an enemy in contact, plus X, which is 0 or 1."),
        Sets(VALUE[Stat.STR], X()),
        paths=_DARKNESS,
        fervour=2,
        choices=(0, 1),
        difficulty=Chosen(2, 6),
        texts={"difficulty": N_("6, or 8 for X = 1")},
        needs=Not(Free()),
        outcomes=(Then(_borrow_strength),),
        cost=15,
        aliases=("Brutalité des ombres",),
    ),
)
