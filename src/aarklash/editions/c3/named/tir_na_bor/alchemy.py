"""The spells of Bâl-Torg, Magnus and the lithomancers."""

from math import ceil

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.c3.named.shared.beings import IsElemental
from aarklash.editions.c3.named.shared.statues import petrify
from aarklash.editions.c3.named.tir_na_bor import DWARVES
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.conditions import AnyOf, Has, InMelee, Not, Other, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast, Chosen
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds, Denies, Makes, Sets, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import MISCAST
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, OnRoll, Then, Worked
from aarklash.editions.skirmish.pieces import Changes, Reprints, Script
from aarklash.editions.skirmish.rules.firing import can_fire
from aarklash.editions.skirmish.rules.moving import STOPPED
from aarklash.editions.skirmish.rules.pieces import Bonus, DamageBonus, Styled
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import PRINTED, Table
from aarklash.editions.skirmish.tactics.trying import nearest_enemy
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_CRASH, _DIAMOND, _PETRIFICATION = "crash-concentrate", "the-diamond-s-soul", "alchemical-petrification"
# What Alchemical Petrification has come to, as its X.
_SLOWED, _PARALYSED = 1, 2
_UNMOVED_BY_SAVAGERY = AnyOf((*map(Has, ("immortal", "living-dead", "construct")), IsElemental()))


def _is_alchemist(card: Profile) -> int | None:
    telluric = any(slug(path).startswith("tellur") for path in card.paths)
    return 0 if card.people == DWARVES.people and card.pow is not None and telluric else None


def _backfire(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from inflict(table, _CRASH, bearer, 0, bearer)


def _offer_blow(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if table.state.phase is not Phase.COMBAT or about.other is None:
        return
    offer = Answer("adopt", bearer, name="diamond-blow")
    if not (yield from agrees(table[bearer].seat, "diamond-blow", offer, target=about.other, left=int(borne.x))):
        return
    table.lose(bearer, _DIAMOND)
    if borne.x > 1:
        table.gain(bearer, _DIAMOND, Until.ROUND, int(borne.x) - 1, by=borne.by)
    immune = any((one.effect, one.label) == ("immunity", "master-strike") for one in table.kit(about.other).held)
    strength = 0 if immune else min(table.value(bearer, Stat.ATT), table.printed(bearer, Stat.ATT))
    table.confer(bearer, "diamond-blow", Until.COMBAT, strength)


def _harden(table: Table, cast: Cast, victim: int, *, later: bool = False) -> Rule[None]:
    """Slow motion that is rolled `later`, in the maintenance phase, lasts through the next round."""
    face = yield from roll_die(table, cast.caster, _PETRIFICATION)
    table.lose(victim, _PETRIFICATION)
    if face == 6 and table[victim].pose is not None:
        petrify(table, cast, victim)
        return
    stage = _SLOWED if face == 1 else _PARALYSED
    until = Until.ROUND if stage == _SLOWED and not later else Until.GAME
    table.gain(victim, _PETRIFICATION, until, stage, by=cast.caster)
    table.emit("event.hardens", subject=victim, stage=stage)


def _go_on_hardening(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if borne.x == _PARALYSED and borne.by is not None:
        yield from _harden(table, Cast(borne.by, _PETRIFICATION, (bearer,)), bearer, later=True)
    elif borne.x == _SLOWED:
        table.lose(bearer, _PETRIFICATION)


def _is_poised(table: Table, fighter: int) -> bool:
    """For bots: whether he has still to act, and could charge."""
    free = not table[fighter].activated and not table.foes(fighter)
    return free and nearest_enemy(table, fighter)[1] < 2 * table.mov(fighter)


def _worth_in_resin(table: Table, cast: Cast) -> float:
    """One who is fighting already only gains by it."""
    fires = not table[cast.target].activated and can_fire(table, cast.target)
    return 0.1 * table.cost(cast.target) * (fires or _is_poised(table, cast.target))


def _worth_in_savagery(table: Table, cast: Cast) -> float:
    return 0.1 * table.cost(cast.target) * _is_poised(table, cast.target)


_PARALYSIS = Holds(lambda table, bearer, about: table.count(bearer, _PETRIFICATION) == _PARALYSED)

EFFECTS = (
    DWARVES.card(
        "rule",
        N_("Alchemists"),
        N_("A dwarf magician of the telluric path is an alchemist, and may have the cards reserved for alchemists."),
        Changes(
            Limit.TITLES,
            lambda table, bearer, borne, own: own | {"alchemist", "alchemists", "alchimiste", "alchimistes"},
        ),
        id="dwarf-alchemist",
        by_right=_is_alchemist,
    ),
    DWARVES.spell(
        N_("Crash Concentrate"),
        N_(
            "An enemy suffers a Damage roll of STR X, and the difficulty is X + 1. On 5 or more, each fighter within "
            "2.5 cm of him suffers half that STR. If the incantation fails, the magician suffers STR 0."
        ),
        paths=("telluric",),
        price={"earth": 3},
        difficulty=Chosen(plus=1),
        choices=(6, *range(1, 6), *range(7, 19)),
        reach=25,
        aim=Aim.ENEMY,
        outcomes=(
            Around(
                2.5,
                (OnRoll(5, (Harms(Worked(lambda table, cast: ceil(cast.x / 2))),)),),
                first=(Harms(Chosen()),),
            ),
        ),
        ready=(Invokes(), Script(MISCAST, _backfire, when=Styled(_CRASH))),
        intensity=3,
        cost=13,
        texts={"difficulty": N_("Free")},
        aliases=("Concentré de fracas",),
    ),
    DWARVES.spell(
        N_("Petrification Resin"),
        N_("For the round, an enemy's printed RES is 4 higher and his printed INI is 0. He cannot move or fire."),
        Reprints(Stat.RES, 4),
        Sets(VALUE[Stat.INI], 0),
        Sets(PRINTED[Stat.INI], 0),
        Makes(STOPPED),
        Denies(Hook.MAY_FIRE),
        paths=("telluric", "fayery"),
        price={"earth": 2},
        difficulty=8,
        reach=10,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        worth=_worth_in_resin,
        intensity=3,
        cost=6,
        aliases=("Résine de pétrification",),
    ),
    DWARVES.spell(
        N_("The Diamond's Soul"),
        N_(
            "In this round's combat phase, one of the magician's attacks may be a Master strike/0 with a single die, "
            "even one that a parry has earned. Each casting gives one."
        ),
        Script(Hook.ATTACKING, _offer_blow, when=Not(Styled("master-strike"))),
        paths=("lithomancy",),
        price={"earth": 2},
        difficulty=6,
        x=Worked(lambda table, cast: table.count(cast.caster, _DIAMOND) + 1),
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=11,
        aliases=("Âme du diamant",),
    ),
    mark(
        N_("Diamond blow/X"),
        N_("This attack is a Master strike, with X more STR."),
        DamageBonus(X(), when=InMelee()),
        Lapses((Hook.ATTACK_OVER,)),
    ),
    DWARVES.spell(
        N_("Elixir of Savagery"),
        N_(
            "For the round, a friend has Brutish charge and War cry/5. Not for elemental beings, Immortals, the "
            "Living-dead or Constructs."
        ),
        grants=("brutish-charge", Grant("war-cry", 5, raises=5, cap=5)),
        paths=("telluric", "chthonian", "sorcery"),
        price={"water": 3},
        difficulty=8,
        reach=5,
        aim=Aim.FRIEND,
        needs=Not(Other(_UNMOVED_BY_SAVAGERY)),
        until=Until.ROUND,
        worth=_worth_in_savagery,
        intensity=3,
        cost=12,
        aliases=("Elixir de sauvagerie",),
        frequency=UNLIMITED,
    ),
    DWARVES.spell(
        N_("Alchemical Petrification"),
        N_(
            "A die is rolled for an enemy. On 1 he is slowed for the round: -1 on Initiative, Attack, Defence and Aim "
            "tests. On 2 to 5 he is paralysed: the same, -1 on Power and divination tests and -2.5 MOV, and the die "
            "is rolled again in the maintenance phase. On 6 he becomes a statue, and is lost unless the spell ends."
        ),
        Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM)),
        Bonus(-1, on=(Stat.POW, Stat.FAITH), when=_PARALYSIS),
        Adds(VALUE[Stat.MOV], -2.5, when=_PARALYSIS),
        Script(Hook.ADVERSE_UPKEEP, _go_on_hardening),
        paths=("telluric", "chthonian"),
        price={"earth": 5},
        difficulty=10,
        reach=20,
        aim=Aim.ENEMY,
        needs=Not(AnyOf((OtherHas(_PETRIFICATION), OtherHas("obstacle")))),
        outcomes=(Then(_harden),),
        intensity=5,
        cost=32,
        aliases=("Pétrification alchimique",),
    ),
)
