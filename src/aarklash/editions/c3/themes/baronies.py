"""The baronies of Icquor, Laverne and Luishana."""

from msgspec.structs import replace

from aarklash.cards.profiles import Profile, Weapon
from aarklash.editions.c3.themes.bonds import CHARACTER, Faction, Spokesman, costs, one_for_every, with_it
from aarklash.editions.c3.themes.houses import CHAMPION
from aarklash.editions.c3.themes.trading import TRADES, TRADING
from aarklash.editions.common.conditions import Condition, Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds, Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.gaits import IGNORES_SLOW, IGNORES_UNCROSSABLE
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Amends, Script
from aarklash.editions.skirmish.rules.draw import TACTICAL_BONUS
from aarklash.editions.skirmish.rules.trials import Rolled, may_roll_again, roll_again
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

ICQUOR = Faction("Barony of the Lion: Icquor", "alahan", "Icquor", "master-hunters", ("Egeus",))
LAVERNE = Faction("Barony of the Lion: Laverne", "alahan", "Laverne", "land-of-heroes", ("Sihran",))
LUISHANA = Faction("Barony of the Lion: Luishana", "alahan", "Luishana", "ruse", ("Kamis",))
_BOW = Weapon("Bow of Icquor", 4, (25.0, 45.0, 65.0))
_MOST_TACTICIANS = 3
_RUSES = (Stat.FAITH, Stat.INI, Stat.ATT, Stat.DEF, Stat.COU, Stat.POW)
_HEROES_CALLED = "heroes-called"


def _unarmed(table: Table, bearer: int, about: About) -> bool:
    card = table[bearer].profile
    return (card.aim, card.pow, card.aspects, card.weapon) == (None,) * 4


def _take_the_bow(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    me, read = table[bearer], table.edition.cards.read
    card = replace(me.profile, aim=3, weapon=_BOW)
    table.update(bearer, profile=card)
    # A Character who is a marksman has more by right.
    table.bear(bearer, (*me.effects, *(one for one in read(card).effects if one not in read(me.profile).effects)))
    yield from ()


def _among_the_first(table: Table, bearer: int, about: About) -> bool:
    present = [one for one in with_it(table, bearer, "tactician-of-icquor") if not table[one].out]
    return bearer in present[:_MOST_TACTICIANS]


def _call_the_heroes(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    heroes = [one for one in with_it(table, bearer, borne.effect) if not table[one].out]
    hurt = sum(table[one].wound > 0 for one in heroes)
    if with_it(table, bearer, _HEROES_CALLED):
        return
    use, wait = Answer("adopt", bearer, name=borne.effect), Answer("decline", bearer)
    now = hurt >= 2 or table.state.round >= table.setup.scenario.rounds
    options = [use, wait] if now else [wait, use]
    if (yield from choose(table[bearer].seat, "land-of-heroes", options, count=hurt)) == use:
        table.gain(bearer, _HEROES_CALLED)
        table.emit("event.heroes", seat=table[bearer].seat)
        for one in heroes:
            table.gain(one, "heroic-blood", Until.ROUND)


def _lacks(equipment: str, heritage: str) -> tuple[Condition, ...]:
    """It is not sacred already, and he has not taken the other heritage."""

    def plain(table: Table, bearer: int, about: About) -> bool:
        rest = tuple(one for one in table[bearer].effects if one.effect != about.style)
        return equipment not in table.ruleset.kit(rest).ids

    return Holds(plain), Not(Has(heritage))


def _try_a_ruse(table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    test, thrown = rolled.test, rolled.thrown
    failed = not test.passed(thrown.result) if rolled.rival is None else (thrown.result or 0) < rolled.rival
    # More faces than dice show that one has been rolled again.
    if test.stat not in _RUSES or not failed or len(thrown.faces) > test.dice or not may_roll_again(table, rolled):
        return rolled
    used = sum(table[one].did.count(borne.effect) for one in with_it(table, bearer, borne.effect))
    if used >= one_for_every(table, bearer, borne.effect, 1000):
        return rolled
    if not (yield from agrees(test.seat, "ruse", Answer("adopt", bearer, name=borne.effect), stat=str(test.stat))):
        return rolled
    table.note(bearer, borne.effect)
    table.emit("event.ruse", subject=bearer)
    return replace((yield from roll_again(replace(rolled, test=replace(test, dice=1, rerolls=())))), test=test)


def _resolve(card: Profile) -> tuple[int, int]:
    """The X of Insensitive, and what it costs."""
    return (6, 4) if card.dis <= 3 else (5, 8) if card.dis <= 7 else (4, 13)


def _harden(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    x, own = _resolve(table[bearer].profile)[0], table.kit(bearer).find("insensitive")
    if own is None or own.x > x:
        kept = [one for one in table[bearer].effects if one.effect != "insensitive"]
        table.bear(bearer, (*kept, Borne("insensitive", x, printed=True)))
    yield from ()


_HIDDEN = Has("hidden")
STANDING_ORDERS = {"talents": ("land-of-heroes", "ruse")}
EFFECTS = (
    ICQUOR.shared(
        N_("Master hunters"),
        TRADING,
        TRADES,
        dues=2,
    ),
    ICQUOR.solo(
        N_("Archer"),
        N_("A Character with no AIM, POW, Aspects or range weapon has AIM 3 and a bow: STR 4, range 25-45-65."),
        Script(Hook.MUSTERED, _take_the_bow),
        to=(CHARACTER, Holds(_unarmed)),
        cost=9,
    ),
    ICQUOR.solo(
        N_("Tactician of Icquor"),
        N_("For a Character, a Warrior-mage or a Warrior-monk. Each in play adds 1 to the Tactical roll, up to 3."),
        Adds(TACTICAL_BONUS, 1, when=Holds(_among_the_first)),
        to=(CHAMPION,),
        cost=4,
    ),
    ICQUOR.element(
        N_("Air"),
        N_("A magician Character masters Air in place of one of his Elements other than Light."),
        "light",
        id="air-of-icquor",
        aliases=("Air (Icquor)",),
    ),
    LAVERNE.shared(
        N_("Land of heroes"),
        N_("1 A.P. Once a game, before a Tactical roll, all the fighters of Laverne may have Possessed for the round."),
        Script(Hook.STRATEGY, _call_the_heroes, when=Spokesman("land-of-heroes")),
        dues=1,
    ),
    LAVERNE.solo(
        N_("Heritage of legend"),
        N_("His weapon is sacred, unless it gives a STR for charging. It costs his printed ATT plus STR."),
        costs(lambda card: card.att + card.strength),
        to=(*_lacks("sacred-weapon", "heritage-of-legend-armour"), Not(Has("charging-strength"))),
        grants=(Grant("sacred-weapon", printed=True),),
    ),
    LAVERNE.solo(
        N_("Heritage of legend: armour"),
        N_("His armour is sacred, in place of his weapon. It costs his printed DEF plus RES."),
        costs(lambda card: card.defence + card.res),
        to=_lacks("sacred-armour", "heritage-of-legend"),
        grants=(Grant("sacred-armour", printed=True),),
    ),
    LAVERNE.solo(
        N_("Scout of Laverne"),
        N_("A Scout with MOV 10 or less crosses encumbered and impassable ground freely while he is hidden."),
        Makes(IGNORES_SLOW, when=_HIDDEN),
        Makes(IGNORES_UNCROSSABLE, when=_HIDDEN),
        to=(Has("scout"), Holds(lambda table, bearer, about: table[bearer].profile.mov <= 10)),
        cost=4,
    ),
    LUISHANA.shared(
        N_("Ruse"),
        N_(
            "1 A.P. Once a round for every 1,000 A.P. of such Lions, one die of a failed divination roll, or of a "
            "failed Initiative, Attack, Defence, Courage or Power test, may be rolled again for good."
        ),
        Amends(Hook.AFTER_TEST, _try_a_ruse),
        dues=1,
    ),
    LUISHANA.solo(
        N_("Lion of the mists"),
        N_("A Character has Scout."),
        to=(CHARACTER,),
        grants=(Grant("scout", printed=True),),
        cost=6,
    ),
    LUISHANA.solo(
        N_("Incorruptible"),
        N_("Has Insensitive/6 for 4 A.P.; with DIS 4 to 7, Insensitive/5 for 8; with more, Insensitive/4 for 13."),
        costs(lambda card: _resolve(card)[1]),
        Script(Hook.MUSTERED, _harden),
    ),
    mark(N_("Heroic blood"), N_("Has Possessed for the round."), grants=("possessed",)),
    mark(N_("Heroes called"), N_("His camp has used Land of heroes."), tags=("spent",)),
)
