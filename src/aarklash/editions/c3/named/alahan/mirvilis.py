"""The cards that come with Mirvilis d'Allmoon."""

from aarklash.cards.profiles import Calibre, Weapon
from aarklash.editions.c3.named.alahan import LIONS
from aarklash.editions.c3.named.shared.attack_results import one_blow, strikes_as_he_rolls
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.conditions import All, Did, Friend, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Chosen
from aarklash.editions.common.mystic.reserves import LIGHT, MOST_GEMS, Bill, Gems, gems_of, only, pay, plus
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.projectiles import perforate
from aarklash.editions.skirmish.mystic.incantation import SPARE_GEMS
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.pieces import Changes, Radiates, Reprints, Script
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_MIRVILIS = ("Mirvilis",)
_BLOW = one_blow(N_("Might of Shaon/X"))
_STOCK = mark(N_("Gems in the Orb/X"), N_("Up to X of his gems lie in the Orb of the Immortals."))
_ORB_HOLDS, _ORB_USED, _GLARE = 10, "used-the-orb", "glare-of-the-orb"
# The reach of the Orb by the gems spent on it, and the STR of Celestial Scourge for each gem.
_REACHES = {1: 10, 3: 20, 6: 30}
_STRENGTHS = (5, 8, 11, 13, 14, 15)
# For bots: the share of a fighting enemy's A.P. that dazzling him is worth.
_SHARE = 0.06
_SCOURGE, _PERFORATING = "celestial-scourge", 2


def _stock(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """Stocking costs nothing and bars nothing, so he stocks all that he can."""
    yield from ()
    table.gain(bearer, _STOCK.id, x=min(sum(table[bearer].gems), _ORB_HOLDS))


def _more_room(table: Table, bearer: int, borne: Borne, most: int) -> int:
    return most + min(table.count(bearer, _STOCK.id), sum(table[bearer].gems))


def _has_a_gem(table: Table, bearer: int, about: About) -> bool:
    return bool(table[bearer].gems)


def _in_the_glare(table: Table, bearer: int, about: About) -> bool:
    other = about.other
    if other is None or table[other].level != table[bearer].level:
        return False
    return within(table, bearer, other, table.count(bearer, _GLARE))


def _uses(table: Table, bearer: int) -> list[tuple[float, int, int]]:
    """For each reach that he can pay for, a rough worth in A.P., its gems and its cm. The best comes first."""
    engaged = [one for one in table.standing(1 - table[bearer].seat) if table.foes(one)]
    uses = [
        (_SHARE * sum(table.cost(one) for one in engaged if within(table, bearer, one, reach)), gems, reach)
        for gems, reach in _REACHES.items()
        if gems <= sum(table[bearer].gems)
    ]
    return sorted(uses, key=lambda use: use[1] / 2 - use[0])


def _orb_worth(table: Table, bearer: int) -> float:
    return _uses(table, bearer)[0][0]


def _light_the_orb(table: Table, bearer: int, borne: Borne) -> Rule[None]:
    options = [Answer("orb-reach", bearer, values=use[1:]) for use in _uses(table, bearer)]
    answer = yield from choose(table[bearer].seat, "orb-reach", [*options, Answer("cancel", bearer)], subject=bearer)
    if answer.values:
        table.note(bearer, _ORB_USED)
        yield from pay(table, bearer, Bill(any=answer.values[0]))
        table.confer(bearer, _GLARE, Until.ROUND, answer.values[1])


def _scourge_cost(table: Table, bearer: int, borne: Borne, cost: int) -> int:
    return cost + 3 * (table[bearer].profile.pow or 0)


def _has_one_to_spare(table: Table, caster: int, about: About) -> bool:
    return gems_of(table, caster)[LIGHT] > about.figure


def _keep_one_back(table: Table, caster: int, borne: Borne, gems: Gems) -> Gems:
    return plus(gems, only(LIGHT, min(gems[LIGHT], 1)), -1)


def _scourge(table: Table, cast: Cast, target: int) -> Rule[None]:
    caster = cast.caster
    ways = list(enumerate(_STRENGTHS, 1))[: gems_of(table, caster)[LIGHT]]
    if not ways:
        return
    # Past the fourth, a gem adds little.
    options = [Answer("scourge-gems", caster, target, way) for way in sorted(ways, key=lambda way: abs(way[0] - 4))]
    gems, strength = (
        yield from choose(table[caster].seat, "scourge-gems", options, subject=caster, target=target)
    ).values
    yield from pay(table, caster, Bill(only(LIGHT, gems)))
    if cast.x == _PERFORATING and table[caster].pose is not None and table[target].pose is not None:
        yield from perforate(table, caster, Weapon(cast.power, strength, (10, 20, 30), Calibre.LIGHT), target, target)
    else:
        yield from inflict(table, cast.power, target, strength, caster)


EFFECTS = (
    LIONS.artefact(
        N_("The Sermon of Shaon"),
        N_(
            "+1 ATT and DEF, as if printed, with Brutal and Counter-attack. The STR of each blow gains the natural "
            "result of its Attack test."
        ),
        Reprints(Stat.ATT, 1),
        Reprints(Stat.DEF, 1),
        *strikes_as_he_rolls(_BLOW, natural=True),
        grants=("brutal", "counter-attack"),
        bearers=_MIRVILIS,
        aliases=("Serment de Shaon", "Serment de Shaon (Le)", "Oath of Shaon"),
        cost=22,
    ),
    _BLOW,
    LIONS.artefact(
        N_("Orb of the Immortals"),
        N_(
            "Before each mystic phase it takes in up to 10 of his gems, which he uses as before and which leave room "
            "for more. Once in his activation, for 1, 3 or 6 gems, enemies at his altitude within 10, 20 or 30 cm "
            "have -1 on Initiative, Attack and Defence tests for the round."
        ),
        Script(Hook.BEFORE_FAITH, _stock),
        Changes(MOST_GEMS, _more_room),
        Does(_light_the_orb, worth=_orb_worth, when=All((Not(Did(_ORB_USED)), Holds(_has_a_gem)))),
        AfterAssault(),
        bearers=_MIRVILIS,
        aliases=("Orbe des Immortels", "Orbe des Immortels (L')"),
        cost=25,
    ),
    _STOCK,
    mark(
        N_("Glare of the Orb/X"),
        N_("For the round, enemies at his altitude within X cm have -1 on Initiative, Attack and Defence tests."),
        Radiates(Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF)), All((Not(Friend()), Holds(_in_the_glare)))),
    ),
    LIONS.spell(
        N_("Celestial Scourge"),
        N_(
            "An enemy suffers a Damage roll of STR 5, 8, 11, 13, 14 or 15, for 1 to 6 more gems of Light spent after "
            "the test. With an X of 2, it is perforating light artillery. It costs 3 A.P. for each point of POW."
        ),
        ready=(
            Invokes(),
            Changes(Hook.COST, _scourge_cost),
            Changes(SPARE_GEMS, _keep_one_back, when=Styled(_SCOURGE)),
        ),
        paths=("elemental",),
        price={"light": Chosen()},
        choices=(1, _PERFORATING),
        difficulty=10,
        reach=30,
        aim=Aim.ENEMY,
        needs=Holds(_has_one_to_spare),
        outcomes=(Then(_scourge, harms=True),),
        frequency=2,
        texts={"price": N_("1 Light, or 2 to perforate; then 1 to 6 Light")},
        intensity=4,
        aliases=("Fléau céleste",),
        cost=0,
    ),
)
