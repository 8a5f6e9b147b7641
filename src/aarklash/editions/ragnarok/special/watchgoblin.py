"""The goblin who rides in a jar on a war troll's back. He has no miniature, and adds no Domination Factor."""

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Makes
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.sight import SEES_ALL_ROUND
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Amends, Changes, Script, Styled, When, Wounds
from aarklash.editions.ragnarok.rules.dice import Test
from aarklash.editions.ragnarok.rules.firing import SHOT
from aarklash.editions.ragnarok.special.define import bestow, special_object
from aarklash.editions.ragnarok.units.measures import able, domination
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_AT_THE_JAR, _GONE = "facing-the-watchgoblin", "watchgoblin-lost"
# The book does not print his card.
_RES, _COU = 2, 3
_EVERY_FACE = (1, 2, 3, 4, 5, 6)


def _behind(field: Field, troll: int, x: float, y: float) -> bool:
    ahead, beside = field.box(troll).local(x, y)
    return -ahead > abs(beside)


def _covers_his_back(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    for troll in [one for one in field.fellows(bearer) if able(field, one)]:
        rear = [foe for foe in field[troll].foes if _behind(field, troll, field.box(foe).x, field.box(foe).y)]
        bestow(field, rear, _AT_THE_JAR, Until.PHASE, by=troll)


def _kept_off(field: Field, fighter: int | None, troll: int | None) -> bool:
    borne = None if fighter is None else field.kit(fighter).find(_AT_THE_JAR)
    return borne is not None and borne.by == troll


def _strikes_the_goblin(field: Field, bearer: int, borne: Borne, about: About, hits: int) -> Rule[int]:
    if hits and borne.by is not None and not field.has(borne.by, _GONE):
        harms = yield field.edition.damage(
            seat=field[bearer].seat,
            subject=bearer,
            target=borne.by,
            strength=field.terms(bearer, Stat.STR, about),
            resilience=(("source.watchgoblin", _RES),),
            count=hits,
            enough=1,
            sources=("effect.watchgoblin-jar",),
        )
        if harms[0].wounds:
            bestow(field, [borne.by], _GONE, Until.GAME)
    return 0


def _fewest_dice(field: Field, bearer: int, borne: Borne, ways: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return [(0, min(map(sum, ways), default=0))]


def _takes_fright(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is None:
        return
    enemy = field[about.other]
    printed = None if enemy.profile.fear is None else field.value(enemy.id, Stat.FEAR)
    fear = field.modify(Hook.FEAR_CAUSED, enemy.id, printed, About(bearer, style=about.style))
    at = field.pose(enemy.unit)
    trolls = [one for one in field.fellows(bearer) if able(field, one) and _behind(field, one, at.x, at.y)]
    if fear is None or not trolls:
        return
    terms, against = (("source.watchgoblin", _COU),), (("stat.fear", fear), ("source.strictly", 1))
    test = Test(stat=Stat.COU, subject=trolls[0], seat=field[bearer].seat, terms=terms, against=against)
    field.emit("event.watchgoblin-fears", subject=trolls[0], target=enemy.unit)
    outweighed = domination(field, field[bearer].unit) < domination(field, enemy.unit)
    if not test.passed((yield test)) and fear > _COU and outweighed:
        bestow(field, trolls, _GONE, Until.GAME)


_THE_TROLL = When(lambda field, bearer, about: about.melee and _kept_off(field, bearer, about.other))
_AT_HIS_BACK = When(lambda field, bearer, about: _kept_off(field, about.other, bearer))

EFFECTS = (
    special_object(
        N_("Watchgoblin jar"),
        N_(
            "He sees all round, and is immune to an Assassin. He and the enemies behind him cannot attack each other: "
            "they must first wound the goblin, who has RES 2. Charged from behind by FEAR, the goblin tests a COU of "
            "3, and is lost if he routs. These figures and the cost are the project's own."
        ),
        Makes(SEES_ALL_ROUND),
        Makes(Hook.SENSES, when=Styled((SHOT.style,))),
        Script(Hook.BEFORE_SPLITTING, _covers_his_back),
        Script(Hook.ASSAILED, _takes_fright, when=Styled(("charge",))),
        Changes(Hook.PLACINGS, _fewest_dice, when=_AT_HIS_BACK),
        grants=(Grant("immunity", label="assassin"),),
        bearers=("War Troll", "War Trolls"),
        cost=10,
    ),
    mark(
        N_("Facing the watchgoblin"),
        N_("In this round his hits go to the goblin on the troll's back, and he and the troll cannot hurt each other."),
        Amends(Hook.HITS, _strikes_the_goblin, when=_THE_TROLL),
        Wounds(harmless=_EVERY_FACE, when=_THE_TROLL),
        Wounds(harmless=_EVERY_FACE, taken=True, when=_THE_TROLL),
    ),
    mark(N_("Watchgoblin lost"), N_("His watchgoblin is dead or has fled."), strips=("watchgoblin-jar",)),
)
