"""The exorcists and the darkness hunters."""

from aarklash.editions.c3.named.griffins import GRIFFINS
from aarklash.editions.c3.named.shared.modes import Targets, pick_target
from aarklash.editions.c3.named.shared.wielding import AfterAssault, Early
from aarklash.editions.common.conditions import All, Did, Friend, Has, Not, Other, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.common.mystic.reserves import Bill, pay, room_for_gems
from aarklash.editions.common.pieces import Ends, Raises
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.ground.zones import LaysAround, inside, lift, zone, zones_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import is_faithful
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.outcomes import SharesOut, Then, affects
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.wounds import effect_roll, is_proof
from aarklash.editions.skirmish.state import Tie
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.powers import RENEWED
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_CIRCLE, _REPELLED = "circle-of-protection-zone", "repelled-by-the-circle"
_ANATHEMA, _BOON = "the-anathema-of-merin", "merins-boon"
_BARRED_BELOW, _REACH = 6, 20
_STATS = (Stat.ATT, Stat.DEF, Stat.STR, Stat.RES, Stat.INI)


def _is_barred(table: Table, fighter: int, about: About) -> bool:
    fear = table[fighter].profile.fear
    return fighter != about.other and fear is not None and table.printed(fighter, Stat.FEAR) < _BARRED_BELOW


def _draw_circle(table: Table, cast: Cast, magician: int) -> Rule[None]:
    circle = LaysAround(_CIRCLE, 5, Until.GAME, Tie.STILL).on(table, magician)
    for one in inside(table, circle) if circle else ():
        if _is_barred(table, one, About(magician)) and (yield from affects(table, cast, one)):
            spared = effect_roll(table, cast.power, one, 0, bare=True).felt(Harm.STUNNED)[0] == Harm.NONE
            if not spared and not is_proof(table, cast.power, one):
                table.confer(one, _REPELLED)


def _in_a_circle(table: Table, fighter: int, about: About) -> bool:
    return any(table.is_in(circle, fighter) for circle in zones_of(table, _CIRCLE))


def _recover_or_keep(table: Table, fighter: int, borne: Borne, about: About) -> Rule[bool]:
    """True spares him the mana recovery roll."""
    own = zones_of(table, _CIRCLE, fighter)
    if not own or not room_for_gems(table, fighter):
        return False
    keep, end = Answer("keep-circle", fighter), Answer("recover-mana", fighter)
    useful = any(
        _is_barred(table, one, About(fighter)) and within(table, fighter, one, _REACH)
        for one in table.standing(1 - table[fighter].seat)
    )
    if (
        yield from choose(table[fighter].seat, "keep-circle", [keep, end] if useful else [end, keep], subject=fighter)
    ) == keep:
        return True
    lift(table, own[0])
    return False


def _sees(table: Table, exorcist: int, about: About) -> bool:
    other = exorcist if about.other is None else about.other
    return other == exorcist or bool(line_of_sight(table, exorcist, other, purpose="invoke"))


def _is_a_mystic(table: Table, fighter: int, about: About) -> bool:
    return is_magician(table, fighter) or is_faithful(table, fighter)


_MYSTICS = Targets(_REACH, All((Other(Holds(_is_a_mystic)), Holds(_sees))))
_FRIENDS = Targets(_REACH, All((Friend(), Not(OtherHas(_BOON)), Holds(_sees))))


def _mystics(table: Table, exorcist: int) -> list[int]:
    """Enemies first, and of those any who have something to lose."""
    seat = table[exorcist].seat
    return sorted(
        _MYSTICS.of(table, exorcist),
        key=lambda one: (table[one].seat == seat, not (table[one].gems or table[one].faith)),
    )


def _anathematise(table: Table, exorcist: int, borne: Borne) -> Rule[None]:
    if (victim := (yield from pick_target(table, exorcist, _ANATHEMA, _mystics(table, exorcist)))) is None:
        return
    table.note(exorcist, _ANATHEMA)
    yield from pay(table, victim, Bill(any=min(sum(table[victim].gems), 1), faith=min(table[victim].faith, 1)))
    if friends := _FRIENDS.of(table, exorcist):
        options = [Answer("bestow", exorcist, one) for one in friends]
        answer = yield from choose(table[exorcist].seat, "anathema-point", options, subject=exorcist)
        friend = friends[options.index(answer)]
        yield from SharesOut(1, _STATS, 1).apply(table, Cast(exorcist, _BOON, (friend,)), friend)


def _worth(table: Table, exorcist: int) -> float:
    """Taking from an enemy is a gain, and from a friend a loss."""
    return -0.6 if table[_mystics(table, exorcist)[0]].seat == table[exorcist].seat else 0.4


EFFECTS = (
    GRIFFINS.spell(
        N_("Circle of Protection"),
        N_(
            "No fighter with a printed FEAR below 6 may come, or be summoned, within 5 cm of the magician. One who is "
            "there is Stunned while he stays. It lasts until the magician moves or rolls to recover mana."
        ),
        paths=("exorcism",),
        price={"fire": 3},
        difficulty=7,
        intensity=2,
        needs=Holds(lambda table, bearer, about: not zones_of(table, _CIRCLE, bearer)),
        outcomes=(Then(_draw_circle),),
        aliases=("Cercle de protection",),
        cost=10,
    ),
    zone(
        N_("Circle of Protection"),
        N_("No fighter with a printed FEAR below 6 may enter it."),
        Early(Hook.MANA, _recover_or_keep),
        bars=Holds(_is_barred),
    ),
    mark(
        N_("Repelled by the circle"),
        N_("Stunned for as long as he is inside the Circle of Protection."),
        *(
            Ends(moment, when=Not(Holds(_in_a_circle)))
            for moment in (Hook.MOVED, Hook.ENEMY_ACTED, Hook.ACTIVATED, Hook.PHASE_BEGINS, Hook.OTHER_UPKEEP)
        ),
        grants=("stunned",),
    ),
    GRIFFINS.innate(
        N_("The Anathema of Merin"),
        N_(
            "Once in his activation, a magician or a faithful whom he sees within 20 cm loses a gem or 1 T.F. The "
            "exorcist, or a friend whom he sees within 20 cm, then has +1 in INI, ATT, STR, DEF or RES for the round."
        ),
        Does(_anathematise, worth=_worth, when=All((Not(Did(_ANATHEMA)), Not(Has("rout")), _MYSTICS))),
        AfterAssault(),
        tags=(RENEWED,),
        bearers=("exorcist", "Exorciste"),
        aliases=("L'Anathème de Merin",),
    ),
    mark(N_("Merin's boon"), N_("+1 in one characteristic for the round."), *map(Raises, _STATS), id=_BOON),
)
