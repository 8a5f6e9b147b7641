"""The cards of Gidzzit, the Babayagob, the prophets and the psychomutants."""

from aarklash.editions.c3.belongings.limits import COUNTS, ONE_AN_ARMY, ONE_COPY
from aarklash.editions.c3.named.no_dan_kar import GOBLINS
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, AnyOf, Did, Has, Not, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Boost, Cast, Chosen
from aarklash.editions.common.names import Called
from aarklash.editions.common.pieces import Ends
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import around, is_faithful
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, Then, affects
from aarklash.editions.skirmish.pieces import Reprints, Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.fear import brave, fright, go_into_rout
from aarklash.editions.skirmish.rules.fleeing import flee
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.rules.trials import passes, roll_for
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import bearing
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_ILLUSION, _WRATH, _SHAPE = "illusion-of-the-god-rat", "rat-s-wrath", "shape-of-the-rat"
_MUTANTS = ("Goblin mutant", "Mutant gobelin", "Psychomutant")
_FREE = {"difficulty": N_("Free")}
_FAR, _FEAR = 50, 3


def _is_a_goblin_mystic(table: Table, bearer: int, about: About) -> bool:
    return table[bearer].profile.people == GOBLINS.people and (is_magician(table, bearer) or is_faithful(table, bearer))


def _terrify(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    origin = table.box(fighter)
    for one in [one for one in table.standing(1 - table[fighter].seat) if within(table, fighter, one, _FAR)]:
        if table[one].pose is None or routed(table, one) or (test := fright(table, one, {fighter: cast.x})) is None:
            continue
        if not (yield from affects(table, cast, one)) or (yield from brave(table, test)):
            continue
        yield from go_into_rout(table, one, test.difficulty, fighter)
        if table[one].pose is None or table[one].activated or table.foes(one):
            continue
        if not (yield from table.trigger(Hook.STANDS_GROUND, one, About(figure=test.difficulty))) and table[one].pose:
            yield from flee(table, one, bearing(origin.x, origin.y, table.box(one).x, table.box(one).y))


def _worth_in_terror(table: Table, cast: Cast) -> float:
    """Each enemy's chance to fail, at a third of his A.P. It is not to be spent on a few."""
    near = [one for one in table.standing(1 - table[cast.caster].seat) if within(table, cast.caster, one, _FAR)]
    tests = [test for one in near if not routed(table, one) and (test := fright(table, one, {cast.caster: cast.x}))]
    risks = [(test.fighter, min(max(test.difficulty - test.bonus - 1, 1), 5)) for test in tests if not test.sure]
    return max(sum(table.cost(one) * faces for one, faces in risks) / 18 - 3, 0.0)


def _use_up(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if about.detail.power == _ILLUSION:
        table.gain(bearer, "illusion-spent")


def _faces_an_enemy(table: Table, bearer: int, about: About) -> bool:
    return bool(around(table, bearer, 1 - table[bearer].seat))


def _seethe(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """The miracle's X is 1 while a wound waits for its transformation."""
    changes = yield from roll_for(table, bearer, _WRATH, 4)
    table.gain(bearer, _WRATH, x=int(not changes), by=bearer)
    if changes:
        table.gain(bearer, _SHAPE)
        table.note(bearer, _SHAPE)
        table.emit("event.gains", subject=bearer, name=_SHAPE)


def _calm(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if not (yield from roll_for(table, bearer, _SHAPE, 3)):
        table.withdraw(bearer, _SHAPE)


def _gnaw(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if (yield from passes(table, led_test(table, bearer, Stat.DIS, [(source_of(borne), 8)]))):
        table.withdraw(bearer, borne.effect)
    else:
        yield from inflict(table, borne.effect, bearer, 3, borne.by)


_PROVOKED = Holds(_faces_an_enemy)
_MAY_CHANGE = All((_PROVOKED, Not(Has(_SHAPE))))
_WOUNDED = Holds(lambda table, bearer, about: table.count(bearer, _WRATH) > 0)

EFFECTS = (
    GOBLINS.card(
        "artefact",
        N_("The Bell of the God Rat"),
        N_("Gives Authority and Rallying cry to a goblin magician or faithful. An army has one at most."),
        COUNTS,
        ONE_COPY,
        ONE_AN_ARMY,
        Requires(Holds(_is_a_goblin_mystic), "army.bearer"),
        grants=("authority", "rallying-cry"),
        aliases=("Clochette du dieu Rat",),
        cost=20,
    ),
    GOBLINS.spell(
        N_("Scroll of Lightning"),
        N_("An enemy suffers a Damage roll of STR X, and the difficulty is X + 2."),
        price={"air": 3},
        difficulty=Chosen(plus=2),
        choices=(5, *range(5), *range(6, 18)),
        reach=25,
        aim=Aim.ENEMY,
        outcomes=(Harms(Chosen()),),
        frequency=2,
        texts=_FREE,
        bearers=("Gidzzit",),
        aliases=("Parchemin de foudre",),
        cost=13,
    ),
    GOBLINS.spell(
        N_("Illusion of the God Rat"),
        N_(
            "Each enemy within 50 cm makes a Courage test against FEAR X: 3, and 1 more for each of up to 5 gems of "
            "Fire spent after the incantation. One who fails is in rout, and flees at once if he is free and has not "
            "been activated."
        ),
        paths=("sorcery",),
        peoples=(GOBLINS.people,),
        price={"air": 2, "fire": 3},
        difficulty=11,
        reach=_FAR,
        needs=Not(Has("illusion-spent")),
        x=_FEAR,
        boosts=tuple(Boost(_FEAR + gems, {"fire": gems}) for gems in range(1, 6)),
        outcomes=(Then(_terrify),),
        ready=(Invokes(), Script(Hook.INVOKING, _use_up)),
        worth=_worth_in_terror,
        intensity=5,
        texts={"frequency": N_("Once a game")},
        aliases=("Illusion du dieu Rat",),
        cost=25,
    ),
    mark(N_("Illusion spent"), N_("Has tried Illusion of the God Rat, and cannot again."), tags=("spent",)),
    GOBLINS.miracle(
        N_("Rat's Wrath"),
        N_(
            "It lasts while an enemy is in the prophet's aura of faith. Once he is wounded, a roll of 4 or more gives "
            "him the Shape of the Rat. He tries at each wound, and in each maintenance phase."
        ),
        Script(Hook.HURT, _seethe, when=_MAY_CHANGE),
        Script(Hook.OTHER_UPKEEP, _seethe, when=All((_MAY_CHANGE, _WOUNDED))),
        *(
            Ends(moment, when=Not(_PROVOKED))
            for moment in (Hook.ACTED, Hook.ENEMY_ACTED, Hook.FALLS, Hook.PHASE_BEGINS, Hook.ADVERSE_UPKEEP)
        ),
        fervour=1,
        difficulty=6,
        needs=Not(Has(_WRATH)),
        until=Until.GAME,
        bearers=("Goblin prophet", "Prophète gobelin"),
        aliases=("Courroux de Rat",),
        cost=16,
    ),
    mark(
        N_("Shape of the Rat"),
        N_(
            "+1 ATT, +2 STR, RES and COU, War fury and Possessed, all as if printed. In the maintenance phase of each "
            "later round, it ends on a roll of 1 or 2."
        ),
        Reprints(Stat.ATT, 1),
        *(Reprints(stat, 2) for stat in (Stat.STR, Stat.RES, Stat.COU)),
        Script(Hook.OTHER_UPKEEP, _calm, when=Not(Did(_SHAPE))),
        grants=(Grant("war-fury", printed=True), Grant("possessed", printed=True)),
    ),
    GOBLINS.spell(
        N_("Juicy Appendix"),
        N_("A goblin mutant and everyone within 5 cm of him suffer a Damage roll of STR X. The difficulty is 2X - 1."),
        paths=("mutations",),
        price={"air": 2},
        difficulty=Chosen(times=2, plus=-1),
        choices=(4, 1, 2, 3, *range(5, 11)),
        reach=25,
        aim=Aim.ANYONE,
        needs=Called(_MUTANTS, other=True),
        outcomes=(Around(5, (Harms(Chosen()),), first=(Harms(Chosen()),)),),
        intensity=3,
        texts=_FREE,
        aliases=("Appendice juteux",),
        cost=6,
    ),
    GOBLINS.spell(
        N_("Psychic Attack"),
        N_(
            "In each maintenance phase, an enemy makes a Discipline test against 8. Passing ends the spell, and "
            "failing is a Damage roll of STR 3. Not for the Living-dead or Constructs."
        ),
        Script(Hook.ADVERSE_UPKEEP, _gnaw),
        paths=("mutations",),
        price={"air": 2},
        difficulty=8,
        reach=25,
        aim=Aim.ENEMY,
        needs=Not(AnyOf(tuple(map(OtherHas, ("living-dead", "construct", "psychic-attack"))))),
        until=Until.GAME,
        worth=lambda table, cast: table.cost(cast.target) * max(7 - table.value(cast.target, Stat.DIS), 1) / 30,
        intensity=3,
        aliases=("Attaque psychique",),
        cost=12,
    ),
)
